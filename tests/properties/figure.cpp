#include "properties/figure.h"

#include <algorithm>
#include <numbers>
#include <utility>

namespace sidle::properties {
namespace {

std::vector<Vec2> convex_hull(std::vector<Vec2> points) {
  std::sort(points.begin(), points.end(),
            [](Vec2 a, Vec2 b) { return std::pair(a.x, a.y) < std::pair(b.x, b.y); });
  points.erase(std::unique(points.begin(), points.end()), points.end());
  if (points.size() < 3) return points;
  std::vector<Vec2> hull;
  hull.reserve(points.size() + 1);
  for (int half = 0; half < 2; ++half) {
    const std::size_t kept = hull.size();
    for (const Vec2 point : points) {
      while (hull.size() >= kept + 2 && cross(hull.back() - hull[hull.size() - 2], point - hull.back()) <= 0)
        hull.pop_back();
      hull.push_back(point);
    }
    hull.pop_back();
    std::reverse(points.begin(), points.end());
  }
  return hull;
}

Rect joined(const Rect& a, const Rect& b) {
  return {{std::min(a.min.x, b.min.x), std::min(a.min.y, b.min.y)},
          {std::max(a.max.x, b.max.x), std::max(a.max.y, b.max.y)}};
}

/// How far apart they are along x or y.
double gap(const Rect& a, const Rect& b) {
  return std::max(std::max(a.min.x - b.max.x, b.min.x - a.max.x),
                  std::max(a.min.y - b.max.y, b.min.y - a.max.y));
}

Rect swept(const Rect& area, Vec2 from, Vec2 to) {
  return joined({area.min + from, area.max + from}, {area.min + to, area.max + to});
}

Piece swept(const Piece& piece, Vec2 from, Vec2 to) {
  std::vector<Vec2> points;
  points.reserve(2 * piece.corners.size());
  for (const Vec2 corner : piece.corners) points.insert(points.end(), {corner + from, corner + to});
  return Piece(std::move(points), piece.radius);
}

/// The least and the most that a hull reaches along an axis.
std::pair<double, double> shadow(const Piece& piece, Vec2 axis) {
  double least = infinity;
  double most = -infinity;
  for (const Vec2 corner : piece.corners) {
    least = std::min(least, dot(corner, axis));
    most = std::max(most, dot(corner, axis));
  }
  return {least, most};
}

/// How far apart the shadows of two hulls stay on an axis, as `a` goes from one position to another.
double gap_along(Vec2 axis, const Piece& a, Vec2 from, Vec2 to, const Piece& b) {
  const auto [a_least, a_most] = shadow(a, axis);
  const auto [b_least, b_most] = shadow(b, axis);
  return std::max(b_least - a_most - std::max(dot(from, axis), dot(to, axis)),
                  a_least + std::min(dot(from, axis), dot(to, axis)) - b_most);
}

/// The widest such gap on the axes of either hull, or the first that is `enough`.
double widest_gap(const Piece& a, Vec2 from, Vec2 to, const Piece& b, double enough) {
  double widest = -infinity;
  for (const Piece* piece : {&b, &a}) {
    for (const Vec2 axis : piece->axes) {
      widest = std::max(widest, gap_along(axis, a, from, to, b));
      if (widest >= enough) return widest;
    }
  }
  return widest;
}

/// From the corners of one hull, at a position, to the edges of another.
double distance_to_edges(const Piece& corners, Vec2 at, const Piece& edges) {
  double nearest = infinity;
  Vec2 from = edges.corners.back();
  for (const Vec2 to : edges.corners) {
    for (const Vec2 corner : corners.corners)
      nearest = std::min(nearest, distance_to_segment(corner + at, from, to));
    from = to;
  }
  return nearest;
}

double gap(const Piece& a, Vec2 at, const Piece& b, double enough) {
  const double radii = a.radius + b.radius;
  const double widest = widest_gap(a, at, at, b, enough + radii);
  if (widest >= enough + radii) return enough;
  if (widest < 0 && widest != -infinity) return widest - radii;
  return std::min(distance_to_edges(a, at, b), distance_to_edges(b, -at, a)) - radii;
}

bool keeps_gap(const Piece& a, Vec2 from, Vec2 to, const Piece& b, double least) {
  if (from == to) return gap(a, from, b, least) >= least;
  const double needed = least + a.radius + b.radius;
  const Vec2 across = Vec2{from.y - to.y, to.x - from.x} / length(to - from);
  return gap_along(across, a, from, to, b) >= needed || widest_gap(a, from, to, b, needed) >= needed ||
         gap(swept(a, {}, to - from), from, b, least) >= least;
}

}  // namespace

Vec2 rotated(Vec2 point, double degrees) {
  const double angle = degrees * std::numbers::pi / 180;
  return point * std::cos(angle) + Vec2{-point.y, point.x} * std::sin(angle);
}

double distance_to_segment(Vec2 point, Vec2 a, Vec2 b) {
  const double along = a == b ? 0 : std::clamp(dot(point - a, b - a) / dot(b - a, b - a), 0.0, 1.0);
  return length(point - a - (b - a) * along);
}

Piece::Piece(std::vector<Vec2> points, double rounding)
    : corners(convex_hull(std::move(points))), radius(rounding), bounds{corners[0], corners[0]} {
  const Vec2 margin{radius, radius};
  for (const Vec2 corner : corners) bounds = joined(bounds, {corner - margin, corner + margin});
  if (corners.size() == 1) return;
  axes.reserve(corners.size());
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const Vec2 edge = corners[(i + 1) % corners.size()] - corners[i];
    axes.push_back((corners.size() == 2 && i == 1 ? edge : Vec2{edge.y, -edge.x}) / length(edge));
  }
}

