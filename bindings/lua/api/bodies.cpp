// Making a world, and adding, changing and removing its bodies.
#include "lua/api/api.h"
#include "lua/api/world_call.h"
#include "lua/bridge/fields.h"
#include "lua/bridge/lists.h"

namespace sidle::lua {

static void read(const Value& value, Platformer& out) {
  if (value.is(LUA_TBOOLEAN)) return;
  read_fields(value, field("maxSlope", out.max_slope), field("snap", out.snap), field("stepUp", out.step_up),
              field("up", out.up));
}

namespace {

/// Overwrites the fields that the table has.
void read_definition(const Value& table, BodyDef& def) {
  table.require(LUA_TTABLE, "a table");
  read_fields(table, field("shape", def.shape), field("x", def.position.x), field("y", def.position.y),
              field("kind", def.kind), field("strength", def.strength), field("layers", bits(def.layers)),
              field("mask", bits(def.mask)), field("sensor", def.sensor),
              field("blocksPaths", def.blocks_paths), field("rotation", def.rotation),
              field("scale", def.scale), field("pickShape", def.pick_shape), field("z", def.z),
              field("oneWay", one_way_side(def.one_way)), field("platformer", def.platformer),
              field("unstoppable", def.unstoppable), field("cornerNudge", def.corner_nudge),
              field("weight", def.weight), field("pushLimit", def.push_limit));
}

auto vector_table(lua_State* L, Vec2 vector) {
  return [=] {
    List list(L);
    list.append(vector.x);
    list.append(vector.y);
  };
}

int new_world(Call& call) {
  push_object<WorldState>(call.L);
  Roster::create_tables({call.L, lua_gettop(call.L), "world"});
  return 1;
}

int add_body(WorldCall& call) {
  const Value item = call.next("item");
  BodyDef def;
  read_definition(call.next("def"), def);
  if (def.sensor) call.state().roster.expect_events();
  return call.add(item, [&](World& world) { return world.add(def); });
}

int remove_body(WorldCall& call) {
  const Value item = call.next("item");
  const Body body = call.body_of(item);
  call.edit().remove(body);
  call.state().rooms.erase(body);
  call.state().roster.remove(call.self(), item, body);
  return 0;
}

int has_body(WorldCall& call) { return call.results(static_cast<bool>(call.find(call.next("item")))); }

int get_items(WorldCall& call) {
  std::vector<Body>& bodies = call.buffers().bodies;
  call.world().bodies(bodies);
  return call.item_list(call.out(), bodies);
}

int get_position(WorldCall& call) { return call.results(call.world().position(call.body())); }

int get_bounds(WorldCall& call) { return call.results(call.world().bounds(call.body())); }

int get_definition(WorldCall& call) {
  const BodyDef def = call.world().definition(call.body());
  lua_State* L = call.L;
  push_table(L, "shape", def.shape, "x", def.position.x, "y", def.position.y, "kind", def.kind, "strength",
             def.strength, "layers", def.layers, "mask", def.mask, "sensor", def.sensor, "blocksPaths",
             def.blocks_paths, "rotation", def.rotation, "scale", def.scale, "pickShape", def.pick_shape, "z",
             def.z, "unstoppable", def.unstoppable, "cornerNudge", def.corner_nudge, "weight", def.weight,
             "pushLimit", def.push_limit);
  if (def.one_way) set_fields(L, "oneWay", vector_table(L, *def.one_way));
  if (const auto& legs = def.platformer) {
    set_fields(L, "platformer", [&] {
      push_table(L, "maxSlope", legs->max_slope, "snap", legs->snap, "stepUp", legs->step_up, "up",
                 vector_table(L, legs->up));
    });
  }
  return 1;
}

template <void (World::*place)(Body, Vec2)>
int place_body(WorldCall& call) {
  const Body body = call.body();
  (call.edit().*place)(body, call.point());
  return 0;
}

int set_shape(WorldCall& call) {
  const Body body = call.body();
  call.edit().set_shape(body, *Use<Shape>(call.next("shape")));
  return 0;
}

int redefine(WorldCall& call) {
  const Body body = call.body();
  BodyDef def = call.world().definition(body);
  read_definition(call.next("changes"), def);
  call.edit().redefine(body, def);
  if (def.sensor) call.state().roster.expect_events();
  return 0;
}

}  // namespace

Entries world_functions() {
  static constexpr std::array entries{entry<new_world>("newWorld")};
  return entries;
}

Entries world_body_methods() {
  static constexpr std::array entries{entry<add_body>("add"),
                                      entry<remove_body>("remove"),
                                      entry<has_body>("has"),
                                      entry<get_items>("getItems"),
                                      entry<get_position>("getPosition"),
                                      entry<get_bounds>("getBounds"),
                                      entry<get_definition>("getDefinition"),
                                      entry<place_body<&World::set_position>>("setPosition"),
                                      entry<place_body<&World::teleport>>("teleport"),
                                      entry<set_shape>("setShape"),
                                      entry<redefine>("redefine"),
                                      entry<release<WorldState>>("release")};
  return entries;
}

}  // namespace sidle::lua
