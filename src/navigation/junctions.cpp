#include "navigation/junctions.h"

#include <utility>

namespace sidle::detail {

void Junctions::begin(const Mesh& mesh, const Overlay& overlay) {
  mesh_ = &mesh;
  overlay_ = &overlay;
  atlas_ = nullptr;
  first_ = mesh.ground().triangles().vertex_count();
  end_count_ = connected_ = connected_hulls_ = 0;
  districts_ = 0;
  for (const Branch& branch : branches_) first_branches_[branch.from.bits] = no_id;
  if (first_branches_.size() < 2 * std::size_t{first_})
    first_branches_.resize(2 * std::size_t{first_}, no_id);
  junctions_.clear();
  links_.clear();
  branches_.clear();
}

Id Junctions::add(Junction::Role role, const Spot& spot) {
  junctions_.push_back({role, spot});
  end_count_ += static_cast<std::size_t>(role == Junction::Role::end);
  return node_count() - 1;
}

void Junctions::connect() {
  const Ground& ground = mesh_->ground();
  for (; connected_hulls_ < overlay_->hull_count(); ++connected_hulls_) {
    const std::span<const Vec2> hull = overlay_->hull(connected_hulls_);
    Spot spot = ground.spot(hull[0]);
    for (std::size_t i = 0; i < hull.size(); ++i) {
      spot = {hull[i], ground.triangles().locate(hull[i], spot.where.edge)};
      if (ground.free_edge_at(spot) == no_id || overlay_->blocks(hull[i], hull[i])) continue;
      const Bend bend{hull[i] - hull[(i + hull.size() - 1) % hull.size()],
                      hull[(i + 1) % hull.size()] - hull[i]};
      junctions_.push_back({Junction::Role::corner, spot, bend});
    }
  }
  if (end_count_ > 1) atlas_ = nullptr;
  for (; connected_ < junctions_.size(); ++connected_) connect(first_ + static_cast<Id>(connected_));
}

void Junctions::connect(Id node) {
  Junction& junction = junctions_[node - first_];
  const Portals* portals = mesh_->atlas() != nullptr ? &mesh_->atlas()->portals : nullptr;
  const auto keep_links = [&] { links_.insert(links_.end(), gaze_.links().begin(), gaze_.links().end()); };
  junction.first_link = links_.size();
  if (junction.role != Junction::Role::corner) gaze_.look_round(mesh_->ground(), junction.spot, portals);
  if (junction.role == Junction::Role::start) {
    keep_links();
  } else if (junction.role == Junction::Role::end) {
    take_bearings(junction.spot);
    add_branches({node, Hand::right});
  } else {
    for (const Hand hand : {Hand::left, Hand::right}) {
      gaze_.look_past(mesh_->ground(), junction.spot, junction.bend, hand, portals);
      keep_links();
      add_branches({node, opposite(hand)});
    }
    for (std::size_t i = junction.first_link; i < links_.size() && atlas_ != nullptr; ++i) {
      const Id corner = links_[i].corner();
      junction.least_way =
          std::max(junction.least_way, least_way(corner) - length(point(corner) - junction.spot.point));
    }
  }
  junction.link_count = links_.size() - junction.first_link;
}

/// From the corners that the gaze has just seen.
void Junctions::add_branches(Link to) {
  for (const Link link : gaze_.links()) {
    const Link from(link.corner(), opposite(link.hand()));
    Branch& branch = branches_.emplace_back();
    branch.from = from;
    branch.to = to;
    branch.next = std::exchange(first_branches_[from.bits], static_cast<Id>(branches_.size() - 1));
    if (atlas_ != nullptr) districts_ |= atlas_->signposts.district_of(link.corner());
  }
}

/// The gaze has just looked round from the end. One on a vertex could be on both sides of a pinch.
void Junctions::take_bearings(const Spot& end) {
  if (end_count_ > 1 || gaze_.links().empty() || end.where.on == Triangulation::Location::On::vertex) return;
  atlas_ = mesh_->atlas();
  if (atlas_ != nullptr) end_distances_ = atlas_->landmarks.of(mesh_->ground(), end.point, gaze_);
}

}  // namespace sidle::detail
