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

/// How far apart the shadows of two hulls are on an axis.
double gap_along(Vec2 axis, const Piece& a, const Piece& b) {
  double least = infinity;
  double most = -infinity;
  for (const Vec2 p : a.corners) {
    for (const Vec2 q : b.corners) {
      least = std::min(least, dot(q - p, axis));
      most = std::max(most, dot(q - p, axis));
    }
  }
  return std::max(least, -most) / length(axis);
}

double gap(const Piece& a, const Piece& b) {
  double widest = a.corners.size() == 1 && b.corners.size() == 1 ? 0 : -infinity;
  double nearest = infinity;
  for (const auto& [edges, other] : {std::pair(&a, &b), std::pair(&b, &a)}) {
    Vec2 from = edges->corners.back();
    for (const Vec2 to : edges->corners) {
      const Vec2 edge = to - from;
      if (from != to) widest = std::max({widest, gap_along(edge, a, b), gap_along({edge.y, -edge.x}, a, b)});
      for (const Vec2 corner : other->corners)
        nearest = std::min(nearest, distance_to_segment(corner, from, to));
      from = to;
    }
  }
  return (widest < 0 ? widest : nearest) - a.radius - b.radius;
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
  for (const Piece& piece : figure) {
    std::vector<Vec2> points;
    for (const Vec2 corner : piece.corners) points.insert(points.end(), {corner + from, corner + to});
    result.emplace_back(points, piece.radius);
  }
  return result;
}

bool is_convex_solid(const Figure& figure) {
  return figure.size() == 1 && (figure[0].radius > 0 || figure[0].corners.size() > 2);
}

bool is_round(const Figure& figure) {
  return std::any_of(figure.begin(), figure.end(), [](const Piece& piece) { return piece.radius > 0; });
}

double gap(const Figure& a, const Figure& b, double enough) {
  double least = enough;
  for (const Piece& p : a) {
    for (const Piece& q : b) {
      const double between_bounds =
          std::max({p.bounds.min.x - q.bounds.max.x, q.bounds.min.x - p.bounds.max.x,
                    p.bounds.min.y - q.bounds.max.y, q.bounds.min.y - p.bounds.max.y});
      if (between_bounds < least) least = std::min(least, gap(p, q));
    }
  }
  return least;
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
