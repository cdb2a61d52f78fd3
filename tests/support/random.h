#pragma once

#include <cstdint>
#include <initializer_list>
#include <random>
#include <utility>
#include <vector>

#include "sidle/vec2.h"

namespace sidle {

/// The same numbers with every standard library, which its distributions would not give. Compilers
/// evaluate a call's arguments and an operator's operands in different orders, so draw at most once in
/// each, or within braces.
class Random {
 public:
  explicit Random(std::uint64_t seed) : engine_(seed) {}

  double between(double low, double high) {
    return low + (high - low) * static_cast<double>(engine_() >> 11U) * 0x1p-53;
  }
  /// Both ends included.
  int from_to(int low, int high) { return low + static_cast<int>(between(0, high - low + 1)); }
  int below(std::size_t count) { return static_cast<int>(engine_() % count); }
  bool chance(double probability) { return between(0, 1) < probability; }
  Vec2 in(const Rect& area) { return {between(area.min.x, area.max.x), between(area.min.y, area.max.y)}; }
  Vec2 within(double reach) { return in({{-reach, -reach}, {reach, reach}}); }

  template <class T>
  T one_of(std::initializer_list<T> items) {
    return items.begin()[below(items.size())];
  }
  template <class T>
  T one_of(const std::vector<T>& items) {
    return items[below(items.size())];
  }
  template <class T>
  void shuffle(std::vector<T>& items) {
    for (std::size_t count = items.size(); count > 1; --count)
      std::swap(items[count - 1], items[below(count)]);
  }

 private:
  std::mt19937_64 engine_;
};

}  // namespace sidle
