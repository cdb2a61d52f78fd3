// A world that uses every feature, and seeded calls on it.
#pragma once

#include <random>

#include "unit/support.h"

namespace sidle::unit {

class Dice {
 public:
  explicit Dice(std::uint64_t seed) : engine_(seed) {}

  int below(std::size_t count) { return static_cast<int>(engine_() % count); }
  double up_to(double most) { return most * static_cast<double>(engine_() >> 11) * 0x1p-53; }
  Vec2 place() { return {up_to(320), up_to(240)}; }
  Vec2 step() { return {up_to(40) - 20, up_to(40) - 20}; }

 private:
  std::mt19937_64 engine_;
};

inline BodyDef any_body(Dice& dice) {
  const std::vector<Shape> shapes{Point{},
                                  Box::centered(14, 10),
                                  Circle{6},
                                  Capsule{{0, -4}, {0, 4}, 4},
                                  Polygon{{{-8, -8}, {0, -2}, {8, -8}, {0, 9}}},
                                  Polyline{{{-8, 0}, {0, 5}, {8, 0}}}};
  BodyDef def{
      .shape = shapes[dice.below(shapes.size())], .position = dice.place(), .strength = 1.0 * dice.below(3)};
  switch (dice.below(12)) {
    case 0:
      def.kind = Kind::fixed;
      def.rotation = dice.up_to(360);
      break;
    case 1:
      def.kind = Kind::driven;
      break;
    case 2:
      def.sensor = true;
      def.scale = 3;
      break;
    case 3:
      def.platformer = Platformer{.snap = 3, .step_up = 3};
      break;
    case 4:
      def.one_way = Vec2{0, -1};
      def.pick_shape = Circle{9};
      break;
    default:
      def.weight = dice.below(2);
  }
  return def;
}

/// Its first two bodies are terrain.
inline World busy_world(Dice& dice) {
  World world;
  TileGridDef tiles{.columns = 20, .rows = 15, .cell_size = {16, 16}, .enclose = true};
  tiles.tiles = {{}, {}, {Polygon{{{0, 16}, {16, 0}, {16, 16}}}}, {{}, Vec2{0, -1}}};
  for (int i = 0; i < 300; ++i)
    tiles.cells.push_back(static_cast<std::uint16_t>(dice.below(12) == 0 ? 1 + dice.below(3) : 0));
  world.add_tile_grid(tiles);
  WalkmapDef blot{.columns = 20, .rows = 15, .cell_size = {3, 3}, .position = {130, 90}, .enclose = false};
  for (int i = 0; i < 300; ++i) blot.cells.push_back(i % 20 < i / 20 ? 1 : 0);
  world.add_walkmap(blot);
  for (int i = 0; i < 24; ++i) world.add(any_body(dice));
  world.resolve();
  return world;
}

inline void call_something(World& world, Dice& dice) {
  std::vector<Body> bodies;
  world.bodies(bodies);
  const Body body = bodies[2 + dice.below(bodies.size() - 2)];
  const Body other = bodies[2 + dice.below(bodies.size() - 2)];
  const bool walks = world.definition(body).kind == Kind::mover;
  const Vec2 place = dice.place();
  switch (dice.below(24)) {
    case 0:
      world.add(any_body(dice));
      break;
    case 1:
      if (bodies.size() > 12) world.remove(body);
      break;
    case 2:
      world.set_position(body, world.position(body) + dice.step());
      break;
    case 3:
      world.resolve();
      break;
    case 4:
      world.set_cell(bodies[dice.below(2)], (place / 16).as<Cell>(),
                     static_cast<std::uint16_t>(place.x < place.y));
      break;
    case 5:
      if (walks) world.walk_to(body, other != body && place.x < 100 ? Goal(other) : Goal(place));
      break;
    case 6:
      if (walks && world.definition(other).kind == Kind::mover)
        world.walk_to(std::vector{body, other}, place);
      break;
    case 7:
      world.set_shape(body, any_body(dice).shape);
      break;
    default:
      if (world.definition(body).kind != Kind::fixed) world.move(body, dice.step());
      if (place.x < 160) world.step(0.05);
  }
}

}  // namespace sidle::unit
