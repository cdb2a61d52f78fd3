#include "fuzz/things.h"

#include <algorithm>

namespace sidle::fuzz {
namespace {

std::vector<Vec2> any_points(Input& input, int least) {
  std::vector<Vec2> points(least + input.below(4));
  for (Vec2& point : points) point = input.offset(16);
  return points;
}

Shape plain_shape(Input& input) {
  const double size = 2 + input.number(16);
  switch (input.below(12)) {
    case 0:
      return Box::from_corner(16, 16);
    case 1:
      return Box::centered(size, 2 + input.number(32));
    case 2:
      return Box::from_corner(input.number(128), size);
    case 3:
      return Circle{size / 2};
    case 4:
      return Circle{size, input.offset(8)};
    case 5:
      return Point{};
    case 6:
      return Capsule{input.offset(8), input.offset(8), size / 2};
    case 7:
      return Polygon{any_points(input, 3)};
    case 8:
      return Polygon{{{-size, -size}, {0, -size / 4}, {size, -size}, {0, size}}};
    case 9:
      return Polyline{any_points(input, 2)};
    case 10:
      return Ellipse{{size, 2 + input.number(8)}, {}, 1};
    default:
      return Polygon{{{-20, -20}, {20, -20}, {20, 20}, {-20, 20}}, {{{-size, -8}, {size, -8}, {0, size}}}};
  }
}

void add_any_trait(Input& input, BodyDef& def) {
  switch (input.below(14)) {
    case 0:
      def.sensor = true;
      break;
    case 1:
      def.rotation = input.number(480);
      break;
    case 2:
      def.scale = input.number(4) - 1;
      break;
    case 3:
      def.one_way = input.one_in(2) ? input.offset(1) : Vec2{0, -1};
      break;
    case 4:
    case 5:
      def.platformer = Platformer{input.number(80), input.number(8), input.number(8)};
      if (input.one_in(4)) def.platformer->up = input.offset(1);
      break;
    case 6:
      def.corner_nudge = input.number(8);
      break;
    case 7:
      def.weight = input.number(4);
      break;
    case 8:
      def.push_limit = input.number(4);
      break;
    case 9:
      def.layers = input.below(4);
      def.mask = input.below(4);
      break;
    case 10:
      def.pick_shape = any_shape(input);
      def.z = input.number(2);
      break;
    case 11:
      def.unstoppable = true;
      break;
    case 12:
      def.blocks_paths = false;
      break;
    default:
      def.user = 0xfedcba9876543210 + input.byte();
  }
}

/// Eight cells a byte, of which a quarter or so are solid.
template <class Def>
Def any_cells(Input& input, Vec2 corner) {
  Def def{
      .columns = 1 + input.below(12), .rows = 1 + input.below(12), .cell_size = {16, 16}, .position = corner};
  // Enclosures mostly leave some room in common: finding that there is none is slow.
  def.enclose = input.one_in(2) && std::min(def.columns, def.rows) > 5;
  if (!def.enclose && input.one_in(4)) def.cell_size = input.point(16);
  if (!def.enclose && input.one_in(4)) def.position += input.point(room);
  for (int i = 0, bits = 0; i < def.columns * def.rows; ++i, bits >>= 1) {
    if (i % 8 == 0) {
      bits = input.byte();
      bits &= input.byte();
    }
    def.cells.push_back(bits & 1);
  }
  return def;
}

}  // namespace

Shape any_shape(Input& input) {
  Shape shape = plain_shape(input);
  if (input.one_in(8)) shape = Compound{{shape, plain_shape(input)}};
  if (input.one_in(16)) shape = shape.transformed({input.number(480), {-1, 1}, input.offset(8)});
  return shape;
}

BodyDef any_body(Input& input, Vec2 position) {
  BodyDef def{.shape = any_shape(input),
              .position = position,
              .kind = input.one_of({Kind::mover, Kind::mover, Kind::mover, Kind::fixed, Kind::driven}),
              .strength = input.one_of({0.0, 0.0, 1.0, 2.0, 10.0, std::numeric_limits<double>::infinity()})};
  while (input.one_in(3)) add_any_trait(input, def);
  return def;
}

Body add_any_terrain(World& world, Input& input, Vec2 corner) {
  const int sort = input.below(4);
  if (sort == 0) return world.add_bounds({corner, corner + Vec2{room, room} - input.point(32)});
  if (sort == 1) {
    auto walkmap = any_cells<WalkmapDef>(input, corner);
    walkmap.tolerance = input.number(4);
    return world.add_walkmap(walkmap);
  }
  auto grid = any_cells<TileGridDef>(input, corner);
  if (sort == 3) {
    grid.tiles = {{}, {}, {Polygon{{{0, 16}, {16, 0}, {16, 16}}}}, {any_shape(input)}};
    if (input.one_in(3)) {
      grid.tiles[1].one_way = Vec2{0, -1};
      grid.user = has_ledges;
    }
    for (std::uint16_t& cell : grid.cells)
      cell = cell == 0 ? 0 : static_cast<std::uint16_t>(1 + input.below(4));
  }
  return world.add_tile_grid(grid);
}

}  // namespace sidle::fuzz
