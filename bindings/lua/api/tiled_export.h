// Tiled's Lua export, which differs from its JSON in only a few keys.
#pragma once

#include <string>

#include "lua/bridge/value.h"

namespace sidle::lua {

/// The JSON for an exported map or tileset.
std::string tiled_json(const Value& exported);

}  // namespace sidle::lua
