#include "support/detour.h"

#include <DetourNavMeshBuilder.h>
#include <Recast.h>

#include <algorithm>
#include <cmath>

namespace bench {
namespace {

constexpr int longest_path = 8192;
constexpr int search_nodes = 65'535;
constexpr DetourPoint snap_extents{2, 4, 2};

template <class T>
std::unique_ptr<T, void (*)(T*)> owned(T* object, void (*release)(T*)) {
  return {object, release};
}

bool build_polygons(const Map& map, double agent_radius, int voxels_per_cell, rcPolyMesh& polygons) {
  rcContext context(false);
  const int width = map.columns * voxels_per_cell;
  const int depth = map.rows * voxels_per_cell;
  const DetourPoint low{0, -1, 0};
  const DetourPoint high{static_cast<float>(map.columns), 4, static_cast<float>(map.rows)};
  const auto field = owned(rcAllocHeightfield(), rcFreeHeightField);
  const float voxel = 1 / static_cast<float>(voxels_per_cell);
  if (!rcCreateHeightfield(&context, *field, width, depth, low.data(), high.data(), voxel, 1)) return false;
  for (int z = 0; z < depth; ++z) {
    for (int x = 0; x < width; ++x) {
      if (map.is_free({x / voxels_per_cell, z / voxels_per_cell}))
        rcAddSpan(&context, *field, x, z, 0, 1, RC_WALKABLE_AREA, 1);
    }
  }

  const auto compact = owned(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
  const auto contours = owned(rcAllocContourSet(), rcFreeContourSet);
  const auto erosion = static_cast<int>(std::ceil(agent_radius * voxels_per_cell));
  return rcBuildCompactHeightfield(&context, 2, 1, *field, *compact) &&
         (erosion == 0 || rcErodeWalkableArea(&context, erosion, *compact)) &&
         rcBuildDistanceField(&context, *compact) && rcBuildRegions(&context, *compact, 0, 0, 400) &&
         rcBuildContours(&context, *compact, 1.3F, 40, *contours) &&
         rcBuildPolyMesh(&context, *contours, DT_VERTS_PER_POLYGON, polygons);
}

bool build_mesh(rcPolyMesh& polygons, double agent_radius, dtNavMesh& mesh) {
  std::fill_n(polygons.flags, polygons.npolys, 1);
  dtNavMeshCreateParams tile{};
  tile.verts = polygons.verts;
  tile.vertCount = polygons.nverts;
  tile.polys = polygons.polys;
  tile.polyAreas = polygons.areas;
  tile.polyFlags = polygons.flags;
  tile.polyCount = polygons.npolys;
  tile.nvp = polygons.nvp;
  tile.walkableHeight = 2;
  tile.walkableRadius = static_cast<float>(agent_radius);
  tile.walkableClimb = 1;
  rcVcopy(tile.bmin, polygons.bmin);
  rcVcopy(tile.bmax, polygons.bmax);
  tile.cs = polygons.cs;
  tile.ch = polygons.ch;
  tile.buildBvTree = true;
  unsigned char* data = nullptr;
  int size = 0;
  return dtCreateNavMeshData(&tile, &data, &size) &&
         dtStatusSucceed(mesh.init(data, size, DT_TILE_FREE_DATA));
}

}  // namespace

bool is_too_speckled(const Map& map) {
  // Each speck has a top with nothing above it.
  int tops = 0;
  for (int y = 0; y < map.rows; ++y) {
    for (int x = 0; x < map.columns; ++x) {
      const bool clear_above =
          map.is_free({x - 1, y - 1}) && map.is_free({x, y - 1}) && map.is_free({x + 1, y - 1});
      if (!map.is_free({x, y}) && map.is_free({x - 1, y}) && clear_above) ++tops;
    }
  }
  return tops > 10'000;
}

DetourMap::DetourMap(const Map& map, double agent_radius, int voxels_per_cell)
    : polygons_(longest_path), turns_(3 * longest_path) {
  const auto polygons = owned(rcAllocPolyMesh(), rcFreePolyMesh);
  built_ = build_polygons(map, agent_radius, voxels_per_cell, *polygons) &&
           build_mesh(*polygons, agent_radius, mesh_) && dtStatusSucceed(query_.init(&mesh_, search_nodes));
}

DetourMap::Corridor DetourMap::find_corridor(Vec2 from, Vec2 to) {
  Corridor corridor;
  dtPolyRef first = 0;
  dtPolyRef last = 0;
  query_.findNearestPoly(to_detour(from).data(), snap_extents.data(), &filter_, &first, corridor.from.data());
  query_.findNearestPoly(to_detour(to).data(), snap_extents.data(), &filter_, &last, corridor.to.data());
  int count = 0;
  query_.findPath(first, last, corridor.from.data(), corridor.to.data(), &filter_, polygons_.data(), &count,
                  longest_path);
  corridor.polygons = std::span(polygons_).first(count);
  corridor.complete = count > 0 && corridor.polygons.back() == last;
  return corridor;
}

bool DetourMap::find_path(Vec2 from, Vec2 to) {
  const Corridor corridor = find_corridor(from, to);
  turn_count_ = 0;
  if (corridor.polygons.empty()) return false;
  query_.findStraightPath(corridor.from.data(), corridor.to.data(), corridor.polygons.data(),
                          static_cast<int>(corridor.polygons.size()), turns_.data(), nullptr, nullptr,
                          &turn_count_, longest_path);
  return corridor.complete;
}

double DetourMap::length() const {
  double total = 0;
  for (int i = 1; i < turn_count_; ++i) total += rcVdist(&turns_[3 * (i - 1)], &turns_[3 * i]);
  return total;
}

}  // namespace bench
