// A world's state at one moment, with the items that it had.
#pragma once

#include "lua/api/roster.h"
#include "lua/bridge/object.h"
#include "sidle/snapshot.h"

namespace sidle::lua {

struct SavedWorld {
  Snapshot snapshot;
  Roster roster;
};

template <>
inline constexpr const char* type_name<SavedWorld> = "sidle.Snapshot";

}  // namespace sidle::lua
