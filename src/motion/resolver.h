// Separates bodies that were placed into each other.
//
// Movers first leave the walls. Then each pair of movers parts by real moves, which push what is behind
// and make no new overlap. One-way bodies and cells are left alone: being inside one is normal.
#pragma once

#include "motion/mover.h"

namespace sidle::detail {

class Resolver {
 public:
  Resolver(Space& space, Sensors& sensors, Mover& mover) : space_(space), sensors_(sensors), mover_(mover) {}

  /// `stuck` gets the movers that still overlap something, in the order added.
  void resolve(std::vector<Body>& stuck);

  /// Whether the body overlaps nothing that blocks it.
  [[nodiscard]] bool is_free(Index body);
  /// The position nearest to `position` at which it would be.
  [[nodiscard]] std::optional<Vec2> nearest_free(Index body, Vec2 position) const;

 private:
  [[nodiscard]] auto solids_for(Index body, bool walls_only) const;
  void find_overlaps(Index body, std::vector<Index>& others) const;
  bool leave_walls(Index body);
  std::optional<Vec2> way_back(Index body, Vec2 origin);
  void leave_crowd(Index body);
  void separate(Index weak, Index strong);
  [[nodiscard]] Vec2 parting_direction(Index body, Index other);
  double depth_along(Index body, Index other, Vec2 direction);
  bool yield(Index body, Index other, Vec2 direction, double share, double strength);

  Space& space_;
  Sensors& sensors_;
  Mover& mover_;
  Escape escape_;
  std::vector<Index> involved_;
  std::vector<Vec2> origins_;  ///< By index.
  std::vector<Index> others_;
  std::vector<Passage> passages_;
};

}  // namespace sidle::detail
