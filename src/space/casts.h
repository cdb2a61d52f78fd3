// Rays and swept shapes that only look. One-way bodies count as solid.
#pragma once

#include <optional>

#include "sidle/query.h"
#include "space/space.h"

namespace sidle::detail {

using BodyTest = FunctionRef<bool(Index)>;

struct Cast {
  const Shape& shape;
  Vec2 from;
  Vec2 to;
};

/// The first hit on any body that passes the test.
std::optional<Hit> first_hit(const Space& space, const Cast& cast, BodyTest accept);

/// The first hit on one body.
std::optional<Hit> first_hit(const Space& space, const Cast& cast, Index body);

/// The first hit on each body, nearest first.
void all_hits(const Space& space, const Cast& cast, BodyTest accept, std::vector<Hit>& out);

}  // namespace sidle::detail
