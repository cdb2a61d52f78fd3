// The encodings of a Tiled layer's cells.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "levels/json.h"
#include "levels/map/map.h"

namespace sidle::levels {

/// Exactly `count` gids from a list, or from text in CSV or base64, the latter perhaps compressed.
std::vector<Gid> decode_tiles(const Json& data, const std::string& encoding, const std::string& compression,
                              std::size_t count);

}  // namespace sidle::levels
