// Painted walkmaps, from an image's bytes to a plan.
#pragma once

#include <string_view>

#include "levels/map/plan.h"

namespace sidle::levels {

Plan plan_walkmap(std::string_view bytes, const LevelOptions& options);

}  // namespace sidle::levels
