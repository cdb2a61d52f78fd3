// Sensor events. What is inside a sensor follows from where things are, so no pairs are stored: each
// change is compared with the state before it.
#pragma once

#include <vector>

#include "sidle/query.h"
#include "space/sweeps.h"

namespace sidle::detail {

class Sensors {
 public:
  /// A game that never collects events keeps at most this many, the newest.
  static constexpr std::size_t most_events = std::size_t{1} << 18;

  explicit Sensors(const Space& space) : space_(space) {}

  /// Call these round any change to a body but a move. An added body has no before, a removed one no after.
  void before_change(Index body);
  void after_change(Index body);

  /// The body went straight from one position to another, while those that it could meet stood still.
  void follow(Index body, Vec2 from, Vec2 to);

  std::vector<SensorEvent> events;

 private:
  struct Pair {
    std::uint64_t sensor_serial;
    std::uint64_t other_serial;
    Body sensor;
    Body other;
  };
  struct Crossing {
    double time;
    Index other;
    std::size_t order;
    SensorEvent::Type type;
  };

  [[nodiscard]] bool can_sense(Index body, Index other) const;
  [[nodiscard]] bool overlaps_at(Index body, Vec2 position, Index other) const;
  void list_pairs(Index body, std::vector<Pair>& pairs) const;
  void add_crossings(Index body, Vec2 from, Vec2 to, Index other);
  void emit(SensorEvent event);

  const Space& space_;
  std::vector<Pair> before_;
  std::vector<Pair> after_;
  std::vector<Passage> passages_;
  std::vector<Crossing> crossings_;
};

/// Puts a body somewhere with no sweep, and tells all who must know.
void place(Space& space, Sensors& sensors, Index body, Vec2 position);

}  // namespace sidle::detail
