// The walking distance from every corner to a few far-flung ones. No way between two places is shorter than
// the difference of their distances to a landmark (Goldberg and Harrelson, "Computing the shortest path",
// 2005), which tells a search about the walls ahead.
//
// The distances are true ones, whether or not a path could turn at the corner. So the bound holds for a
// path that turns at a crate too.
#pragma once

#include "geometry/floats.h"
#include "navigation/sightlines.h"

namespace sidle::detail {

class Landmarks {
 public:
  static constexpr std::size_t count = 16;
  struct alignas(64) Distances {
    std::array<Floats, count / 4> to;
  };

  /// Finds all the sightlines too. `islands` has a number below its own size for each free triangle.
  Landmarks(const Ground& ground, const Sightlines& sightlines, std::span<const Id> islands);

  [[nodiscard]] const Distances& of(Id corner) const { return rows_[corner]; }
  /// Of the point from which the gaze has just looked round. It must have seen a corner.
  [[nodiscard]] Distances of(const Ground& ground, Vec2 point, const Gaze& gaze) const;

  /// Every way between the two places is longer.
  [[nodiscard]] double least_way(const Distances& a, const Distances& b) const {
    Floats most = highest(a.to[0] - b.to[0], b.to[0] - a.to[0]);
    for (std::size_t i = 1; i < a.to.size(); ++i)
      most = highest(most, highest(a.to[i] - b.to[i], b.to[i] - a.to[i]));
    return most.largest() * (1 - rounding) - slack_;
  }

  [[nodiscard]] std::size_t bytes() const { return rows_.capacity() * sizeof(Distances); }

 private:
  class Survey;

  /// Of a few operations on floats.
  static constexpr double rounding = 0x1p-21;

  std::vector<Distances> rows_;  ///< For each vertex.
  std::vector<bool> is_landmark_;
  double slack_ = 0;  ///< That of the longest distance.
};

}  // namespace sidle::detail
