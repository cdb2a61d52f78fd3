// What a world remembers about each walker.
#pragma once

#include <vector>

#include "sidle/path.h"
#include "space/space.h"

namespace sidle::detail {

/// Far beyond any game's, and such that their products and ratios stay ordinary numbers.
inline constexpr double least_speed = 1e-6;
inline constexpr double most_speed = 1e12;
inline constexpr double longest_step = 1e6;
/// A shorter step moves nobody.
inline constexpr double shortest_step = 1e-12;

/// Between two walkers, the lower has the right of way.
struct Rank {
  double way_left = infinity;
  std::uint64_t serial = 0;

  friend bool operator<(Rank a, Rank b) {
    return a.way_left != b.way_left ? a.way_left < b.way_left : a.serial < b.serial;
  }
};

/// A request to get out of another walker's way.
struct Yield {
  double time_left = 0;
  Vec2 ahead;  ///< Where the other is going.
  Vec2 aside;
  Rank rank;  ///< Which this walker may use to clear its own retreat.
  double time_stuck = 0;
};

/// How a member of a group makes for its place, in the order in which it tries them.
enum class Approach : std::uint8_t { straight, by_the_flank, planned };

struct Order {
  Index body = no_body;
  Vec2 goal;  ///< If the goal is a body, where that was when the path was planned.
  Body goal_body;
  double speed = 0;
  double reach = 0;
  std::uint64_t group = 0;  ///< The same for all who were ordered together, and 0 for one alone.
  WalkState state = WalkState::walking;
  Body blocker;

  // The plan.
  std::uint64_t waiting_since = 0;  ///< The step in which it asked for a path. 0 if it has one.
  std::vector<Vec2> path;
  std::uint32_t next = 1;  ///< The point that it is making for.
  double after_next = 0;   ///< The length of the path from there.
  bool is_complete = false;
  bool leaves_solid = false;      ///< The first leg takes it out of something.
  bool is_reshaped = false;       ///< Since the last step.
  std::vector<Index> hindrances;  ///< The movable bodies that made the path partial.

  // How it is getting on.
  Vec2 position;  ///< Where the last step left it.
  Vec2 velocity;
  bool strayed = false;  ///< It is not on the line of its path.
  double least_way_left = infinity;
  double time_held_up = 0;    ///< Since it last made progress.
  double time_to_repair = 0;  ///< Before it may plan again for being held up.
  Vec2 wall;                  ///< The normal of a wall that it has just met.
  double time_by_wall = 0;
  double time_insisting = 0;
  Yield yield;
  bool is_in_the_open = true;  ///< Few others are near.
  Approach approach = Approach::straight;
  bool closes_in = false;         ///< It is at the crowd, and steers no more.
  std::uint32_t rounds = 0;       ///< How often it has been sent further round.
  bool cornered = false;          ///< It has tried to give way and had no room.
  std::uint32_t queue_place = 0;  ///< From 1, in a queue behind something that will not move. Otherwise 0.

  [[nodiscard]] Index goal_index() const { return goal_body ? goal_body.index : no_body; }
  [[nodiscard]] bool is_under_way() const {
    return state == WalkState::walking || state == WalkState::stalled;
  }
  [[nodiscard]] bool is_live() const { return is_under_way() || state == WalkState::blocked; }
  [[nodiscard]] bool has_way_left() const { return next < path.size(); }
  [[nodiscard]] double way_left() const {
    return has_way_left() ? length(path[next] - position) + after_next : 0;
  }
  [[nodiscard]] Vec2 heading() const {
    return has_way_left() && path[next] != position ? unit(path[next] - position) : Vec2{};
  }

  void pass_all_points() { next = static_cast<std::uint32_t>(std::max<std::size_t>(1, path.size())); }
  void pass_point() {
    if (++next < path.size()) after_next = std::max(0.0, after_next - length(path[next] - path[next - 1]));
  }
};

/// The orders of a world. One that is finished stays, to say how it ended.
class Orders {
 public:
  [[nodiscard]] const Order* find(Index body) const {
    return body < slots_.size() && slots_[body] != none ? &list[slots_[body]] : nullptr;
  }
  Order* find(Index body) {
    return body < slots_.size() && slots_[body] != none ? &list[slots_[body]] : nullptr;
  }

  /// Replaces any earlier one.
  Order& add(Order order);
  void erase(Index body);
  /// Puts the list into the order in which the bodies were added.
  void sort(const Space& space);
  /// Call this after filling the list. It leaves out bodies past the end.
  void reindex_within(Index slot_count);

  std::vector<Order> list;

 private:
  static constexpr std::uint32_t none = 0xffffffff;

  std::vector<std::uint32_t> slots_;
  bool is_sorted_ = true;
};

/// All that walkers remember between calls.
struct Walking {
  Orders orders;
  std::uint64_t step = 1;
  std::uint64_t last_group = 0;
  std::uint64_t budget = 0;
  bool has_followers = false;  ///< Whether a body has ever been a goal.
};

}  // namespace sidle::detail
