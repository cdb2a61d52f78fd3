// The oracle's geometry: slow, plain, and sharing no code with the library.
#pragma once

#include <cmath>
#include <limits>
#include <optional>
#include <vector>

#include "sidle/vec2.h"

namespace sidle::properties {

inline constexpr double infinity = std::numeric_limits<double>::infinity();

inline double dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }
inline double cross(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }
inline double length(Vec2 a) { return std::sqrt(dot(a, a)); }
Vec2 rotated(Vec2 point, double degrees);
double distance_to_segment(Vec2 point, Vec2 a, Vec2 b);

/// Everything within `radius` of the convex hull of some points, which may be one point or a segment.
struct Piece {
  explicit Piece(std::vector<Vec2> points, double rounding = 0);

  std::vector<Vec2> corners;  ///< The hull, with its inside where `cross` is positive.
  std::vector<Vec2> axes;     ///< Of unit length: across each edge, and along a segment.
  double radius;
  Rect bounds;
};

/// The union of its pieces.
using Figure = std::vector<Piece>;

inline bool has_area(const Piece& piece) { return piece.radius > 0 || piece.corners.size() > 2; }
Piece box_piece(const Rect& area);
inline Figure point_figure(Vec2 point) { return {Piece({point})}; }
Rect bounds_of(const Figure& figure);
Figure placed(const Figure& figure, Vec2 at);
/// All that the figure covers on its way from one position to another.
Figure swept(const Figure& figure, Vec2 from, Vec2 to);

/// Whether it is one convex piece with an area. Only such a figure cannot slip along a seam between
/// another's pieces, so only for it does a gap of 0 prove that the two merely touch.
bool is_convex_solid(const Figure& figure);
bool is_round(const Figure& figure);

/// The distance between the figures or, below zero, the deepest overlap between two of their pieces.
/// If it is more than `enough`, the result is `enough`.
double gap(const Figure& a, const Figure& b, double enough = infinity);

/// Whether the gap to `other` is at least `least` all the way from one position to another. It is much
/// quicker than `gap` and `swept`.
bool keeps_gap(const Figure& figure, Vec2 from, Vec2 to, const Figure& other, double least);

/// The fraction of its way at which the gap between `figure` and `other` first falls below `margin`.
std::optional<double> first_approach(const Figure& figure, Vec2 from, Vec2 to, const Figure& other,
                                     double margin);

}  // namespace sidle::properties
