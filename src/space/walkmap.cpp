#include "space/walkmap.h"

#include <utility>

namespace sidle::detail {
namespace {

constexpr int pixels_per_chunk = 128;

}  // namespace

Walkmap::Walkmap(const Cells& cells)
    : cells_(cells),
      tolerance_(*cells.source()->tolerance),
      grid_(cells, pixels_per_chunk),
      chunks_(grid_.count()) {
  for (std::uint32_t chunk = 0; chunk < grid_.count(); ++chunk) retrace(chunk);
}

/// Returns whether the outline has changed.
bool Walkmap::retrace(std::uint32_t chunk) {
  Chunk made{.strokes = trace_chunk(cells_, grid_.first_cell(chunk), pixels_per_chunk, tolerance_)};
  if (made.strokes == chunks_[chunk].strokes) return false;
  std::vector<Rect> boxes;
  made.walls.reserve(made.strokes.size());
  for (const Stroke& stroke : made.strokes) {
    Wall wall{{{cells_.corner(stroke.from), {}}, {cells_.corner(stroke.to), {}}}};
    set_normals(wall);
    made.walls.push_back(wall);
    boxes.push_back(rect_around(wall[0].point, wall[1].point));
  }
  made.tree = BoxTree(boxes);
  chunks_[chunk] = std::move(made);
  return true;
}

std::vector<std::uint32_t> Walkmap::refresh(std::span<const Cell> changed) {
  std::vector<bool> stale(chunks_.size());
  std::vector<std::uint32_t> near;
  for (const Cell cell : changed) {
    near.clear();
    grid_.add_near(cell, std::max(trace_reach, pixels_per_chunk + 1), near);
    for (const std::uint32_t chunk : near) stale[chunk] = true;
  }
  near.clear();
  for (std::uint32_t chunk = 0; chunk < grid_.count(); ++chunk) {
    // Edges know the directions of their neighbours, which may be in other chunks.
    if (stale[chunk] && retrace(chunk)) grid_.add_near(grid_.first_cell(chunk), 2 * pixels_per_chunk, near);
  }
  return near;
}

bool Walkmap::is_painted(Vec2 point) const {
  if (!holds(cells_.bounds(), point)) return cells_.enclose;
  const Cell cell{floor_to_int(point.x / cells_.cell_size.x), floor_to_int(point.y / cells_.cell_size.y)};
  return cells_.has(cell) ? cells_.at(cell) != 0 : cells_.enclose;
}

/// Whether a point in a free pixel lies between a chord and the paint that it bridges.
bool Walkmap::is_under(const Wall& wall, Vec2 point) const {
  const Vec2 from = wall[0].point;
  const Vec2 chord = wall[1].point - from;
  if (cross(chord, point - from) < 0) return false;
  const bool wide = std::abs(chord.x) * cells_.cell_size.y >= std::abs(chord.y) * cells_.cell_size.x;
  // A pixel has its left and top edges, and so has the span of a chord, or there would be a crack between
  // them.
  const Rect span = rect_around(from, wall[1].point);
  if (wide ? point.x < span.min.x || point.x >= span.max.x : point.y < span.min.y || point.y >= span.max.y)
    return false;
  const double along = wide ? (point.x - from.x) / chord.x : (point.y - from.y) / chord.y;
  // Looking from the point straight towards the chord, no paint may come first.
  const Vec2 axis = wide ? Vec2{0, 1} : Vec2{1, 0};
  const double pixel = dot(axis, cells_.cell_size);
  const double start = dot(axis, point) / pixel;
  const double end = dot(axis, from + chord * along) / pixel;
  for (int i = floor_to_int(std::min(start, end) + 0x1p-30); i + 0x1p-30 < std::max(start, end); ++i) {
    if (is_painted(point + axis * ((i + 0.5 - start) * pixel))) return false;
  }
  return true;
}

bool Walkmap::encloses(Vec2 point) const {
  if (is_painted(point)) return true;
  const Vec2 reach = cells_.cell_size * (1.5 * tolerance_);
  bool under = false;
  for_each_wall(Rect{point - reach, point + reach},
                [&](const Wall& wall) { under = under || is_under(wall, point); });
  return under;
}

void Walkmap::for_each_edge(std::uint32_t chunk, Vec2 at, EdgeSink sink) const {
  for (const Wall& wall : chunks_[chunk].walls) {
    Edge edge{wall[0].point, wall[1].point, {}, {}};
    const Vec2 own = edge.to - edge.from;
    // Where paint touches paint at a corner there are two neighbours, and the border turns right.
    for_each_wall(Rect{edge.from, edge.from}, [&](const Wall& other) {
      const Vec2 direction = other[1].point - other[0].point;
      if (other[1].point == edge.from && (edge.before == Vec2{} || cross(direction, own) < 0))
        edge.before = direction;
    });
    for_each_wall(Rect{edge.to, edge.to}, [&](const Wall& other) {
      const Vec2 direction = other[1].point - other[0].point;
      if (other[0].point == edge.to && (edge.after == Vec2{} || cross(own, direction) < 0))
        edge.after = direction;
    });
    sink(edge, at);
  }
}

}  // namespace sidle::detail
