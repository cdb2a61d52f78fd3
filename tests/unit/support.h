// What the unit tests share.
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>
#include <ostream>

#include "sidle/sidle.h"

namespace sidle {

inline void PrintTo(Vec2 point, std::ostream* out) { *out << "(" << point.x << ", " << point.y << ")"; }
inline void PrintTo(Body body, std::ostream* out) { *out << "body " << body.index; }

namespace unit {

inline double apart(Vec2 a, Vec2 b) { return std::hypot(a.x - b.x, a.y - b.y); }

MATCHER_P(IsAt, point, "") { return apart(arg, point) <= 1e-6; }

inline auto IsRefused(const char* words) { return testing::ThrowsMessage<Error>(testing::HasSubstr(words)); }

inline Body add_wall(World& world, double x, double y, double width, double height) {
  return world.add({.shape = Box::from_corner(width, height), .position = {x, y}, .kind = Kind::fixed});
}

/// 16 by 16, from its corner.
inline Body add_crate(World& world, Vec2 position, BodyDef def = {}) {
  def.shape = Box::from_corner(16, 16);
  def.position = position;
  return world.add(def);
}

inline void run_for(World& world, double seconds) {
  for (int i = 0; i < seconds * 50; ++i) world.step(0.02);
}

}  // namespace unit
}  // namespace sidle
