#include "navigation/ground.h"

#include <utility>

#include "geometry/tolerances.h"

namespace sidle::detail {

using T = Triangulation;

T::Changes Ground::add(std::vector<Segment> segments, int enclosures) {
  T::Changes changes = triangles_.add(std::move(segments));
  free_cover_ -= enclosures;
  bends_.resize(triangles_.vertex_count());
  if (enclosures != 0 || changes.vertices.size() > bends_.size()) {
    for (Id vertex = 0; vertex < bends_.size(); ++vertex) bends_[vertex] = find_bend(vertex);
    if (enclosures != 0) changes.areas = {padded({}, far_away)};
  } else {
    for (const Id vertex : changes.vertices) bends_[vertex] = find_bend(vertex);
  }
  return changes;
}

/// Exactly parallel to the edge, and running its way.
Vec2 Ground::direction_of(Id border) const {
  const Line& line = triangles_.line(border);
  return triangles_.side(line.a, line.b, triangles_.site(triangles_.apex(border))) > 0 ? line.b - line.a
                                                                                       : line.a - line.b;
}

Bend Ground::find_bend(Id vertex) const {
  const Id first = triangles_.edge_from(vertex);
  if (T::is_outer(vertex) || first == no_id || !triangles_.site(vertex).on_lattice()) return {};
  Id spoke = first;
  do {
    if (is_free(spoke) && !is_free(triangles_.twin(spoke))) {
      Id end = spoke;
      while (is_free(end)) end = triangles_.turn(end);
      const Bend bend{-direction_of(spoke), direction_of(end)};
      if (sign_of_cross(bend.in, bend.out) > 0) return bend;
    }
    spoke = triangles_.turn(spoke);
  } while (spoke != first);
  return {};
}

Id Ground::free_edge_at(const Spot& spot) const {
  Id found = no_id;
  for_each_facing_edge(spot, [&](Id edge) { found = edge; });
  return found;
}

Vec2 Ground::firm_point(Id vertex) const {
  const T::Site& site = triangles_.site(vertex);
  return site.on_lattice() ? site.point : triangles_.exact(site).rounded();
}

bool Ground::sees(const Spot& from, Vec2 to) const {
  bool grazed = false;
  return from.point == to || sees_past(from, to, 1, grazed) || (grazed && sees_past(from, to, -1, grazed));
}

/// Vertices right on the line count as being on the side `lean`.
bool Ground::sees_past(const Spot& from, Vec2 to, int lean, bool& grazed) const {
  const T::Site start(from.point);
  const T::Site end(to);
  const auto is_left = [&](Id vertex) {
    const int side = triangles_.side(start, end, triangles_.site(vertex));
    grazed = grazed || side == 0;
    return (side == 0 ? lean : side) > 0;
  };
  Id edge = no_id;
  for_each_facing_edge(from, [&](Id facing) {
    const bool right_end_is_left = is_left(triangles_.origin(facing));
    if (is_left(triangles_.target(facing)) && !right_end_is_left) edge = facing;
  });
  while (edge != no_id) {
    if (triangles_.side(triangles_.site(triangles_.origin(edge)), triangles_.site(triangles_.target(edge)),
                        end) >= 0)
      return true;
    const Id back = triangles_.twin(edge);
    if (!is_free(back)) break;
    edge = is_left(triangles_.apex(back)) ? T::next(back) : T::previous(back);
  }
  return false;
}

}  // namespace sidle::detail
