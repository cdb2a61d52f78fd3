// A* over the corners of a mesh and its overlay, along taut lines only.
//
// The result does not depend on the order in which corners are stored or expanded: of two equally short
// ways to a corner, the one from the corner that comes first by its coordinates wins.
#pragma once

#include "navigation/aim.h"
#include "navigation/overlay.h"

namespace sidle::detail {

class Search {
 public:
  struct Turn {
    Vec2 point;
    Bend bend;  ///< None at the ends.
  };

  /// Forgets the last query's ends. Both must outlive the query.
  void begin(const Mesh& mesh, const Overlay& overlay);
  void add_start(const Spot& spot);
  /// Returns its number, for `path_to`.
  Id add_end(const Spot& spot);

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
  /// A start, an end or a corner of the overlay. Their numbers follow the mesh's vertices.
  struct Extra {
    enum class Role : std::uint8_t { start, end, corner };
    Role role;
    Spot spot;
    Bend bend{};
    std::size_t first_link = 0;
    std::size_t link_count = 0;
  };
  struct State {
    double cost = 0;
    Id from = no_id;
    std::uint32_t round = 0;
    std::uint32_t query = 0;  ///< For which `first_branch` holds.
    Id first_branch = no_id;
    Hand hand = Hand::left;
    bool closed = false;
  };
  /// A way from a corner of the mesh to an extra.
  struct Branch {
    Link to;
    Hand hand;  ///< On which it leaves the corner.
    Id next;
  };
  struct Entry {
    double estimate;
    Id node;  ///< Past the extras, a leg.
  };
  struct Leg {
    Id from;
    Vec2 to;
  };

  [[nodiscard]] Id node_count() const { return first_extra_ + static_cast<Id>(extras_.size()); }
  [[nodiscard]] Vec2 point_of(Id node) const {
    return node < first_extra_ ? mesh_->ground().triangles().point(node)
                               : extras_[node - first_extra_].spot.point;
  }
  void connect();
  void connect(Id node);
  void open(Vec2 center, double radius);
  void push(Entry entry);
  Entry pop();
  Id settle_next(double most);
  Outcome finish(LegTest is_free, bool strict);
  void expand(Id node);
  void expand_extra(Id node, Vec2 heading);
  void reach(Id from, Vec2 from_point, Link to, Vec2 point);
  void add_legs(Id node);

  const Mesh* mesh_ = nullptr;
  const Overlay* overlay_ = nullptr;
  Id first_extra_ = 0;
  std::size_t connected_extras_ = 0;
  std::size_t connected_hulls_ = 0;
  Vec2 center_;
  double radius_ = 0;
  std::uint32_t round_ = 0;
  std::uint32_t query_ = 0;
  Id found_ = no_id;
  Vec2 last_leg_;  ///< Where the path ends.
  const Aim* aim_ = nullptr;

  std::vector<Extra> extras_;
  std::vector<Link> links_;
  std::vector<Branch> branches_;
  std::vector<State> states_;
  std::vector<Entry> heap_;
  std::vector<Leg> legs_;
  Sightlines::Scratch scratch_;
};

}  // namespace sidle::detail
