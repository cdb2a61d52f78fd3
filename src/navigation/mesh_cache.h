#pragma once

#include <memory>

#include "navigation/mesh.h"

namespace sidle::detail {

/// One mesh for each shape, layers and mask in use. The least recently used make way.
class MeshCache {
 public:
  static constexpr std::size_t most_meshes = 64;
  /// The mesh in use is kept even if it is larger.
  static constexpr std::size_t most_bytes = std::size_t{256} << 20;

  explicit MeshCache(const Space& space) : space_(space) {}

  /// Up to date.
  const std::shared_ptr<Mesh>& mesh_for(Index body);
  void clear() { meshes_.clear(); }
  [[nodiscard]] std::size_t count() const { return meshes_.size(); }
  [[nodiscard]] std::size_t bytes() const;

 private:
  const Space& space_;
  std::vector<std::shared_ptr<Mesh>> meshes_;  ///< The latest last.
};

}  // namespace sidle::detail
