// An SDL window that Dear ImGui draws in.
#pragma once

#include <SDL.h>

#include <chrono>
#include <functional>
#include <memory>
#include <string>

#include "sidle/vec2.h"

namespace sidle::sandbox {

/// Starts SDL's video, and says whether a person could see it.
bool has_display();

class Window {
 public:
  Window();
  ~Window();
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;

  /// Passes on the events, and returns the seconds since the last frame began.
  double begin_frame(const std::function<void(const SDL_Event&)>& handle);
  void end_frame(const std::string& title);

  [[nodiscard]] Vec2 size() const;

 private:
  using Clock = std::chrono::steady_clock;

  void render();

  std::unique_ptr<SDL_Window, decltype(&SDL_DestroyWindow)> window_;
  std::unique_ptr<SDL_Renderer, decltype(&SDL_DestroyRenderer)> renderer_;
  SDL_Texture* font_ = nullptr;  ///< The renderer owns it.
  Clock::time_point frame_start_ = Clock::now();
};

}  // namespace sidle::sandbox
