// The steps that ask about the world.
#include <limits>

#include "scene/verbs.h"

namespace sidle::scene {
namespace {

QueryFilter filter_of(const Stage& stage, const Json& step) {
  QueryFilter filter;
  update(filter.mask, step, "mask");
  update(filter.sensors, step, "sensors");
  if (find(step, "ignore")) filter.ignore = body_at(stage, step, "ignore");
  return filter;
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

void pick(Stage& stage, const Json& step, Json& line) {
  const Vec2 point = read_key(step, "pick", read_position);
  const std::optional<Body> picked = stage.world.pick(point, filter_of(stage, step));
  line["picked"] = picked ? Json(stage.name(*picked)) : Json();
  if (stage.trail) stage.trail->probes.push_back({point, picked.has_value()});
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

void report_hit(Stage& stage, Vec2 from, Vec2 to, const std::optional<Hit>& hit, Json& line) {
  line["hit"] = !hit ? Json()
                     : Json{{"other", stage.name(hit->body)},
                            {"point", to_json(hit->point)},
                            {"normal", to_json(hit->normal)},
                            {"fraction", to_json(hit->fraction)}};
  if (!stage.trail) return;
  stage.trail->rays.push_back({from, hit ? from + (to - from) * hit->fraction : to});
  if (hit) stage.trail->touch({.other = hit->body, .normal = hit->normal, .point = hit->point});
}

void ray(Stage& stage, const Json& step, Json& line) {
  const Vec2 from = read_key(step, "ray", read_position);
  const Vec2 to = read_key(step, "to", read_position);
  report_hit(stage, from, to, stage.world.cast_ray(from, to, filter_of(stage, step)), line);
}

void cast(Stage& stage, const Json& step, Json& line) {
  const Shape shape = read_key(step, "cast", read_shape);
  const Vec2 from = read_key(step, "from", read_position);
  const Vec2 to = read_key(step, "to", read_position);
  report_hit(stage, from, to, stage.world.cast_shape(shape, from, to, filter_of(stage, step)), line);
}

void query(Stage& stage, const Json& step, Json& line) {
  std::vector<Body> bodies;
  stage.world.query_shape(read_key(step, "query", read_shape), get_or<Vec2>(step, "at"), bodies,
                          filter_of(stage, step));
  Json& names = line["bodies"] = Json::array();
  for (const Body body : bodies) names.push_back(stage.name(body));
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

}  // namespace

std::vector<Verb> question_verbs() {
  const Keys filter{"mask", "sensors", "ignore"};
  return {
      {"path", {"to", "reach", "from"}, path},
      {"pick", filter, pick},
      {"probe", filter, probe},
      {"ray", Keys{"to"} + filter, ray},
      {"cast", Keys{"from", "to"} + filter, cast},
      {"query", Keys{"at"} + filter, query},
      {"nearest", Keys{"max_distance"} + filter, nearest},
      {"overlaps", filter, overlaps},
  };
}

}  // namespace sidle::scene
