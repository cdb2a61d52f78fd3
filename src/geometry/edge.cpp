#include "geometry/edge.h"

namespace sidle::detail {
namespace {

template <class PointAt>
void walk_loop(std::size_t count, const PointAt& point_at, double radius, bool thin, Vec2 at, EdgeSink sink) {
  for (std::size_t i = 0; i < count; ++i) {
    const Vec2 from = point_at(i);
    const Vec2 to = point_at((i + 1) % count);
    sink({from, to, from - point_at((i + count - 1) % count), point_at((i + 2) % count) - to, radius, thin},
         at);
  }
}

}  // namespace

void for_each_edge(const Piece& piece, Vec2 at, EdgeSink sink) {
  const Core core(piece);
  const auto corner = [&](std::size_t i) { return core.corners()[i].point; };
  walk_loop(core.corners().size(), corner, piece.radius, piece.thin, at, sink);
}

void for_each_edge(const Shape& shape, Vec2 at, EdgeSink sink) {
  const Parts* parts = ShapeAccess::parts(shape);
  if (parts == nullptr) {
    for_each_edge(ShapeAccess::piece(shape), at, sink);
    return;
  }
  for (const Outline& outline : parts->draft.outlines) {
    const std::size_t size = outline.points.size();
    const std::size_t count = outline.open ? 2 * size - 2 : size;
    const auto point = [&](std::size_t i) { return outline.points[i < size ? i : count - i]; };
    walk_loop(count, point, outline.radius, outline.open || (size == 1 && outline.radius == 0), at, sink);
  }
}

}  // namespace sidle::detail
