// A walkmap made of masks that can be switched on and off.
#pragma once

#include "lua/api/world_call.h"
#include "sidle/levels.h"

namespace sidle::lua {

template <>
inline constexpr const char* type_name<Room> = "sidle.Room";

/// The room keeps its world alive.
void push_room(const WorldCall& call, Room room);

}  // namespace sidle::lua
