// C++ objects that Lua owns.
#pragma once

#include <new>
#include <optional>
#include <string>
#include <utility>

#include "lua/bridge/value.h"
#include "sidle/shape.h"

namespace sidle::lua {

/// The name of a type's metatable, and in messages. Its address marks the type's userdata.
template <class T>
inline constexpr const char* type_name = nullptr;
template <>
inline constexpr const char* type_name<Shape> = "sidle.Shape";

/// What a userdata holds. Finalizers run in any order, and can bring a finalized object back into use, so
/// it outlives its contents and says when they are gone.
template <class T>
struct Object {
  const char* const* mark = &type_name<T>;
  int users = 0;
  bool released = false;
  std::optional<T> contents{};

  /// The contents go as soon as no call is using them.
  void release() {
    released = true;
    if (users == 0) contents.reset();
  }

  static Object* find(const Value& value) {
    if (!value.is(LUA_TUSERDATA) || raw_length(value.state(), value.index()) != sizeof(Object))
      return nullptr;
    auto* object = static_cast<Object*>(lua_touserdata(value.state(), value.index()));
    return object->mark == &type_name<T> ? object : nullptr;
  }

  static Object& of(const Value& value) {
    Object* object = find(value);
    if (object == nullptr) fail_type(value);
    return *object;
  }

 private:
  [[noreturn]] static void fail_type(const Value& value) {
    value.fail("must be a " + std::string(type_name<T>) + ", not " + value.description() +
               (value.name() == "self" ? ": call methods with a colon" : ""));
  }
};

/// The use of an object, whose userdata must stay on the stack meanwhile.
template <class T>
class Use {
 public:
  explicit Use(const Value& value) : object_(Object<T>::of(value)) {
    if (object_.released) value.fail("has been released");
    ++object_.users;
  }
  ~Use() {
    if (--object_.users == 0 && object_.released) object_.contents.reset();
  }
  Use(const Use&) = delete;
  Use& operator=(const Use&) = delete;

  T& operator*() const { return *object_.contents; }
  T* operator->() const { return &*object_.contents; }
  /// How many other calls on the object are under way.
  [[nodiscard]] int others() const { return object_.users - 1; }

 private:
  Object<T>& object_;
};

template <class T, class... Arguments>
T& push_object(lua_State* L, Arguments&&... arguments) {
  static_assert(alignof(Object<T>) <= alignof(double));
  auto* object = new (lua_newuserdata(L, sizeof(Object<T>))) Object<T>;
  luaL_getmetatable(L, type_name<T>);
  lua_setmetatable(L, -2);
  return object->contents.emplace(std::forward<Arguments>(arguments)...);
}

inline void read(const Value& value, Shape& out) { out = *Use<Shape>(value); }

}  // namespace sidle::lua
