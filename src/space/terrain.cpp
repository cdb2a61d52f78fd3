#include "space/terrain.h"

#include <utility>

namespace sidle::detail {

Terrain::Terrain(std::shared_ptr<const TerrainSource> source)
    : cells_(std::move(source)),
      form_(cells_.source()->tolerance ? Form(std::in_place_type<Walkmap>, cells_)
                                       : Form(std::in_place_type<TileGrid>, cells_)),
      reach_(cells_.enclose ? padded({}, far_away / 2)
                            : std::visit([](auto& form) { return form.reach(); }, form_)) {}

std::uint32_t Terrain::chunk_count() const {
  return std::visit([](const auto& form) { return form.chunks().count(); }, form_);
}

std::vector<std::uint32_t> Terrain::chunks_near(const Rect& area) const {
  const auto& [grid, reach] =
      std::visit([](const auto& form) { return std::pair(form.chunks(), form.reach()); }, form_);
  // An edge that goes left or up may start on the first line of the next chunk.
  const Vec2 side = cells_.cell_size * grid.side;
  const Vec2 stray = is_hollow() ? cells_.cell_size * stroke_reach : reach.max - cells_.bounds().max;
  const Rect near{area.min - stray, area.max + side - reach.min};
  const CellRange rows = steps_meeting({near.min.y, near.max.y}, 1 / side.y, grid.rows);
  const CellRange columns = steps_meeting({near.min.x, near.max.x}, 1 / side.x, grid.columns);
  std::vector<std::uint32_t> chunks;
  for (int y = rows.first; y <= rows.last; ++y) {
    for (int x = columns.first; x <= columns.last; ++x)
      chunks.push_back(static_cast<std::uint32_t>(y * grid.columns + x));
  }
  return chunks;
}

void Terrain::for_each_edge(std::uint32_t chunk, Vec2 at, EdgeSink sink) const {
  std::visit([&](const auto& form) { form.for_each_edge(chunk, at, sink); }, form_);
}

std::vector<std::uint32_t> Terrain::refresh(std::span<const Cell> changed) {
  if (changed.empty()) return {};
  return std::visit([&](auto& form) { return form.refresh(changed); }, form_);
}

std::vector<std::uint32_t> Terrain::set(std::span<const Cell> cells, std::uint16_t value) {
  std::vector<Cell> changed;
  for (const Cell cell : cells) {
    if (cells_.at(cell) == value) continue;
    cells_.set(cell, value);
    changed.push_back(cell);
  }
  return refresh(changed);
}

std::vector<std::uint32_t> Terrain::set_edits(const CellEdits& edits) {
  if (&edits == cells_.edits().get()) return {};
  CellEdits wanted = edits;
  for (const auto& [place, value] : *cells_.edits()) wanted.emplace(place, cells_.source()->cells[place]);
  std::vector<Cell> changed;
  for (const auto& [place, value] : wanted) {
    const Cell cell{static_cast<int>(place) % cells_.columns, static_cast<int>(place) / cells_.columns};
    if (cells_.at(cell) == value) continue;
    cells_.set(cell, value);
    changed.push_back(cell);
  }
  return refresh(changed);
}

}  // namespace sidle::detail
