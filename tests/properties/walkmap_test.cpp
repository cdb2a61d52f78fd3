// What simplifying a walkmap may and may not do, judged against its pixels.
#include <algorithm>

#include "properties/figure.h"
#include "properties/trials.h"

namespace sidle::properties {
namespace {

constexpr int columns = 140;
constexpr int rows = 90;

/// Strokes of every width and slant, blocks and specks, in both colours.
class Painting {
 public:
  explicit Painting(Random& random)
      : def_{columns, rows, std::vector<std::uint8_t>(columns * rows),
             random.one_of({0.0, 0.8, 1.5, 1.5, 4.0})} {
    for (int stroke = 0; stroke < 24; ++stroke) {
      const Vec2 a = random.in({{}, {columns, rows}});
      const Vec2 b = a + random.within(random.one_of({0.0, 30.0, 90.0}));
      const double radius = random.one_of({0.6, 1.0, 4.0, 12.0});
      const bool block = random.chance(0.25);
      const std::uint8_t ink = random.chance(radius > 2 ? 0.6 : 0.4) ? 1 : 0;
      for (int i = 0; i < columns * rows; ++i) {
        const Vec2 p = Vec2{i % columns, i / columns} + Vec2{0.5, 0.5};
        const bool in_block = (p.x - a.x) * (p.x - b.x) < 0 && (p.y - a.y) * (p.y - b.y) < 0;
        if (block ? in_block : distance_to_segment(p, a, b) < radius) def_.cells[i] = ink;
      }
    }
    world.add_walkmap(def_);
  }

  [[nodiscard]] double tolerance() const { return def_.tolerance; }
  [[nodiscard]] bool solid(int x, int y) const {
    return x < 0 || y < 0 || x >= columns || y >= rows || def_.cells[y * columns + x] != 0;
  }

  /// Or anything over the tolerance, if it is further than that.
  [[nodiscard]] double distance_to_solid(Vec2 point) const {
    const auto pixel = point.as<Cell>();
    const int reach = static_cast<int>(tolerance()) + 1;
    double least = infinity;
    for (int y = pixel.y - reach; y <= pixel.y + reach; ++y) {
      for (int x = pixel.x - reach; x <= pixel.x + reach; ++x) {
        const Vec2 nearest{std::clamp<double>(point.x, x, x + 1), std::clamp<double>(point.y, y, y + 1)};
        if (solid(x, y)) least = std::min(least, length(point - nearest));
      }
    }
    return least;
  }

  /// The free pixels that share edges, one after another, with this one.
  [[nodiscard]] std::vector<bool> flood(Cell start) const {
    std::vector<bool> wet(columns * rows);
    for (std::vector<Cell> pending{start}; !pending.empty();) {
      const auto [x, y] = pending.back();
      pending.pop_back();
      if (solid(x, y) || wet[y * columns + x]) continue;
      wet[y * columns + x] = true;
      pending.insert(pending.end(), {{x + 1, y}, {x - 1, y}, {x, y + 1}, {x, y - 1}});
    }
    return wet;
  }

  World world;

 private:
  WalkmapDef def_;
};

TEST(Walkmaps, OnlyShrinkTheFreeAreaAndWithinTheTolerance) {
  for_seeds(40, [](Random& random) {
    const Painting painting(random);
    for (int i = 0; i < columns * rows; ++i) {
      const Vec2 point = Vec2{i % columns, i / columns} + random.in({{}, {1, 1}});
      if (painting.world.is_solid(point)) {
        ASSERT_LE(painting.distance_to_solid(point), painting.tolerance() + promised) << text(point);
      } else {
        ASSERT_FALSE(painting.solid(i % columns, i / columns)) << text(point);
      }
    }
  });
}

TEST(Walkmaps, JoinForAPointJustWhatTheirPixelsJoin) {
  for_seeds(40, [](Random& random) {
    Painting painting(random);
    std::vector<Vec2> places;
    for (int tries = 0; tries < 150; ++tries) {
      const Vec2 place = random.in({{}, {columns, rows}});
      if (!painting.world.is_solid(place)) places.push_back(place);
    }
    if (places.empty()) return;
    const Body point = painting.world.add({.position = places[0]});
    const std::vector<bool> joined = painting.flood(places[0].as<Cell>());
    for (const Vec2 place : places) {
      const auto [x, y] = place.as<Cell>();
      ASSERT_EQ(painting.world.can_reach(point, place), joined[y * columns + x]) << text({places[0], place});
    }
  });
}

/// Checks each straight edge of 16 pixels or more that has the free pixels on the side `out`.
void expect_long_edges_in_place(const Painting& painting, Cell out) {
  const Cell along{std::abs(out.y), std::abs(out.x)};
  const auto has_edge = [&](int x, int y) {
    return !painting.solid(x, y) && painting.solid(x - out.x, y - out.y);
  };
  for (int i = 0; i < columns * rows; ++i) {
    const Cell first{i % columns, i / columns};
    if (has_edge(first.x - along.x, first.y - along.y)) continue;
    int run = 0;
    while (has_edge(first.x + along.x * run, first.y + along.y * run)) ++run;
    for (int k = 0; run >= 16 && k < run; ++k) {
      const Vec2 centre{first.x + along.x * k + 0.5, first.y + along.y * k + 0.5};
      const Vec2 beside_the_edge = centre - Vec2{out.x, out.y} * 0.499;
      ASSERT_FALSE(painting.world.is_solid(beside_the_edge)) << text(beside_the_edge);
    }
  }
}

TEST(Walkmaps, LeaveLongLevelAndUprightEdgesInPlace) {
  for_seeds(60, [](Random& random) {
    const Painting painting(random);
    for (const Cell out : {Cell{1, 0}, Cell{-1, 0}, Cell{0, 1}, Cell{0, -1}})
      expect_long_edges_in_place(painting, out);
  });
}

TEST(Walkmaps, LetABoxSlideDownAPaintedDiagonal) {
  for_seeds(40, [](Random& random) {
    const double slope = random.between(0.4, 2);
    WalkmapDef def{200, 400};
    for (int i = 0; i < def.columns * def.rows; ++i)
      def.cells.push_back(Vec2(0, i / def.columns).y > 20 + slope * (i % def.columns) ? 1 : 0);
    World world;
    world.add_walkmap(def);
    const Body box = world.add({.shape = Box::centered(10, 10), .position = {12, 6}});
    for (int frame = 0; frame < 2000 && world.position(box).x < 170; ++frame) world.move(box, {0, 2});
    EXPECT_GE(world.position(box).x, 170) << "slope " << text(slope);
  });
}

}  // namespace
}  // namespace sidle::properties
