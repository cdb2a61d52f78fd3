// The steps that ask about the world.
#include <algorithm>
#include <limits>

#include "scene/verbs.h"

namespace sidle::scene {
namespace {

QueryFilter filter_of(const Stage& stage, const Json& step) {
  QueryFilter filter;
  update(filter.mask, step, "mask");
  update(filter.sensors, step, "sensors");
  if (find(step, "ignore")) filter.ignore = body_at(stage, step, "ignore");
  if (find(step, "reject")) {
    filter.accept = [rejected = bodies_at(stage, step, "reject")](Body body) {
      return std::ranges::find(rejected, body) == rejected.end();
    };
  }
  return filter;
}

Json names_of(const Stage& stage, const std::vector<Body>& bodies) {
  Json names = Json::array();
  for (const Body body : bodies) names.push_back(stage.name(body));
  return names;
}

void path(Stage& stage, const Json& step, Json& line) {
  const Body body = body_at(stage, step, "path");
  const Goal goal = goal_of(stage, step);
  PathOptions options;
  update(options.reach, step, "reach");
  if (find(step, "from")) options.from = read_key(step, "from", read_position);
  Path found = stage.world.find_path(body, goal, options);
  line.update(to_json(found));
  line["end"] = found.points.empty() ? Json() : to_json(found.points.back());
  if (!stage.trail) return;
  const Vec2* to = std::get_if<Vec2>(&goal.target);
  stage.trail->routes.push_back(
      {standing_shape(stage.world, body), std::move(found), to ? std::optional(*to) : std::nullopt});
}

void can_walk_straight(Stage& stage, const Json& step, Json& line) {
  const Body body = body_at(stage, step, "can_walk_straight");
  line["clear"] = stage.world.can_walk_straight(body, read_key(step, "to", read_position));
}

void nearest_free(Stage& stage, const Json& step, Json& line) {
  const Body body = body_at(stage, step, "nearest_free");
  const std::optional<Vec2> found = stage.world.nearest_free(body, read_key(step, "to", read_position));
  line["end"] = found ? to_json(*found) : Json();
}

void smooth(Stage& stage, const Json& step, Json& line) {
  auto points = get<std::vector<Vec2>>(step, "points");
  stage.world.smooth(body_at(stage, step, "smooth"), points);
  line["points"] = to_json(points);
}

void remaining_path(Stage& stage, const Json& step, Json& line) {
  std::vector<Vec2> points;
  stage.world.remaining_path(body_at(stage, step, "remaining_path"), points);
  line["points"] = to_json(points);
}

void pick(Stage& stage, const Json& step, Json& line) {
  const Vec2 point = read_key(step, "pick", read_position);
  const std::optional<Body> picked = stage.world.pick(point, filter_of(stage, step));
  line["picked"] = picked ? Json(stage.name(*picked)) : Json();
  if (stage.trail) stage.trail->probes.push_back({point, picked.has_value()});
  if (!get_or<bool>(step, "all")) return;
  std::vector<Body> bodies;
  stage.world.pick_all(point, bodies, filter_of(stage, step));
  line["bodies"] = names_of(stage, bodies);
}

void probe(Stage& stage, const Json& step, Json& line) {
  const QueryFilter filter = filter_of(stage, step);
  Json& answers = line["solid"] = Json::array();
  for (const Vec2 point : get<std::vector<Vec2>>(step, "probe")) {
    const bool solid = stage.world.is_solid(point, filter);
    answers.push_back(solid);
    if (stage.trail) stage.trail->probes.push_back({point, solid});
  }
}

Json hit_json(const Stage& stage, const Hit& hit) {
  return {{"other", stage.name(hit.body)},
          {"point", to_json(hit.point)},
          {"normal", to_json(hit.normal)},
          {"fraction", to_json(hit.fraction)}};
}

void sweep(Stage& stage, const Shape& shape, Vec2 from, const Json& step, Json& line) {
  const Vec2 to = read_key(step, "to", read_position);
  std::vector<Hit> hits;
  Vec2 end = to;
  if (get_or<bool>(step, "all")) {
    stage.world.cast_shape_all(shape, from, to, hits, filter_of(stage, step));
    Json& list = line["hits"] = Json::array();
    for (const Hit& hit : hits) list.push_back(hit_json(stage, hit));
  } else if (const std::optional<Hit> hit = stage.world.cast_shape(shape, from, to, filter_of(stage, step))) {
    line["hit"] = hit_json(stage, hits.emplace_back(*hit));
    end = from + (to - from) * hit->fraction;
  } else {
    line["hit"] = nullptr;
  }
  if (!stage.trail) return;
  stage.trail->rays.push_back({from, end});
  for (const Hit& hit : hits)
    stage.trail->touch({.other = hit.body, .normal = hit.normal, .point = hit.point});
}

void ray(Stage& stage, const Json& step, Json& line) {
  sweep(stage, Point{}, read_key(step, "ray", read_position), step, line);
}

void cast(Stage& stage, const Json& step, Json& line) {
  const Shape shape = read_key(step, "cast", read_shape);
  sweep(stage, shape, read_key(step, "from", read_position), step, line);
}

void query_point(Stage& stage, const Json& step, Json& line) {
  std::vector<Body> bodies;
  stage.world.query_point(read_key(step, "query_point", read_position), bodies, filter_of(stage, step));
  line["bodies"] = names_of(stage, bodies);
}

void query(Stage& stage, const Json& step, Json& line) {
  std::vector<Body> bodies;
  stage.world.query_shape(read_key(step, "query", read_shape), get_or<Vec2>(step, "at"), bodies,
                          filter_of(stage, step));
  line["bodies"] = names_of(stage, bodies);
}

void nearest(Stage& stage, const Json& step, Json& line) {
  const double limit = get_or(step, "max_distance", std::numeric_limits<double>::infinity());
  const auto found =
      stage.world.nearest(read_key(step, "nearest", read_position), limit, filter_of(stage, step));
  line["nearest"] = !found ? Json()
                           : Json{{"other", stage.name(found->body)},
                                  {"point", to_json(found->point)},
                                  {"distance", to_json(found->distance)}};
}

void overlaps(Stage& stage, const Json& step, Json& line) {
  std::vector<Overlap> found;
  stage.world.overlaps(body_at(stage, step, "overlaps"), found, filter_of(stage, step));
  Json& list = line["overlaps"] = Json::array();
  for (const auto& [other, push] : found)
    list.push_back({{"other", stage.name(other)}, {"push", to_json(push)}});
}

void overlapping_pairs(Stage& stage, const Json& step, Json& line) {
  require_true(step, "overlapping_pairs");
  std::vector<BodyPair> pairs;
  stage.world.overlapping_pairs(pairs, filter_of(stage, step));
  Json& list = line["pairs"] = Json::array();
  for (const auto& [first, second] : pairs) list.push_back(names_of(stage, {first, second}));
}

}  // namespace

std::vector<Verb> question_verbs() {
  const Keys filter{"mask", "sensors", "ignore", "reject"};
  return {
      {"path", {"to", "reach", "from"}, path},
      {"can_walk_straight", {"to"}, can_walk_straight},
      {"nearest_free", {"to"}, nearest_free},
      {"smooth", {"points"}, smooth},
      {"remaining_path", {}, remaining_path},
      {"pick", Keys{"all"} + filter, pick},
      {"probe", filter, probe},
      {"ray", Keys{"to", "all"} + filter, ray},
      {"cast", Keys{"from", "to", "all"} + filter, cast},
      {"query_point", filter, query_point},
      {"query", Keys{"at"} + filter, query},
      {"nearest", Keys{"max_distance"} + filter, nearest},
      {"overlaps", filter, overlaps},
      {"overlapping_pairs", filter, overlapping_pairs},
  };
}

}  // namespace sidle::scene
