// The keyboard and the mouse.
#pragma once

#include <SDL.h>

#include <optional>
#include <set>
#include <string>

#include "sandbox/sandbox.h"

namespace sidle::sandbox {

class Controls {
 public:
  explicit Controls(Sandbox& sandbox) : sandbox_(sandbox) {}

  void handle(const SDL_Event& event);
  /// Does what is held down, and plays the frames that fit in the time that has passed.
  void update(double seconds);

 private:
  /// The left button, from when it goes down over the world.
  struct Grip {
    Vec2 pixel{};
    std::string body{};  ///< Empty over the floor.
    Vec2 offset{};       ///< From the cursor to the body's position.
    bool has_moved = false;
  };

  void press(const SDL_KeyboardEvent& key);
  void press_button(Uint8 button);
  void release_button(Uint8 button);
  void move_cursor(Vec2 pixel);
  void drag();
  void step();
  [[nodiscard]] bool is_held(SDL_Scancode key, SDL_Scancode other) const;

  Sandbox& sandbox_;
  std::set<SDL_Scancode> held_;
  bool jumps_ = false;  ///< Until the next frame.
  bool pans_ = false;
  Vec2 pixel_{};
  std::optional<Grip> grip_;
  double unplayed_seconds_ = 0;
};

}  // namespace sidle::sandbox
