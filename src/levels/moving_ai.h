// The grid maps of the Moving AI pathfinding benchmarks.
#pragma once

#include <string_view>

#include "levels/map/plan.h"

namespace sidle::levels {

Plan plan_moving_ai(std::string_view bytes, const LevelOptions& options);

}  // namespace sidle::levels
