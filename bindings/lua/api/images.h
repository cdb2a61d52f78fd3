// Images in memory: LÖVE's ImageData, or a table of `width`, `height`, `channels` and a string of `pixels`.
#pragma once

#include "lua/bridge/value.h"
#include "sidle/levels.h"

namespace sidle::lua {

/// The bytes belong to Lua. Whatever holds them is left on the stack.
Pixels read_pixels(const Value& image);

}  // namespace sidle::lua
