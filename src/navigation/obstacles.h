// Which bodies a path must go round.
#pragma once

#include "space/casts.h"
#include "space/solids.h"

namespace sidle::detail {

inline bool obstructs(const Record& other, std::uint32_t layers, std::uint32_t mask) {
  return other.alive && other.blocks_paths && !other.walking && !other.sensor && (other.layers & mask) != 0 &&
         (other.mask & layers) != 0;
}

/// The true obstacles of one body, as against the grown ones in its mesh.
struct Obstacles {
  const Space& space;
  Index body;
  Index except = no_body;  ///< A goal that it is to come up against.

  bool operator()(Index other) const {
    const Record& record = space[body];
    return other != body && other != except && !record.sensor &&
           obstructs(space[other], record.layers, record.mask);
  }

  [[nodiscard]] const Shape& shape() const { return space[body].shape; }
  [[nodiscard]] auto solids() const { return Solids{space, *this}; }
  [[nodiscard]] std::optional<Hit> first_between(Vec2 from, Vec2 to) const {
    return first_hit(space, {shape(), from, to}, *this);
  }
};

}  // namespace sidle::detail
