// What `prepare` builds changes no path, not even the choice between two of one length.
#include "properties/samples.h"

namespace sidle::properties {
namespace {

constexpr int tiles_across = 48;
constexpr double tile = 8;

/// Pillars in rows leave many routes of equal length, and many corners in one line. Blots leave nooks.
std::vector<std::uint16_t> pillars_and_blots(Random& random) {
  std::vector<std::uint16_t> cells(tiles_across * tiles_across);
  const int period = random.from_to(3, 7);
  const double share = random.one_of({0.0, 0.5, 1.0});
  for (int y = 2; y < tiles_across; y += period) {
    for (int x = 2; x < tiles_across; x += period) cells[y * tiles_across + x] = random.chance(share) ? 1 : 0;
  }
  for (int blots = random.one_of({0, 12, 30}); blots > 0; --blots) {
    const Vec2 centre{random.from_to(0, tiles_across), random.from_to(0, tiles_across)};
    const double radius = random.between(1, 5);
    for (int i = 0; i < tiles_across * tiles_across; ++i) {
      if (length(Vec2{i % tiles_across, i / tiles_across} - centre) <= radius) cells[i] = 1;
    }
  }
  return cells;
}

TEST(APreparedWorld, GivesTheBitsOfAnUnpreparedOne) {
  for_seeds(40, [](Random& random) {
    const auto any_place = [&] {
      return Vec2{random.from_to(0, tiles_across), random.from_to(0, tiles_across)} * tile;
    };
    World prepared;
    prepared.add_tile_grid(
        {tiles_across, tiles_across, pillars_and_blots(random), {tile, tile}, {}, random.chance(0.8)});
    const Form form = random.one_of({Form::point, Form::box, random.one_of(all_forms)});
    const Body hero = prepared.add({.shape = random_sample(form, 8, any_numbers(random), random).shape});
    for (int crates = random.one_of({0, 10, 30}); crates > 0; --crates)
      prepared.add({.shape = Box::from_corner(2 * tile, tile), .position = any_place()});
    World plain;
    plain.restore(prepared.save());

    for (int query = 0; query < 100; ++query) {
      prepared.prepare(hero);
      const PathOptions options{.from = any_place()};
      const Vec2 goal = any_place();
      const Path path = prepared.find_path(hero, goal, options);
      const Path expected = plain.find_path(hero, goal, options);
      ASSERT_EQ(path.points, expected.points) << "query " << query;
      ASSERT_EQ(path.status, expected.status);
    }
  });
}

}  // namespace
}  // namespace sidle::properties
