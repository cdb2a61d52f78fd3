#include "levels/map/messages.h"
#include "levels/map/plan.h"
#include "sidle/levels.h"

namespace sidle {

using levels::count_of;
using levels::fail;

Room::Room(World& world, std::span<const WalkmapDef> masks) : enabled_(masks.size(), true) {
  if (masks.empty()) fail("a room needs at least one mask");
  WalkmapDef all = masks.front();
  levels::require_size(all.columns, all.rows, "mask");
  const std::size_t pixels = static_cast<std::size_t>(all.columns) * all.rows;
  std::vector<std::vector<bool>> floors;
  for (const WalkmapDef& mask : masks) {
    if (mask.columns != all.columns || mask.rows != all.rows || mask.cells.size() != pixels) {
      fail("mask " + std::to_string(floors.size()) + " does not have the room's " +
           std::to_string(all.columns) + " x " + std::to_string(all.rows) + " pixels");
    }
    std::vector<bool>& floor = floors.emplace_back(pixels);
    for (std::size_t pixel = 0; pixel < pixels; ++pixel) {
      if (mask.cells[pixel] != 0) continue;
      floor[pixel] = true;
      all.cells[pixel] = 0;
    }
  }
  floors_ = std::make_shared<const decltype(floors)>(std::move(floors));
  columns_ = all.columns;
  terrain_ = world.add_walkmap(all);
}

bool Room::is_enabled(std::size_t mask) const {
  if (mask >= mask_count()) {
    fail("there is no mask " + std::to_string(mask) + " in a room of " + count_of(mask_count(), "mask"));
  }
  return enabled_[mask];
}

void Room::set_enabled(World& world, std::size_t mask, bool enabled) {
  if (is_enabled(mask) == enabled) return;
  const auto& floors = *floors_;
  const auto another_has = [&](std::size_t pixel) {
    for (std::size_t other = 0; other < mask_count(); ++other) {
      if (other != mask && enabled_[other] && floors[other][pixel]) return true;
    }
    return false;
  };
  std::vector<Cell> changed;
  for (int pixel = 0; pixel < std::ssize(floors[mask]); ++pixel) {
    if (floors[mask][pixel] && !another_has(pixel)) changed.push_back({pixel % columns_, pixel / columns_});
  }
  world.set_cells(terrain_, changed, enabled ? 0 : 1);
  enabled_[mask] = enabled;
}

}  // namespace sidle
