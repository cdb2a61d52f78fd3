// Misuse gets an error that names the cause, and leaves the world as it was.
#include <functional>
#include <limits>

#include "unit/support.h"

namespace sidle::unit {
namespace {

constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();
constexpr double endless = std::numeric_limits<double>::infinity();

struct Misuse : testing::Test {
  void expect_refused(const char* words, const std::function<void()>& call) {
    const std::uint64_t before = world.hash();
    EXPECT_THAT(call, IsRefused(words));
    EXPECT_EQ(world.hash(), before) << words;
  }

  World world;
  Body grid = world.add_tile_grid({.columns = 4, .rows = 4, .cell_size = {16, 16}});
  Body hero = add_crate(world, {0, 0}, {.strength = 1});
  Body crate = add_crate(world, {20, 0});
  Body wall = add_wall(world, 100, 0, 10, 10);
};

TEST_F(Misuse, NumbersThatAreNotFiniteOrOutOfRange) {
  for (const double bad : {not_a_number, endless, -endless, 3e6}) {
    const char* words = std::isfinite(bad) ? "out of range" : "not finite";
    expect_refused(words, [&] { world.add({.position = {bad, 0}}); });
    expect_refused(words, [&] { world.move(hero, {0, bad}); });
    expect_refused(words, [&] { world.set_position(hero, {bad, 0}); });
    expect_refused(words, [&] { world.teleport(hero, {bad, 0}); });
    expect_refused(words, [&] { world.walk_to(hero, {bad, 0}); });
    expect_refused(words, [&] { std::ignore = world.find_path(hero, {bad, 0}); });
    expect_refused(words, [&] { std::ignore = world.cast_ray({0, 0}, {bad, 0}); });
    expect_refused(words, [&] { std::ignore = world.pick({bad, 0}); });
    expect_refused(words, [&] { world.add_bounds({{0, 0}, {bad, 1}}); });
  }
  expect_refused("time step", [&] { world.step(-1); });
  expect_refused("speed", [&] { world.walk_to(hero, {5, 5}, {.speed = 0}); });
  expect_refused("reach", [&] { world.walk_to(hero, {5, 5}, {.reach = not_a_number}); });
  expect_refused("strength", [&] { world.add({.strength = not_a_number}); });
  expect_refused("one_way", [&] { world.add({.one_way = Vec2{}}); });
  expect_refused("max_slope", [&] { world.add({.platformer = Platformer{.max_slope = 90}}); });
}

TEST_F(Misuse, APushOutOfRangeMovesNobody) {
  world.teleport(hero, {max_coordinate - 40, 0});
  world.teleport(crate, {max_coordinate - 20, 0});
  expect_refused("after the move", [&] { world.move(hero, {30, 0}); });
}

TEST_F(Misuse, DegenerateShapes) {
  expect_refused("width", [&] { world.set_shape(hero, Box::centered(0, 5)); });
  expect_refused("radius", [&] { world.add({.shape = Circle{-1}}); });
  expect_refused("cross", [&] { world.add({.shape = Polygon{{{0, 0}, {9, 9}, {9, 0}, {0, 9}}}}); });
  expect_refused("scale", [&] { world.add({.shape = Circle{1}, .scale = 0}); });
}

TEST_F(Misuse, ARemovedHandleStaysRefusedWhenItsSlotIsReused) {
  world.remove(crate);
  EXPECT_EQ(add_crate(world, {40, 40}).index, crate.index);
  EXPECT_FALSE(world.has(crate));
  expect_refused("removed", [&] { world.move(crate, {1, 0}); });
  expect_refused("removed", [&] { world.remove(crate); });
  expect_refused("removed", [&] { world.walk_to(std::vector{hero, crate}, {5, 5}); });
  expect_refused("empty", [&] { world.move({}, {1, 0}); });
}

TEST_F(Misuse, TheWrongKindOfBody) {
  expect_refused("fixed", [&] { world.move(wall, {1, 0}); });
  expect_refused("only a mover", [&] { world.walk_to(wall, {5, 5}); });
  expect_refused("terrain", [&] { world.set_shape(grid, Circle{1}); });
  expect_refused("not terrain", [&] { world.set_cell(hero, {0, 0}, 1); });
  expect_refused("outside", [&] { world.set_cells(grid, std::vector<Cell>{{0, 0}, {4, 0}}, 1); });
  expect_refused("too many cells", [&] { world.add_tile_grid({.columns = 100000, .rows = 100000}); });
}

TEST_F(Misuse, AWalkmapOfNoise) {
  WalkmapDef dither{.columns = 1301, .rows = 1300};
  for (int i = 0; i < dither.columns * dither.rows; ++i) dither.cells.push_back(i % 2);
  expect_refused("corners", [&] { world.add_walkmap(dither); });
}

TEST_F(Misuse, AFilterThatChangesTheWorldUndoesTheWholePush) {
  const auto meddle = [&](Body /*moving*/, Body other) {
    if (other == wall) world.remove(crate);
    return Response::slide;
  };
  expect_refused("inside a filter", [&] { world.move(hero, {200, 0}, {.filter = meddle}); });
  EXPECT_EQ(world.move(hero, {200, 0}), Vec2(68, 0));
}

}  // namespace
}  // namespace sidle::unit
