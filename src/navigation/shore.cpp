#include "navigation/shore.h"

#include <functional>

namespace sidle::detail {
namespace {

using T = Triangulation;

/// Distances tie if they have the same rank. The steps do not fall on round numbers.
constexpr double rank_step = 0x1p-26;
double rank_of(double distance) { return std::floor(distance / rank_step + 0.37); }

/// The border edge that follows, or comes before, along the same free ground.
Id next_border(const Ground& ground, Id edge) {
  for (edge = T::next(edge); ground.is_free(ground.triangles().twin(edge));)
    edge = T::next(ground.triangles().twin(edge));
  return edge;
}
Id previous_border(const Ground& ground, Id edge) {
  for (edge = T::previous(edge); ground.is_free(ground.triangles().twin(edge));)
    edge = T::previous(ground.triangles().twin(edge));
  return edge;
}

Vec2 direction_of(const Ground& ground, Id edge) {
  const Vec2 along =
      ground.firm_point(ground.triangles().target(edge)) - ground.firm_point(ground.triangles().origin(edge));
  return along == Vec2{} ? along : unit(along);
}

/// A lattice point beside a point of the border. In a sharp nook it goes out along the middle.
std::optional<Spot> free_spot_at(const Ground& ground, Id edge, Vec2 point) {
  const Vec2 along = direction_of(ground, edge);
  const bool near_start = length_squared(point - ground.firm_point(ground.triangles().origin(edge))) <
                          length_squared(point - ground.firm_point(ground.triangles().target(edge)));
  std::array<Vec2, 2> ways{left_of(along), {}};
  for (double away = 0; away < 1e-3; away = std::max(lattice_step, 2 * away)) {
    if (away == 4 * lattice_step) {
      const Vec2 middle = near_start ? along - direction_of(ground, previous_border(ground, edge))
                                     : direction_of(ground, next_border(ground, edge)) - along;
      ways[1] = dot(middle, ways[0]) > 0 ? unit(middle) : Vec2{};
    }
    for (const Vec2 way : ways) {
      if (way == Vec2{} && away > 0) continue;
      const Vec2 tried = to_lattice(point + way * away);
      const Spot spot{tried, ground.triangles().locate(tried, edge)};
      if (ground.free_edge_at(spot) != no_id) return spot;
      if (away >= skin / 16) ways[0] = {};  // Further could be the other side of a pinch.
    }
  }
  return std::nullopt;
}

}  // namespace

/// Visits the edges with free ground on their left only, nearest first, while `radius` may shrink.
template <class Visit>
void Shore::for_each_border(const Ground& ground, Vec2 center, const double& radius, const Visit& visit) {
  const T& triangles = ground.triangles();
  visits_.resize(triangles.triangle_count());
  if (++visit_ == 0) {
    visits_.assign(visits_.size(), 0);
    visit_ = 1;
  }
  open_.assign(1, {0, T::triangle_of(triangles.locate(to_lattice(center)).edge)});
  while (!open_.empty() && open_.front().first <= radius) {
    std::pop_heap(open_.begin(), open_.end(), std::greater());
    const Id triangle = open_.back().second;
    open_.pop_back();
    if (std::exchange(visits_[triangle], visit_) == visit_) continue;
    for (Id edge = 4 * triangle; edge < 4 * triangle + 3; ++edge) {
      const Id back = triangles.twin(edge);
      if (back == no_id) continue;
      const Vec2 nearest = nearest_on_segment(center, triangles.point(triangles.origin(edge)),
                                              triangles.point(triangles.target(edge)));
      const double distance = length(nearest - center) - 4 * crossing_error;
      if (distance > radius) continue;
      if (ground.is_free(edge) && !ground.is_free(back)) visit(edge);
      if (visits_[T::triangle_of(back)] == visit_) continue;
      open_.emplace_back(distance, T::triangle_of(back));
      std::push_heap(open_.begin(), open_.end(), std::greater());
    }
  }
}

void Shore::add_spots(const Ground& ground, std::vector<Spot>& out) const {
  out.clear();
  for (const Candidate& candidate : candidates_) {
    if (const std::optional<Spot> spot = free_spot_at(ground, candidate.edge, candidate.point))
      out.push_back(*spot);
  }
  std::sort(out.begin(), out.end(),
            [](const Spot& a, const Spot& b) { return comes_before(a.point, b.point); });
  out.erase(
      std::unique(out.begin(), out.end(), [](const Spot& a, const Spot& b) { return a.point == b.point; }),
      out.end());
}

void Shore::find_nearest(const Ground& ground, const Aim& aim, double most, EdgeTest accept,
                         std::vector<Spot>& out) {
  const T& triangles = ground.triangles();
  const double beyond = aim.radius() - aim.reach() + 2 * rank_step;
  double radius = most + beyond;
  candidates_.clear();
  for_each_border(ground, aim.center(), radius, [&](Id edge) {
    if (!accept(edge)) return;
    const Vec2 point =
        aim.nearest_on(ground.firm_point(triangles.origin(edge)), ground.firm_point(triangles.target(edge)));
    const double gap = aim.gap_at(point);
    if (gap > most || (!candidates_.empty() && rank_of(gap) > candidates_.front().rank)) return;
    if (!candidates_.empty() && rank_of(gap) < candidates_.front().rank) candidates_.clear();
    candidates_.push_back({rank_of(gap), edge, point});
    radius = gap + beyond;
  });
  add_spots(ground, out);
}

void Shore::find_entries(const Ground& ground, const Aim& aim, double gap, std::vector<Spot>& out) {
  const T& triangles = ground.triangles();
  const double radius = aim.radius() - aim.reach() + gap + skin;
  candidates_.clear();
  for_each_border(ground, aim.center(), radius, [&](Id edge) {
    const Vec2 a = ground.firm_point(triangles.origin(edge));
    const Vec2 b = ground.firm_point(triangles.target(edge));
    if (a == b) return;
    const auto add = [&](Vec2 point) { candidates_.push_back({0, edge, point}); };
    aim.for_each_entry(a, b, gap, add);
    aim.for_each_entry(b, a, gap, add);
  });
  add_spots(ground, out);
}

}  // namespace sidle::detail
