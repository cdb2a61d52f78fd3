// Paths from cell to cell of a level.
#pragma once

#include "sidle/grid.h"
#include "sidle/levels.h"

namespace sidle::cli {

class CellSearch {
 public:
  /// A cell is passable if nothing solid overlaps it.
  CellSearch(const World& world, const Level& level, bool diagonals);

  /// Coordinates name cells, here and in the path.
  void find_path(Vec2 from, Vec2 to, Path& out);

  /// The middle of a cell, in the world.
  [[nodiscard]] Vec2 center(Vec2 cell) const;

 private:
  [[nodiscard]] GridDef survey(const World& world, const Level& level) const;
  [[nodiscard]] Cell on_grid(Vec2 cell) const;

  Vec2 cell_size_;
  Cell first_;  ///< The level's top-left cell, which on an infinite map need not be (0, 0).
  Grid grid_;
  GridOptions options_;
  GridPath found_;
};

}  // namespace sidle::cli
