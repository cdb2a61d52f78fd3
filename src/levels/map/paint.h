// Telling floor from wall in an image.
#pragma once

#include <string>
#include <vector>

#include "sidle/levels.h"

namespace sidle::levels {

/// For each pixel, 0 if it has the `walkable` paint and 1 if not. A soft edge is cut where it is half
/// one paint and half the other. `lossy` allows for the noise of JPEG.
std::vector<std::uint8_t> find_walls(const Pixels& given, const std::string& walkable, bool lossy);

/// The `walkable` choices that would give this image both floor and wall, each with its share of floor.
std::vector<std::string> walkable_choices(const Pixels& pixels, bool lossy);

/// The share of the cells that are floor, as in "43.5%".
std::string floor_share(const std::vector<std::uint8_t>& cells);

}  // namespace sidle::levels
