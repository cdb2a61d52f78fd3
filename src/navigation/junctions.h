// What one query adds to the mesh's graph of corners: its starts, its ends and the corners of its overlay,
// each joined to what it sees. Their numbers follow those of the mesh's vertices.
#pragma once

#include "navigation/overlay.h"

namespace sidle::detail {

struct Junction {
  enum class Role : std::uint8_t { start, end, corner };

  Role role;
  Spot spot;
  Bend bend{};
  std::size_t first_link = 0;
  std::size_t link_count = 0;
  double least_way = 0;
};

class Junctions {
 public:
  void begin(const Mesh& mesh, const Overlay& overlay);
  Id add(Junction::Role role, const Spot& spot);
  /// Takes in the ends and hulls that are new.
  void connect();

  [[nodiscard]] const Mesh& mesh() const { return *mesh_; }
  [[nodiscard]] const Overlay& overlay() const { return *overlay_; }
  [[nodiscard]] Id first() const { return first_; }
  [[nodiscard]] Id node_count() const { return first_ + static_cast<Id>(junctions_.size()); }
  [[nodiscard]] std::size_t end_count() const { return end_count_; }
  [[nodiscard]] const Junction& operator[](Id node) const { return junctions_[node - first_]; }
  [[nodiscard]] Vec2 point(Id node) const {
    return node < first_ ? mesh_->ground().triangles().point(node) : (*this)[node].spot.point;
  }

  /// The corners of the mesh that a path could go on to.
  [[nodiscard]] std::span<const Link> links_from(Id node) const {
    return std::span(links_).subspan((*this)[node].first_link, (*this)[node].link_count);
  }
  /// Calls `visit(link)` for the junctions that a path could go on to from a corner of the mesh.
  template <class Visit>
  void for_each_branch(Link corner, const Visit& visit) const {
    for (Id i = first_branches_[corner.bits]; i != no_id; i = branches_[i].next) visit(branches_[i].to);
  }

  /// The mesh's atlas, if it can guide a search to the end. The rest need one.
  [[nodiscard]] const Atlas* atlas() const { return atlas_; }
  /// Every way from the node to the end is longer.
  [[nodiscard]] double least_way(Id node) const {
    return node < first_ ? atlas_->landmarks.least_way(atlas_->landmarks.of(node), end_distances_)
                         : (*this)[node].least_way;
  }
  /// Those that have a corner with a branch.
  [[nodiscard]] Signposts::Districts districts() const { return districts_; }

 private:
  struct Branch {
    Link from;
    Link to;
    Id next;
  };

  void connect(Id node);
  void add_branches(Link to);
  void take_bearings(const Spot& end);

  const Mesh* mesh_ = nullptr;
  const Overlay* overlay_ = nullptr;
  const Atlas* atlas_ = nullptr;
  Id first_ = 0;
  std::size_t end_count_ = 0;
  std::size_t connected_ = 0;
  std::size_t connected_hulls_ = 0;
  Signposts::Districts districts_ = 0;
  Landmarks::Distances end_distances_;

  std::vector<Junction> junctions_;
  std::vector<Link> links_;
  std::vector<Branch> branches_;
  std::vector<Id> first_branches_;  ///< For each corner and hand.
  Gaze gaze_;
};

}  // namespace sidle::detail
