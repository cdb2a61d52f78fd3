// Finds free spots on the border of the grown obstacles, for ends of paths that are not in the open.
#pragma once

#include <optional>

#include "navigation/aim.h"
#include "navigation/ground.h"

namespace sidle::detail {

/// Its buffers are kept from one search to the next.
class Shore {
 public:
  /// Whether the free ground on an edge's left will do.
  using EdgeTest = FunctionRef<bool(Id edge)>;

  /// Gives the spots nearest to the aim, if any is within `most`. There are several if they tie, as on
  /// both sides of a pinch. They come in an order that owes nothing to history.
  void find_nearest(const Ground& ground, const Aim& aim, double most, EdgeTest accept,
                    std::vector<Spot>& out);

  /// Gives the spots at which the border comes within this gap of the aim.
  void find_entries(const Ground& ground, const Aim& aim, double gap, std::vector<Spot>& out);

 private:
  struct Candidate {
    double rank;
    Id edge;
    Vec2 point;
  };

  template <class Visit>
  void for_each_border(const Ground& ground, Vec2 center, const double& radius, const Visit& visit);
  void add_spots(const Ground& ground, std::vector<Spot>& out) const;

  std::vector<std::pair<double, Id>> open_;  ///< A heap of triangles, by distance.
  std::vector<std::uint32_t> visits_;
  std::uint32_t visit_ = 0;
  std::vector<Candidate> candidates_;
};

}  // namespace sidle::detail
