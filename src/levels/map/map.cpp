#include "levels/map/map.h"

#include "levels/map/messages.h"

namespace sidle::levels {

FoundTile find_tile(std::span<const TilesetUse> tilesets, Gid gid) {
  static const TileInfo plain;
  gid &= id_bits;
  const TilesetUse* use = nullptr;
  for (const TilesetUse& other : tilesets) {
    if (other.first_gid <= gid && (!use || other.first_gid >= use->first_gid)) use = &other;
  }
  if (!use) fail("tile id " + std::to_string(gid) + " is in no tileset");

  const Tileset& tileset = *use->tileset;
  const std::uint32_t id = gid - use->first_gid;
  if (const auto found = tileset.tiles.find(id); found != tileset.tiles.end())
    return {tileset, found->second};
  if (id < tileset.tile_count) return {tileset, plain};
  fail("tile id " + std::to_string(gid) + " is in no tileset: " + quote(tileset.name) + ", which starts at " +
       std::to_string(use->first_gid) + ", has no tile " + std::to_string(id));
}

void inherit(Traits& own, const Traits& inherited) {
  if (own.class_name.empty()) own.class_name = inherited.class_name;
  own.properties.insert(inherited.properties.begin(), inherited.properties.end());
}

std::string place_of(const Object& object) {
  return "object" + (object.id.empty() ? "" : " " + object.id) +
         (object.name.empty() ? "" : " " + quote(object.name));
}

}  // namespace sidle::levels
