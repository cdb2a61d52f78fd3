#include "navigation/grid_regions.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <limits>

namespace sidle::detail {

/// The regions that a start leads into: its own, or up to four if it is impassable.
class GridRegions::RegionSet {
 public:
  void add(std::uint32_t region) { regions_[size_++] = region; }
  [[nodiscard]] bool has(std::uint32_t region) const {
    for (std::size_t i = 0; i < size_; ++i) {
      if (regions_[i] == region) return true;
    }
    return false;
  }

 private:
  std::array<std::uint32_t, 4> regions_{};
  std::size_t size_ = 0;
};

void GridRegions::label(const GridCells& cells) {
  stretches_.clear();
  row_starts_.assign(1, 0);
  for (int y = 0; y < cells.rows(); ++y) {
    for (int x = 0; x < cells.columns(); ++x) {
      if (cells.cost({x, y}) == impassable) continue;
      const int first = x;
      while ((cells.exits({x, y}) & 1U) != 0) ++x;
      stretches_.push_back({first, x, static_cast<std::uint32_t>(stretches_.size())});
    }
    row_starts_.push_back(static_cast<std::uint32_t>(stretches_.size()));
    if (y > 0) join_to_row_above(static_cast<std::size_t>(y));
  }
  for (Stretch& stretch : stretches_) stretch.region = stretches_[stretch.region].region;
}

void GridRegions::join_to_row_above(std::size_t y) {
  std::uint32_t above = row_starts_[y - 1];
  std::uint32_t below = row_starts_[y];
  while (above < row_starts_[y] && below < row_starts_[y + 1]) {
    const Stretch upper = stretches_[above];
    const Stretch lower = stretches_[below];
    if (upper.first <= lower.last && lower.first <= upper.last) {
      const std::uint32_t a = root(above);
      const std::uint32_t b = root(below);
      stretches_[std::max(a, b)].region = std::min(a, b);
    }
    ++(upper.last < lower.last ? above : below);
  }
}

std::uint32_t GridRegions::root(std::uint32_t stretch) {
  while (stretches_[stretch].region != stretch) {
    std::uint32_t& parent = stretches_[stretch].region;
    parent = stretches_[parent].region;
    stretch = parent;
  }
  return stretch;
}

std::span<const GridRegions::Stretch> GridRegions::row(int y) const {
  const auto at = static_cast<std::size_t>(y);
  return {stretches_.data() + row_starts_[at], row_starts_[at + 1] - row_starts_[at]};
}

std::uint32_t GridRegions::region_of(Cell cell) const {
  const auto stretches = row(cell.y);
  const auto ends_before = [&](const Stretch& stretch) { return stretch.last < cell.x; };
  return std::partition_point(stretches.begin(), stretches.end(), ends_before)->region;
}

GridRegions::RegionSet GridRegions::regions_around(const GridCells& cells, Cell cell) const {
  RegionSet regions;
  if (cells.passable(cell)) {
    regions.add(region_of(cell));
    return regions;
  }
  for (Heading heading = 0; heading < 4; ++heading) {
    if (cells.passable(stepped(cell, heading))) regions.add(region_of(stepped(cell, heading)));
  }
  return regions;
}

bool GridRegions::joins(const GridCells& cells, Cell from, Cell to) const {
  return regions_around(cells, from).has(region_of(to));
}

void GridRegions::find_nearest(const GridCells& cells, Cell from, Cell goal, std::vector<Cell>& out) const {
  const RegionSet regions = regions_around(cells, from);
  std::int64_t best = std::numeric_limits<std::int64_t>::max();
  out.clear();

  // Returns whether rows further out could still hold something as near.
  const auto look_in_row = [&](int y) {
    const std::int64_t down = y - goal.y;
    if (y < 0 || y >= cells.rows() || down * down > best) return false;
    for (const Stretch& stretch : row(y)) {
      const int x = std::clamp(goal.x, stretch.first, stretch.last);
      const std::int64_t across = x - goal.x;
      const std::int64_t squared = across * across + down * down;
      if (squared > best || !regions.has(stretch.region)) continue;
      if (squared < best) out.clear();
      best = squared;
      out.push_back({x, y});
    }
    return true;
  };

  int up = std::clamp(goal.y, 0, cells.rows() - 1);
  int down = up + 1;
  for (bool more = true; more; --up, ++down) {
    const bool more_above = look_in_row(up);
    const bool more_below = look_in_row(down);
    more = more_above || more_below;
  }
}

}  // namespace sidle::detail
