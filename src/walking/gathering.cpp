#include "walking/gathering.h"

#include "navigation/obstacles.h"

namespace sidle::detail {
namespace {

/// A member tries for this many seconds to get nearer before it takes the place that it has.
constexpr double time_to_find_a_place = 1.25;
/// After this many it searches for the nearest place, if the crowd is no more than so many widths deep.
constexpr double time_to_plan = 0.4;
constexpr double most_planned_widths = 6;
/// The share of the ground that the bounds of a gathered crowd cover.
constexpr double packing = 0.75;
constexpr double pi = 3.141592653589793;

}  // namespace

void Gathering::count(const Orders& orders) {
  for (auto& [group, area] : areas_) area = 0;
  for (const Order& order : orders.list) {
    const Vec2 extent = size(space_[order.body].shape.bounds());
    if (order.group != 0 && !order.is_under_way()) areas_[order.group] += extent.x * extent.y;
  }
  std::erase_if(areas_, [](const auto& entry) { return entry.second == 0; });
}

const Order* Gathering::mate_beside(const Orders& orders, const Order& order, double widths) const {
  const Record& me = space_[order.body];
  const double near = std::max(max_norm(size(me.shape.bounds())) * widths, overlap_depth);
  const Order* found = nullptr;
  space_.for_each_body(padded(me.bounds(), near), [&](Index body) {
    const Order* mate = orders.find(body);
    if (mate == nullptr || mate->group != order.group || mate->is_under_way() ||
        (found != nullptr && found < mate))
      return;
    if (closest(me.shape, me.position, BodySolid{space_, body}, near).distance <= near) found = mate;
  });
  return found;
}

const Order* Gathering::join(const Orders& orders, Order& order, std::uint64_t step) const {
  const auto area = areas_.find(order.group);
  if (area == areas_.end()) return nullptr;
  if (order.time_held_up >= time_to_find_a_place) {
    // Held up by others who are still on their way, it waits a little longer.
    const Order* blocker = orders.find(order.blocker.index);
    const bool waits =
        blocker != nullptr && blocker->is_under_way() && order.time_held_up < 1.5 * time_to_find_a_place;
    if (!waits) return mate_beside(orders, order, 1);
  }
  const double radius = std::sqrt(area->second / (pi * packing));
  if (order.way_left() <= radius) return mate_beside(orders, order, 0.25);
  const double width = max_norm(size(space_[order.body].shape.bounds()));
  const Order* blocker = orders.find(order.blocker.index);
  const bool is_behind_a_mate =
      blocker != nullptr && blocker->group == order.group && !blocker->is_under_way();
  if (is_behind_a_mate && order.time_held_up >= time_to_plan && order.approach != Approach::planned &&
      radius <= most_planned_widths * width) {
    order.approach = Approach::planned;
    order.waiting_since = step;
    order.time_held_up = 0;
    return nullptr;
  }
  const bool is_near = order.next + 1 == order.path.size() && order.way_left() <= 2 * radius + 2 * width;
  if (is_near && order.approach == Approach::straight && order.way_left() > radius + width &&
      mate_beside(orders, order, 1.5) != nullptr) {
    send_round(order, radius + width);
  }
  return nullptr;
}

/// To the flank that it is already turning towards, or the other if a wall is there.
void Gathering::send_round(Order& order, double radius) const {
  order.approach = Approach::by_the_flank;
  const Vec2 end = order.path.back();
  const Vec2 ahead = order.heading();
  const Vec2 side = cross(ahead, order.velocity) > 0 ? left_of(ahead) : right_of(ahead);
  const Obstacles obstacles{space_, order.body};
  const auto is_wall = [&](Index body) { return space_[body].kind == Kind::fixed && obstacles(body); };
  for (const Vec2 flank : {end + side * radius, end - side * radius}) {
    if (!in_range(flank) || first_hit(space_, {obstacles.shape(), order.position, flank}, is_wall) ||
        first_hit(space_, {obstacles.shape(), flank, end}, is_wall)) {
      continue;
    }
    order.path.insert(order.path.end() - 1, flank);
    order.after_next = radius;
    order.least_way_left = order.way_left();
    order.strayed = true;
    return;
  }
}

}  // namespace sidle::detail
