// Calls that between them use every feature of the core. They use no function of <cmath>, and follow the
// rule in "support/random.h", so only the library can make their results differ.
#pragma once

#include <vector>

#include "support/random.h"
#include "support/trace.h"

namespace sidle {

struct Scenario {
  const char* name;
  void (*play)(Random& random, Trace& trace);
};

std::vector<Scenario> scenarios();

}  // namespace sidle
