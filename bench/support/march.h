// A crowd that crosses a map, described in no library's terms, and walked by each.
#pragma once

#include <memory>
#include <vector>

#include "support/maps.h"

namespace bench {

/// Walkers are circles. Lengths are in cells, and times in seconds.
inline constexpr double walker_radius = 0.4;
inline constexpr double walker_speed = 5;
inline constexpr double step_seconds = 1.0 / 20;

struct March {
  Map map{};              ///< Its trips are the walkers'.
  bool is_group = false;  ///< Whether all have one goal, and are ordered together.
};

/// From places two cells apart at one end of the map's longest route to as many at the other, the walkers
/// in front going furthest. A group all goes to that end itself.
March plan_march(const Map& map, int walkers, bool as_group);

/// The same trips, ordered one by one, on each of several copies of the map.
March repeated(const March& march, int copies);

class Marchers {
 public:
  virtual ~Marchers() = default;

  virtual void give_orders() = 0;
  virtual void step() = 0;
  [[nodiscard]] virtual std::vector<Vec2> positions() const = 0;
  /// The share of walkers that have arrived.
  [[nodiscard]] virtual double arrived() const = 0;
};

/// Each builds its mesh at once. The march must outlive them.
std::unique_ptr<Marchers> march_in_sidle(const March& march);
std::unique_ptr<Marchers> march_in_detour(const March& march);

}  // namespace bench
