// Finds the corners that can be seen from a spot, by narrowing cones from triangle to triangle
// (Bungiu and others, "Efficient computation of visibility polygons", 2014).
#pragma once

#include "navigation/ground.h"

namespace sidle::detail {

/// A corner, and the hand on which a path keeps it.
struct Link {
  Link() = default;
  Link(Id corner, Hand hand) : bits(corner << 1 | static_cast<Id>(hand)) {}
  [[nodiscard]] Id corner() const { return bits >> 1; }
  [[nodiscard]] Hand hand() const { return static_cast<Hand>(bits & 1); }

  Id bits = 0;
};

constexpr Hand opposite(Hand hand) { return hand == Hand::left ? Hand::right : Hand::left; }

/// It gives only corners that a line from the spot touches without cutting, and of several in one line
/// only the nearest. A corner may come twice. The buffers are kept from one look to the next.
class Gaze {
 public:
  /// Adds those all round.
  void look_round(const Ground& ground, const Spot& from, std::vector<Link>& out);
  /// Adds those that a path could go on to after passing `bend` on that hand.
  void look_past(const Ground& ground, const Spot& from, const Bend& bend, Hand hand, std::vector<Link>& out);

  /// Grows to hold all that was looked at.
  Rect seen = no_rect;

 private:
  using Site = Triangulation::Site;

  /// One side of a cone.
  struct Ray {
    const Site* through;
    bool clear;  ///< No corner is on it yet.
  };
  struct Cone {
    Id edge;
    Ray right;
    Ray left;
  };

  Ray notice(Id vertex);
  void follow(Cone cone);
  /// 1 if `b` is left of the line from the eye through `a`.
  [[nodiscard]] int side(const Site& a, const Site& b) const {
    const double first = (a.point.x - eye_.point.x) * (b.point.y - eye_.point.y);
    const double second = (a.point.y - eye_.point.y) * (b.point.x - eye_.point.x);
    if (first != second && (a.lines[0] & b.lines[0]) == no_id) return first > second ? 1 : -1;
    return ground_->triangles().side(eye_, a, b);
  }

  const Ground* ground_ = nullptr;
  Site eye_{Vec2{}};
  std::vector<Link>* out_ = nullptr;
  std::vector<Cone> cones_;
};

}  // namespace sidle::detail
