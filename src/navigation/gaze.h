// Finds the corners that can be seen from a spot, by narrowing cones from triangle to triangle
// (Bungiu and others, "Efficient computation of visibility polygons", 2014).
#pragma once

#include <span>

#include "navigation/portals.h"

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

/// Of several corners in one line it sees only the nearest. They come mostly in anticlockwise order, and
/// some twice. The buffers are kept from one look to the next.
class Gaze {
 public:
  /// The ground's portals make it quicker.
  void look_round(const Ground& ground, const Spot& from, const Portals* portals = nullptr);
  /// Looks where a path could go on after passing `bend` on that hand.
  void look_past(const Ground& ground, const Spot& from, const Bend& bend, Hand hand,
                 const Portals* portals = nullptr);

  /// The corners seen that a line from the spot touches without cutting: those where a path could turn.
  [[nodiscard]] std::span<const Link> links() const { return links_; }
  /// The other corners seen.
  [[nodiscard]] std::span<const Id> others() const { return others_; }
  /// Round all that was looked at, if that was without portals.
  [[nodiscard]] const Rect& area() const { return area_; }

 private:
  struct Cone {
    Id portal;  ///< That it is about to go through.
    Ray right;
    Ray left;
  };

  void begin(const Ground& ground, Vec2 eye);
  [[nodiscard]] Ray ray_to(Id vertex) const;
  [[nodiscard]] int exact_side(const Ray& ray, Id vertex) const;
  void notice(const Ray& ray);
  void sort_out_corners();
  void look_through(Id facing, const Portals* portals, const Ray& right, const Ray& left);
  template <class AnyPortals>
  void follow(const AnyPortals& portals, Cone cone);

  const Ground* ground_ = nullptr;
  Vec2 eye_;
  Rect area_;
  std::vector<Cone> cones_;
  std::vector<Ray> seen_;
  std::vector<Link> links_;
  std::vector<Id> others_;
};

}  // namespace sidle::detail
