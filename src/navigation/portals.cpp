#include "navigation/portals.h"

namespace sidle::detail {

Portals::Portals(const Ground& ground) {
  const Triangulation& triangles = ground.triangles();
  const LivePortals live{ground};
  const auto leads_to_a_corner = [&](Id facing) {
    if (!ground.is_free(facing) || live.through(facing) == no_id) return false;
    const Portal portal = live[facing];
    return ground.bend(portal.apex).exists() || portal.right != no_id || portal.left != no_id;
  };
  // Edges are sorted by their origins, by counting.
  std::vector<Id> edges;
  firsts_.assign(triangles.vertex_count() + 1, 0);
  for (Id triangle = 0; triangle < triangles.triangle_count(); ++triangle) {
    for (Id edge = 4 * triangle; edge < 4 * triangle + 3 && triangles.has_triangle(triangle); ++edge) {
      if (!leads_to_a_corner(edge)) continue;
      edges.push_back(edge);
      ++firsts_[triangles.origin(edge)];
    }
  }
  for (std::size_t i = 1; i < firsts_.size(); ++i) firsts_[i] += firsts_[i - 1];
  std::vector<Id> numbers(4 * std::size_t{triangles.triangle_count()}, no_id);
  for (const Id edge : edges) numbers[edge] = --firsts_[triangles.origin(edge)];
  portals_.resize(edges.size());
  for (const Id edge : edges) {
    Portal& portal = portals_[numbers[edge]] = live[edge];
    portal.target = triangles.target(edge);
    for (Id* way_on : {&portal.right, &portal.left}) *way_on = *way_on == no_id ? no_id : numbers[*way_on];
  }
}

}  // namespace sidle::detail
