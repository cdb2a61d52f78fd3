// Where Tiled draws a map's cells and objects, in each orientation.
#pragma once

#include <vector>

#include "levels/map/affine.h"
#include "levels/map/map.h"

namespace sidle::levels {

class Layout {
 public:
  explicit Layout(const Lattice& lattice);

  [[nodiscard]] const Lattice& lattice() const { return lattice_; }

  /// The top-left corner of the upright box, of the cell's size, that a cell's tile stands in.
  [[nodiscard]] Vec2 corner(Cell cell) const;
  /// The outline of any cell, from its `corner`.
  [[nodiscard]] const std::vector<Vec2>& outline() const { return outline_; }
  /// The size of that box.
  [[nodiscard]] Vec2 box() const { return box_; }
  /// The spacing of an upright grid that holds about one cell's `corner` in each of its own cells.
  [[nodiscard]] Vec2 pitch() const { return pitch_; }

  /// From the coordinates of objects to pixels.
  [[nodiscard]] const Affine& projection() const { return projection_; }

  /// The upright rectangle around a block of cells.
  [[nodiscard]] Rect bounds(Cell first, int columns, int rows) const;
  /// The corners of an isometric or oblique map, which does not fill its bounds. Otherwise empty.
  [[nodiscard]] std::vector<Vec2> slanted_border() const;

 private:
  void lay_out_staggered();

  Lattice lattice_;
  Affine projection_;
  Affine steps_;  ///< From a cell's column and row to its corner, before any stagger.
  Vec2 stagger_;
  Vec2 box_;
  Vec2 pitch_;
  std::vector<Vec2> outline_;
};

}  // namespace sidle::levels
