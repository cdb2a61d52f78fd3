// Enumerations are strings in Lua. Each list is in the order of the enumeration's values.
#pragma once

#include <array>
#include <span>
#include <string_view>
#include <type_traits>

#include "levels/map/messages.h"
#include "lua/bridge/value.h"
#include "sidle/draw.h"
#include "sidle/query.h"

namespace sidle::lua {

template <std::size_t count>
using Names = std::array<std::string_view, count>;

template <class Enum>
inline constexpr Names<0> names{};
template <>
inline constexpr Names<3> names<Kind>{"mover", "fixed", "driven"};
template <>
inline constexpr Names<5> names<Response>{"slide", "stop", "bounce", "cross", "ignore"};
template <>
inline constexpr Names<3> names<PathStatus>{"complete", "partial", "none"};
template <>
inline constexpr Names<5> names<WalkState>{"idle", "walking", "arrived", "blocked", "stalled"};
template <>
inline constexpr Names<2> names<SensorEvent::Type>{"enter", "exit"};
template <>
inline constexpr Names<10> names<Ink>{"terrain",   "fixed",   "mover", "driven", "sensor",
                                      "pickShape", "contact", "path",  "mesh",   "obstacle"};

template <class Enum>
  requires std::is_enum_v<Enum>
void read(const Value& value, Enum& out) {
  const std::string_view word = value.is(LUA_TSTRING) ? value.text() : "";
  for (std::size_t i = 0; i < names<Enum>.size(); ++i) {
    if (names<Enum>[i] != word) continue;
    out = static_cast<Enum>(i);
    return;
  }
  value.fail_type("one of " + levels::listed(names<Enum>));
}

}  // namespace sidle::lua
