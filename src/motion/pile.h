// A push with contacts at any angle: a crate up a ramp, or a heap of barrels.
//
// It finds the least motions that keep the known contacts apart, sweeps the bodies with them, and adds
// the contacts that this turns up. Only motions that sweep clean are returned.
#pragma once

#include "motion/least_motion.h"
#include "motion/push.h"
#include "motion/scanner.h"

namespace sidle::detail {

/// How a push is worked out, by how slowly it has been getting on.
enum class Pace : std::uint8_t {
  exact,
  loose,     ///< A small gap is a contact too. Otherwise two gaps can open and close in turn without end.
  given_up,  ///< It is a jam.
};

/// The size of the larger of two pieces that touch.
inline double stride_of(const Touch& touch) {
  return std::max(max_norm(size(touch.mine.bounds)), max_norm(size(touch.theirs.bounds)));
}

class Pile {
 public:
  explicit Pile(Scanner& scanner) : scanner_(scanner) {}

  /// Goes up to the next change of contacts, or jams. `touch` is one that the mover has now.
  void push(const Rules& rules, Vec2 by, const Touch& touch, Pace pace, Push& out);

 private:
  /// The body in slot `a` runs into the touch's other body, after closing `gap`.
  struct Link {
    std::uint32_t a;
    Touch touch;
    double gap;
  };

  [[nodiscard]] Vec2 motion_of(Index body) const;
  [[nodiscard]] std::uint32_t far_slot(const Link& link) const;
  bool add_links();
  bool add_links_of(std::uint32_t slot);
  bool solve();
  [[nodiscard]] bool is_too_hard() const;
  void jam(const Touch& touch, Push& out) const;
  void finish(Push& out);

  Scanner& scanner_;
  LeastMotion solver_;
  const Rules* rules_ = nullptr;
  double contact_gap_ = 0;
  Vec2 step_;          ///< The pusher's motion.
  double share_ = 1;   ///< Of its whole motion, that the step is.
  double time_ = 1;    ///< How much of the step is free.
  double spread_ = 0;  ///< The longest motion.
  IndexSet bodies_;    ///< The pusher first.
  std::vector<Vec2> motions_;
  std::vector<Vec2> eased_;
  std::vector<Link> links_;
  std::optional<Touch> wall_;  ///< One that the pusher is against, and runs into at a very small angle.
  std::vector<LeastMotion::Demand> demands_;
};

}  // namespace sidle::detail
