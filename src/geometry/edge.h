// Outlines edge by edge, so that part of a long one can be read without the rest.
#pragma once

#include "geometry/function_ref.h"
#include "geometry/parts.h"

namespace sidle::detail {

/// An edge with the solid on its left. A point or circle is one edge whose ends are the same.
struct Edge {
  Vec2 from;
  Vec2 to;
  Vec2 before;  ///< The direction of the edge that leads to it.
  Vec2 after;   ///< And of the one that follows.
  double radius = 0;
  bool thin = false;  ///< Of a point or line, with no solid behind it.
};

/// Takes an edge, and the position that its points are relative to.
using EdgeSink = FunctionRef<void(const Edge& edge, Vec2 at)>;

/// A polyline is walked there and back, so that its edges too form a loop.
void for_each_edge(const Shape& shape, Vec2 at, EdgeSink sink);
void for_each_edge(const Piece& piece, Vec2 at, EdgeSink sink);

}  // namespace sidle::detail
