#include "walking/gathering.h"

#include "navigation/obstacles.h"

namespace sidle::detail {
namespace {

/// A member tries for this many seconds to get nearer before it takes the place that it has.
constexpr double time_to_find_a_place = 1.25;
/// After this many it searches for the nearest place, if the crowd is no more than so many widths deep.
constexpr double time_to_plan = 0.4;
constexpr double most_planned_widths = 6;
constexpr std::uint32_t most_rounds = 2;
/// At the crowd it slides into a nook, and stops once it has got no further for this long.
constexpr double time_to_settle = 0.1;
/// The share of the ground that the bounds of a gathered crowd cover.
constexpr double packing = 0.9;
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
  const Order* blocker = orders.find(order.blocker.index);
  if (order.time_held_up >= time_to_find_a_place) {
    // Held up by others who are still on their way, it waits a little longer.
    const bool waits =
        blocker != nullptr && blocker->is_under_way() && order.time_held_up < 1.5 * time_to_find_a_place;
    if (!waits) return mate_beside(orders, order, 1);
  }
  const double radius = square_root(area->second / (pi * packing));
  const double width = max_norm(size(space_[order.body].shape.bounds()));
  order.closes_in = order.way_left() <= radius + width;
  if (order.closes_in && order.time_held_up >= time_to_settle) {
    if (const Order* mate = mate_beside(orders, order, 0.125)) return mate;
  }
  const bool is_behind_a_mate =
      blocker != nullptr && blocker->group == order.group && !blocker->is_under_way();
  if (is_behind_a_mate && order.time_held_up >= time_to_plan && order.approach != Approach::planned &&
      radius <= most_planned_widths * width) {
    order.approach = Approach::planned;
    order.waiting_since = step;
    order.time_held_up = 0;
    return nullptr;
  }
  const bool is_near = order.next + 1 == order.path.size() && order.way_left() <= 2 * radius + 3 * width;
  if (is_near && order.approach != Approach::planned && order.rounds < most_rounds)
    send_round(orders, order, radius, width);
  return nullptr;
}

/// If it would meet the crowd too far out, it goes a sixth of the way round first: to the side that it is
/// already turning towards, or the other if a wall is there.
void Gathering::send_round(const Orders& orders, Order& order, double radius, double width) const {
  const Vec2 end = order.path.back();
  const Obstacles obstacles{space_, order.body};
  const auto is_mate = [&](Index body) {
    return orders.find(body) != nullptr && orders.find(body)->group == order.group && obstacles(body);
  };
  const std::optional<Hit> hit = first_hit(space_, {obstacles.shape(), order.position, end}, is_mate);
  const double depth = hit ? (1 - hit->fraction) * order.way_left() : 0;
  if (depth <= radius + width / 2) return;

  ++order.rounds;
  const Vec2 out = -order.heading();
  const Vec2 side = cross(out, order.velocity) > 0 ? left_of(out) : right_of(out);
  const auto is_wall = [&](Index body) { return space_[body].kind == Kind::fixed && obstacles(body); };
  for (const Vec2 way : {side, -side}) {
    const Vec2 flank = end + (out * 0.5 + way * 0.866) * (depth + width);
    if (!in_range(flank) || first_hit(space_, {obstacles.shape(), order.position, flank}, is_wall) ||
        first_hit(space_, {obstacles.shape(), flank, end}, is_wall)) {
      continue;
    }
    order.approach = Approach::by_the_flank;
    order.path.insert(order.path.end() - 1, flank);
    order.after_next = length(flank - end);
    order.least_way_left = order.way_left();
    order.strayed = true;
    return;
  }
}

}  // namespace sidle::detail
