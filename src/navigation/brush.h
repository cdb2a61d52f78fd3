// Grows obstacles by a body, edge by edge, so that the body can be planned for as a point.
//
//      ___________            Each edge is drawn out along the body's furthest corner, and each outer
//     /|         |\           corner gets a fan. No part is ever taken away, so where the loops cover
//    |_|_________|_|          the plane at all, the body would overlap.
//      | obstacle|
#pragma once

#include <vector>

#include "geometry/edge.h"
#include "geometry/triangulation.h"

namespace sidle::detail {

/// A sized body plans as if this much smaller all round, so that an exact fit stays open on the lattice.
inline constexpr double planning_shrink = 0x1p-23;
/// A point or line plans as if this much larger, so that pinches close. Moves allow that much.
inline constexpr double planning_growth = 0x1.cp-25;

class Brush {
 public:
  /// Adds the directions in which an arc must not bulge, because something is there that the body barely
  /// passes. They are for the arc round `center`, and for what is no further from it than `distances.max`.
  using Squeezes = FunctionRef<void(Vec2 center, Interval distances, std::vector<Vec2>& directions)>;

  explicit Brush(const Shape& shape);

  /// How often the loops of a solid cover its inside.
  [[nodiscard]] int piece_count() const { return static_cast<int>(tips_.size()); }
  [[nodiscard]] bool is_round() const { return is_round_; }

  /// Adds the edge's share of the loops, for all the body's pieces or for one.
  void grow(const Edge& edge, Vec2 at, Squeezes squeezes, std::vector<Segment>& out) const;
  void grow(std::size_t piece, const Edge& edge, Vec2 at, Squeezes squeezes, std::vector<Segment>& out) const;

  /// What takes a planned corner that points this way to where the true body would turn.
  [[nodiscard]] Vec2 correction(Vec2 direction) const;

 private:
  /// One convex piece of the body, mirrored through the origin.
  struct Tip {
    std::vector<Corner> corners;  ///< As planned with.
    std::vector<Vec2> corrections;
    Vec2 middle;
    double radius = 0;
    double shrink = 0;  ///< Of the radius.
    double bulge = 0;   ///< How far a fan may stand out from its arc.
  };
  class Pen;

  static Tip tip_of(const Piece& piece, bool fatten);

  std::vector<Tip> tips_;
  std::vector<Tip> fat_tips_;  ///< Against points and lines, which would slip between shrunken pieces.
  bool is_round_ = false;
};

}  // namespace sidle::detail
