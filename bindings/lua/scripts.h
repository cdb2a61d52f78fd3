// The Lua sources in sidle/, which the build turns into C++.
#pragma once

#include <span>
#include <string_view>

namespace sidle::lua {

struct Script {
  const char* name;  ///< As `require` has it.
  std::string_view source;
};

std::span<const Script> scripts();

}  // namespace sidle::lua
