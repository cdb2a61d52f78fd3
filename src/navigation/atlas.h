// What `prepare` works out about a ground as a whole. It only speeds searches up, and is thrown away when a
// wall changes.
#pragma once

#include "navigation/landmarks.h"
#include "navigation/signposts.h"

namespace sidle::detail {

class Atlas {
 public:
  Atlas(const Ground& ground, const Sightlines& sightlines, std::span<const Id> islands)
      : landmarks(ground, sightlines, islands), signposts(ground, sightlines), portals(ground) {
    for (Id vertex = 0; vertex < ground.triangles().vertex_count(); ++vertex)
      has_vertex_.push_back(ground.triangles().edge_from(vertex) != no_id);
  }

  /// Whether it will hold again once a change that removed these vertices has been undone. It goes by their
  /// numbers, which they might not get back.
  [[nodiscard]] bool outlasts(std::span<const Id> removed) const {
    return std::none_of(removed.begin(), removed.end(),
                        [&](Id vertex) { return vertex < has_vertex_.size() && has_vertex_[vertex]; });
  }
  [[nodiscard]] std::size_t bytes() const { return landmarks.bytes() + signposts.bytes() + portals.bytes(); }

  Landmarks landmarks;
  Signposts signposts;
  Portals portals;

 private:
  std::vector<bool> has_vertex_;
};

}  // namespace sidle::detail
