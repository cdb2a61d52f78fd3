// The way into the navigation layer: it keeps the meshes, and gives a query what it turns out to need.
#pragma once

#include "navigation/mesh_cache.h"
#include "navigation/planner.h"

namespace sidle::detail {

class Navigator {
 public:
  explicit Navigator(const Space& space) : space_(space), meshes_(space), planners_(1) {}

  void find(const Trip& trip, Path& out, Hindrance* hindrance = nullptr);
  /// Each answer has the bits that `find` gives.
  void find_all(std::span<const Trip> trips, std::span<Path> out, const Threads& threads);
  /// As `Planner::plan_together`. It counts as one search.
  void find_together(std::span<const Trip> trips, std::span<Path> out);

  MeshCache& meshes() { return meshes_; }
  [[nodiscard]] PathStats stats() const { return {searches_, meshes_.count(), meshes_.bytes()}; }

 private:
  void answer(const Trip& trip, Path& out, Hindrance* hindrance);
  void invite_guests(Mesh& mesh, const Trip& trip, double margin, Hindrance* hindrance);

  const Space& space_;
  MeshCache meshes_;
  std::vector<Planner> planners_;  ///< One for each thread.
  std::uint64_t searches_ = 0;
};

}  // namespace sidle::detail
