// A* over the corners of a mesh and its overlay, along taut lines only.
//
// The result does not depend on the order in which corners are stored or expanded: of two equally short
// ways to a corner, the one from the corner that comes first by its coordinates wins.
//
// Nor does it depend on the mesh's atlas. A search that the atlas guides goes its own way about it, so its
// path stands only if no other is as short to within rounding. Otherwise the plain search breaks the tie.
#pragma once

#include "navigation/aim.h"
#include "navigation/heap.h"
#include "navigation/junctions.h"

namespace sidle::detail {

class Search {
 public:
  struct Turn {
    Vec2 point;
    Bend bend;  ///< None at the ends.
  };

  /// Forgets the last query's ends. Both must outlive the query.
  void begin(const Mesh& mesh, const Overlay& overlay) { graph_.begin(mesh, overlay); }
  void add_start(const Spot& spot) { graph_.add(Junction::Role::start, spot); }
  /// Returns its number, for `path_to`.
  Id add_end(const Spot& spot) { return graph_.add(Junction::Role::end, spot); }

  /// Whether the straight way from a corner into the aim is free.
  using LegTest = FunctionRef<bool(Vec2 from, Vec2 to)>;
  enum class Outcome : std::uint8_t { found, no_way, interrupted };

  /// Finds the cheapest way to any end. They must all be within `radius` of `center`.
  Outcome run(Vec2 center, double radius);
  /// The same, but it may also end with a straight leg into the aim. With `strict`, a leg that is not free
  /// interrupts it.
  Outcome run(const Aim& aim, double radius, LegTest is_free, bool strict);
  /// Finds the ways to all the ends.
  void run_to_all(Vec2 center, double radius);

  /// What `run` found, from the start on.
  void path(std::vector<Turn>& out) const;
  /// Returns false if there is no way.
  bool path_to(Id end, std::vector<Turn>& out) const;

 private:
  struct State {
    double cost = 0;
    Id from = no_id;
    std::uint16_t round = 0;
    Hand hand = Hand::left;
    bool closed : 1 = false;
    bool is_tied : 1 = false;  ///< Another way in costs the same, to within rounding.
  };
  struct Leg {
    Id from;
    Vec2 to;
  };

  void open(Vec2 center, double radius, const Atlas* guide = nullptr);
  Id settle_next(double most);
  Outcome finish(LegTest is_free, bool strict);
  [[nodiscard]] bool has_tie_on_path() const;
  void expand(Id node);
  void expand_corner(Id corner, Vec2 point, Vec2 heading);
  void reach(Id from, Vec2 from_point, Link to, Vec2 point);
  void add_legs(Id node);

  Junctions graph_;
  const Atlas* guide_ = nullptr;
  Vec2 center_;
  double radius_ = 0;
  std::uint16_t round_ = 0;
  Id found_ = no_id;
  Vec2 last_leg_;  ///< Where the path ends.
  const Aim* aim_ = nullptr;

  std::vector<State> states_;
  Heap heap_;  ///< A number past the nodes is that of a leg.
  std::vector<Leg> legs_;
  Sightlines::Scratch scratch_;
};

}  // namespace sidle::detail
