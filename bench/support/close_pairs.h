#pragma once

#include <algorithm>
#include <vector>

#include "sidle/vec2.h"

namespace bench {

/// Calls `visit(a, b)` for at least every two points within `reach` of each other, with no library's help.
template <class Visit>
void for_close_pairs(std::vector<sidle::Vec2> points, double reach, const Visit& visit) {
  std::sort(points.begin(), points.end(), [](sidle::Vec2 a, sidle::Vec2 b) { return a.x < b.x; });
  for (auto a = points.begin(); a != points.end(); ++a) {
    for (auto b = a + 1; b != points.end() && b->x - a->x < reach; ++b) {
      if (b->y - a->y < reach && a->y - b->y < reach) visit(*a, *b);
    }
  }
}

}  // namespace bench
