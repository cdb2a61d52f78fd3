#pragma once

#include <cstdint>

namespace bench {

/// How often this thread has called `operator new`. A program that asks gets a counting one.
std::uint64_t allocations();

}  // namespace bench
