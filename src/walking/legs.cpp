#include "walking/legs.h"

#include "walking/right_of_way.h"

namespace sidle::detail {
namespace {

// In seconds.
constexpr double wall_memory = 0.25;
constexpr double insistence = 0.3;
constexpr double repair_interval = 0.5;
constexpr double time_until_closing_up = 0.5;
constexpr double most_turning_time = 0.1;

/// A walker backs off at this share of its speed.
constexpr double yielding_pace = 0.7;
constexpr double widths_to_turn = 0.4;
/// A walker that would go at less than this share of its speed stands.
constexpr double creep = 0.02;

/// Longer queues than this are taken for rings, in which each waits for the next.
constexpr std::uint32_t longest_queue = 200;

}  // namespace

Rules Legs::rules_for(const Order& order) const {
  Rules rules(space_, order.body, options_);
  rules.strength = -infinity;
  return rules;
}

double Legs::width_of(const Order& order) const { return max_norm(size(space_[order.body].shape.bounds())); }

/// The members of its own group that have arrived are steered round, until that fails.
bool Legs::is_planned_for(const Order& order, Index body) const {
  if (!Obstacles{space_, order.body, order.goal_index()}(body)) return false;
  const Order* other = orders_.find(body);
  return order.group == 0 || other == nullptr || other->group != order.group ||
         order.approach == Approach::planned;
}

void Legs::move(Order& order, Vec2 by) {
  if (mover_.glide(order.body, by, &report_)) {
    order.position = report_.position;
    return;
  }
  Rules rules = rules_for(order);
  if (order.leaves_solid && order.next == 1) {  // The shortest way out of all may lead deeper into one.
    const Record& record = space_[order.body];
    ignored_.clear();
    Obstacles{space_, order.body}.solids().for_each_solid(
        start_of_sweep(record.shape, record.position), [&](const BodySolid& solid) {
          if (overlaps_body(record.shape, record.position, solid)) ignored_.push_back(solid.body);
        });
    rules.ignored = ignored_;
  }
  // It stays within the range of coordinates, where a move would fail.
  const Vec2 limit{max_coordinate, max_coordinate};
  if (!in_range(order.position, max_coordinate - max_norm(by)))
    by = highest(-limit, lowest(limit, order.position + by)) - order.position;
  order.position = mover_.move(rules, by, &report_);
  for (const Contact& contact : report_.contacts) {
    if (contact.response == Response::cross || orders_.find(contact.other.index) != nullptr) continue;
    order.wall = contact.normal;
    order.time_by_wall = wall_memory;
  }
}

void Legs::follow_path(Order& order, double distance) {
  while (order.has_way_left() && distance > 0) {
    const Vec2 point = order.path[order.next];
    const double way = length(point - order.position);
    const bool reaches = way <= distance + same_place;
    const Vec2 target = reaches ? point : order.position + (point - order.position) * (distance / way);
    move(order, target - order.position);
    if (max_norm(order.position - target) > overlap_depth) {
      order.strayed = true;
      // In a sharp nook, what is planned as touching may be out of reach by a little.
      const bool is_last = order.next + 1 == order.path.size();
      if (is_last && length(point - order.position) <= nook_depth) order.pass_point();
      return;
    }
    if (!reaches) return;
    if (order.position != point && report_.contacts.empty())
      move(order, point - order.position);  // The last bit.
    order.strayed = false;
    order.pass_point();
    distance -= way;
  }
}

/// Off its line, a walker need not touch a turning point: it is past it once the corner hides the next no
/// more.
void Legs::cut_corners(Order& order) const {
  const double width = width_of(order);
  const auto is_wall = [&](Index body) { return is_planned_for(order, body); };
  while (order.next + 1 < order.path.size() && !(order.leaves_solid && order.next == 1)) {
    const Vec2 point = order.path[order.next];
    const Vec2 beyond = order.path[order.next + 1];
    const double way = length(point - order.position);
    const bool is_abreast = dot(order.position - point, beyond - point) > 0;
    const bool is_flank = order.approach == Approach::by_the_flank && order.next + 2 == order.path.size();
    if (is_flank && way > 1.5 * width && order.time_held_up < time_until_held_up) return;
    if (way > 6 * width && !is_abreast) return;
    const double share = std::min(1.0, (way + 2 * width) / std::max(skin, length(beyond - order.position)));
    const Cast look{space_[order.body].shape, order.position,
                    order.position + (beyond - order.position) * share};
    if (first_hit(space_, look, is_wall)) return;
    order.pass_point();
  }
}

/// Plans anew if an obstacle hides its next point.
void Legs::check_way(Order& order) {
  if (order.time_to_repair > 0) return;
  order.time_to_repair = repair_interval;
  const Cast way{space_[order.body].shape, order.position, order.path[order.next]};
  const std::optional<Hit> hit =
      first_hit(space_, way, [&](Index body) { return is_planned_for(order, body); });
  if (way.shortfall(hit) > overlap_depth) guide_.repair(order);
}

/// Asks those just ahead to yield.
Legs::Ahead Legs::insist(Order& order, double distance) {
  const Vec2 heading = order.heading();
  const double reach =
      std::min(distance + width_of(order) / 4, length(order.path[order.next] - order.position));
  const auto all = [](const Touch&) { return infinity; };
  const Scan& scan =
      mover_.scanner().scan(rules_for(order), {order.body, order.position, heading * reach, all});
  bool is_granted = false;
  Index cause = no_body;
  order.queue_place = 0;
  for (const Touch& touch : scan.touches) {
    Order* other = orders_.find(touch.other);
    const bool is_obstacle = Obstacles{space_, order.body}(touch.other);
    if (cause == no_body && !is_obstacle) cause = touch.other;
    if (other != nullptr && ask_to_yield(space_, order, heading, *other)) {
      is_granted = true;
    } else if (!is_obstacle && order.queue_place == 0) {
      const bool will_not_move =
          other == nullptr || !other->is_under_way() || (other->cornered && order.cornered);
      order.queue_place = will_not_move             ? 1
                          : other->queue_place == 0 ? 0
                                                    : (other->queue_place + 1) % longest_queue;
    }
  }
  if (cause == no_body && !scan.touches.empty()) cause = scan.touches.front().other;
  if (cause != no_body && (order.is_complete || order.group != 0)) order.blocker = space_.handle(cause);
  return is_granted ? Ahead::yielding : scan.touches.empty() ? Ahead::open : Ahead::shut;
}

void Legs::give_way(Order& order, double dt) {
  const Vec2 start = order.position;
  const double distance = order.speed * yielding_pace * dt;
  const auto progress = [&] { return length(order.position - start) / distance; };
  // Aside if there is room, and for the rest of the step backwards.
  move(order, (order.yield.aside * 0.8 + order.yield.ahead * 0.6) * distance);
  if (progress() < 0.9) move(order, order.yield.ahead * (distance * (1 - progress())));
  bool is_behind_others = false;
  for (const Contact& contact : report_.contacts) {
    Order* other =
        progress() < 0.5 && contact.response != Response::cross ? orders_.find(contact.other.index) : nullptr;
    if (other != nullptr && ask_to_yield(space_, order, -contact.normal, *other)) is_behind_others = true;
  }
  order.strayed = true;
  note_yielding(order, progress(), is_behind_others, dt);
}

/// Nothing if it can keep to its path.
std::optional<Vec2> Legs::steer(Order& order, double dt) {
  if (order.leaves_solid && order.next == 1) return std::nullopt;
  steering_.look_round(space_, orders_, order, dt);
  if (steering_.is_alone()) return std::nullopt;
  if (!order.strayed && !steering_.sees_walkers()) {  // Steering sees shapes roughly, and paths pass close.
    const double way = std::min(steering_.range(), length(order.path[order.next] - order.position));
    if (mover_.scanner()
            .scan(rules_for(order), {order.body, order.position, order.heading() * way})
            .touches.empty())
      return std::nullopt;
  }
  return steering_.choose(order);
}

/// Off its line a walker turns in curves. Nothing if it is as good as heading for its next point.
std::optional<Vec2> Legs::eased(const Order& order, std::optional<Vec2> wish, double dt) const {
  const Vec2 ahead = order.heading() * order.speed;
  const double turning_time = std::min(most_turning_time, widths_to_turn * width_of(order) / order.speed);
  if (!wish) {
    const bool is_close =
        length(order.path[order.next] - order.position) <= 2 * order.speed * (turning_time + dt);
    if (!order.strayed || is_close || length(order.velocity - ahead) <= order.speed / 16) return std::nullopt;
  }
  const Vec2 velocity = order.velocity + (wish.value_or(ahead) - order.velocity) * (dt / (dt + turning_time));
  return velocity * std::min(1.0, order.speed / std::max(length(velocity), same_place));
}

void Legs::walk(Order& order, double dt) {
  const Vec2 start = order.position;
  const double distance = order.speed * dt;
  order.time_by_wall -= dt;
  order.time_to_repair -= dt;
  order.time_insisting -= dt;
  if (order.strayed) cut_corners(order);
  if (order.yield.time_left > 0) {
    give_way(order, dt);
  } else if (order.has_way_left()) {
    const bool is_held_up = order.time_held_up >= time_until_held_up;
    if (is_held_up) check_way(order);
    if (!order.has_way_left()) return;
    const Ahead ahead = is_held_up || order.time_insisting > 0 ? insist(order, distance) : Ahead::open;
    if (ahead == Ahead::yielding) order.time_insisting = insistence;
    // One that has waited long closes up, so that it can be told who is in whose way. If that gets it
    // nowhere it comes to rest.
    const bool is_stalled = order.state == WalkState::stalled;
    const bool has_stood =
        order.time_held_up >= time_until_closing_up && (ahead == Ahead::open || is_stalled);
    const bool presses_on = order.time_insisting > 0 || has_stood || order.closes_in;
    if (const std::optional<Vec2> velocity = presses_on ? std::nullopt : eased(order, steer(order, dt), dt)) {
      if (max_norm(*velocity) > order.speed * creep) move(order, *velocity * dt);
      order.strayed = true;
    } else {
      follow_path(order, distance);
    }
  }
  order.velocity = (order.position - start) / dt;
}

}  // namespace sidle::detail