Piece box_piece(const Rect& area) {
  return Piece({area.min, {area.max.x, area.min.y}, area.max, {area.min.x, area.max.y}});
}

Rect bounds_of(const Figure& figure) {
  Rect bounds = figure.front().bounds;
  for (const Piece& piece : figure) bounds = joined(bounds, piece.bounds);
  return bounds;
}

Figure placed(const Figure& figure, Vec2 at) {
  Figure result = figure;
  for (Piece& piece : result) {
    for (Vec2& corner : piece.corners) corner += at;
    piece.bounds = {piece.bounds.min + at, piece.bounds.max + at};
  }
  return result;
}

Figure swept(const Figure& figure, Vec2 from, Vec2 to) {
  Figure result;
  for (const Piece& piece : figure) result.push_back(swept(piece, from, to));
  return result;
}

bool is_convex_solid(const Figure& figure) { return figure.size() == 1 && has_area(figure[0]); }

bool is_round(const Figure& figure) {
  return std::any_of(figure.begin(), figure.end(), [](const Piece& piece) { return piece.radius > 0; });
}

double gap(const Figure& a, const Figure& b, double enough) {
  double least = enough;
  for (const Piece& p : a) {
    for (const Piece& q : b) {
      if (gap(p.bounds, q.bounds) < least) least = std::min(least, gap(p, {}, q, least));
    }
  }
  return least;
}

bool keeps_gap(const Figure& figure, Vec2 from, Vec2 to, const Figure& other, double least) {
  const Rect area = swept(bounds_of(figure), from, to);
  for (const Piece& q : other) {
    if (gap(area, q.bounds) >= least) continue;
    for (const Piece& p : figure) {
      if (gap(swept(p.bounds, from, to), q.bounds) < least && !keeps_gap(p, from, to, q, least)) return false;
    }
  }
  return true;
}

std::optional<double> first_approach(const Figure& figure, Vec2 from, Vec2 to, const Figure& other,
                                     double margin) {
  const auto has_met = [&](double fraction) {
    return gap(swept(figure, from, from + (to - from) * fraction), other, margin) < margin;
  };
  if (!has_met(1)) return std::nullopt;
  if (has_met(0)) return 0;
  double clear = 0;
  double met = 1;
  for (int halving = 0; halving < 44; ++halving) {
    const double middle = (clear + met) / 2;
    (has_met(middle) ? met : clear) = middle;
  }
  return clear;
}

}  // namespace sidle::properties
