// Moving, pushing and resolving.
#include "lua/api/api.h"
#include "lua/api/world_call.h"
#include "lua/bridge/fields.h"
#include "lua/bridge/lists.h"

namespace sidle::lua {
namespace {

constexpr RecordType contact_record{"sidle.Contact", {"other"}};
constexpr RecordType pushed_record{"sidle.Pushed", {"item"}};

void use_filter(const WorldCall& call, const Value& filter, MoveOptions& options) {
  if (!filter) return;
  filter.require(LUA_TFUNCTION, "a function");
  options.filter = [&call, function = filter.index()](Body moving, Body other) {
    lua_pushvalue(call.L, function);
    call.call_back(call.results(call.item(moving), call.item(other)), 1);
    const Value answer(call.L, lua_gettop(call.L), "the filter's result");
    const Response response = !answer || answer.is_false() ? Response::ignore : as<Response>(answer);
    lua_pop(call.L, 1);
    return response;
  };
}

/// From a response, a filter, or a table of options.
MoveOptions read_move_options(const WorldCall& call, const Value& how) {
  MoveOptions options;
  if (how.is(LUA_TSTRING)) {
    read(how, options.response);
  } else if (how.is(LUA_TTABLE)) {
    KeptField filter(how);
    read_fields(how, field("response", options.response), filter["filter"], field("dryRun", options.dry_run),
                field("dropThrough", options.drop_through));
    use_filter(call, filter.value(), options);
  } else if (how) {
    how.require(LUA_TFUNCTION, "a response, a filter or a table");
    use_filter(call, how, options);
  }
  return options;
}

void list_contacts(const WorldCall& call, const Value& out, const MoveReport& report) {
  if (report.contacts.empty() && out.length() == 0) return;
  RecordList list(out, contact_record);
  for (const auto& [other, normal, point, position, response] : report.contacts) {
    list.append("other", call.item(other), "normalX", normal.x, "normalY", normal.y, "pointX", point.x,
                "pointY", point.y, "x", position.x, "y", position.y, "response", response);
  }
  list.finish();
}

void list_pushed(const WorldCall& call, const Value& out, const MoveReport& report) {
  RecordList list(out, pushed_record);
  for (const auto& [body, position] : report.pushed) {
    list.append("item", call.item(body), "x", position.x, "y", position.y);
  }
  list.finish();
}

int move_body(WorldCall& call) {
  const Body body = call.body();
  const Vec2 by = call.point("dx", "dy");
  const MoveOptions options = read_move_options(call, call.next("options"));
  const Value contacts = call.out("contacts");
  const Value pushed = call.out("pushed");
  const Value crushed = call.out("crushed");

  MoveReport& report = call.buffers().report;
  call.edit().move(body, by, report, options);
  if (contacts) list_contacts(call, contacts, report);
  if (pushed) list_pushed(call, pushed, report);
  if (crushed) call.item_list(crushed, report.crushed);
  const Footing& footing = report.footing;
  return call.results(report.position, report.contacts.size(), footing.on_floor, footing.on_wall,
                      footing.on_ceiling, report.rebound);
}

int get_footing(WorldCall& call) {
  const Footing footing = call.world().footing(call.body());
  return call.results(footing.on_floor, footing.on_wall, footing.on_ceiling, call.item(footing.floor),
                      footing.floor_normal);
}

int resolve(WorldCall& call) {
  const Value out = call.out("stuck");
  std::vector<Body>& stuck = call.buffers().bodies;
  const bool freed = call.edit().resolve(stuck);
  if (out) call.item_list(out, stuck);
  return call.results(freed);
}

}  // namespace

Entries world_motion_methods() {
  static constexpr std::array entries{entry<move_body>("move"), entry<get_footing>("getFooting"),
                                      entry<resolve>("resolve")};
  return entries;
}

}  // namespace sidle::lua
