// Seeded trials. SIDLE_TEST_SEED is the first seed, 1 by default, and SIDLE_TEST_SCALE multiplies every
// count. A failure names its seed: run it alone with that seed and a scale of 0.
#pragma once

#include <gtest/gtest.h>

#include <cstdint>
#include <functional>
#include <initializer_list>
#include <ostream>
#include <random>
#include <string>
#include <utility>
#include <vector>

#include "sidle/sidle.h"

namespace sidle {

void PrintTo(Vec2 point, std::ostream* out);
void PrintTo(Cell cell, std::ostream* out);
void PrintTo(Body body, std::ostream* out);

namespace properties {

/// The deepest overlap that the library promises.
inline constexpr double promised = 1e-6;
/// A gap or a depth beyond this leaves no doubt which it is.
inline constexpr double beyond_doubt = 1e-5;

/// The same numbers with every standard library, which its distributions would not give.
class Random {
 public:
  explicit Random(std::uint64_t seed) : engine_(seed) {}

  double between(double low, double high) {
    return low + (high - low) * static_cast<double>(engine_() >> 11U) * 0x1p-53;
  }
  /// Both ends included.
  int from_to(int low, int high) { return low + static_cast<int>(between(0, high - low + 1)); }
  bool chance(double probability) { return between(0, 1) < probability; }
  Vec2 in(const Rect& area) { return {between(area.min.x, area.max.x), between(area.min.y, area.max.y)}; }
  Vec2 within(double reach) { return in({{-reach, -reach}, {reach, reach}}); }
  Vec2 direction();

  template <class T>
  T one_of(std::initializer_list<T> items) {
    return items.begin()[engine_() % items.size()];
  }
  template <class T>
  T one_of(const std::vector<T>& items) {
    return items[engine_() % items.size()];
  }
  template <class T>
  void shuffle(std::vector<T>& items) {
    for (std::size_t count = items.size(); count > 1; --count)
      std::swap(items[count - 1], items[engine_() % count]);
  }

 private:
  std::mt19937_64 engine_;
};

/// Runs `trial` with one seed after another, up to the first that fails.
void for_seeds(int count, const std::function<void(Random&)>& trial);

/// As JSON, with every digit.
std::string text(double value);
std::string text(Vec2 point);
std::string text(const std::vector<Vec2>& points);

}  // namespace properties
}  // namespace sidle
