// The C API of Lua 5.1, LuaJIT and Lua 5.4, as one. Under LuaJIT only 5.1's functions are used, so that
// one module serves both.
#pragma once

#include <cstddef>

extern "C" {
#include <lauxlib.h>
#include <lua.h>
}

namespace sidle::lua {

#if LUA_VERSION_NUM == 501

inline std::size_t raw_length(lua_State* L, int index) { return lua_objlen(L, index); }
inline void push_user_table(lua_State* L, int userdata) { lua_getfenv(L, userdata); }
inline void set_user_table(lua_State* L, int userdata) { lua_setfenv(L, userdata); }
inline void set_environment(lua_State* L, int chunk) { lua_setfenv(L, chunk); }

#else

inline std::size_t raw_length(lua_State* L, int index) { return lua_rawlen(L, index); }
inline void push_user_table(lua_State* L, int userdata) { lua_getuservalue(L, userdata); }
inline void set_user_table(lua_State* L, int userdata) { lua_setuservalue(L, userdata); }
inline void set_environment(lua_State* L, int chunk) { lua_setupvalue(L, chunk, 1); }

#endif

}  // namespace sidle::lua
