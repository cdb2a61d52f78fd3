// Reading a level's files, wherever the game keeps them.
#pragma once

#include "lua/api/world_call.h"
#include "sidle/levels.h"

namespace sidle::lua {

/// Reads with the user's function if `reader` is one, else through love.filesystem, else from the disk.
/// Tiled's Lua exports come out as the JSON that Tiled would have saved.
FileReader file_reader(const WorldCall& call, const Value& reader);

}  // namespace sidle::lua
