// How a platformer moves: along floors at its full speed across, up steps, and down onto the ground.
#pragma once

#include "motion/stepper.h"

namespace sidle::detail {

/// Makes the whole move.
Footing run_on_foot(Stepper& stepper, Vec2 by);

/// The floor under a platformer, if it is no further down than `depth`. A driven body wins a tie.
/// The touch's time is the distance down to it.
std::optional<Touch> floor_under(Scanner& scanner, const Rules& rules, Index body, double depth = 0);

}  // namespace sidle::detail
