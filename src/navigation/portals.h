// The edges between free triangles, packed for a gaze to go through. Those with no corner behind them, such
// as the notches of a jagged wall, are left out. They hold while the vertices and borders do.
#pragma once

#include "navigation/ground.h"

namespace sidle::detail {

/// The direction of a vertex from an eye, or the vertex itself.
struct Ray {
  double x;  ///< NaN if the vertex is a crossing, and so not exact.
  double y;
  Id through;  ///< `no_id` for a direction alone.
};

/// A way into a triangle.
struct Portal {
  double x;  ///< Of the far vertex, as in a `Ray`.
  double y;
  Id apex;
  Id right;  ///< The ways on, or `no_id`.
  Id left;
  Id target = no_id;  ///< The left end of the edge.
};

/// The triangles as they are, read as portals. Each has the number of its edge.
struct LivePortals {
  const Ground& ground;

  [[nodiscard]] Id through(Id facing) const {
    return ground.is_free(ground.triangles().twin(facing)) ? facing : no_id;
  }
  [[nodiscard]] Portal operator[](Id facing) const {
    using T = Triangulation;
    const Id back = ground.triangles().twin(facing);
    const Id apex = ground.triangles().apex(back);
    const Ray ray = ray_to(ground.triangles(), apex);
    return {ray.x, ray.y, apex, through(T::next(back)), through(T::previous(back))};
  }
  [[nodiscard]] static Ray ray_to(const Triangulation& triangles, Id vertex) {
    const Triangulation::Site& site = triangles.site(vertex);
    return {site.on_lattice() ? site.point.x : std::numeric_limits<double>::quiet_NaN(), site.point.y,
            vertex};
  }
};

class Portals {
 public:
  explicit Portals(const Ground& ground);

  /// The way across the edge from one vertex to another, to its right. `no_id` if it is not among these.
  [[nodiscard]] Id across(Id origin, Id target) const {
    for (Id portal = firsts_[origin]; portal < firsts_[origin + 1]; ++portal) {
      if (portals_[portal].target == target) return portal;
    }
    return no_id;
  }
  [[nodiscard]] const Portal& operator[](Id portal) const { return portals_[portal]; }
  [[nodiscard]] std::size_t bytes() const {
    return portals_.capacity() * sizeof(Portal) + firsts_.capacity() * sizeof(Id);
  }

 private:
  std::vector<Portal> portals_;
  std::vector<Id> firsts_;  ///< For each origin.
};

}  // namespace sidle::detail
