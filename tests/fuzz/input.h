// A fuzzer's bytes, read as choices. The inputs that are kept as tests mean what this and "calls.cpp" make of
// them, so add new choices in the place of spare ones. Two reads must never be operands of one expression,
// except between braces: compilers differ in their order.
#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <random>
#include <span>
#include <vector>

#include "sidle/vec2.h"

namespace sidle::fuzz {

using Bytes = std::span<const std::uint8_t>;

inline std::vector<std::uint8_t> random_bytes(std::uint64_t seed, std::size_t count) {
  std::mt19937_64 engine(seed);
  std::vector<std::uint8_t> bytes(count);
  for (std::uint8_t& byte : bytes) byte = static_cast<std::uint8_t>(engine());
  return bytes;
}

/// Past its end it gives zeros, which always make the plainest choice.
class Input {
 public:
  explicit Input(Bytes bytes) : rest_(bytes) {}

  [[nodiscard]] bool is_spent() const { return rest_.empty(); }

  int byte() {
    if (rest_.empty()) return 0;
    const int first = rest_.front();
    rest_ = rest_.subspan(1);
    return first;
  }
  int below(std::size_t count) { return byte() % static_cast<int>(count); }
  bool one_in(int count) { return below(count) == count - 1; }

  template <class T>
  T one_of(std::initializer_list<T> items) {
    return items.begin()[below(items.size())];
  }

  /// From 0 to `most`. Most are on a coarse lattice, or a whisker off it, so that exact fits are common.
  double number(double most) {
    const double coarse = below(33) * most / 32;
    const int manner = byte();
    if (manner < 160) return coarse;
    if (manner < 224) return coarse + byte() * most / (32 * 251);
    if (manner < 255) return coarse + one_of({1e-13, -1e-13, 1e-9, -1e-9, 1e-7, -1e-7, 3e-6, -3e-6, 1e-3});
    using Limits = std::numeric_limits<double>;
    return one_of({-0.0, 1e-5, 1e-300, -1.0, 5000.0, 1e6, 1e300, Limits::infinity(), Limits::quiet_NaN()});
  }
  Vec2 point(double most) { return {number(most), number(most)}; }
  /// Each way from zero.
  Vec2 offset(double most) { return point(2 * most) - Vec2{most, most}; }

 private:
  Bytes rest_;
};

}  // namespace sidle::fuzz
