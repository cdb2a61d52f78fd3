#include "sandbox/controls.h"

#include <cmath>
#include <utility>

#include "sandbox/built_in.h"
#include "sandbox/edits.h"

namespace sidle::sandbox {
namespace {

constexpr double click_slack = 4;  ///< Pixels that the cursor may stray in a click.
constexpr double zoom_per_notch = 1.2;
constexpr std::size_t frames_with_shift = 10;
/// A machine that cannot keep up plays slowly, rather than ever more frames at once.
constexpr double most_frames_at_once = 4;

}  // namespace

void Controls::handle(const SDL_Event& event) {
  switch (event.type) {
    case SDL_QUIT:
      sandbox_.quits = true;
      break;
    case SDL_KEYDOWN:
      held_.insert(event.key.keysym.scancode);
      press(event.key);
      break;
    case SDL_KEYUP:
      held_.erase(event.key.keysym.scancode);
      break;
    case SDL_MOUSEMOTION:
      move_cursor({event.motion.x, event.motion.y});
      break;
    case SDL_MOUSEBUTTONDOWN:
      move_cursor({event.button.x, event.button.y});
      if (sandbox_.cursor) press_button(event.button.button);
      break;
    case SDL_MOUSEBUTTONUP:
      release_button(event.button.button);
      break;
    case SDL_MOUSEWHEEL:
      if (sandbox_.cursor) sandbox_.camera.zoom_at(pixel_, std::pow(zoom_per_notch, event.wheel.y));
      break;
    case SDL_WINDOWEVENT:
      if (event.window.event == SDL_WINDOWEVENT_LEAVE) sandbox_.cursor.reset();
      break;
    default:
      break;
  }
}

void Controls::update(double seconds) {
  unplayed_seconds_ = std::min(unplayed_seconds_ + seconds, most_frames_at_once * frame_seconds);
  const auto frames = static_cast<std::size_t>(unplayed_seconds_ / frame_seconds);
  unplayed_seconds_ -= static_cast<double>(frames) * frame_seconds;
  if (frames == 0) return;
  drag();
  for (std::size_t frame = 0; frame < frames && !sandbox_.paused; ++frame) step();
}

void Controls::press(const SDL_KeyboardEvent& key) {
  Sandbox& sandbox = sandbox_;
  const SDL_Keycode code = key.keysym.sym;
  const std::size_t frames = (key.keysym.mod & KMOD_SHIFT) != 0 ? frames_with_shift : 1;
  if (code == SDLK_COMMA) sandbox.rewind(frames);
  if (code == SDLK_PERIOD) {
    sandbox.paused = true;
    for (std::size_t frame = 0; frame < frames; ++frame) step();
  }
  if (key.repeat != 0) return;

  // Keys that steer, and digits, are known by their place, which suits any layout.
  const SDL_Scancode place = key.keysym.scancode;
  if (place == SDL_SCANCODE_SPACE || place == SDL_SCANCODE_W || place == SDL_SCANCODE_UP) jumps_ = true;
  if (place >= SDL_SCANCODE_1 && place - SDL_SCANCODE_1 < std::ssize(demo_names))
    sandbox.open_demo(demo_names.at(place - SDL_SCANCODE_1));

  if (code == SDLK_p) sandbox.paused = !sandbox.paused;
  if (code == SDLK_r) sandbox.restart();
  if (code == SDLK_f) sandbox.fit_view();
  if (code == SDLK_F2) sandbox.save();
  if (code == SDLK_m) sandbox.overlays.mesh = !sandbox.overlays.mesh;
  if (code == SDLK_o) sandbox.overlays.obstacles = !sandbox.overlays.obstacles;
  if (code == SDLK_b) add_body(sandbox, NewBody::box);
  if (code == SDLK_c) add_body(sandbox, NewBody::circle);
  if (code == SDLK_v) add_body(sandbox, NewBody::wall);
  if (code == SDLK_x || code == SDLK_DELETE) remove_hovered(sandbox);
  if (code == SDLK_h) make_hovered_the_hero(sandbox);
  if (code == SDLK_g) switch_gravity(sandbox);
  if (code == SDLK_ESCAPE) sandbox.quits = true;
}

void Controls::press_button(Uint8 button) {
  if (button != SDL_BUTTON_LEFT) {
    pans_ = true;
    return;
  }
  const Body body = sandbox_.hovered();
  grip_ = {pixel_, sandbox_.stage().name(body)};
  if (body) grip_->offset = sandbox_.stage().world.position(body) - *sandbox_.cursor_in_world();
}

void Controls::release_button(Uint8 button) {
  if (button != SDL_BUTTON_LEFT) {
    pans_ = false;
    return;
  }
  drag();
  if (grip_ && !grip_->has_moved) walk_to_cursor(sandbox_);
  if (grip_ && grip_->has_moved && !grip_->body.empty()) drop_body(sandbox_);
  grip_.reset();
}

void Controls::move_cursor(Vec2 pixel) {
  if (grip_ && detail::length(pixel - grip_->pixel) > click_slack) grip_->has_moved = true;
  if (pans_ || (grip_ && grip_->has_moved && grip_->body.empty())) sandbox_.camera.pan(pixel - pixel_);
  pixel_ = pixel;
  sandbox_.cursor = detail::holds(sandbox_.camera.screen, pixel) ? std::optional(pixel) : std::nullopt;
}

void Controls::drag() {
  if (!grip_ || !grip_->has_moved || !sandbox_.cursor) return;
  drag_body(sandbox_, grip_->body, *sandbox_.cursor_in_world() + grip_->offset,
            is_held(SDL_SCANCODE_LSHIFT, SDL_SCANCODE_RSHIFT));
}

void Controls::step() {
  const Vec2 direction{
      is_held(SDL_SCANCODE_D, SDL_SCANCODE_RIGHT) - is_held(SDL_SCANCODE_A, SDL_SCANCODE_LEFT),
      is_held(SDL_SCANCODE_S, SDL_SCANCODE_DOWN) - is_held(SDL_SCANCODE_W, SDL_SCANCODE_UP)};
  sandbox_.advance({direction, std::exchange(jumps_, false)});
}

bool Controls::is_held(SDL_Scancode key, SDL_Scancode other) const {
  return held_.contains(key) || held_.contains(other);
}

}  // namespace sidle::sandbox
