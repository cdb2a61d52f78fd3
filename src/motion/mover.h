// The way into the motion layer: one whole move, kept or taken back.
#pragma once

#include "motion/driver.h"

namespace sidle::detail {

class Mover {
 public:
  Mover(Space& space, Sensors& sensors)
      : space_(space), journal_(space, sensors), stepper_(journal_), driver_(stepper_, journal_) {}

  /// Returns where the mover ends. If a filter throws, or a body would leave the range of coordinates,
  /// nothing has moved.
  Vec2 move(Rules rules, Vec2 by, MoveReport* report = nullptr);

  /// For looking ahead between moves.
  Scanner& scanner() { return stepper_.scanner(); }

 private:
  void fill(MoveReport& report, const Rules& rules, const Footing& footing) const;

  Space& space_;
  Journal journal_;
  Stepper stepper_;
  Driver driver_;
};

}  // namespace sidle::detail
