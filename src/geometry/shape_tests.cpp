// The public tests between bare shapes.
#include "geometry/overlap.h"
#include "sidle/shape.h"

namespace sidle {

using namespace detail;

namespace {

PlacedShape checked(const Shape& shape, Vec2 at, Vec2 other_at) {
  require_in_range(at, "the position");
  require_in_range(other_at, "the position");
  return {shape, at};
}

}  // namespace

bool contains(const Shape& shape, Vec2 at, Vec2 point) { return has_point(checked(shape, at, point), point); }

bool touches(const Shape& a, Vec2 a_at, const Shape& b, Vec2 b_at) {
  return closest(a, a_at, checked(b, b_at, a_at), overlap_depth).distance <= overlap_depth;
}

bool overlaps(const Shape& a, Vec2 a_at, const Shape& b, Vec2 b_at) {
  Escape escape;
  return detail::overlaps(a, a_at, checked(b, b_at, a_at), escape);
}

double distance(const Shape& a, Vec2 a_at, const Shape& b, Vec2 b_at) {
  return closest(a, a_at, checked(b, b_at, a_at), infinity).distance;
}

std::optional<Vec2> separation(const Shape& a, Vec2 a_at, const Shape& b, Vec2 b_at) {
  const PlacedShape solid = checked(b, b_at, a_at);
  Escape escape;
  if (!detail::overlaps(a, a_at, solid, escape)) return std::nullopt;
  const std::optional<Vec2> way = way_out(a, a_at, solid, escape);
  if (!way) fail("the shapes cannot be separated within the range of coordinates");
  return trim_way_out(a, a_at, solid, *way);
}

}  // namespace sidle
