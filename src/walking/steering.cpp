#include "walking/steering.h"

#include "space/sweeps.h"

namespace sidle::detail {
namespace {

/// It looks ahead by this many of its own widths, or of its steps if those are longer.
constexpr double widths_ahead = 4;
/// Against the cost of standing still, which is 1.
constexpr double cost_of_a_hit = 1.25;
constexpr double cost_of_changing = 0.25;
/// Behind others who go the same way, waiting is better than weaving.
constexpr double cost_of_weaving = 0.2;
/// So that two who meet head on agree.
constexpr double cost_of_turning_left = 0.3;

/// Velocities as shares of the speed ahead and to the side, those that give up least first.
constexpr std::array<Vec2, 12> fan{{{1, 0},
                                    {0.990268, 0.139173},
                                    {0.951056, 0.309016},
                                    {0.866025, 0.5},
                                    {0.75, 0},
                                    {0.707106, 0.707106},
                                    {0.5, 0},
                                    {0.45, 0.7},
                                    {0.4, 0.3},
                                    {0.2, 0.6},
                                    {0.2, 0},
                                    {0.05, 0.5}}};

bool is_circle(const Shape& shape) {
  return ShapeAccess::parts(shape) == nullptr && !ShapeAccess::is_box(shape);
}

}  // namespace

void Steering::look_round(const Space& space, const Orders& orders, Order& order, double dt) {
  const Record& me = space[order.body];
  const Rect bounds = me.bounds();
  const double width = std::max(max_norm(size(bounds)), order.speed * dt);
  const Vec2 heading = heading_ = order.heading();
  time_to_point_ = length(order.path[order.next] - order.position) / order.speed;
  stops_there_ = order.next + 1 == order.path.size();
  sees_walkers_ = false;

  std::array<std::pair<double, Index>, most_neighbours> nearest;
  const auto is_nearer = [&](std::pair<double, Index> a, double distance, Index body) {
    return a.first != distance ? a.first < distance : space.was_added_before(a.second, body);
  };
  const auto notice = [&](Index body) {
    const Record& other = space[body];
    if (other.kind == Kind::fixed || (!other.walking && other.blocks_paths && orders.find(body) == nullptr))
      return;
    if (!can_collide(space, order.body, body) || space.handle(body) == order.goal_body) return;
    const Rect theirs = other.bounds();
    const Vec2 offset = center(theirs) - center(bounds);
    // Those ahead matter more.
    const double distance = length(offset) - max_norm(size(theirs)) / 2 - dot(offset, heading) / 4;
    std::size_t place = count_;
    for (; place > 0 && !is_nearer(nearest[place - 1], distance, body); --place) {
      if (place < nearest.size()) nearest[place] = nearest[place - 1];
    }
    if (place < nearest.size()) nearest[place] = {distance, body};
    count_ = std::min(count_ + 1, neighbours_.size());
  };
  // In the open it looks twice as far, and so turns early and gently.
  count_ = 0;
  range_ = widths_ahead * width * (order.is_in_the_open ? 2 : 1);
  space.for_each_body(padded(shifted(bounds, heading * (0.375 * range_)), 0.4375 * range_), notice);
  horizon_ = range_ / order.speed;
  is_queueing_ = !order.is_in_the_open;
  order.is_in_the_open = order.is_in_the_open ? count_ < neighbours_.size() : count_ <= 1;
  for (std::size_t i = 0; i < count_; ++i) {
    neighbours_[i] = {nearest[i].second, center(space[nearest[i].second].bounds()) - center(bounds)};
    describe(space, orders, order, neighbours_[i]);
  }
}

void Steering::describe(const Space& space, const Orders& orders, const Order& order, Neighbour& neighbour) {
  const Record& me = space[order.body];
  const Record& other = space[neighbour.body];
  neighbour.is_standing = !other.walking;
  sees_walkers_ = sees_walkers_ || other.walking;
  // Those behind must look out for themselves.
  if (other.walking && dot(neighbour.offset, heading_) > 0) {
    const Order& theirs = *orders.find(neighbour.body);
    neighbour.velocity = theirs.velocity;
    const bool keeps_up = theirs.speed >= order.speed;
    is_queueing_ = is_queueing_ && keeps_up && dot(theirs.velocity, heading_) >= -theirs.speed / 8;
  }
  is_queueing_ = is_queueing_ && other.walking;
  const Vec2 half_size = (size(me.shape.bounds()) + size(other.shape.bounds())) / 2;
  if (is_circle(me.shape) && is_circle(other.shape)) {
    neighbour.radius = half_size.x;
    return;
  }
  neighbour.half_size = half_size;
  if (std::abs(neighbour.offset.x) > half_size.x - skin || std::abs(neighbour.offset.y) > half_size.y - skin)
    return;
  const Closest gap = closest(me.shape, me.position, PlacedShape{other.shape, other.position}, infinity);
  neighbour.gap = gap.distance;
  neighbour.normal = gap.normal;
}

double Steering::time_to_hit(const Neighbour& neighbour, Vec2 velocity) {
  const Vec2 closing = velocity - neighbour.velocity;
  if (neighbour.radius > 0) {
    const double along = dot(neighbour.offset, closing);
    const double outside = length_squared(neighbour.offset) - neighbour.radius * neighbour.radius;
    const double depth = along * along - length_squared(closing) * outside;
    return along <= 0 || depth <= 0 ? infinity : std::max(0.0, outside) / (along + square_root(depth));
  }
  if (neighbour.normal != Vec2{}) {
    const double rate = -dot(neighbour.normal, closing);
    return rate > 0 ? neighbour.gap / rate : infinity;
  }
  Impact impact;
  const Rect box{neighbour.offset - neighbour.half_size, neighbour.offset + neighbour.half_size};
  return closing != Vec2{} && sweep_box(box, {closing, infinity}, false, impact) == Swept::hit ? impact.time
                                                                                               : infinity;
}

/// From 0 for no hit in sight to 1 for one at once. It looks no further once it has found `enough`.
double Steering::danger(Vec2 velocity, double enough) const {
  double soonest = horizon_;
  for (std::size_t i = 0; i < count_ && soonest >= horizon_ * (1 - enough); ++i) {
    const double time = time_to_hit(neighbours_[i], velocity);
    if (time < time_to_point_ || !(neighbours_[i].is_standing || stops_there_))
      soonest = std::min(soonest, time);
  }
  return 1 - soonest / horizon_;
}

std::optional<Vec2> Steering::choose(const Order& order) const {
  const Vec2 ahead = heading_ * order.speed;
  if (danger(ahead, 0) == 0) return std::nullopt;
  const double per_speed = 1 / order.speed;
  const auto change = [&](Vec2 velocity) {
    return cost_of_changing * length(velocity - order.velocity) * per_speed;
  };
  Vec2 best;
  double least = 1 + change(best);
  for (const Vec2 share : fan) {
    if (1 - share.x >= least) break;
    for (const double side : {1, -1}) {
      Vec2 velocity = ahead * share.x + left_of(ahead) * (share.y * side);
      if (order.time_by_wall > 0 && dot(velocity, order.wall) < 0)
        velocity = along_surface(velocity, order.wall);
      double cost = 1 - dot(velocity, heading_) * per_speed +
                    share.y * ((is_queueing_ ? cost_of_weaving : 0) + (side < 0 ? cost_of_turning_left : 0));
      if (cost < least) cost += change(velocity);
      if (cost < least) cost += cost_of_a_hit * danger(velocity, (least - cost) / cost_of_a_hit);
      if (cost < least) {
        least = cost;
        best = velocity;
      }
      if (share.y == 0) break;
    }
  }
  return best;
}

}  // namespace sidle::detail
