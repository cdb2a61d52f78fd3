// The step from a parsed map to the bodies that it stands for.
#pragma once

#include "levels/map/map.h"
#include "levels/map/plan.h"

namespace sidle::levels {

Plan plan_map(const Map& map, const LevelOptions& options);

}  // namespace sidle::levels
