// A map as Recast meshes it and Detour searches it.
#pragma once

#include <DetourNavMesh.h>
#include <DetourNavMeshQuery.h>

#include <array>
#include <memory>
#include <span>
#include <vector>

#include "support/maps.h"

namespace bench {

/// Detour's y is up, so a map lies in its x and z.
using DetourPoint = std::array<float, 3>;
inline DetourPoint to_detour(Vec2 point) {
  return {static_cast<float>(point.x), 0, static_cast<float>(point.y)};
}
inline Vec2 from_detour(const float* point) { return {point[0], point[2]}; }

/// Whether the map has over 10,000 specks of wall, which Recast takes minutes to mesh.
bool is_too_speckled(const Map& map);

class DetourMap {
 public:
  /// One tile, with watershed regions, a greatest error of 1.3 voxels, edges of up to 40 and 6 corners a
  /// polygon. The map's cells go in as spans, so Recast is spared rasterising, and there is no detail mesh.
  DetourMap(const Map& map, double agent_radius, int voxels_per_cell = 1);

  /// False if the map is beyond one tile's limits.
  [[nodiscard]] bool is_built() const { return built_; }
  [[nodiscard]] dtNavMesh& mesh() { return mesh_; }

  struct Corridor {
    DetourPoint from{};
    DetourPoint to{};
    std::span<const dtPolyRef> polygons{};  ///< Good until the next search.
    bool complete = false;
  };
  /// `findNearestPoly` twice, then `findPath`.
  Corridor find_corridor(Vec2 from, Vec2 to);
  /// That, and `findStraightPath`. Returns whether the path is complete.
  bool find_path(Vec2 from, Vec2 to);
  /// Of the last path found.
  [[nodiscard]] double length() const;

 private:
  dtNavMesh mesh_;
  dtNavMeshQuery query_;
  dtQueryFilter filter_;
  bool built_ = false;
  std::vector<dtPolyRef> polygons_;
  std::vector<float> turns_;
  int turn_count_ = 0;
};

}  // namespace bench
