#include "navigation/search.h"

#include <utility>

namespace sidle::detail {
namespace {

/// The estimate falls this much short, so that every corner is settled after all its cheapest ways in.
constexpr double caution = 1 - 0x1p-12;

/// Costs that differ by less than this share may do so only by rounding.
constexpr double near_tie = 0x1p-38;

}  // namespace

void Search::open(Vec2 center, double radius, const Atlas* guide) {
  center_ = center;
  radius_ = radius;
  guide_ = guide;
  if (++round_ == 0) {
    states_.clear();
    round_ = 1;
  }
  if (states_.size() < graph_.node_count()) states_.resize(graph_.node_count() + 64);
  heap_.clear();
  legs_.clear();
  found_ = no_id;
  for (Id node = graph_.first(); node < graph_.node_count(); ++node) {
    if (graph_[node].role != Junction::Role::start) continue;
    states_[node] = {0, no_id, round_};
    heap_.push(0, node);
  }
}

inline void Search::reach(Id from, Vec2 from_point, Link to, Vec2 point) {
  State& state = states_[to.corner()];
  const double cost = states_[from].cost + length(point - from_point);
  const bool is_known = state.round == round_;
  bool is_tied = false;
  if (is_known) {
    // The landmarks are rough, and may have had a corner settled too early.
    if (cost > state.cost * (1 + near_tie) || (state.closed && guide_ == nullptr)) return;
    is_tied = cost >= state.cost * (1 - near_tie);
    if (is_tied && from != state.from) state.is_tied = true;
    if (cost > state.cost || (cost == state.cost && !comes_before(from_point, graph_.point(state.from))))
      return;
  }
  double estimate = std::max(0.0, length(point - center_) - radius_);
  if (guide_ != nullptr) estimate = std::max(estimate, graph_.least_way(to.corner()));
  if (graph_.overlay().blocks(from_point, point)) return;
  if (!is_known || cost < state.cost || state.closed) heap_.push(cost + caution * estimate, to.corner());
  state = {cost, from, round_, to.hand(), false, is_tied};
}

SIDLE_FLATTEN void Search::expand_corner(Id corner, Vec2 point, Vec2 heading) {
  const Triangulation& triangles = graph_.mesh().ground().triangles();
  const Link here(corner, states_[corner].hand);
  const auto go_to = [&](Link link) {
    if (guide_ != nullptr) prefetch(&guide_->landmarks.of(link.corner()));
    prefetch(&states_[link.corner()]);
    const Vec2 next = triangles.point(link.corner());
    if (!is_taut(heading, next - point, here.hand())) return false;
    reach(corner, point, link, next);
    return true;
  };
  if (guide_ != nullptr && !guide_->signposts.is_empty()) {
    for (const auto [link, leads_to] : guide_->signposts.at(here)) {
      if ((leads_to & graph_.districts()) == 0) continue;
      if (!go_to(link)) break;
    }
  } else {
    for (const Link link : graph_.mesh().sightlines(here, scratch_)) {
      if (!go_to(link)) break;
    }
  }
  graph_.for_each_branch(here, [&](Link link) {
    const Vec2 next = graph_[link.corner()].spot.point;
    if (is_taut(heading, next - point, here.hand())) reach(corner, point, link, next);
  });
}

void Search::expand(Id node) {
  const State& state = states_[node];
  const Vec2 point = graph_.point(node);
  const Vec2 heading = state.from == no_id ? Vec2{} : point - graph_.point(state.from);
  if (node < graph_.first()) {
    expand_corner(node, point, heading);
    return;
  }
  const Junction& here = graph_[node];
  const Hand hand = state.hand;
  const auto can_leave_for = [&](Vec2 next) {
    return !here.bend.exists() ||
           (next != point && here.bend.is_passed(next - point, hand) && is_taut(heading, next - point, hand));
  };
  for (const Link link : graph_.links_from(node)) {
    if (can_leave_for(graph_.point(link.corner()))) reach(node, point, link, graph_.point(link.corner()));
  }
  for (Id other = graph_.first(); other < graph_.node_count(); ++other) {
    const Junction& there = graph_[other];
    const Vec2 next = there.spot.point;
    if (there.role == Junction::Role::start || !can_leave_for(next)) continue;
    const Hand next_hand = there.bend.is_passed(next - point, Hand::left) ? Hand::left : Hand::right;
    if (there.bend.exists() && (next == point || !there.bend.is_passed(next - point, next_hand))) continue;
    if (!graph_.overlay().blocks(point, next) && graph_.mesh().ground().sees(here.spot, next))
      reach(node, point, {other, next_hand}, next);
  }
}

/// Returns the next end or leg, or `no_id` if none is left that could cost as little as `most`.
Id Search::settle_next(double most) {
  while (!heap_.empty() && heap_.least() <= most) {
    const Id node = heap_.pop();
    if (node >= graph_.node_count()) return node;
    if (states_[node].closed) continue;
    states_[node].closed = true;
    if (node >= graph_.first() && graph_[node].role == Junction::Role::end) return node;
    expand(node);
    if (aim_ != nullptr) add_legs(node);
  }
  return no_id;
}

void Search::add_legs(Id node) {
  const Vec2 point = graph_.point(node);
  aim_->for_each_nearest(point, [&](Vec2 to) {
    heap_.push(states_[node].cost + length(to - point), graph_.node_count() + static_cast<Id>(legs_.size()));
    legs_.push_back({node, to});
  });
}

bool Search::has_tie_on_path() const {
  Id node = found_;
  while (node != no_id && !states_[node].is_tied) node = states_[node].from;
  return node != no_id;
}

Search::Outcome Search::run(Vec2 center, double radius) {
  const auto any = [](Vec2, Vec2) { return true; };
  aim_ = nullptr;
  graph_.connect();
  open(center, radius, graph_.atlas());
  const Outcome outcome = finish(any, false);
  if (guide_ == nullptr || !has_tie_on_path()) return outcome;
  open(center, radius);
  return finish(any, false);
}

Search::Outcome Search::run(const Aim& aim, double radius, LegTest is_free, bool strict) {
  aim_ = &aim;
  graph_.connect();
  open(aim.center(), radius);
  return finish(is_free, strict);
}

/// All the ways that are as cheap as the first are looked at, so that coordinates can break the tie.
Search::Outcome Search::finish(LegTest is_free, bool strict) {
  double least = infinity;
  bool was_blocked = false;
  for (Id next = settle_next(least); next != no_id; next = settle_next(least)) {
    const bool is_leg = next >= graph_.node_count();
    const Leg leg = is_leg ? legs_[next - graph_.node_count()] : Leg{next, graph_.point(next)};
    const Vec2 from = graph_.point(leg.from);
    const double cost = states_[leg.from].cost + length(leg.to - from);
    if (cost > least) continue;
    if (is_leg && leg.to != from && !is_free(from, leg.to)) {
      was_blocked = true;
      if (strict) least = cost;
      continue;
    }
    const bool wins = found_ == no_id || cost < least || comes_before(leg.to, last_leg_) ||
                      (leg.to == last_leg_ && comes_before(from, graph_.point(found_)));
    least = cost;
    if (!wins) continue;
    found_ = leg.from;
    last_leg_ = leg.to;
  }
  if (found_ != no_id) return Outcome::found;
  return was_blocked && strict ? Outcome::interrupted : Outcome::no_way;
}

void Search::run_to_all(Vec2 center, double radius) {
  aim_ = nullptr;
  graph_.connect();
  open(center, radius);
  std::size_t left = graph_.end_count();
  while (left > 0 && settle_next(infinity) != no_id) --left;
}

bool Search::path_to(Id end, std::vector<Turn>& out) const {
  out.clear();
  if (states_[end].round != round_) return false;
  for (Id node = end; node != no_id; node = states_[node].from) {
    out.push_back(
        {graph_.point(node), node < graph_.first() ? graph_.mesh().ground().bend(node) : graph_[node].bend});
  }
  std::reverse(out.begin(), out.end());
  return true;
}

void Search::path(std::vector<Turn>& out) const {
  path_to(found_, out);
  if (last_leg_ != out.back().point) out.push_back({last_leg_, {}});
}

}  // namespace sidle::detail
