// Predicates with no rounding error, for points on a fine lattice and for the crossings of their lines.
#pragma once

#include <array>
#include <cstdint>

#include "geometry/vectors.h"

namespace sidle::detail {

/// Up to `far_away`, multiples of this and their differences are exact in a double.
inline constexpr double lattice_step = 0x1p-28;

inline Vec2 to_lattice(Vec2 point) {
  constexpr double shift = 0x1.8p24;  // Doubles near it are one step apart.
  return {(point.x + shift) - shift, (point.y + shift) - shift};
}

/// The cross product, good to the last bits even when its terms cancel.
double precise_cross(Vec2 a, Vec2 b);

inline int sign_of_cross(Vec2 a, Vec2 b) {
  const double first = a.x * b.y;
  const double second = a.y * b.x;
  if (first != second) return first > second ? 1 : -1;  // Rounding keeps the order.
  if (first == 0) return 0;
  const double rest = precise_cross(a, b);
  return static_cast<int>(rest > 0) - static_cast<int>(rest < 0);
}

/// 1 if `c` is left of the line from `a` to `b`, -1 if right, 0 if on it. All are lattice points.
inline int orientation(Vec2 a, Vec2 b, Vec2 c) { return sign_of_cross(b - a, c - a); }

/// The line through two lattice points.
struct Line {
  Vec2 a;
  Vec2 b;
};

/// Whether each segment has its ends strictly on both sides of the other.
inline bool cross_properly(const Line& p, const Line& q) {
  return orientation(p.a, p.b, q.a) * orientation(p.a, p.b, q.b) < 0 &&
         orientation(q.a, q.b, p.a) * orientation(q.a, q.b, p.b) < 0;
}

/// Where two segments cross, to within `crossing_error`.
Vec2 approximate_crossing(const Line& p, const Line& q);
inline constexpr double crossing_error = 0x1p-25;

/// A signed integer with room for the orientation of three crossings, which takes 427 bits.
class Wide {
 public:
  Wide(std::int64_t value = 0);

  friend Wide operator+(const Wide& a, const Wide& b);
  friend Wide operator-(const Wide& a, const Wide& b);
  friend Wide operator*(const Wide& a, const Wide& b);
  [[nodiscard]] int sign() const;
  [[nodiscard]] double approximate() const;

 private:
  static constexpr std::size_t limb_count = 14;
  std::array<std::uint32_t, limb_count> limbs_{};  ///< Two's complement, least first.
};

/// The point (x / w, y / w), in lattice steps. `w` is positive.
struct ExactPoint {
  static ExactPoint at(Vec2 lattice_point);
  static ExactPoint crossing(const Line& p, const Line& q);
  /// The point of the line that is nearest to a lattice point.
  static ExactPoint foot(const Line& line, Vec2 point);

  /// The nearest lattice point. It depends on the point alone, not on which lines gave it.
  [[nodiscard]] Vec2 rounded() const;

  Wide x;
  Wide y;
  Wide w;
};

int orientation(const ExactPoint& a, const ExactPoint& b, const ExactPoint& c);

}  // namespace sidle::detail
