#include "lua/api/world_call.h"

#include "lua/bridge/lists.h"

namespace sidle::lua {

World& WorldState::edit() {
  if (callbacks > 0) throw Error("a filter or other callback may read the world, but not change it");
  return world;
}

Buffers& WorldCall::buffers() const {
  auto& all = state_->buffers;
  while (std::ssize(all) <= state_.others()) all.push_back(std::make_unique<Buffers>());
  return *all[state_.others()];
}

Body WorldCall::body_of(const Value& item) const {
  const Body found = find(item);
  if (!found) item.fail("(" + item.description() + ") is not in this world: it was removed, or never added");
  return found;
}

Goal WorldCall::goal() {
  if (type_ahead(1) != LUA_TNUMBER || type_ahead(2) != LUA_TNUMBER) return body("goal");
  return point();
}

int WorldCall::item_list(const Value& out, std::span<const Body> bodies) const {
  List list(out);
  for (const Body body : bodies) {
    state_->roster.push_item(self_, body);
    // A finalizer may have removed it since the core answered.
    lua_isnil(L, -1) ? lua_pop(L, 1) : list.append_top();
  }
  return 1 + results(list.finish());
}

void WorldCall::call_back(int arguments, int results) const {
  struct Waiting {
    int& count;
    ~Waiting() { --count; }
  } const waiting{++state_->callbacks};
  call_lua(L, arguments, results);
}

}  // namespace sidle::lua
