#include "lua/bridge/lists.h"

namespace sidle::lua {

List::List(lua_State* L, int capacity) : L_(L), index_(lua_gettop(L) + 1) { lua_createtable(L, capacity, 0); }

List::List(const Value& out) : L_(out.state()), index_(lua_gettop(L_) + 1) {
  if (out) {
    old_count_ = out.length();
    out.push();
  } else {
    lua_newtable(L_);
  }
}

int List::finish() {
  for (; old_count_ > count_; --old_count_) {
    lua_pushnil(L_);
    lua_rawseti(L_, index_, old_count_);
  }
  return count_;
}

int RecordList::pool() {
  if (pool_ != 0) return pool_;
  if (luaL_newmetatable(L_, type_.name) != 0) set_fields(L_, "__metatable", false);
  return pool_ = lua_gettop(L_);
}

bool RecordList::push_old_record(int position) {
  const int spares = pool();
  const int top = lua_gettop(L_);
  lua_rawgeti(L_, index_, position);
  const bool ours = lua_getmetatable(L_, -1) != 0 && lua_rawequal(L_, -1, spares) != 0;
  lua_settop(L_, ours ? top + 1 : top);
  return ours;
}

void RecordList::push_record(int field_count) {
  if (count_ < old_count_ && push_old_record(count_ + 1)) return;
  const int spares = pool();
  if (const auto last = static_cast<int>(raw_length(L_, spares)); last > 0) {
    lua_rawgeti(L_, spares, last);
    lua_pushnil(L_);
    lua_rawseti(L_, spares, last);
    return;
  }
  lua_createtable(L_, 0, field_count);
  lua_pushvalue(L_, spares);
  lua_setmetatable(L_, -2);
}

int RecordList::finish() {
  for (int position = old_count_; position > count_; --position) {
    if (!push_old_record(position)) continue;
    for (const char* key : type_.item_keys) {
      if (key != nullptr) set_fields(L_, key, false);
    }
    lua_rawseti(L_, pool_, static_cast<int>(raw_length(L_, pool_)) + 1);
  }
  lua_settop(L_, index_);
  return List::finish();
}

}  // namespace sidle::lua
