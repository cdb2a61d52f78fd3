#include "sidle/sprite.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "geometry/fail.h"
#include "geometry/sprite_mask.h"
#include "geometry/sprite_rings.h"

namespace sidle {
namespace {

using detail::SpriteRing;

/// A ring that is left out takes all that it encloses with it: they are smaller, or holes, or in a hole.
bool is_left_out(const SpriteRing& ring, const OutlineOptions& options) {
  return static_cast<double>(ring.area) < options.min_area ||
         (options.fill_holes && (ring.is_hole || ring.in_hole));
}

std::vector<Polygon> polygons_of(const std::vector<SpriteRing>& rings, Vec2 origin) {
  std::vector<Polygon> islands;
  for (const SpriteRing& ring : rings) {
    std::vector<Vec2> points;
    points.reserve(ring.corners.size());
    for (const detail::SpriteCorner corner : ring.corners) {
      points.push_back(Vec2(corner.x, corner.y) / static_cast<double>(detail::sprite_units_per_pixel) -
                       origin);
    }
    if (ring.is_hole) {
      islands[ring.island].holes.push_back(std::move(points));
    } else {
      islands.resize(ring.island + 1);
      islands.back().points = std::move(points);
    }
  }
  std::erase_if(islands, [](const Polygon& island) { return island.points.empty(); });
  return islands;
}

}  // namespace

std::optional<Box> sprite_box(const Sprite& sprite) {
  const detail::SpriteMask mask(sprite);
  Cell low{mask.width(), mask.height()};
  Cell high{};
  for (int y = 0; y < mask.height(); ++y) {
    for (int x = 0; x < mask.width(); ++x) {
      if (!mask.opaque(x, y)) continue;
      low = {std::min(low.x, x), std::min(low.y, y)};
      high = {std::max(high.x, x + 1), y + 1};
    }
  }
  if (high.x == 0) return std::nullopt;
  const Vec2 corner = Vec2(low.x, low.y) - sprite.origin;
  const Vec2 size(high.x - low.x, high.y - low.y);
  return Box{corner.x, corner.y, size.x, size.y};
}

std::optional<Shape> sprite_outline(const Sprite& sprite, const OutlineOptions& options) {
  detail::require_between(options.tolerance, 0, max_coordinate, "an outline's tolerance");
  detail::require_between(options.min_area, 0, max_coordinate * max_coordinate, "an outline's min_area");
  std::vector<SpriteRing> rings = detail::trace_rings(detail::SpriteMask(sprite));
  std::erase_if(rings, [&](const SpriteRing& ring) { return is_left_out(ring, options); });
  if (rings.empty()) return std::nullopt;
  detail::simplify_rings(rings, options.tolerance);

  const std::vector<Polygon> islands = polygons_of(rings, sprite.origin);
  if (islands.size() == 1) return Shape(islands.front());
  return Shape(Compound{{islands.begin(), islands.end()}});
}

}  // namespace sidle
