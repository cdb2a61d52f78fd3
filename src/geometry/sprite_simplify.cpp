// Douglas and Peucker's simplification, with one more condition on a shortcut: no other corner may lie
// on it, or between it and the chain that it replaces. Two shortcuts can cross only if one of them passes
// over an end of the other, so rings stay simple and apart, and each stays inside what it was in.
#include <algorithm>
#include <span>
#include <utility>

#include "geometry/sprite_rings.h"

namespace sidle::detail {
namespace {

using Chain = std::span<const SpriteCorner>;

std::int64_t turn(SpriteCorner a, SpriteCorner b, SpriteCorner c) {
  return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}
std::int64_t along(SpriteCorner a, SpriteCorner b, SpriteCorner c) {
  return (b.x - a.x) * (c.x - a.x) + (b.y - a.y) * (c.y - a.y);
}
bool same(SpriteCorner a, SpriteCorner b) { return a.x == b.x && a.y == b.y; }
bool reads_before(SpriteCorner a, SpriteCorner b) { return a.y != b.y ? a.y < b.y : a.x < b.x; }

double squared_distance_to_segment(SpriteCorner point, SpriteCorner a, SpriteCorner b) {
  if (along(a, b, point) <= 0) return static_cast<double>(along(a, point, point));
  if (along(b, a, point) <= 0) return static_cast<double>(along(b, point, point));
  const auto twice_area = static_cast<double>(turn(a, b, point));
  return twice_area * twice_area / static_cast<double>(along(a, b, b));
}

struct Stray {
  std::size_t corner = 0;
  double squared_distance = -1;
};

/// The inner corner of a chain that lies furthest from the segment between its ends.
Stray furthest_stray(Chain chain) {
  Stray furthest;
  for (std::size_t i = 1; i + 1 < chain.size(); ++i) {
    const double squared = squared_distance_to_segment(chain[i], chain.front(), chain.back());
    if (squared > furthest.squared_distance) furthest = {i, squared};
  }
  return furthest;
}

/// Whether a corner that is not the chain's own lies on its shortcut, or in the area between the two.
bool is_passed_over(SpriteCorner point, Chain chain) {
  bool inside = false;
  SpriteCorner a = chain.back();
  for (const SpriteCorner b : chain) {
    if (same(point, b)) return false;
    if ((a.y > point.y) != (b.y > point.y) && (turn(a, b, point) > 0) == (b.y > a.y)) inside = !inside;
    a = b;
  }
  return inside || squared_distance_to_segment(point, chain.front(), chain.back()) == 0;
}

class Simplifier {
 public:
  Simplifier(const std::vector<SpriteRing>& rings, double tolerance) {
    const double units = tolerance * static_cast<double>(sprite_units_per_pixel);
    squared_tolerance_ = units * units;
    for (const SpriteRing& ring : rings)
      corners_.insert(corners_.end(), ring.corners.begin(), ring.corners.end());
    std::sort(corners_.begin(), corners_.end(), reads_before);
  }

  /// Keeps the topmost corner, the one furthest from it, and the one furthest out on each side of those,
  /// so that no ring collapses and a rectangle stays one.
  void simplify(std::vector<SpriteCorner>& ring) const {
    std::rotate(ring.begin(), std::min_element(ring.begin(), ring.end(), reads_before), ring.end());
    ring.push_back(ring.front());

    std::vector<SpriteCorner> kept;
    std::vector<std::pair<Chain, int>> pending{{Chain(ring), 0}};
    while (!pending.empty()) {
      const auto [chain, depth] = pending.back();
      pending.pop_back();
      const Stray stray = furthest_stray(chain);
      if (chain.size() == 2 || (depth >= 2 && allows_shortcut(chain, stray))) {
        kept.push_back(chain.front());
      } else {
        pending.emplace_back(chain.subspan(stray.corner), depth + 1);
        pending.emplace_back(chain.first(stray.corner + 1), depth + 1);
      }
    }
    ring = std::move(kept);
  }

 private:
  [[nodiscard]] bool allows_shortcut(Chain chain, Stray stray) const {
    if (stray.squared_distance > squared_tolerance_) return false;
    SpriteCorner low = chain.front();
    SpriteCorner high = low;
    for (const SpriteCorner corner : chain) {
      low = {std::min(low.x, corner.x), std::min(low.y, corner.y)};
      high = {std::max(high.x, corner.x), std::max(high.y, corner.y)};
    }
    for (auto corner = first_from(low); corner != corners_.end() && corner->y <= high.y;) {
      if (corner->x < low.x) {
        corner = first_from({low.x, corner->y});
      } else if (corner->x > high.x) {
        corner = first_from({low.x, corner->y + 1});
      } else {
        const double squared = squared_distance_to_segment(*corner, chain.front(), chain.back());
        if (squared <= stray.squared_distance && is_passed_over(*corner, chain)) return false;
        ++corner;
      }
    }
    return true;
  }

  [[nodiscard]] std::vector<SpriteCorner>::const_iterator first_from(SpriteCorner corner) const {
    return std::lower_bound(corners_.begin(), corners_.end(), corner, reads_before);
  }

  std::vector<SpriteCorner> corners_;  ///< Of every ring as traced, in reading order. No two are the same.
  double squared_tolerance_ = 0;
};

}  // namespace

void simplify_rings(std::vector<SpriteRing>& rings, double tolerance) {
  const Simplifier simplifier(rings, tolerance);
  for (SpriteRing& ring : rings) simplifier.simplify(ring.corners);
}

}  // namespace sidle::detail
