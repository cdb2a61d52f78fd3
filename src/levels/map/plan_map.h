// The step from a parsed map to the bodies that it stands for.
#pragma once

#include "levels/map/map.h"
#include "levels/map/plan.h"

namespace sidle::levels {

/// The most objects that a level may have, tiles that become bodies included.
inline constexpr std::size_t max_objects = std::size_t{1} << 18;

Plan plan_map(const Map& map, const LevelOptions& options);

}  // namespace sidle::levels
