#include "navigation/overlay.h"

namespace sidle::detail {
namespace {

constexpr std::size_t most_hulls = 96;

}  // namespace

void Overlay::reset(const Mesh& mesh, const Obstacles& obstacles, Vec2 start, Vec2 goal) {
  mesh_ = &mesh;
  obstacles_.emplace(obstacles);
  ends_ = {start, goal};
  crowded_ = false;
  bodies_.clear();
  hulls_.clear();
  points_.clear();
}

SIDLE_APART SIDLE_FLATTEN bool Overlay::goes_through(std::span<const Vec2> hull, Vec2 a, Vec2 b) {
  int sides = a == b ? 3 : 0;
  for (const Vec2 corner : hull) {
    const int side = orientation(a, b, corner);
    sides |= side > 0 ? 1 : side < 0 ? 2 : 0;
  }
  if (sides != 3) return false;
  for (std::size_t i = 0, before = hull.size() - 1; i < hull.size(); before = i++) {
    if (orientation(hull[before], hull[i], a) <= 0 && orientation(hull[before], hull[i], b) <= 0)
      return false;
  }
  return true;
}

bool Overlay::add_those_on(std::span<const Vec2> path) {
  const Space& space = obstacles_->space;
  hit_.clear();
  for (std::size_t i = 1; i < path.size(); ++i) {
    const Cast leg{obstacles_->shape(), path[i - 1], path[i]};
    space.for_each_body(Swath(start_of_sweep(leg.shape, leg.from), leg.to - leg.from), [&](Index body) {
      if (mesh_->holds(body) || !(*obstacles_)(body) || has(body)) return;
      passages_.clear();
      add_passages(leg.shape, leg.from, leg.to - leg.from, BodySolid{space, body}, passages_);
      if (!passages_.empty()) hit_.push_back(body);
    });
    // Those further on may be off the next path, and one by one is slow if they are many.
    if (hit_.size() >= 4 + bodies_.size()) break;
  }
  std::sort(hit_.begin(), hit_.end(), [&](Index a, Index b) { return space.was_added_before(a, b); });
  for (const Index body : hit_) add(body);
  return !hit_.empty();
}

void Overlay::add(Index body) {
  if (has(body)) return;  // Two legs may hit the same one.
  bodies_.push_back(body);
  const Record& record = obstacles_->space[body];
  for_each_piece(record.shape, [&](const Piece& theirs) {
    for (int mine = 0; mine < mesh_->brush().piece_count() && !crowded_; ++mine) {
      add_hull(static_cast<std::size_t>(mine), theirs, record.position);
      crowded_ = hulls_.size() > most_hulls;
    }
  });
}

void Overlay::add_hull(std::size_t mine, const Piece& theirs, Vec2 at) {
  const auto squeezes = [&](Vec2 center, Interval distances, std::vector<Vec2>& directions) {
    for (const Vec2 end : ends_) {
      const double distance = length(end - center);
      if (distance >= distances.min && distance <= distances.max)
        directions.push_back((end - center) / distance);
    }
  };
  segments_.clear();
  for_each_edge(theirs, at,
                [&](const Edge& edge, Vec2) { mesh_->brush().grow(mine, edge, at, squeezes, segments_); });

  // Rounding leaves the loop not quite convex, so its hull is taken (Andrew's monotone chain).
  std::sort(segments_.begin(), segments_.end(),
            [](const Segment& a, const Segment& b) { return comes_before(a.to, b.to); });
  Hull made{no_rect, points_.size(), 0};
  for (int half = 0; half < 2; ++half) {
    const std::size_t start = points_.size();
    for (const Segment& segment : segments_) {
      while (points_.size() >= start + 2 &&
             orientation(points_[points_.size() - 2], points_.back(), segment.to) <= 0)
        points_.pop_back();
      points_.push_back(segment.to);
      made.bounds = joined(made.bounds, segment.to);
    }
    points_.pop_back();
    std::reverse(segments_.begin(), segments_.end());
  }
  made.count = points_.size() - made.first;
  hulls_.push_back(made);
}

}  // namespace sidle::detail
