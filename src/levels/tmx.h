// Tiled's XML files, turned into the layout of its JSON files, so that one reader serves both.
#pragma once

#include <string_view>

#include "levels/json.h"

namespace sidle::levels {

/// A map, a tileset or a template. The result's "type" says which.
Json tmx_to_json(std::string_view bytes);

}  // namespace sidle::levels
