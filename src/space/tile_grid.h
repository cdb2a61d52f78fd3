// Terrain whose cells are blocks or small shapes. All coordinates are the terrain's own.
#pragma once

#include <array>

#include "geometry/edge.h"
#include "geometry/tolerances.h"
#include "space/occupancy.h"

namespace sidle::detail {

class TileGrid {
 public:
  explicit TileGrid(const Cells& cells);

  /// All that it may cover, leaving out what encloses it.
  [[nodiscard]] Rect reach() const { return covered_from(cells_.bounds(), overhang_); }

  /// Calls `visit(piece, position)`. With `borders_only` it leaves out blocks that others bury.
  template <bool borders_only, class Area, class Visit>
  void for_each_piece(const Area& area, const Visit& visit) const {
    const Rect bounds = grown_by(bounds_of(area), overhang_);
    const CellRange rows = steps_meeting({bounds.min.y, bounds.max.y}, cells_.per_unit.y, cells_.rows);
    for (int y = rows.first; y <= rows.last; ++y) {
      const double top = y * cells_.cell_size.y;
      const Interval span = row_of(area, top + overhang_.min.y, top + cells_.cell_size.y + overhang_.max.y);
      const CellRange columns = steps_meeting({span.min - overhang_.max.x, span.max - overhang_.min.x},
                                              cells_.per_unit.x, cells_.columns);
      occupancy_.for_each_in(y + 1, {columns.first + 1, columns.last + 1}, [&](int column) {
        if (!borders_only || !is_buried({column - 1, y})) visit_cell({column - 1, y}, area, visit);
      });
    }
    if (!cells_.enclose) return;
    const Vec2 end = cells_.bounds().max;
    if (std::min(bounds.min.x, bounds.min.y) > 0 && bounds.max.x < end.x && bounds.max.y < end.y) return;
    for (const Rect& slab : slabs_) {
      if (meet(area, slab)) visit(Piece::box(slab), Vec2{});
    }
  }

  [[nodiscard]] bool is_all_blocks() const { return tiles_.empty(); }
  [[nodiscard]] bool is_block(Cell cell) const;
  /// Whether any tile's shape sticks out of its cell.
  [[nodiscard]] bool has_overhang() const { return has_overhang_; }
  [[nodiscard]] const Occupancy& occupancy() const { return occupancy_; }
  /// Whether any cell that may reach into the area is solid, or it is not well within what encloses it.
  [[nodiscard]] bool has_any_near(const Rect& area) const {
    return occupancy_.has_any_in(has_overhang_ ? grown_by(area, overhang_) : area);
  }

  [[nodiscard]] const ChunkGrid& chunks() const { return chunks_; }
  /// The edges of all the chunks together form loops.
  void for_each_edge(std::uint32_t chunk, Vec2 at, EdgeSink sink) const;
  /// Returns the chunks whose edges may have changed with these cells.
  [[nodiscard]] std::vector<std::uint32_t> refresh(std::span<const Cell> changed);

 private:
  template <class Area, class Visit>
  void visit_cell(Cell cell, const Area& area, const Visit& visit) const {
    const Tile* tile =
        !tiles_.empty() && cells_.at(cell) < tiles_.size() ? &tiles_[cells_.at(cell)] : nullptr;
    const Vec2* one_way = tile != nullptr && tile->one_way ? &*tile->one_way : nullptr;
    const Vec2 corner = cells_.corner(cell);
    if (tile == nullptr || !tile->shape) {
      visit(Piece{.bounds = {corner, cells_.corner({cell.x + 1, cell.y + 1})}, .one_way = one_way}, Vec2{});
      return;
    }
    detail::for_each_piece(*tile->shape, shifted(area, -corner), [&](Piece piece) {
      piece.one_way = one_way;
      visit(piece, corner);
    });
  }

  [[nodiscard]] const Shape* shape_of(std::uint16_t value) const;
  [[nodiscard]] bool is_buried(Cell cell) const;

  const Cells& cells_;
  std::vector<Tile> tiles_;  ///< With `one_way` at unit length.
  Rect overhang_{};          ///< How far shapes stick out of their cells.
  bool has_overhang_ = false;
  Occupancy occupancy_;
  std::array<Rect, 4> slabs_;
  ChunkGrid chunks_;
};

}  // namespace sidle::detail
