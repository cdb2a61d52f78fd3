// Terrain that is an outline round painted pixels. All coordinates are the terrain's own.
#pragma once

#include <array>

#include "geometry/edge.h"
#include "space/walkmap_trace.h"

namespace sidle::detail {

class Walkmap {
 public:
  explicit Walkmap(const Cells& cells);

  [[nodiscard]] Rect reach() const { return cells_.bounds(); }

  /// Calls `visit(piece, position)`. The pieces are the outline's edges; `encloses` tells what is behind.
  template <bool borders_only, class Area, class Visit>
  void for_each_piece(const Area& area, const Visit& visit) const {
    for_each_wall(area, [&](const Wall& wall) { visit(piece_of(wall), Vec2{}); });
  }
  [[nodiscard]] bool encloses(Vec2 point) const;

  [[nodiscard]] const ChunkGrid& chunks() const { return grid_; }
  /// The edges of all the chunks together form loops.
  void for_each_edge(std::uint32_t chunk, Vec2 at, EdgeSink sink) const;
  /// Outlines these cells anew, and returns the chunks whose edges may have changed.
  std::vector<std::uint32_t> refresh(std::span<const Cell> changed);

 private:
  using Wall = std::array<Corner, 2>;
  struct Chunk {
    std::vector<Stroke> strokes;
    std::vector<Wall> walls;
    BoxTree tree;
  };

  template <class Area, class Visit>
  void for_each_wall(const Area& area, const Visit& visit) const {
    const Vec2 side = cells_.cell_size * grid_.side;
    const Vec2 reach = cells_.cell_size * stroke_reach;
    const Rect bounds = bounds_of(area);
    // A straight run may cross the whole of the chunk before its own.
    const CellRange rows =
        steps_meeting({bounds.min.y - reach.y, bounds.max.y + side.y}, 1 / side.y, grid_.rows);
    for (int y = rows.first; y <= rows.last; ++y) {
      const Interval span = row_of(area, (y - 1) * side.y, (y + 1) * side.y + reach.y);
      const CellRange columns =
          steps_meeting({span.min - reach.x, span.max + side.x}, 1 / side.x, grid_.columns);
      for (int x = columns.first; x <= columns.last; ++x) {
        const Chunk& chunk = chunks_[y * grid_.columns + x];
        chunk.tree.for_each(area, [&](std::uint32_t i) { visit(chunk.walls[i]); });
      }
    }
  }

  static Piece piece_of(const Wall& wall) {
    const Rect bounds = rect_around(wall[0].point, wall[1].point);
    if (wall[0].normal.x == 0 || wall[0].normal.y == 0) return Piece::box(bounds);
    return {.bounds = bounds, .corners = wall.data(), .count = 2, .form = Piece::Form::hull};
  }

  bool retrace(std::uint32_t chunk);
  [[nodiscard]] bool is_painted(Vec2 point) const;
  [[nodiscard]] bool is_under(const Wall& wall, Vec2 point) const;

  const Cells& cells_;
  double tolerance_;
  ChunkGrid grid_;
  std::vector<Chunk> chunks_;
};

}  // namespace sidle::detail
