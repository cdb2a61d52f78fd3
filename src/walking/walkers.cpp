#include "walking/walkers.h"

namespace sidle::detail {
namespace {

// In seconds.
constexpr double time_until_stalled = 2;
/// Progress counts once it is as much as the walker makes in this time.
constexpr double least_progress = 0.05;

}  // namespace

void Walkers::give(std::span<const Body> bodies, Order model, bool as_group) {
  if (as_group) model.group = ++state.last_group;
  model.waiting_since = state.step;
  space_.news.wanted = true;
  if (model.goal_body) state.has_followers = true;
  for (const Body body : bodies) {
    model.body = body.index;
    model.position = space_[body.index].position;
    const Order* old = state.orders.find(body.index);
    model.velocity = old != nullptr ? old->velocity : Vec2{};
    state.orders.add(model);
    space_.set_walking(body.index, true);
  }
}

void Walkers::cancel(Index body) {
  state.orders.erase(body);
  if (!space_[body].walking) return;
  space_.set_walking(body, false);
  space_.announce(body);
}

void Walkers::forget(Index body) {
  cancel(body);
  std::vector<Order>& orders = state.orders.list;
  for (std::size_t i = orders.size(); i-- > 0 && state.has_followers;) {
    if (orders[i].is_live() && orders[i].goal_body == space_.handle(body)) cancel(orders[i].body);
  }
}

void Walkers::note_reshaped(Index body) {
  if (Order* order = state.orders.find(body)) order->is_reshaped = true;
}

WalkStatus Walkers::status(Index body) const {
  const Order* order = state.orders.find(body);
  if (order == nullptr) return {};
  const bool is_stopped = order->state == WalkState::blocked || order->state == WalkState::stalled;
  return {order->state, is_stopped ? order->blocker : Body{}};
}

void Walkers::remaining_path(Index body, std::vector<Vec2>& out) const {
  out.clear();
  const Order* order = state.orders.find(body);
  if (order == nullptr || !order->is_live()) return;
  out.push_back(space_[body].position);
  if (order->waiting_since != 0) {
    Path path;
    guide_.preview(*order, path);
    if (!path.points.empty()) out = path.points;
  } else if (order->has_way_left()) {
    out.insert(out.end(), order->path.begin() + static_cast<std::ptrdiff_t>(order->next), order->path.end());
  }
}

void Walkers::step(double dt) {
  std::vector<Order>& orders = state.orders.list;
  state.orders.sort(space_);
  guide_.begin_step(state.orders, state.step++, state.budget);
  space_.news.wanted =
      std::any_of(orders.begin(), orders.end(), [](const Order& order) { return order.is_live(); });
  if (dt < shortest_step) return;
  gathering_.count(state.orders);
  for (Order& order : orders) {
    if (!order.is_under_way()) continue;
    if (order.waiting_since != 0) {
      order.velocity = {};
      continue;
    }
    guide_.keep_up(order);
    legs_.walk(order, dt);
    judge(order, dt);
  }
}

void Walkers::settle(Order& order, WalkState outcome) {
  order.state = outcome;
  order.velocity = {};
  order.yield = {};
  order.pass_all_points();
  if (outcome == WalkState::blocked) order.blocker = guide_.find_blocker(order);
  space_.set_walking(order.body, false);
}

/// Says what the step has come to.
void Walkers::judge(Order& order, double dt) {
  const bool may_end_early = order.goal_body || order.strayed || order.group != 0;
  if (!order.has_way_left() || (may_end_early && guide_.is_there(order))) {
    if (guide_.is_there(order) ||
        (order.is_complete && (!order.goal_body || space_[order.goal_body.index].position == order.goal))) {
      settle(order, WalkState::arrived);
    } else if (!order.is_complete) {
      const Order* mate = order.group != 0 ? gathering_.mate_beside(state.orders, order, 0.5) : nullptr;
      settle(order, mate != nullptr ? mate->state : WalkState::blocked);
    }
    return;
  }

  const double way_left = order.way_left();
  if (way_left < order.least_way_left - order.speed * least_progress) {
    order.least_way_left = way_left;
    order.time_held_up = 0;
    order.cornered = false;
    order.queue_place = 0;
  } else if (order.yield.time_left <= 0) {
    order.time_held_up += dt;
  }
  order.state =
      order.time_held_up >= time_until_stalled - same_place ? WalkState::stalled : WalkState::walking;

  if (order.group == 0) return;
  if (const Order* mate = gathering_.join(state.orders, order, state.step)) {
    order.is_complete = mate->state == WalkState::arrived;
    order.blocker = mate->blocker;
    order.hindrances = mate->hindrances;
    settle(order, mate->state);
  }
}

}  // namespace sidle::detail
