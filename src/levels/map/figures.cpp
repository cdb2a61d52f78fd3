#include "levels/map/figures.h"

#include <cmath>

#include "levels/map/messages.h"

namespace sidle::levels {
namespace {

using detail::dot;
using detail::length;
using Form = Object::Form;

/// How far the polygon that stands for a stretched or slanted curve may be from it, in pixels.
constexpr double curve_tolerance = 0.1;
/// Two lengths this near in ratio differ only by the rounding of a rotation.
constexpr double rounding = 1e-12;

/// The points of the unit circle from (1, 0) to (0, 1), enough of them for a circle of this radius.
/// Halving arcs needs only square roots, which give the same bits everywhere.
std::vector<Vec2> quarter_circle(double radius) {
  std::vector<Vec2> arc{{1, 0}, {0, 1}};
  while (arc.size() < 3 || radius * (1 - length(arc[0] + arc[1]) / 2) > curve_tolerance) {
    std::vector<Vec2> finer{arc.front()};
    for (std::size_t i = 1; i < arc.size(); ++i) {
      const Vec2 middle = arc[i - 1] + arc[i];
      finer.insert(finer.end(), {middle / length(middle), arc[i]});
    }
    arc = std::move(finer);
  }
  return arc;
}

/// An ellipse of `radii` swept from `-reach` to `reach`, which is along one axis.
Shape round_shape(Vec2 radii, Vec2 reach, const Affine& place) {
  const Vec2 across = place.along({radii.x, 0});
  const Vec2 down = place.along({0, radii.y});
  const double radius = length(across);
  for (const Vec2 axis : {across, down}) detail::require_in_range(axis, "its size");
  if (std::abs(radius - length(down)) <= rounding * radius &&
      std::abs(dot(across, down)) <= rounding * radius * radius) {
    if (reach == Vec2{}) return Circle{radius, place.origin};
    return Capsule{place(-reach), place(reach), radius};
  }
  std::vector<Vec2> arc = quarter_circle(detail::square_root(dot(across, across) + dot(down, down)));
  Polygon outline;
  for (const Vec2 quadrant : {Vec2{1, 1}, Vec2{-1, 1}, Vec2{-1, -1}, Vec2{1, -1}}) {
    for (const Vec2 point : arc)
      outline.points.push_back(place(times(times(point, radii) + reach, quadrant)));
    std::ranges::reverse(arc);
  }
  return outline;
}

std::vector<Vec2> placed(std::vector<Vec2> points, const Affine& place) {
  for (Vec2& point : points) point = place(point);
  return points;
}

/// Whether the points are all on one line. Editors let such a polygon be saved.
bool is_flat(const std::vector<Vec2>& points) {
  Vec2 direction{};
  for (const Vec2 point : points) {
    const Vec2 offset = point - points.front();
    if (direction.x * offset.y != direction.y * offset.x) return false;
    if (direction == Vec2{}) direction = offset;
  }
  return true;
}

}  // namespace

bool has_extent(const Object& object) {
  if (object.form == Form::point || object.form == Form::text) return false;
  if (object.form != Form::polygon && object.form != Form::polyline) return object.size != Vec2{};
  return std::ranges::any_of(object.points, [&](Vec2 point) { return point != object.points.front(); });
}

Shape shape_of(const Object& object, const Affine& place) {
  if (object.form == Form::polyline || (object.form == Form::polygon && is_flat(object.points))) {
    return Polyline{placed(object.points, place)};
  }
  if (object.form == Form::polygon) return shape_of(placed(object.points, place));

  const Affine centered = place * Affine::shift(times(Vec2{0.5, 0.5} - object.pivot, object.size));
  const Vec2 half{std::abs(object.size.x) / 2, std::abs(object.size.y) / 2};
  if (half.x == 0 || half.y == 0) return Polyline{placed({-half, half}, centered)};
  if (object.form == Form::ellipse) return round_shape(half, {}, centered);
  if (object.form == Form::capsule) {
    const double radius = std::min(half.x, half.y);
    return round_shape({radius, radius}, half - Vec2{radius, radius}, centered);
  }
  const Vec2 size = object.size;
  return shape_of(
      placed({{0, 0}, {size.x, 0}, size, {0, size.y}}, place * Affine::shift(-times(object.pivot, size))));
}

Shape shape_of(std::vector<Vec2> corners) {
  if (corners.size() == 4) {
    const Vec2 a = corners[0];
    const Vec2 c = corners[2];
    const Vec2 b{c.x, a.y};
    const Vec2 d{a.x, c.y};
    if ((corners[1] == b && corners[3] == d) || (corners[1] == d && corners[3] == b)) {
      return Box{std::min(a.x, c.x), std::min(a.y, c.y), std::abs(c.x - a.x), std::abs(c.y - a.y)};
    }
  }
  return Polygon{std::move(corners)};
}

Shape joined(std::vector<Shape> shapes) {
  return shapes.size() == 1 ? shapes.front() : Shape(Compound{std::move(shapes)});
}

Affine place_tile(const FoundTile& tile, Gid gid, Vec2 size, Orientation orientation) {
  const Vec2 image = tile.size();
  if (!(image.x > 0 && image.y > 0)) fail("tile id " + std::to_string(gid & id_bits) + " has no size");
  Vec2 scale{size.x / image.x, size.y / image.y};
  if (tile.tileset.keeps_aspect) scale.x = scale.y = std::min(scale.x, scale.y);

  Vec2 center = size / 2 + times(tile.tileset.offset, scale);
  Affine flip = Affine::scale({(gid & flipped_across) != 0 ? -1 : 1, (gid & flipped_down) != 0 ? -1 : 1});
  if (orientation == Orientation::hexagonal) {
    flip =
        Affine::turn(((gid & flipped_diagonally) != 0 ? 60 : 0) + ((gid & turned_120) != 0 ? 120 : 0)) * flip;
  } else if ((gid & flipped_diagonally) != 0) {
    // The axes swap before the other flips, and the tile keeps its bottom-left corner.
    flip = flip * Affine{{0, 1}, {1, 0}};
    center += Vec2{1, 1} * ((size.y - size.x) / 2);
  }
  return Affine::shift(center) * flip * Affine::scale(scale) * Affine::shift(-image / 2);
}

Shape collision_shape(const FoundTile& tile, const Object& shape, const Affine& place) {
  Affine projection;
  if (const auto& grid = tile.tileset.isometric_grid) {
    // The shapes are drawn on a map of one isometric cell, at the foot of the image.
    projection = Layout({.orientation = Orientation::isometric, .columns = 1, .rows = 1, .cell_size = *grid})
                     .projection();
    projection.origin.y += tile.size().y - grid->y;
  }
  return within("tileset " + quote(tile.tileset.name) + ": collision " + place_of(shape), [&] {
    return shape_of(shape, place * Affine::shift(projection(shape.position)) * Affine::turn(shape.rotation) *
                               Affine{projection.x_axis, projection.y_axis});
  });
}

}  // namespace sidle::levels
