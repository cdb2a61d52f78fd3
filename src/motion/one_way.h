#pragma once

#include "space/sweeps.h"

namespace sidle::detail {

/// Whether a piece that is solid only towards `side` stops a shape that came from `from` and meets it
/// with this normal. Nothing is remembered between moves, so a shape that is already part of the way past
/// is stopped only by the faces on that side, and not by the corners where they end.
bool stops_from(Vec2 side, const Piece& piece, Vec2 piece_at, const Shape& shape, Vec2 from, Vec2 normal);

}  // namespace sidle::detail
