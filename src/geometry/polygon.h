#pragma once

#include "geometry/parts.h"

namespace sidle::detail {

/// Checks a polygon as someone drew it, and gives its clean outlines and convex pieces.
Draft draft_polygon(const Polygon& polygon);

}  // namespace sidle::detail
