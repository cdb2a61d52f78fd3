// The way into the walking layer: orders, their states, and the step that advances them.
#pragma once

#include "walking/gathering.h"
#include "walking/legs.h"

namespace sidle::detail {

class Walkers {
 public:
  Walkers(Space& space, Mover& mover, Navigator& navigator)
      : space_(space), guide_(space, navigator), legs_(space, state.orders, mover, guide_) {}

  /// `model` has the goal, speed and reach.
  void give(std::span<const Body> bodies, Order model, bool as_group);
  /// Drops the body's order.
  void cancel(Index body);
  /// Call this before a body is removed.
  void forget(Index body);
  void note_reshaped(Index body);

  [[nodiscard]] WalkStatus status(Index body) const;
  void remaining_path(Index body, std::vector<Vec2>& out) const;

  void step(double dt);

  Walking state;

 private:
  void settle(Order& order, WalkState outcome);
  void judge(Order& order, double dt);

  Space& space_;
  Guide guide_;
  Legs legs_;
  Gathering gathering_{space_};
};

}  // namespace sidle::detail
