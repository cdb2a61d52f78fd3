#include "navigation/search.h"

#include <utility>

namespace sidle::detail {
namespace {

/// The estimate falls this much short, so that every corner is settled after all its cheapest ways in.
constexpr double caution = 1 - 0x1p-12;

/// Whether a path that came in on `heading` turns round the corner, and not away from it.
bool is_taut(Vec2 heading, Vec2 onward, Hand hand) {
  const int turn = sign_of_cross(heading, onward);
  return hand == Hand::left ? turn >= 0 : turn <= 0;
}

}  // namespace

void Search::begin(const Mesh& mesh, const Overlay& overlay) {
  mesh_ = &mesh;
  overlay_ = &overlay;
  first_extra_ = mesh.ground().triangles().vertex_count();
  connected_extras_ = connected_hulls_ = 0;
  extras_.clear();
  links_.clear();
  branches_.clear();
  if (round_ > 0xf0000000 || query_ > 0xf0000000) {
    states_.clear();
    round_ = query_ = 0;
  }
  ++query_;
}

void Search::add_start(const Spot& spot) { extras_.push_back({Extra::Role::start, spot}); }

Id Search::add_end(const Spot& spot) {
  extras_.push_back({Extra::Role::end, spot});
  return node_count() - 1;
}

/// Takes in the ends and hulls that are new.
void Search::connect() {
  const Ground& ground = mesh_->ground();
  for (; connected_hulls_ < overlay_->hull_count(); ++connected_hulls_) {
    const std::span<const Vec2> hull = overlay_->hull(connected_hulls_);
    Spot spot = ground.spot(hull[0]);
    for (std::size_t i = 0; i < hull.size(); ++i) {
      spot = {hull[i], ground.triangles().locate(hull[i], spot.where.edge)};
      if (ground.free_edge_at(spot) == no_id || overlay_->blocks(hull[i], hull[i])) continue;
      const Bend bend{hull[i] - hull[(i + hull.size() - 1) % hull.size()],
                      hull[(i + 1) % hull.size()] - hull[i]};
      extras_.push_back({Extra::Role::corner, spot, bend});
    }
  }
  if (states_.size() < node_count()) states_.resize(node_count() + 64);
  for (; connected_extras_ < extras_.size(); ++connected_extras_)
    connect(first_extra_ + static_cast<Id>(connected_extras_));
}

void Search::connect(Id node) {
  Extra& extra = extras_[node - first_extra_];
  const auto branch_from_new = [&](std::size_t first, Hand own) {
    for (std::size_t i = first; i < links_.size(); ++i) {
      State& state = states_[links_[i].corner()];
      branches_.push_back({{node, opposite(own)},
                           opposite(links_[i].hand()),
                           state.query == query_ ? state.first_branch : no_id});
      state.query = query_;
      state.first_branch = static_cast<Id>(branches_.size() - 1);
    }
  };
  extra.first_link = links_.size();
  if (extra.role == Extra::Role::corner) {
    for (const Hand hand : {Hand::left, Hand::right}) {
      const std::size_t first = links_.size();
      scratch_.gaze.look_past(mesh_->ground(), extra.spot, extra.bend, hand, links_);
      branch_from_new(first, hand);
    }
  } else {
    scratch_.gaze.look_round(mesh_->ground(), extra.spot, links_);
    if (extra.role == Extra::Role::end) branch_from_new(extra.first_link, Hand::left);
  }
  extra.link_count = links_.size() - extra.first_link;
}

void Search::push(Entry entry) {
  std::size_t place = heap_.size();
  heap_.push_back(entry);
  for (; place > 0 && heap_[(place - 1) / 2].estimate > entry.estimate; place = (place - 1) / 2)
    heap_[place] = heap_[(place - 1) / 2];
  heap_[place] = entry;
}

Search::Entry Search::pop() {
  const Entry top = heap_.front();
  const Entry last = heap_.back();
  std::size_t place = 0;
  for (std::size_t child = 1; child + 1 < heap_.size(); child = 2 * place + 1) {
    child += static_cast<std::size_t>(heap_[child + 1].estimate < heap_[child].estimate);
    if (heap_[child].estimate >= last.estimate) break;
    heap_[place] = heap_[child];
    place = child;
  }
  heap_[place] = last;
  heap_.pop_back();
  return top;
}

void Search::open(Vec2 center, double radius) {
  connect();
  center_ = center;
  radius_ = radius;
  ++round_;
  heap_.clear();
  legs_.clear();
  found_ = no_id;
  for (Id node = first_extra_; node < node_count(); ++node) {
    if (extras_[node - first_extra_].role != Extra::Role::start) continue;
    State& state = states_[node];
    state = {0, no_id, round_, state.query, state.first_branch};
    push({0, node});
  }
}

inline void Search::reach(Id from, Vec2 from_point, Link to, Vec2 point) {
  State& state = states_[to.corner()];
  const bool is_known = state.round == round_;
  if (is_known && state.closed) return;
  const double cost = states_[from].cost + length(point - from_point);
  if (is_known &&
      (cost > state.cost || (cost == state.cost && !comes_before(from_point, point_of(state.from)))))
    return;
  if (overlay_->blocks(from_point, point)) return;
  if (!is_known || cost < state.cost)
    push({cost + caution * std::max(0.0, length(point - center_) - radius_), to.corner()});
  state.cost = cost;
  state.from = from;
  state.round = round_;
  state.hand = to.hand();
  state.closed = false;
}

void Search::expand(Id node) {
  const State& state = states_[node];
  const Vec2 point = point_of(node);
  const Vec2 heading = state.from == no_id ? Vec2{} : point - point_of(state.from);
  if (node >= first_extra_) {
    expand_extra(node, heading);
    return;
  }
  const Triangulation& triangles = mesh_->ground().triangles();
  for (const Link link : mesh_->sightlines({node, state.hand}, scratch_)) {
    const Vec2 next = triangles.point(link.corner());
    if (!is_taut(heading, next - point, state.hand)) break;
    reach(node, point, link, next);
  }
  for (Id i = state.query == query_ ? state.first_branch : no_id; i != no_id; i = branches_[i].next) {
    const Vec2 next = point_of(branches_[i].to.corner());
    if (branches_[i].hand == state.hand && is_taut(heading, next - point, state.hand))
      reach(node, point, branches_[i].to, next);
  }
}

void Search::expand_extra(Id node, Vec2 heading) {
  const Extra& extra = extras_[node - first_extra_];
  if (extra.role == Extra::Role::end) return;
  const Hand hand = states_[node].hand;
  const Vec2 point = extra.spot.point;
  const auto can_leave_for = [&](Vec2 next) {
    return !extra.bend.exists() || (next != point && extra.bend.is_passed(next - point, hand) &&
                                    is_taut(heading, next - point, hand));
  };
  for (const Link link : std::span(links_).subspan(extra.first_link, extra.link_count)) {
    if (can_leave_for(point_of(link.corner()))) reach(node, point, link, point_of(link.corner()));
  }
  for (Id other = first_extra_; other < node_count(); ++other) {
    const auto& [role, spot, bend, first_link, link_count] = extras_[other - first_extra_];
    if (role == Extra::Role::start || !can_leave_for(spot.point)) continue;
    const Vec2 direction = spot.point - point;
    const Hand next_hand = bend.is_passed(direction, Hand::left) ? Hand::left : Hand::right;
    if (bend.exists() && (direction == Vec2{} || !bend.is_passed(direction, next_hand))) continue;
    if (!overlay_->blocks(point, spot.point) && mesh_->ground().sees(extra.spot, spot.point))
      reach(node, point, {other, next_hand}, spot.point);
  }
}

/// Returns the next end or leg, or `no_id` if none is left that could cost as little as `most`.
Id Search::settle_next(double most) {
  while (!heap_.empty() && heap_.front().estimate <= most) {
    const Id node = pop().node;
    if (node >= node_count()) return node;
    if (std::exchange(states_[node].closed, true)) continue;
    if (node >= first_extra_ && extras_[node - first_extra_].role == Extra::Role::end) return node;
    expand(node);
    if (aim_ != nullptr) add_legs(node);
  }
  return no_id;
}

void Search::add_legs(Id node) {
  const Vec2 point = point_of(node);
  aim_->for_each_nearest(point, [&](Vec2 to) {
    push({states_[node].cost + length(to - point), node_count() + static_cast<Id>(legs_.size())});
    legs_.push_back({node, to});
  });
}

Search::Outcome Search::run(Vec2 center, double radius) {
  const auto any = [](Vec2, Vec2) { return true; };
  aim_ = nullptr;
  open(center, radius);
  return finish(any, false);
}

Search::Outcome Search::run(const Aim& aim, double radius, LegTest is_free, bool strict) {
  aim_ = &aim;
  open(aim.center(), radius);
  return finish(is_free, strict);
}

/// All the ways that are as cheap as the first are looked at, so that coordinates can break the tie.
Search::Outcome Search::finish(LegTest is_free, bool strict) {
  double least = infinity;
  bool was_blocked = false;
  for (Id next = settle_next(least); next != no_id; next = settle_next(least)) {
    const bool is_leg = next >= node_count();
    const Leg leg = is_leg ? legs_[next - node_count()] : Leg{next, point_of(next)};
    const Vec2 from = point_of(leg.from);
    const double cost = states_[leg.from].cost + length(leg.to - from);
    if (cost > least) continue;
    if (is_leg && leg.to != from && !is_free(from, leg.to)) {
      was_blocked = true;
      if (strict) least = cost;
      continue;
    }
    const bool wins = found_ == no_id || cost < least || comes_before(leg.to, last_leg_) ||
                      (leg.to == last_leg_ && comes_before(from, point_of(found_)));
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
  open(center, radius);
  auto left = std::count_if(extras_.begin(), extras_.end(),
                            [](const Extra& extra) { return extra.role == Extra::Role::end; });
  while (left > 0 && settle_next(infinity) != no_id) --left;
}

bool Search::path_to(Id end, std::vector<Turn>& out) const {
  out.clear();
  if (states_[end].round != round_) return false;
  for (Id node = end; node != no_id; node = states_[node].from) {
    out.push_back({point_of(node),
                   node < first_extra_ ? mesh_->ground().bend(node) : extras_[node - first_extra_].bend});
  }
  std::reverse(out.begin(), out.end());
  return true;
}

void Search::path(std::vector<Turn>& out) const {
  path_to(found_, out);
  if (last_leg_ != out.back().point) out.push_back({last_leg_, {}});
}

}  // namespace sidle::detail
