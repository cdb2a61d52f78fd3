// How a driven body moves: it pushes every mover, crushes what has no room, and carries its riders.
#pragma once

#include "motion/stepper.h"

namespace sidle::detail {

class Driver {
 public:
  Driver(Stepper& stepper, Journal& journal) : stepper_(stepper), journal_(journal) {}

  /// Makes the whole move. `rules` are the stepper's, which it changes to go on into a victim.
  void drive(Rules& rules, Vec2 by);
  /// In no order, and some of them twice.
  [[nodiscard]] std::span<const Index> crushed() const { return crushed_; }

 private:
  struct Rider {
    Index body;
    Index carrier;
    int height;  ///< In the stack.
    double lead = 0;
  };

  void find_riders_of(Index carrier, int height);
  void carry();
  void shift(Index rider, Vec2 by);

  Stepper& stepper_;
  Journal& journal_;
  std::vector<Rider> riders_;
  IndexSet riding_;
  std::vector<Index> nearby_;
  std::vector<Index> victims_;
  std::vector<Index> crushed_;
};

}  // namespace sidle::detail
