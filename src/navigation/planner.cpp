#include "navigation/planner.h"

#include "navigation/finish.h"

namespace sidle::detail {
namespace {

constexpr auto any_edge = [](Id) { return true; };

double furthest(std::span<const Spot> spots, Vec2 from) {
  double most = 0;
  for (const Spot& spot : spots) most = std::max(most, length(spot.point - from));
  return most;
}

}  // namespace

void Planner::begin(const Space& space, const Mesh& mesh, const Trip& trip) {
  space_ = &space;
  mesh_ = &mesh;
  trip_ = &trip;
  goal_is_movable_ = trip.goal != no_body && !mesh.holds(trip.goal);
  outside_ = trip.from;
  blocker_ = no_body;
}

Aim Planner::aim() const {
  if (trip_->goal == no_body) return Aim(trip_->to, trip_->reach);
  const Record& goal = (*space_)[trip_->goal];
  return {obstacles().shape(), goal.shape, goal.position, trip_->reach};
}

Planner::Need Planner::plan(const Space& space, const Mesh& mesh, const Trip& trip, Path& out) {
  begin(space, mesh, trip);
  out.status = PathStatus::none;
  out.points.clear();
  out.length = 0;
  const bool has_room = find_starts();
  overlay_.reset(mesh, obstacles(), outside_, trip.to);
  if (!has_room) return Need::nothing;
  const Aim goal = aim();
  turns_.clear();

  Result result = starts_.empty() || goal.is_point() ? Result::no_way : search_into(goal);
  const bool is_in_aim = result == Result::found;
  if (result == Result::no_way && !starts_.empty()) {
    if (!overlay_.bodies().empty()) return Need::guests;
    if (!goal.is_point() && !mesh.knows_islands()) return Need::islands;
    find_ends(goal);
    result = search_to_ends();
    if (result == Result::no_way && !overlay_.bodies().empty()) return Need::guests;
    if (result == Result::no_way && !mesh.knows_islands()) return Need::islands;
    if (result == Result::no_way) turns_.clear();
  }
  if (result == Result::crowded) return Need::guests;
  write_path(goal, is_in_aim, out);
  return Need::nothing;
}

/// Of the obstacles that are in the mesh.
std::optional<Hit> Planner::first_wall_on(const Cast& leg) const {
  const Obstacles all = obstacles();
  return first_hit(*space_, leg, [&](Index body) { return mesh_->holds(body) && all(body); });
}

/// The point itself if it is free, and otherwise the nearest spots within `most`.
bool Planner::find_free_spots(Vec2 point, double most, std::vector<Spot>& out) {
  out.assign(1, mesh_->ground().spot(to_lattice(point)));
  if (mesh_->ground().free_edge_at(out.front()) == no_id)
    shore_.find_nearest(mesh_->ground(), Aim(point), most, any_edge, out);
  return !out.empty();
}

/// Returns false if there is no room anywhere. There may be no starts if only the true shape has room.
bool Planner::find_starts() {
  const Obstacles all = obstacles();
  const Solids movable{*space_, [&](Index body) { return !mesh_->holds(body) && all(body); }};
  if (find_free_spots(outside_, overlap_depth, starts_) && !overlaps(all.shape(), outside_, movable, escape_))
    return true;
  if (overlaps(all.shape(), outside_, all.solids(), escape_)) {
    const std::optional<Vec2> way =
        way_out(all.shape(), outside_, all.solids(), escape_, aim().center() - outside_);
    if (!way) return false;
    outside_ += *way;
  }
  // A round body may stand between an arc and the tangents drawn round it.
  if (find_free_spots(outside_, far_away, starts_)) {
    std::erase_if(starts_, [&](const Spot& spot) {
      return length(spot.point - outside_) > overlap_depth &&
             first_wall_on({all.shape(), outside_, spot.point});
    });
  }
  return true;
}

bool Planner::is_on_start_island(Id edge) const {
  if (!mesh_->knows_islands()) return true;
  bool found = false;
  for (const Spot& start : starts_) {
    mesh_->ground().for_each_facing_edge(
        start, [&](Id near) { found = found || mesh_->island(near) == mesh_->island(edge); });
  }
  return found;
}

/// Knowing the islands only saves a search that would fail: if the nearest end can be reached, it is the
/// nearest that can.
void Planner::find_ends(const Aim& aim) {
  const Ground& ground = mesh_->ground();
  const auto is_reachable = [&](Id edge) { return is_on_start_island(edge); };
  ends_.assign(1, ground.spot(to_lattice(aim.center())));
  bool is_open = false;
  ground.for_each_facing_edge(ends_.front(), [&](Id edge) { is_open = is_open || is_reachable(edge); });
  if (!is_open) shore_.find_nearest(ground, aim, far_away, is_reachable, ends_);
}

void Planner::restart_search() {
  search_.begin(*mesh_, overlay_);
  for (const Spot& start : starts_) search_.add_start(start);
}

bool Planner::is_covered(std::span<const Spot> spots) const {
  return std::any_of(spots.begin(), spots.end(),
                     [&](const Spot& spot) { return overlay_.blocks(spot.point, spot.point); });
}

/// Returns nothing if the path hit new ones, and the search must be run again.
std::optional<Planner::Result> Planner::check_against_movers(bool is_complete) {
  points_.assign(1, outside_);
  for (const auto& [point, bend] : turns_) {  // As they will be walked, which may be just enough to hit one.
    const bool is_shifted = bend.exists() && !trip_->keeps_clear;
    points_.push_back(is_shifted ? point + mesh_->brush().correction(bend.outwards()) : point);
  }
  const bool is_first = overlay_.bodies().empty();
  if (!overlay_.add_those_on(points_)) return Result::found;
  if (is_first && is_complete) blocker_ = overlay_.bodies().front();
  if (overlay_.is_crowded() || is_covered(starts_)) return Result::crowded;
  return std::nullopt;
}

bool Planner::ends_at_goal() const {
  return trip_->goal == no_body && length(turns_.back().point - trip_->to) <= overlap_depth;
}

Planner::Result Planner::search_to_ends() {
  if (ends_.empty()) return Result::no_way;
  // Most queries in the open need no search.
  const bool is_straight =
      starts_.size() == 1 && ends_.size() == 1 && mesh_->ground().sees(starts_[0], ends_[0].point);
  if (is_straight) {
    turns_ = {{starts_[0].point, {}}, {ends_[0].point, {}}};
    if (const std::optional<Result> result = check_against_movers(ends_at_goal())) return *result;
  }
  restart_search();
  for (const Spot& end : ends_) search_.add_end(end);
  const Vec2 center = ends_.front().point;
  for (;;) {
    const auto is_hidden = [&](const Spot& end) { return overlay_.blocks(end.point, end.point); };
    const auto is_reachable = [&](const Spot& end) {
      return is_on_start_island(mesh_->ground().free_edge_at(end));
    };
    if (std::none_of(ends_.begin(), ends_.end(),
                     [&](const Spot& end) { return is_reachable(end) && !is_hidden(end); }))
      return Result::no_way;
    if (search_.run(center, furthest(ends_, center)) != Search::Outcome::found) return Result::no_way;
    search_.path(turns_);
    if (const std::optional<Result> result = check_against_movers(ends_at_goal())) return *result;
  }
}

/// The last leg goes straight at the aim. If the best such leg is blocked, the path may instead end where a
/// wall enters the aim.
Planner::Result Planner::search_into(const Aim& aim) {
  const Obstacles all = obstacles();
  const auto is_free = [&](Vec2 from, Vec2 to) {
    const Cast leg{all.shape(), from, to};
    return leg.shortfall(first_wall_on(leg)) <= skin;
  };
  // The tangents round a goal that is in the mesh may keep the border this far from it.
  const bool is_in_mesh = trip_->goal != no_body && !goal_is_movable_ && all(trip_->goal);
  const double bulge = 0.01 * max_norm(size(all.shape().bounds())) + (aim.radius() - aim.reach()) / 1024;
  const double least_gap = !is_in_mesh ? 0 : mesh_->has_arcs() ? bulge : skin;
  const double gap = std::max(aim.reach(), least_gap);
  restart_search();
  for (bool strict = true;;) {
    const Search::Outcome outcome =
        search_.run(aim, aim.radius() - aim.reach() + gap + overlap_depth, is_free, strict);
    if (outcome == Search::Outcome::no_way) return Result::no_way;
    if (!strict && !movers().empty()) return Result::crowded;  // They may cover where a wall enters.
    if (outcome == Search::Outcome::interrupted) {
      shore_.find_entries(mesh_->ground(), aim, gap, ends_);
      for (const Spot& end : ends_) search_.add_end(end);
      strict = false;
      continue;
    }
    search_.path(turns_);
    // A leg that runs into a mover could end beside it, which only the mesh can tell.
    const Vec2 last_turn = turns_[turns_.size() - std::min<std::size_t>(2, turns_.size())].point;
    const auto is_in_overlay = [&](Index body) { return overlay_.has(body); };
    if (!movers().empty() && first_hit(*space_, {all.shape(), last_turn, turns_.back().point}, is_in_overlay))
      return Result::crowded;
    if (const std::optional<Result> result = check_against_movers(true)) return *result;
  }
}

void Planner::write_path(const Aim& aim, bool is_in_aim, Path& out) const {
  const bool has_arcs = mesh_->has_arcs() || !movers().empty();
  finish_path({*trip_, obstacles(), aim, mesh_->brush(), outside_, turns_, is_in_aim, has_arcs}, out);
}

void Planner::plan_together(const Space& space, const Mesh& mesh, std::span<const Trip> trips,
                            std::span<Path> out) {
  for (Path& path : out) path.status = PathStatus::none;
  begin(space, mesh, trips.front());
  const Aim goal(trips.front().to);
  overlay_.reset(mesh, obstacles(), goal.center(), goal.center());
  if (!find_free_spots(goal.center(), far_away, ends_)) return;

  // The search runs backwards, from the goal to all of them.
  search_.begin(mesh, overlay_);
  for (const Spot& end : ends_) search_.add_start(end);
  std::vector<std::pair<Id, Vec2>> starts(trips.size(), {no_id, {}});
  Rect bounds = no_rect;
  for (std::size_t i = 0; i < trips.size(); ++i) {
    begin(space, mesh, trips[i]);
    if (!find_starts() || starts_.size() != 1) continue;
    if (!is_on_start_island(mesh.ground().free_edge_at(ends_.front()))) continue;
    starts[i] = {search_.add_end(starts_.front()), outside_};
    bounds = joined(bounds, starts_.front().point);
  }
  if (bounds == no_rect) return;
  search_.run_to_all(center(bounds), length(size(bounds)) / 2 + overlap_depth);

  for (std::size_t i = 0; i < trips.size(); ++i) {
    if (starts[i].first == no_id || !search_.path_to(starts[i].first, turns_)) continue;
    begin(space, mesh, trips[i]);
    outside_ = starts[i].second;
    std::reverse(turns_.begin(), turns_.end());
    overlay_.reset(mesh, obstacles(), outside_, goal.center());
    if (check_against_movers(false) == Result::found) write_path(goal, false, out[i]);
  }
}

}  // namespace sidle::detail
