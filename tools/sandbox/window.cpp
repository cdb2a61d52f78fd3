// Dear ImGui's own back ends are named and packaged differently from one version to the next, and all that
// the panel needs is a mouse and triangles.
#include "sandbox/window.h"

#include <imgui.h>

#include <algorithm>
#include <stdexcept>
#include <string_view>
#include <thread>
#include <utility>

namespace sidle::sandbox {
namespace {

constexpr int first_width = 1280;
constexpr int first_height = 760;
/// Where the display does not pace the frames, this does.
constexpr std::chrono::milliseconds shortest_frame{8};

template <class T>
T* checked(T* made) {
  if (!made) throw std::runtime_error(std::string("the window cannot be opened: ") + SDL_GetError());
  return made;
}

SDL_Texture* make_font(SDL_Renderer* renderer) {
  unsigned char* pixels = nullptr;
  int width = 0;
  int height = 0;
  ImGui::GetIO().Fonts->GetTexDataAsRGBA32(&pixels, &width, &height);
  SDL_Texture* font =
      checked(SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, width, height));
  SDL_UpdateTexture(font, nullptr, pixels, 4 * width);
  SDL_SetTextureBlendMode(font, SDL_BLENDMODE_BLEND);
  return font;
}

}  // namespace

bool has_display() {
  if (SDL_Init(SDL_INIT_VIDEO) != 0) return false;
  const std::string_view driver = SDL_GetCurrentVideoDriver();
  if (driver != "offscreen" && driver != "dummy") return true;
  SDL_Quit();
  return false;
}

Window::Window()
    : window_(checked(SDL_CreateWindow("sidle", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, first_width,
                                       first_height, SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI)),
              SDL_DestroyWindow),
      renderer_(checked(SDL_CreateRenderer(window_.get(), -1, SDL_RENDERER_PRESENTVSYNC)),
                SDL_DestroyRenderer) {
  SDL_SetWindowMinimumSize(window_.get(), first_width / 2, first_height / 2);
  SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
  SDL_StopTextInput();  // Or a held key brings up accents.
  ImGui::CreateContext();
  ImGuiIO& io = ImGui::GetIO();
  io.IniFilename = nullptr;
  io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
  ImGui::GetStyle().AntiAliasedLinesUseTex = false;  // That needs filtering, which would blur the font.
  font_ = make_font(renderer_.get());
}

Window::~Window() {
  ImGui::DestroyContext();
  renderer_.reset();
  window_.reset();
  SDL_Quit();
}

Vec2 Window::size() const {
  int width = 0;
  int height = 0;
  SDL_GetWindowSize(window_.get(), &width, &height);
  return {width, height};
}

double Window::begin_frame(const std::function<void(const SDL_Event&)>& handle) {
  std::this_thread::sleep_until(frame_start_ + shortest_frame);
  const Clock::time_point last_start = std::exchange(frame_start_, Clock::now());
  const double seconds = std::chrono::duration<double>(frame_start_ - last_start).count();

  ImGuiIO& io = ImGui::GetIO();
  for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
    if (event.type == SDL_MOUSEMOTION) io.MousePos = Vec2(event.motion.x, event.motion.y).as<ImVec2>();
    if (event.type == SDL_MOUSEWHEEL) io.MouseWheel += static_cast<float>(event.wheel.y);
    handle(event);
    // The panel must see a button down for a frame, however short the click.
    if (event.type != SDL_MOUSEBUTTONDOWN && event.type != SDL_MOUSEBUTTONUP) continue;
    if (event.button.button == SDL_BUTTON_LEFT) io.MouseDown[0] = event.type == SDL_MOUSEBUTTONDOWN;
    break;
  }
  io.DisplaySize = size().as<ImVec2>();
  io.DeltaTime = static_cast<float>(seconds);
  ImGui::NewFrame();
  return seconds;
}

void Window::end_frame(const std::string& title) {
  if (title != SDL_GetWindowTitle(window_.get())) SDL_SetWindowTitle(window_.get(), title.c_str());
  ImGui::Render();
  render();
  SDL_RenderPresent(renderer_.get());
}

void Window::render() {
  SDL_Renderer* renderer = renderer_.get();
  int pixels_across = 0;
  SDL_GetRendererOutputSize(renderer, &pixels_across, nullptr);
  const auto density = static_cast<float>(pixels_across / size().x);
  SDL_RenderSetScale(renderer, density, density);
  SDL_RenderSetClipRect(renderer, nullptr);
  SDL_SetRenderDrawColor(renderer, 24, 27, 33, 255);
  SDL_RenderClear(renderer);

  const ImDrawData& data = *ImGui::GetDrawData();
  for (int index = 0; index < data.CmdListsCount; ++index) {
    const ImDrawList& list = *data.CmdLists[index];
    for (const ImDrawCmd& command : list.CmdBuffer) {
      if (command.ElemCount == 0) continue;
      const auto [left, top, right, bottom] = command.ClipRect;
      const SDL_Rect clip{static_cast<int>(left), static_cast<int>(top), static_cast<int>(right - left),
                          static_cast<int>(bottom - top)};
      SDL_RenderSetClipRect(renderer, &clip);
      constexpr int stride = sizeof(ImDrawVert);
      constexpr int most_vertices = 1 << 16;  // As many as a command's indices can name.
      const ImDrawVert& first = list.VtxBuffer.Data[command.VtxOffset];
      SDL_RenderGeometryRaw(
          renderer, font_, &first.pos.x, stride, reinterpret_cast<const SDL_Color*>(&first.col), stride,
          &first.uv.x, stride,
          std::min(list.VtxBuffer.Size - static_cast<int>(command.VtxOffset), most_vertices),
          list.IdxBuffer.Data + command.IdxOffset, static_cast<int>(command.ElemCount), sizeof(ImDrawIdx));
    }
  }
}

}  // namespace sidle::sandbox
