#include "space/sensors.h"

#include <tuple>

namespace sidle::detail {
namespace {

using Type = SensorEvent::Type;

constexpr auto in_pair_order = [](const auto& a, const auto& b) {
  return std::tie(a.sensor_serial, a.other_serial) < std::tie(b.sensor_serial, b.other_serial);
};

}  // namespace

bool Sensors::can_sense(Index body, Index other) const {
  const Record& a = space_[body];
  const Record& b = space_[other];
  return (a.sensor || b.sensor) && body != other && layers_meet(a, b) &&
         (a.kind != Kind::fixed || b.kind != Kind::fixed);
}

/// It must agree with `bodies_overlap` to the bit, or an exit could go missing.
bool Sensors::overlaps_at(Index body, Vec2 position, Index other) const {
  if (space_[other].is_terrain || space_.was_added_before(body, other)) {
    return overlaps_body(space_[body].shape, position, {space_, other});
  }
  Escape escape;
  return overlaps(space_[other].shape, space_[other].position, PlacedShape{space_[body].shape, position},
                  escape);
}

void Sensors::emit(SensorEvent event) {
  if (events.size() == most_events) events.erase(events.begin(), events.begin() + most_events / 2);
  events.push_back(event);
}

void Sensors::list_pairs(Index body, std::vector<Pair>& pairs) const {
  pairs.clear();
  if (!space_.has_sensors() || !space_[body].alive) return;
  space_.for_each_body(solid_bounds(space_, body), [&](Index other) {
    if (!can_sense(body, other) || !bodies_overlap(space_, body, other)) return;
    for (const auto& [a, b] : {std::pair(body, other), std::pair(other, body)}) {
      if (space_[a].sensor)
        pairs.push_back({space_[a].serial, space_[b].serial, space_.handle(a), space_.handle(b)});
    }
  });
  std::sort(pairs.begin(), pairs.end(), in_pair_order);
}

void Sensors::before_change(Index body) { list_pairs(body, before_); }

void Sensors::after_change(Index body) {
  list_pairs(body, after_);
  const auto emit_missing = [&](const std::vector<Pair>& pairs, const std::vector<Pair>& from, Type type) {
    for (const Pair& pair : pairs) {
      if (!std::binary_search(from.begin(), from.end(), pair, in_pair_order))
        emit({type, pair.sensor, pair.other});
    }
  };
  emit_missing(before_, after_, Type::exit);
  emit_missing(after_, before_, Type::enter);
  before_.clear();
}

void place(Space& space, Sensors& sensors, Index body, Vec2 position) {
  sensors.before_change(body);
  space.shift(body, position + Vec2{});
  space.announce(body);
  sensors.after_change(body);
}

/// Sweeps tell when the answer may change, and the test for overlap says whether it does.
void Sensors::add_crossings(Index body, Vec2 from, Vec2 to, Index other) {
  const Vec2 by = to - from;
  passages_.clear();
  add_passages(space_[body].shape, from, by, BodySolid{space_, other}, passages_);
  merge(passages_, overlap_depth / max_norm(by));

  bool inside = overlaps_at(body, from, other);
  const auto note = [&](double time, bool now_inside) {
    if (now_inside != inside)
      crossings_.push_back({time, other, crossings_.size(), now_inside ? Type::enter : Type::exit});
    inside = now_inside;
  };
  const auto is_inside_between = [&](double start, double end) {
    return overlaps_at(body, from + by * ((start + end) / 2), other);
  };
  double last = 0;
  for (const auto& [time, cuts] : passages_) {
    if (last > 0) note(last, is_inside_between(last, time.min));
    note(time.min, cuts || is_inside_between(time.min, time.max) || (inside && time.min == 0));
    last = time.max;
  }
  note(last, overlaps_at(body, to, other));
}

void Sensors::follow(Index body, Vec2 from, Vec2 to) {
  if (from == to) return;
  crossings_.clear();
  space_.for_each_body(Swath(start_of_sweep(space_[body].shape, from), to - from), [&](Index other) {
    if (can_sense(body, other)) add_crossings(body, from, to, other);
  });
  const auto key = [&](const Crossing& c) { return std::tuple(c.time, space_[c.other].serial, c.order); };
  std::sort(crossings_.begin(), crossings_.end(),
            [&](const Crossing& a, const Crossing& b) { return key(a) < key(b); });
  for (const Crossing& crossing : crossings_) {
    if (space_[crossing.other].sensor)
      emit({crossing.type, space_.handle(crossing.other), space_.handle(body)});
    if (space_[body].sensor) emit({crossing.type, space_.handle(body), space_.handle(crossing.other)});
  }
}

}  // namespace sidle::detail
