// Turns the pixels of one chunk of a walkmap into a simplified outline.
//
//    ___                  ___        A notch is the border from one outer corner to the next, if it is
//       |_                   \       short. Chains of notches are bridged by chords between their outer
//         |_        ->        \      corners, so the solid only grows. All else stays as it is.
//           |___               \___
//
// The result depends only on the pixels near the chunk, so an edited walkmap equals a new one.
#pragma once

#include <vector>

#include "space/cells.h"

namespace sidle::detail {

/// An edge between grid points, with the solid on its left.
struct Stroke {
  Cell from;
  Cell to;

  friend bool operator==(const Stroke&, const Stroke&) = default;
};

/// No stroke goes further than this from its chunk, unless it runs straight along or into the next.
inline constexpr int stroke_reach = 48;
/// No pixel further than this from a chunk has a bearing on its strokes, with the same exception.
inline constexpr int trace_reach = stroke_reach + 26;

std::vector<Stroke> trace_chunk(const Cells& cells, Cell first, int side, double tolerance);

}  // namespace sidle::detail
