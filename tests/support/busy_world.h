// A world that uses every feature. The same seed makes the same one on every platform.
#pragma once

#include "sidle/sidle.h"
#include "support/random.h"

namespace sidle::busy {

inline constexpr Rect room{{0, 0}, {320, 240}};

/// Half are on a lattice, where bodies meet exactly and ties must be broken.
inline Vec2 any_in(const Rect& area, Random& random) {
  const Vec2 point = random.in(area);
  return random.chance(0.5) ? point : Vec2((point / 8).as<Cell>()) * 8;
}
inline Vec2 any_place(Random& random) { return any_in(room, random); }
inline Vec2 any_step(Random& random) { return any_in({{-30, -30}, {30, 30}}, random); }

inline Shape any_shape(Random& random) {
  static const std::vector<Shape> shapes{
      Point{},
      Box::from_corner(16, 16),
      Box::centered(16, 8),
      Box::centered(13.7, 9.1),
      Circle{8},
      Circle{5.3, {1, 2}},
      Capsule{{0, -4}, {0, 4}, 4},
      Ellipse{.radii = {9, 5}, .tolerance = 0.5},
      Polygon{{{-8, -8}, {0, -2}, {8, -8}, {0, 9}}},
      Polygon{{{-12, -12}, {12, -12}, {12, 12}, {-12, 12}}, {{{-6, -6}, {6, -4}, {0, 7}}}},
      Polyline{{{-8, 0}, {0, 5}, {8, 0}}},
      Compound{{Circle{4, {-6, 0}}, Box{0, -3, 9, 6}}}};
  return random.one_of(shapes);
}

inline BodyDef any_body(Random& random) {
  BodyDef def{.shape = any_shape(random), .position = any_place(random), .strength = 1.0 * random.below(4)};
  def.z = random.below(3);
  if (random.chance(0.2)) def.rotation = random.between(-360, 360);
  switch (random.below(16)) {
    case 0:
      def.kind = Kind::fixed;
      def.scale = random.between(1, 2);
      break;
    case 1:
    case 2:
      def.kind = Kind::driven;
      def.unstoppable = random.chance(0.3);
      break;
    case 3:
      def.sensor = true;
      def.scale = 3;
      break;
    case 4:
    case 5:
      def.platformer = Platformer{.max_slope = random.between(30, 60), .snap = 3, .step_up = 3};
      break;
    case 6:
      def.one_way = Vec2{0, -1};
      def.pick_shape = Circle{9};
      break;
    case 7:
      def.corner_nudge = 6;
      def.push_limit = 1;
      break;
    case 8:
      def.layers = 2;
      def.mask = 1;
      def.blocks_paths = false;
      break;
    default:
      def.weight = random.below(2);
  }
  return def;
}

/// The first two bodies are terrain, each of 20 by 15 cells.
inline World any_world(Random& random, int bodies = 24) {
  World world;
  TileGridDef tiles{.columns = 20, .rows = 15, .cell_size = {16, 16}, .enclose = true};
  tiles.tiles = {{}, {}, {Polygon{{{0, 16}, {16, 0}, {16, 16}}}}, {{}, Vec2{0, -1}}};
  for (int i = 0; i < 300; ++i)
    tiles.cells.push_back(static_cast<std::uint16_t>(random.below(12) == 0 ? 1 + random.below(3) : 0));
  world.add_tile_grid(tiles);
  WalkmapDef blot{.columns = 20, .rows = 15, .cell_size = {3, 3}, .position = {130, 90}, .enclose = false};
  blot.tolerance = random.one_of({0.0, 1.5, 1.5});
  for (int i = 0; i < 300; ++i) blot.cells.push_back(i % 20 * (i % 20) < i / 20 * 20 ? 1 : 0);
  world.add_walkmap(blot);
  for (int i = 0; i < bodies; ++i) world.add(any_body(random));
  world.resolve();
  return world;
}

}  // namespace sidle::busy
