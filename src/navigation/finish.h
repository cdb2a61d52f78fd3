// Turns the corners that a search found, which are those of the planned shape, into the true body's path.
#pragma once

#include "navigation/route.h"
#include "navigation/search.h"

namespace sidle::detail {

struct Findings {
  const Trip& trip;
  Obstacles obstacles;
  const Aim& aim;
  const Brush& brush;
  Vec2 outside;  ///< The start, once it is out of every solid.
  std::span<const Search::Turn> turns;
  bool is_in_aim;  ///< The search itself says that it got there.
  bool has_arcs;   ///< So the mesh may have stopped short of where the true shape can go.
};

void finish_path(const Findings& found, Path& out);

}  // namespace sidle::detail
