// Which part of the world the window shows.
#pragma once

#include <algorithm>

#include "geometry/vectors.h"

namespace sidle::sandbox {

class Camera {
 public:
  Rect screen{};  ///< The part of the window that shows the world.

  [[nodiscard]] double zoom() const { return zoom_; }
  [[nodiscard]] Vec2 to_screen(Vec2 point) const {
    return (point - center_) * zoom_ + detail::center(screen);
  }
  [[nodiscard]] Vec2 to_world(Vec2 pixel) const { return (pixel - detail::center(screen)) / zoom_ + center_; }
  [[nodiscard]] Rect visible() const { return {to_world(screen.min), to_world(screen.max)}; }

  void fit(const Rect& area) {
    const Vec2 room = detail::size(screen);
    const Vec2 size = detail::size(area);
    center_ = detail::center(area);
    zoom_ = std::clamp(std::min(room.x / size.x, room.y / size.y), least_zoom, most_zoom);
  }

  void pan(Vec2 pixels) { center_ -= pixels / zoom_; }

  /// What is at `pixel` stays there.
  void zoom_at(Vec2 pixel, double factor) {
    const Vec2 point = to_world(pixel);
    zoom_ = std::clamp(zoom_ * factor, least_zoom, most_zoom);
    center_ += point - to_world(pixel);
  }

  /// Pans as little as brings the area into view.
  void follow(const Rect& area) {
    const Rect seen = visible();
    center_ += detail::lowest(area.min - seen.min, {}) + detail::highest(area.max - seen.max, {});
  }

 private:
  static constexpr double least_zoom = 1e-4;
  static constexpr double most_zoom = 1e4;

  Vec2 center_{};
  double zoom_ = 1;
};

}  // namespace sidle::sandbox
