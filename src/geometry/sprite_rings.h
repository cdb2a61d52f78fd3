// The edges of a sprite's opaque pixels, as rings that neither cross nor touch.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "geometry/sprite_mask.h"

namespace sidle::detail {

/// Corners are whole numbers of this fraction of a pixel, so that every test on them is exact.
inline constexpr std::int64_t sprite_units_per_pixel = 256;

struct SpriteCorner {
  std::int64_t x = 0;
  std::int64_t y = 0;
};

struct SpriteRing {
  std::vector<SpriteCorner> corners{};
  bool is_hole = false;
  bool in_hole = false;    ///< An island that lies in another's hole.
  std::size_t island = 0;  ///< Islands are numbered as found. A hole has the number of its island.
  std::int64_t area = 0;   ///< The pixels that it encloses, opaque or not.
};

/// Every island's outline comes before its holes.
std::vector<SpriteRing> trace_rings(const SpriteMask& mask);

/// Drops corners, so that no ring strays more than `tolerance` pixels or meets or passes over any other.
void simplify_rings(std::vector<SpriteRing>& rings, double tolerance);

}  // namespace sidle::detail
