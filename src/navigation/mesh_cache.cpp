#include "navigation/mesh_cache.h"

namespace sidle::detail {

const std::shared_ptr<Mesh>& MeshCache::mesh_for(Index body) {
  WallChanges& changes = space_.wall_changes;
  if (!changes.bodies.items().empty() || !changes.chunks.empty()) {
    for (const std::shared_ptr<Mesh>& mesh : meshes_) mesh->note(changes);
    changes.bodies.clear();
    changes.chunks.clear();
  }
  const auto found =
      std::find_if(meshes_.rbegin(), meshes_.rend(), [&](const auto& mesh) { return mesh->suits(body); });
  if (found != meshes_.rend()) {
    std::rotate(found.base() - 1, found.base(), meshes_.end());
  } else {
    meshes_.push_back(std::make_shared<Mesh>(space_, body));
  }
  meshes_.back()->update();
  while (meshes_.size() > most_meshes || (meshes_.size() > 1 && bytes() > most_bytes))
    meshes_.erase(meshes_.begin());
  return meshes_.back();
}

std::size_t MeshCache::bytes() const {
  std::size_t total = 0;
  for (const std::shared_ptr<Mesh>& mesh : meshes_) total += mesh->bytes();
  return total;
}

}  // namespace sidle::detail
