#include "navigation/finish.h"

namespace sidle::detail {
namespace {

/// An end that was found on the planned border is put back on round numbers that it is all but on.
Vec2 tidied(Vec2 point) {
  const auto tidy = [](double value) {
    const double round = std::floor(value * 1024 + 0.5) / 1024;
    return std::abs(round - value) <= 1.25 * planning_shrink ? round : value;
  };
  return {tidy(point.x), tidy(point.y)};
}

/// A point or line that turned right on another could be on either side of it.
bool is_on_a_line(const Obstacles& obstacles, Vec2 position) {
  bool found = false;
  if (!has_thin_piece(obstacles.shape())) return found;
  obstacles.solids().for_each_piece(padded(shifted(obstacles.shape().bounds(), position), skin),
                                    [&](const Piece& piece, Vec2 /*at*/) { found = found || piece.thin; });
  return found;
}

void write_turns(const Findings& found, std::vector<Vec2>& points) {
  const bool is_true = !found.trip.keeps_clear;
  points.assign({found.trip.from, found.outside});
  for (std::size_t i = 0; i < found.turns.size(); ++i) {
    const auto& [point, bend] = found.turns[i];
    if (i == 0 && is_true && length(point - found.outside) <= overlap_depth) continue;
    points.push_back(bend.exists() && is_true && !is_on_a_line(found.obstacles, point)
                         ? point + found.brush.correction(bend.outwards())
                         : point);
  }
  // A point that ended right on a wall could be on either side of it.
  if (has_thin_piece(found.obstacles.shape())) return;
  if (found.outside != found.trip.from) points[1] = tidied(found.outside);
  if (points.size() > 2) points.back() = tidied(points.back());
}

Vec2 nearest_in(const Aim& aim, Vec2 from) {
  std::optional<Vec2> nearest;
  aim.for_each_nearest(from, [&](Vec2 point) {
    if (!nearest || length_squared(point - from) < length_squared(*nearest - from)) nearest = point;
  });
  return aim.is_point() ? aim.center() : *nearest;
}

/// The mesh stops short of an arc, by as much as its tangents stand out. This goes the rest of the way,
/// if need be along a wall, and returns whether that is into the aim.
bool go_on(const Findings& found, std::vector<Vec2>& points) {
  const Vec2 end = points.back();
  const Vec2 nearest = nearest_in(found.aim, end);
  const auto hit_before = [&](Vec2 from, Vec2 to) {
    const std::optional<Hit> hit = found.obstacles.first_between(from, to);
    return Cast{found.obstacles.shape(), from, to}.shortfall(hit) > skin ? hit : std::nullopt;
  };
  const std::optional<Hit> hit = hit_before(end, nearest);
  if (!hit) {
    points.push_back(nearest);
    return true;
  }
  // A point stays a little short, on its own side of whatever it hit.
  const double way =
      hit->fraction * length(nearest - end) - (has_thin_piece(found.obstacles.shape()) ? nook_depth / 8 : 0);
  if (way > 4 * overlap_depth) points.push_back(end + unit(nearest - end) * way);
  const Vec2 along = along_surface(nearest - end, hit->normal);
  if (!found.is_in_aim || along == Vec2{}) return false;
  const Vec2 from = points.back();
  std::optional<Vec2> entry;
  found.aim.for_each_entry(from, from + unit(along) * found.aim.radius(), found.aim.reach(), [&](Vec2 point) {
    if (!entry || length_squared(point - from) < length_squared(*entry - from)) entry = point;
  });
  if (entry && !hit_before(from, *entry)) points.push_back(*entry);
  return true;
}

/// Takes back what a move could not make of the last leg, in a nook that the planned shape fits deeper into.
void stop_in_nook(const Obstacles& obstacles, std::vector<Vec2>& points) {
  if (points.size() < 2) return;
  const Vec2 from = points[points.size() - 2];
  const Vec2 leg = points.back() - from;
  const Vec2 near = points.back() - leg * std::min(1.0, nook_depth / length(leg));
  const std::optional<Hit> hit = obstacles.first_between(near, points.back());
  if (hit && hit->fraction > 0 &&
      Cast{obstacles.shape(), near, points.back()}.shortfall(hit) > overlap_depth) {
    points.back() = near + (points.back() - near) * hit->fraction;
  }
}

}  // namespace

void finish_path(const Findings& found, Path& out) {
  const Aim& aim = found.aim;
  std::vector<Vec2>& points = out.points;
  write_turns(found, points);
  const Vec2 end = points.back();
  bool is_there = aim.gap_at(end) <= aim.reach() + overlap_depth;
  if (is_there && aim.is_point() && !(found.trip.keeps_clear && to_lattice(aim.center()) != end)) {
    if (points.size() == 2) points.push_back(end);
    points.back() = aim.center();
  }
  if (!is_there && found.has_arcs) is_there = go_on(found, points);
  out.status = is_there || found.is_in_aim ? PathStatus::complete : PathStatus::partial;
  drop_straight_points(points, found.trip.keeps_clear ? lattice_step : planning_shrink);
  if (found.has_arcs && !found.turns.empty()) {
    // The short legs to and from the tangents can often be cut.
    for (const Vec2 point : {found.turns.front().point, end}) {
      const auto turn = std::find(points.begin() + 1, points.end(), point);
      if (points.end() - turn > 1 && !found.obstacles.first_between(turn[-1], turn[1])) points.erase(turn);
    }
  }
  if (out.status == PathStatus::partial) stop_in_nook(found.obstacles, points);
  out.length = length_of(points);
}

}  // namespace sidle::detail
