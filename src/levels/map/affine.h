// Maps of the plane that keep lines straight. Isometric and stretched objects need more than `Transform`.
#pragma once

#include "geometry/vectors.h"

namespace sidle::levels {

using detail::shifted;

struct Affine {
  Vec2 x_axis{1, 0};
  Vec2 y_axis{0, 1};
  Vec2 origin{};

  static Affine shift(Vec2 by) { return {.origin = by}; }
  static Affine scale(Vec2 by) { return {{by.x, 0}, {0, by.y}}; }
  /// Clockwise on screen, with the core's own sine and cosine, which are the same on every platform.
  static Affine turn(double degrees) {
    const Vec2 axis = detail::direction_at(degrees);
    return {axis, {-axis.y, axis.x}};
  }

  /// Where a direction goes, which no shift affects.
  [[nodiscard]] Vec2 along(Vec2 direction) const { return x_axis * direction.x + y_axis * direction.y; }
  Vec2 operator()(Vec2 point) const { return along(point) + origin; }

  /// First `inner`, then `outer`.
  friend Affine operator*(const Affine& outer, const Affine& inner) {
    return {outer.along(inner.x_axis), outer.along(inner.y_axis), outer(inner.origin)};
  }
};

inline Vec2 times(Vec2 a, Vec2 b) { return {a.x * b.x, a.y * b.y}; }

}  // namespace sidle::levels
