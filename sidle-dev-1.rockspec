-- Run `luarocks make` in this folder. docs/lua.md lists what the build needs.
rockspec_format = "3.0"
package = "sidle"
version = "dev-1"
source = { url = "git+file://." }
description = {
  summary = "2D collision, pushing, picking and paths on one geometry, and a drop-in for bump",
  license = "MIT",
}
supported_platforms = { "unix" }
dependencies = { "lua >= 5.1, < 5.5" }
build = {
  type = "command",
  build_command = [[
    cmake -S . -B build-rock -DCMAKE_BUILD_TYPE=Release -DSIDLE_BUILD_LUA=ON -DSIDLE_BUILD_TOOLS=OFF \
      -DSIDLE_BUILD_TESTS=OFF -DSIDLE_INSTALL=OFF -DSIDLE_LUA_INCLUDE_DIR="$(LUA_INCDIR)" &&
    cmake --build build-rock --target sidle_lua
  ]],
  install = { lib = { sidle = "build-rock/lua/sidle.so" } },
  copy_directories = {},
}
