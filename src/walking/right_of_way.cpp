#include "walking/right_of_way.h"

namespace sidle::detail {
namespace {

// All in seconds.
constexpr double yield_time = 0.12;
constexpr double most_time_stuck = 0.4;
/// How long it waits before it asks one that comes towards it, one that it is wedged with, and any other.
constexpr double wait_head_on = 0.25;
constexpr double wait_wedged = 0.5;
constexpr double wait_behind = 1.5;

Rank rank_of(const Space& space, const Order& order) {
  if (order.yield.time_left > 0) return order.yield.rank;
  return {order.cornered ? -1 : order.way_left(), space[order.body].serial};
}

}  // namespace

bool ask_to_yield(const Space& space, const Order& order, Vec2 ahead, Order& other) {
  if (!other.is_under_way() || other.cornered) return false;
  const Rank rank = rank_of(space, order);
  const Rank theirs = rank_of(space, other);
  const bool renews = other.yield.time_left > 0 && theirs.serial == rank.serial;
  if (rank.serial == space[other.body].serial || (!renews && !(rank < theirs))) return false;
  if (order.yield.time_left <= 0 && !renews) {
    const double agreement = dot(ahead, other.heading());
    const bool holds_each_other = other.blocker == space.handle(order.body);
    if (other.queue_place != 0 && agreement > 0) return false;
    if (order.time_held_up < (agreement < -0.7 ? wait_head_on : holds_each_other ? wait_wedged : wait_behind))
      return false;
    if (agreement >= -0.7 && other.time_held_up < wait_head_on) return false;  // It will soon be gone.
  }
  const Vec2 offset = center(space[other.body].bounds()) - center(space[order.body].bounds());
  other.yield = {yield_time, ahead, cross(ahead, offset) > 0 ? left_of(ahead) : right_of(ahead), rank,
                 other.yield.time_stuck};
  return true;
}

void note_yielding(Order& order, double progress, bool is_behind_others, double dt) {
  Yield& yield = order.yield;
  yield.time_left -= dt;
  yield.time_stuck = progress > 0.05 ? 0 : yield.time_stuck + (is_behind_others ? dt / 4 : dt);
  if (yield.time_stuck >= most_time_stuck) order.cornered = true;
  if (yield.time_left <= 0 || order.cornered) yield = {};
}

}  // namespace sidle::detail
