#include "cli/cell_search.h"

#include <cmath>

#include "levels/map/affine.h"
#include "levels/map/messages.h"
#include "levels/map/plan.h"

namespace sidle::cli {

using namespace levels;

namespace {

Cell first_cell(const Level& level) {
  if (level.cell_size == Vec2{}) fail("--grid needs a level whose cells are upright rectangles");
  return {static_cast<int>(std::floor(level.bounds.min.x / level.cell_size.x)),
          static_cast<int>(std::floor(level.bounds.min.y / level.cell_size.y))};
}

}  // namespace

CellSearch::CellSearch(const World& world, const Level& level, bool diagonals)
    : cell_size_(level.cell_size),
      first_(first_cell(level)),
      grid_(survey(world, level)),
      options_{diagonals} {}

GridDef CellSearch::survey(const World& world, const Level& level) const {
  GridDef def{static_cast<int>(std::ceil(level.bounds.max.x / cell_size_.x)) - first_.x,
              static_cast<int>(std::ceil(level.bounds.max.y / cell_size_.y)) - first_.y};
  require_size(def.columns, def.rows, "grid");
  def.costs.reserve(static_cast<std::size_t>(def.columns) * def.rows);
  // An image's pixels are taken as painted, not as their simplified outline covers them.
  const bool is_one_terrain =
      level.bodies.size() == 1 && level.terrain.contains("") && cell_size_ == Vec2{1, 1};
  std::vector<Body> solids;
  const auto is_solid = [&](Cell cell) {
    if (is_one_terrain) return world.cell(level.bodies.front(), cell) != 0;
    const Vec2 corner = times({cell.x, cell.y}, cell_size_);
    world.query_box({corner, corner + cell_size_}, solids);
    return !solids.empty();
  };
  for (int y = 0; y < def.rows; ++y) {
    for (int x = 0; x < def.columns; ++x)
      def.costs.push_back(is_solid({first_.x + x, first_.y + y}) ? impassable : 1);
  }
  return def;
}

Cell CellSearch::on_grid(Vec2 cell) const {
  detail::require_in_range(cell, "cell");
  if (cell.x != std::floor(cell.x) || cell.y != std::floor(cell.y)) {
    fail("with --grid, coordinates name cells, and " + text(cell) + " is not two whole numbers");
  }
  return {static_cast<int>(cell.x) - first_.x, static_cast<int>(cell.y) - first_.y};
}

void CellSearch::find_path(Vec2 from, Vec2 to, Path& out) {
  grid_.find_path(on_grid(from), on_grid(to), found_, options_);
  out.status = found_.status;
  out.length = found_.cost;
  out.points.clear();
  for (const Cell cell : found_.cells) out.points.emplace_back(first_.x + cell.x, first_.y + cell.y);
}

Vec2 CellSearch::center(Vec2 cell) const { return times(cell + Vec2{0.5, 0.5}, cell_size_); }

}  // namespace sidle::cli
