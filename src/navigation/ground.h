// A triangulation read as free and blocked ground, with the corners at which a shortest path may turn.
#pragma once

#include <vector>

#include "geometry/triangulation.h"

namespace sidle::detail {

using Id = Triangulation::Id;
inline constexpr Id no_id = Triangulation::none;

/// Which side a path keeps an obstacle on as it goes round a corner.
enum class Hand : std::uint8_t { left, right };

/// An outer corner of the grown obstacles. Their border has the solid on its left.
struct Bend {
  Vec2 in;  ///< Zero if there is no such corner here.
  Vec2 out;

  [[nodiscard]] bool exists() const { return in != Vec2{}; }
  /// Whether a line in this direction touches the corner, with the obstacle on that hand.
  [[nodiscard]] bool is_passed(Vec2 direction, Hand hand) const {
    if (hand == Hand::right) direction = -direction;
    return sign_of_cross(in, direction) >= 0 && sign_of_cross(direction, out) >= 0;
  }
  [[nodiscard]] Vec2 outwards() const { return unit(unit(right_of(in)) + unit(right_of(out))); }
};

/// Whether a path that came in on `heading` turns round the corner, and not away from it.
inline bool is_taut(Vec2 heading, Vec2 onward, Hand hand) {
  const int turn = sign_of_cross(heading, onward);
  return hand == Hand::left ? turn >= 0 : turn <= 0;
}

/// A lattice point, and where it is in the triangulation.
struct Spot {
  Vec2 point;
  Triangulation::Location where;
};

class Ground {
 public:
  [[nodiscard]] const Triangulation& triangles() const { return triangles_; }
  /// Of the triangle on the edge's left, if there is one.
  [[nodiscard]] bool is_free(Id edge) const { return edge != no_id && triangles_.cover(edge) == free_cover_; }
  [[nodiscard]] const Bend& bend(Id vertex) const { return bends_[vertex]; }
  [[nodiscard]] std::size_t bytes() const { return triangles_.bytes() + bends_.capacity() * sizeof(Bend); }

  /// Adds loops, and `enclosures` more solids that reach to infinity.
  Triangulation::Changes add(std::vector<Segment> segments, int enclosures);

  [[nodiscard]] Spot spot(Vec2 lattice_point) const {
    return {lattice_point, triangles_.locate(lattice_point)};
  }
  [[nodiscard]] Spot spot_of(Id corner) const {
    return {triangles_.point(corner), {triangles_.edge_from(corner), Triangulation::Location::On::vertex}};
  }
  /// An edge of a free triangle that has the spot inside it or on its border, or `no_id`.
  [[nodiscard]] Id free_edge_at(const Spot& spot) const;

  /// Calls `visit(edge)` for each edge that faces the spot across a free triangle.
  template <class Visit>
  void for_each_facing_edge(const Spot& spot, const Visit& visit) const {
    using T = Triangulation;
    const Id edge = spot.where.edge;
    if (spot.where.on == T::Location::On::vertex) {
      Id spoke = edge;
      do {
        if (is_free(spoke)) visit(T::next(spoke));
        spoke = triangles_.turn(spoke);
      } while (spoke != edge);
      return;
    }
    const bool on_edge = spot.where.on == T::Location::On::edge;
    for (const Id base : {edge, on_edge ? triangles_.twin(edge) : no_id}) {
      if (!is_free(base)) continue;
      if (!on_edge) visit(base);
      visit(T::next(base));
      visit(T::previous(base));
    }
  }

  /// Whether the straight way is free. It may say no to one that grazes corners on both sides.
  [[nodiscard]] bool sees(const Spot& from, Vec2 to) const;

  /// The vertex's nearest lattice point. Unlike `Triangulation::point`, it owes nothing to history.
  [[nodiscard]] Vec2 firm_point(Id vertex) const;

 private:
  [[nodiscard]] Bend find_bend(Id vertex) const;
  [[nodiscard]] Vec2 direction_of(Id border) const;
  [[nodiscard]] bool sees_past(const Spot& from, Vec2 to, int lean, bool& grazed) const;

  Triangulation triangles_;
  int free_cover_ = 0;
  std::vector<Bend> bends_{4};
};

}  // namespace sidle::detail
