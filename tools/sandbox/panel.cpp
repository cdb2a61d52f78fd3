#include "sandbox/panel.h"

#include <imgui.h>

#include <array>
#include <utility>

#include "sandbox/built_in.h"

namespace sidle::sandbox {
namespace {

const ImVec4 accent{1, 0.74F, 0.36F, 1};
const ImVec4 alarm{1, 0.45F, 0.45F, 1};
constexpr float second_column = 118;

constexpr auto key_help = std::to_array<std::pair<const char*, const char*>>({
    {"WASD, arrows", "move the hero"},
    {"Space, Down", "jump, drop through"},
    {"Click", "walk there"},
    {"Drag a body", "move it (Shift: lift)"},
    {"B  C  V", "add box, circle, wall"},
    {"X  H", "remove, make the hero"},
    {"G", "hero's gravity on, off"},
    {"Drag, wheel, F", "pan, zoom, fit"},
    {"P  .  ,", "pause, step, rewind"},
    {"Shift . ,", "ten frames at a time"},
    {"R  F2  Esc", "restart, save, quit"},
});

void heading(const char* words) {
  ImGui::Spacing();
  ImGui::Separator();
  ImGui::TextColored(accent, "%s", words);
}

/// One of `count` buttons that fill a row.
bool button(const std::string& label, int index, int count) {
  const ImGuiStyle& style = ImGui::GetStyle();
  if (index % count > 0) ImGui::SameLine();
  const float room = ImGui::GetWindowContentRegionMax().x - style.WindowPadding.x + style.ItemSpacing.x;
  return ImGui::Button(label.c_str(), {room / static_cast<float>(count) - style.ItemSpacing.x, 0});
}

void show_demos(Sandbox& sandbox) {
  for (int index = 0; index < std::ssize(demo_names); ++index) {
    const char* name = demo_names.at(index);
    if (button(std::to_string(index + 1) + " " + name, index, 2)) sandbox.open_demo(name);
  }
  heading(sandbox.source.name().c_str());
  if (!sandbox.session.about.empty()) ImGui::TextWrapped("%s", sandbox.session.about.c_str());
}

void show_time(Sandbox& sandbox) {
  heading(sandbox.paused ? "Paused" : "Playing");
  if (button("Back", 0, 5)) sandbox.rewind(1);
  if (button(sandbox.paused ? "Play###pause" : "Pause###pause", 1, 5)) sandbox.paused = !sandbox.paused;
  if (button("Step", 2, 5)) {
    sandbox.paused = true;
    sandbox.advance({});
  }
  if (button("Reset", 3, 5)) sandbox.restart();
  if (button("Save", 4, 5)) sandbox.save();

  const Timeline& timeline = sandbox.session.timeline;
  int frame = static_cast<int>(timeline.now());
  const std::string format = "frame %d of " + std::to_string(timeline.length());
  ImGui::SetNextItemWidth(-1);
  if (ImGui::SliderInt("##frame", &frame, 0, static_cast<int>(timeline.length()), format.c_str(),
                       ImGuiSliderFlags_NoInput))
    sandbox.seek(frame);
}

void show_overlays(Overlays& overlays) {
  heading("Show");
  int index = 0;
  for (const auto& [label, shown] : {std::pair{"Names", &overlays.names},
                                     {"Path to the cursor", &overlays.preview},
                                     {"Contacts", &overlays.contacts},
                                     {"Grown obstacles (O)", &overlays.obstacles},
                                     {"Paths", &overlays.paths},
                                     {"Mesh (M)", &overlays.mesh}}) {
    if (index++ % 2 == 1) ImGui::SameLine(second_column);
    ImGui::Checkbox(label, shown);
  }
}

void show_costs(const Sandbox& sandbox) {
  heading("Cost of a frame");
  for (const auto& [label, cost] : {std::pair{"Moves and walks", sandbox.costs.frame},
                                    {"Path to the cursor", sandbox.costs.preview},
                                    {"Drawing", sandbox.costs.drawing}}) {
    ImGui::Text("%-20s %8.3f ms", label, cost);
  }
  std::vector<Body> bodies;
  sandbox.stage().world.bodies(bodies);
  const PathStats stats = sandbox.stage().world.path_stats();
  ImGui::TextDisabled("%zu bodies, %zu kB of meshes", bodies.size(), stats.cache_bytes / 1000);
}

void show_keys() {
  heading("Keys");
  for (const auto& [key, meaning] : key_help) {
    ImGui::TextUnformatted(key);
    ImGui::SameLine(second_column);
    ImGui::TextDisabled("%s", meaning);
  }
}

/// Over the foot of the world, where a long error has room.
void show_message(const Sandbox& sandbox) {
  constexpr float margin = 10;
  const Rect& screen = sandbox.camera.screen;
  const float width = static_cast<float>(detail::size(screen).x) - 2 * margin;
  const char* words = sandbox.message.c_str();
  const float height = ImGui::CalcTextSize(words, nullptr, false, width).y;
  const Vec2 corner{screen.min.x + margin, screen.max.y - margin - height};
  ImDrawList& list = *ImGui::GetBackgroundDrawList();
  if (sandbox.message_is_error)
    list.AddRectFilled((corner - Vec2{margin, margin}).as<ImVec2>(), screen.max.as<ImVec2>(), IM_COL32_BLACK);
  list.AddText(nullptr, 0, corner.as<ImVec2>(),
               sandbox.message_is_error ? ImGui::GetColorU32(alarm) : ImGui::GetColorU32(ImGuiCol_Text),
               words, nullptr, width);
}

}  // namespace

void show_panel(Sandbox& sandbox) {
  ImGuiStyle& style = ImGui::GetStyle();
  style.FrameRounding = 3;
  style.WindowBorderSize = 0;
  style.Colors[ImGuiCol_WindowBg] = {0.06F, 0.07F, 0.09F, 1};
  style.Colors[ImGuiCol_TextDisabled] = {0.62F, 0.66F, 0.72F, 1};
  ImGui::SetNextWindowPos({0, 0});
  ImGui::SetNextWindowSize({panel_width, ImGui::GetIO().DisplaySize.y});
  ImGui::Begin("panel", nullptr,
               ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove);
  show_demos(sandbox);
  show_time(sandbox);
  show_overlays(sandbox.overlays);
  show_costs(sandbox);
  show_keys();
  ImGui::End();
  show_message(sandbox);
}

}  // namespace sidle::sandbox
