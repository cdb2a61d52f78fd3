// Walk orders, and the step that carries them out.
#include "lua/api/api.h"
#include "lua/api/world_call.h"
#include "lua/bridge/fields.h"
#include "lua/bridge/lists.h"

namespace sidle::lua {
namespace {

constexpr RecordType event_record{"sidle.SensorEvent", {"sensor", "other"}};

template <class Walkers>
int give_order(WorldCall& call, const Walkers& walkers) {
  const Goal goal = call.goal();
  WalkOptions options;
  read_fields(call.next("options"), field("speed", options.speed), field("reach", options.reach));
  call.edit().walk_to(walkers, goal, options);
  return 0;
}

int walk_to(WorldCall& call) { return give_order(call, call.body()); }

int walk_group_to(WorldCall& call) {
  std::vector<Body> group;
  call.next("items").for_each_item([&](const Value& item) { group.push_back(call.body_of(item)); });
  return give_order(call, std::span<const Body>(group));
}

int cancel_walk(WorldCall& call) {
  call.edit().cancel_walk(call.body());
  return 0;
}

int get_walk_status(WorldCall& call) {
  const WalkStatus status = call.world().walk_status(call.body());
  return call.results(status.state, call.item(status.blocker));
}

int get_remaining_path(WorldCall& call) {
  std::vector<Vec2>& points = call.buffers().points;
  call.world().remaining_path(call.body(), points);
  push_points(call.out(), points);
  return 1;
}

int set_search_budget(WorldCall& call) {
  call.edit().set_search_budget(call.take<std::uint64_t>("work"));
  return 0;
}

int step(WorldCall& call) {
  const auto dt = call.take<double>("dt");
  const Value out = call.out("events");
  std::vector<SensorEvent>& events = call.buffers().events;
  call.edit().step(dt, events);

  Roster& roster = call.state().roster;
  // A saved game has no item for a body that was removed before it.
  std::erase_if(events, [&](const SensorEvent& event) {
    return !roster.knows(event.sensor) || !roster.knows(event.other);
  });
  if (out) {
    const auto item = [&](Body body) {
      return [&, body] { roster.push_item_or_departed(call.self(), body); };
    };
    RecordList list(out, event_record);
    for (const auto& [type, sensor, other] : events) {
      list.append("type", type, "sensor", item(sensor), "other", item(other));
    }
    list.finish();
  }
  roster.forget_departed(call.self());
  return call.results(events.size());
}

}  // namespace

Entries world_walking_methods() {
  static constexpr std::array entries{entry<walk_to>("walkTo"),
                                      entry<walk_group_to>("walkGroupTo"),
                                      entry<cancel_walk>("cancelWalk"),
                                      entry<get_walk_status>("getWalkStatus"),
                                      entry<get_remaining_path>("getRemainingPath"),
                                      entry<set_search_budget>("setSearchBudget"),
                                      entry<step>("step")};
  return entries;
}

}  // namespace sidle::lua
