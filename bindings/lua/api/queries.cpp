// Questions about a world.
#include "lua/api/api.h"
#include "lua/api/world_call.h"
#include "lua/bridge/fields.h"
#include "lua/bridge/lists.h"

namespace sidle::lua {
namespace {

constexpr RecordType hit_record{"sidle.Hit", {"item"}};
constexpr RecordType overlap_record{"sidle.Overlap", {"other"}};
constexpr RecordType pair_record{"sidle.Pair", {"first", "second"}};

void use_accept(const WorldCall& call, const Value& accept, QueryFilter& filter) {
  if (!accept) return;
  accept.require(LUA_TFUNCTION, "a function");
  filter.accept = [&call, function = accept.index()](Body body) {
    lua_pushvalue(call.L, function);
    call.call_back(call.results(call.item(body)), 1);
    const bool accepted = lua_toboolean(call.L, -1) != 0;
    lua_pop(call.L, 1);
    return accepted;
  };
}

/// From a function or a table.
QueryFilter take_filter(WorldCall& call) {
  const Value given = call.next("filter");
  QueryFilter filter;
  if (given.is(LUA_TTABLE)) {
    KeptField accept(given);
    read_fields(given, field("mask", bits(filter.mask)), field("ignore", call.body_field(filter.ignore)),
                field("sensors", filter.sensors), accept["accept"]);
    use_accept(call, accept.value(), filter);
  } else if (given) {
    given.require(LUA_TFUNCTION, "a function or a table");
    use_accept(call, given, filter);
  }
  return filter;
}

struct Segment {
  Vec2 from;
  Vec2 to;
};

Segment take_segment(Call& call) { return {call.point("x1", "y1"), call.point("x2", "y2")}; }

/// Takes a filter and a table to fill, and returns the items that `query(bodies, filter)` finds.
template <class Query>
int list_items(WorldCall& call, const Query& query) {
  std::vector<Body>& bodies = call.buffers().bodies;
  query(bodies, take_filter(call));
  return call.item_list(call.out(), bodies);
}

template <class Query>
int list_hits(WorldCall& call, const Query& query) {
  std::vector<Hit>& hits = call.buffers().hits;
  query(hits, take_filter(call));
  RecordList list(call.out(), hit_record);
  for (const auto& [body, point, normal, fraction] : hits) {
    list.append("item", call.item(body), "x", point.x, "y", point.y, "normalX", normal.x, "normalY", normal.y,
                "fraction", fraction);
  }
  return 1 + call.results(list.finish());
}

int first_hit(const WorldCall& call, const std::optional<Hit>& hit) {
  return hit ? call.results(call.item(hit->body), hit->point, hit->normal, hit->fraction)
             : call.results(call.item({}));
}

int pick(WorldCall& call) {
  const Vec2 point = call.point();
  return call.results(call.item(call.world().pick(point, take_filter(call)).value_or(Body{})));
}

int pick_all(WorldCall& call) {
  const Vec2 point = call.point();
  return list_items(call, [&](auto& out, const auto& filter) { call.world().pick_all(point, out, filter); });
}

int is_solid(WorldCall& call) {
  const Vec2 point = call.point();
  return call.results(call.world().is_solid(point, take_filter(call)));
}

int query_point(WorldCall& call) {
  const Vec2 point = call.point();
  return list_items(call,
                    [&](auto& out, const auto& filter) { call.world().query_point(point, out, filter); });
}

int query_box(WorldCall& call) {
  const Rect area = call.area();
  return list_items(call, [&](auto& out, const auto& filter) { call.world().query_box(area, out, filter); });
}

int query_shape(WorldCall& call) {
  const auto shape = call.take<Shape>("shape");
  const Vec2 at = call.point();
  return list_items(call,
                    [&](auto& out, const auto& filter) { call.world().query_shape(shape, at, out, filter); });
}

int cast_ray(WorldCall& call) {
  const Segment ray = take_segment(call);
  return first_hit(call, call.world().cast_ray(ray.from, ray.to, take_filter(call)));
}

int cast_ray_all(WorldCall& call) {
  const Segment ray = take_segment(call);
  return list_hits(
      call, [&](auto& out, const auto& filter) { call.world().cast_ray_all(ray.from, ray.to, out, filter); });
}

int cast_shape(WorldCall& call) {
  const auto shape = call.take<Shape>("shape");
  const Segment way = take_segment(call);
  return first_hit(call, call.world().cast_shape(shape, way.from, way.to, take_filter(call)));
}

int cast_shape_all(WorldCall& call) {
  const auto shape = call.take<Shape>("shape");
  const Segment way = take_segment(call);
  return list_hits(call, [&](auto& out, const auto& filter) {
    call.world().cast_shape_all(shape, way.from, way.to, out, filter);
  });
}

int line_of_sight(WorldCall& call) {
  const Segment ray = take_segment(call);
  return call.results(call.world().line_of_sight(ray.from, ray.to, take_filter(call)));
}

int can_see(WorldCall& call) {
  const Body body = call.body();
  const Body target = call.body("target");
  return call.results(call.world().can_see(body, target, take_filter(call)));
}

int nearest(WorldCall& call) {
  const Vec2 point = call.point();
  const double max_distance = call.take("maxDistance", std::numeric_limits<double>::infinity());
  const auto found = call.world().nearest(point, max_distance, take_filter(call));
  return found ? call.results(call.item(found->body), found->point, found->distance)
               : call.results(call.item({}));
}

int get_overlaps(WorldCall& call) {
  const Body body = call.body();
  std::vector<Overlap>& found = call.buffers().overlaps;
  call.world().overlaps(body, found, take_filter(call));
  RecordList list(call.out(), overlap_record);
  for (const auto& [other, way_out] : found) {
    list.append("other", call.item(other), "pushX", way_out.x, "pushY", way_out.y);
  }
  return 1 + call.results(list.finish());
}

int get_overlapping_pairs(WorldCall& call) {
  std::vector<BodyPair>& found = call.buffers().pairs;
  call.world().overlapping_pairs(found, take_filter(call));
  RecordList list(call.out(), pair_record);
  for (const auto& [first, second] : found)
    list.append("first", call.item(first), "second", call.item(second));
  return 1 + call.results(list.finish());
}

}  // namespace

Entries world_query_methods() {
  static constexpr std::array entries{entry<pick>("pick"),
                                      entry<pick_all>("pickAll"),
                                      entry<is_solid>("isSolid"),
                                      entry<query_point>("queryPoint"),
                                      entry<query_box>("queryBox"),
                                      entry<query_shape>("queryShape"),
                                      entry<cast_ray>("castRay"),
                                      entry<cast_ray_all>("castRayAll"),
                                      entry<cast_shape>("castShape"),
                                      entry<cast_shape_all>("castShapeAll"),
                                      entry<line_of_sight>("lineOfSight"),
                                      entry<can_see>("canSee"),
                                      entry<nearest>("getNearest"),
                                      entry<get_overlaps>("getOverlaps"),
                                      entry<get_overlapping_pairs>("getOverlappingPairs")};
  return entries;
}

}  // namespace sidle::lua
