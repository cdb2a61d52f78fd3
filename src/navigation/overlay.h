// The movable obstacles that one query has run into, grown into convex hulls beside the mesh.
//
// A shortest path that ignores most of them and misses them all is still the shortest. So they are added
// only once a path hits them, and their moves cost the mesh nothing.
#pragma once

#include "navigation/mesh.h"
#include "space/sweeps.h"

namespace sidle::detail {

class Overlay {
 public:
  /// Arcs are drawn so that the ends of the path, which may touch them, stay outside.
  void reset(const Mesh& mesh, const Obstacles& obstacles, Vec2 start, Vec2 goal);

  /// Adds the bodies that a path goes through, and returns whether there were any.
  bool add_those_on(std::span<const Vec2> path);
  [[nodiscard]] bool has(Index body) const {
    return std::find(bodies_.begin(), bodies_.end(), body) != bodies_.end();
  }

  [[nodiscard]] std::span<const Index> bodies() const { return bodies_; }
  /// Whether it would be cheaper to put them into the mesh.
  [[nodiscard]] bool is_crowded() const { return crowded_; }
  [[nodiscard]] std::size_t hull_count() const { return hulls_.size(); }
  /// Anticlockwise.
  [[nodiscard]] std::span<const Vec2> hull(std::size_t i) const {
    return std::span(points_).subspan(hulls_[i].first, hulls_[i].count);
  }

  /// Whether the segment between two lattice points goes through a hull. They may be the same point.
  [[nodiscard]] bool blocks(Vec2 a, Vec2 b, std::size_t first_hull = 0) const {
    const Rect bounds = rect_around(a, b);
    for (std::size_t i = first_hull; i < hulls_.size(); ++i) {
      if (meet(bounds, hulls_[i].bounds) && goes_through(hull(i), a, b)) return true;
    }
    return false;
  }

 private:
  struct Hull {
    Rect bounds;
    std::size_t first;
    std::size_t count;
  };

  static bool goes_through(std::span<const Vec2> hull, Vec2 a, Vec2 b);
  void add(Index body);
  void add_hull(std::size_t mine, const Piece& theirs, Vec2 at);

  const Mesh* mesh_ = nullptr;
  std::optional<Obstacles> obstacles_;
  std::array<Vec2, 2> ends_;
  bool crowded_ = false;
  std::vector<Index> bodies_;
  std::vector<Hull> hulls_;
  std::vector<Vec2> points_;
  std::vector<Index> hit_;
  std::vector<Passage> passages_;
  std::vector<Segment> segments_;
};

}  // namespace sidle::detail
