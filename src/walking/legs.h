// Takes one walker through one step: along its path, round others, or out of their way.
#pragma once

#include "motion/mover.h"
#include "walking/guide.h"
#include "walking/steering.h"

namespace sidle::detail {

/// A walker that has made no progress for this many seconds does something about it.
inline constexpr double time_until_held_up = 0.25;

class Legs {
 public:
  Legs(const Space& space, Orders& orders, Mover& mover, Guide& guide)
      : space_(space), orders_(orders), mover_(mover), guide_(guide) {}

  void walk(Order& order, double dt);

 private:
  enum class Ahead : std::uint8_t { open, yielding, shut };

  [[nodiscard]] Rules rules_for(const Order& order) const;
  [[nodiscard]] double width_of(const Order& order) const;
  [[nodiscard]] bool is_planned_for(const Order& order, Index body) const;
  void move(Order& order, Vec2 by);
  void follow_path(Order& order, double distance);
  void cut_corners(Order& order) const;
  void check_way(Order& order);
  Ahead insist(Order& order, double distance);
  void give_way(Order& order, double dt);
  [[nodiscard]] std::optional<Vec2> eased(const Order& order, std::optional<Vec2> wish, double dt) const;
  [[nodiscard]] std::optional<Vec2> steer(Order& order, double dt);

  const Space& space_;
  Orders& orders_;
  Mover& mover_;
  Guide& guide_;
  Steering steering_;
  MoveOptions options_;
  MoveReport report_;
  std::vector<Index> ignored_;
};

}  // namespace sidle::detail
