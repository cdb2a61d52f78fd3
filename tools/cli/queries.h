// Files of path queries.
#pragma once

#include <string>
#include <vector>

#include "sidle/vec2.h"

namespace sidle::cli {

struct Query {
  Vec2 from{};
  Vec2 to{};
  std::size_t line = 0;
};

/// Lines that begin "sx sy gx gy", or a Moving AI scenario.
std::vector<Query> read_queries(const std::string& path);

}  // namespace sidle::cli
