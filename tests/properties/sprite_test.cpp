// Outlines of random sprites, against their pixels and GEOS.
#include <algorithm>

#include "geometry/sprite_rings.h"
#include "properties/region.h"
#include "properties/trials.h"

namespace sidle::properties {
namespace {

constexpr int side = 32;

/// Noise, which is full of pixels that meet at corners, under rings and discs.
std::vector<std::uint8_t> random_alphas(Random& random) {
  std::vector<std::uint8_t> alphas(side * side);
  const double noise = random.one_of({0.0, 0.05, 0.5, 0.9});
  for (std::uint8_t& alpha : alphas) alpha = random.chance(noise) ? 255 : 0;
  for (int blot = random.from_to(1, 5); blot > 0; --blot) {
    const Vec2 centre = random.in({{}, {side, side}});
    const double outer = random.between(2, 14);
    const double inner = outer - random.one_of({0.7, 1.5, 20.0});
    for (int i = 0; i < side * side; ++i) {
      const double radius = length(Vec2{i % side, i / side} - centre);
      if (radius > inner && radius < outer) alphas[i] = 255 - alphas[i];
    }
  }
  return alphas;
}

std::vector<Polygon> polygons_of(const std::vector<detail::SpriteRing>& rings) {
  std::vector<Polygon> islands;
  for (const detail::SpriteRing& ring : rings) {
    std::vector<Vec2>& points =
        ring.is_hole ? islands.at(ring.island).holes.emplace_back() : islands.emplace_back().points;
    for (const auto [x, y] : ring.corners) points.push_back(Vec2{x, y} / detail::sprite_units_per_pixel);
  }
  return islands;
}

TEST(SpriteOutlines, NeverCrossOrSwallowEachOther) {
  for_seeds(400, [](Random& random) {
    const std::vector<std::uint8_t> alphas = random_alphas(random);
    std::vector<detail::SpriteRing> rings = detail::trace_rings(detail::SpriteMask({alphas, side, side, 1}));
    const Region traced(polygons_of(rings));
    EXPECT_TRUE(traced.is_valid());
    EXPECT_NEAR(traced.area(), std::count(alphas.begin(), alphas.end(), 255), 0.02);

    detail::simplify_rings(rings, random.one_of({0.5, 1.0, 3.0, 100.0}));
    EXPECT_TRUE(Region(polygons_of(rings)).is_valid());
  });
}

TEST(SpriteOutlines, StayWithinTheirTolerance) {
  for_seeds(120, [](Random& random) {
    const std::vector<std::uint8_t> alphas = random_alphas(random);
    const double tolerance = random.one_of({0.0, 0.5, 1.0, 2.5});
    const Vec2 origin = random.within(40);
    const Shape shape =
        sprite_outline({.pixels = {alphas, side, side, 1}, .origin = origin}, {tolerance}).value();
    const auto opaque = [&](int x, int y) {
      return x >= 0 && y >= 0 && x < side && y < side && alphas[y * side + x] != 0;
    };

    for (int probe = 0; probe < 500; ++probe) {
      const Vec2 point = random.in({{}, {side, side}});
      const auto pixel = point.as<Cell>();
      const bool inside = contains(shape, origin, point);
      double to_such_a_pixel = infinity;
      for (int y = pixel.y - 3; y <= pixel.y + 3; ++y) {
        for (int x = pixel.x - 3; x <= pixel.x + 3; ++x) {
          const Vec2 nearest{std::clamp<double>(point.x, x, x + 1), std::clamp<double>(point.y, y, y + 1)};
          if (opaque(x, y) == inside) to_such_a_pixel = std::min(to_such_a_pixel, length(point - nearest));
        }
      }
      ASSERT_LE(to_such_a_pixel, tolerance + 0.01) << text(point);
    }
  });
}

}  // namespace
}  // namespace sidle::properties
