// The walls of a world, grown by one body shape. It follows their changes by adding the difference.
//
// Bodies that move are not in it: a search goes round those by itself. When that is not enough they are
// put in as guests, for one query.
#pragma once

#include <map>
#include <optional>
#include <set>

#include "navigation/atlas.h"
#include "navigation/brush.h"
#include "navigation/obstacles.h"

namespace sidle::detail {

class Mesh {
 public:
  Mesh(const Space& space, Index body);

  /// Whether the body's paths can use it.
  [[nodiscard]] bool suits(Index body) const;
  /// Whether an obstacle is part of it.
  [[nodiscard]] bool holds(Index body) const { return space_[body].kind == Kind::fixed || guests_.has(body); }

  /// Whether the body or any obstacle in it is round.
  [[nodiscard]] bool has_arcs() const { return brush_.is_round() || round_sources_ > 0; }

  [[nodiscard]] const Brush& brush() const { return brush_; }
  [[nodiscard]] const Ground& ground() const { return ground_; }
  [[nodiscard]] std::span<const Link> sightlines(Link corner, Sightlines::Scratch& scratch) const {
    return sightlines_.from(ground_, corner, scratch);
  }
  /// Null unless the ground is as `prepare` left it.
  [[nodiscard]] const Atlas* atlas() const { return atlas_ && guests_.items().empty() ? &*atlas_ : nullptr; }
  [[nodiscard]] std::size_t bytes() const;

  void note(const WallChanges& changes);
  void add_guest(Index body);
  void drop_guests();
  /// Catches up with what was noted.
  void update();
  /// Finds now all that searches would find as they go.
  void prepare();

  /// Free triangles have the same island if a path joins them. Each change forgets them.
  [[nodiscard]] bool knows_islands() const { return !islands_.empty(); }
  [[nodiscard]] Id island(Id edge) const { return islands_[Triangulation::triangle_of(edge)]; }
  void find_islands();

 private:
  /// A body, or a chunk of a terrain.
  using Key = std::pair<Index, std::uint32_t>;
  struct Source {
    std::vector<Segment> segments;
    int enclosures = 0;
    bool is_round = false;
  };

  [[nodiscard]] bool is_source(Index body) const;
  [[nodiscard]] Source grow(Key key);
  void find_squeezes(Vec2 center, Interval distances, std::vector<Vec2>& directions) const;
  void add_keys_near(const Rect& area, std::set<Key>& keys) const;

  const Space& space_;
  Shape shape_;
  std::uint32_t layers_;
  std::uint32_t mask_;
  Index owner_;  ///< A fixed body is left out of its own mesh.
  Brush brush_;
  double largest_radius_ = 0;  ///< Of any obstacle so far.

  std::map<Key, Source> sources_;
  std::size_t segment_count_ = 0;
  int round_sources_ = 0;
  IndexSet guests_;
  IndexSet stale_bodies_;
  std::set<Key> stale_;

  Ground ground_;
  Sightlines sightlines_;
  std::vector<Id> islands_;
  std::optional<Atlas> atlas_;
  bool has_news_ = false;  ///< Of walls, since the last update.
};

}  // namespace sidle::detail
