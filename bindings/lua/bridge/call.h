// Calls across the border. C++ exceptions stop before they reach Lua, and Lua errors before they reach C++.
#pragma once

#include "lua/bridge/push.h"

namespace sidle::lua {

/// The stack starts with this many arguments, padded with nil.
inline constexpr int max_arguments = 8;

/// A call from Lua, whose arguments are taken in order.
class Call {
 public:
  explicit Call(lua_State* state) : L(state) {}

  Value next(const char* name) { return {L, ++taken_, name}; }
  /// The type of an argument not yet taken.
  [[nodiscard]] int type_ahead(int steps = 1) const { return lua_type(L, taken_ + steps); }

  template <class T>
  T take(const char* name) {
    return as<T>(next(name));
  }
  template <class T>
  T take(const char* name, T otherwise) {
    if (const Value value = next(name)) read(value, otherwise);
    return otherwise;
  }
  Vec2 point(const char* x = "x", const char* y = "y") { return {next(x).number(), next(y).number()}; }
  Cell cell(const char* column = "column", const char* row = "row") {
    return {read_ordinal(next(column)), read_ordinal(next(row))};
  }
  /// From x, y, width and height.
  Rect area();
  /// A table to fill, or nil.
  Value out(const char* name = "out") {
    const Value table = next(name);
    if (table) table.require(LUA_TTABLE, "a table to fill");
    return table;
  }

  /// Pushes the values, and returns how many places they took.
  template <class... Values>
  int results(const Values&... values) const {
    const int top = lua_gettop(L);
    (push(L, values), ...);
    return lua_gettop(L) - top;
  }

  /// Takes a number that counts from 1, and gives one that counts from 0.
  static int read_ordinal(const Value& value);

  lua_State* const L;

 private:
  int taken_ = 0;
};

/// Calls the Lua function below the arguments at the top of the stack. An error in it unwinds as a C++
/// exception, and is raised again unchanged once the call from Lua has been left.
void call_lua(lua_State* L, int arguments, int results);

/// Pushes a function of sidle/host.lua.
void push_host_function(lua_State* L, const char* name);
inline constexpr const char* host_key = "sidle.host";

/// Runs `body`, and turns its exceptions into Lua errors. Upvalue 1 is the name for their messages.
int guarded(lua_State* L, lua_CFunction body);

/// A function or method, and its name in Lua.
struct Entry {
  const char* name;
  lua_CFunction function;
};

template <class AnyCall>
int invoke(lua_State* L, int (*function)(AnyCall&)) {
  AnyCall call(L);
  return function(call);
}

/// `function` takes a `Call` or a class derived from it, and returns the count of its results.
template <auto function>
constexpr Entry entry(const char* name) {
  return {name, [](lua_State* L) { return guarded(L, [](lua_State* S) { return invoke(S, function); }); }};
}

/// Frees an object now, not when it is collected.
template <class T>
int release(Call& call) {
  Object<T>::of(call.next("self")).release();
  return 0;
}

}  // namespace sidle::lua
