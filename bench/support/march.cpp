#include "support/march.h"

#include "support/random.h"

namespace bench {
namespace {

std::vector<sidle::ReachedCell> by_distance_from(const sidle::Grid& grid, Cell cell) {
  std::vector<sidle::ReachedCell> cells;
  grid.reachable(cell, sidle::impassable, cells);
  return cells;
}

bool has_room_around(const Map& map, Cell cell) {
  for (int y = cell.y - 1; y <= cell.y + 1; ++y) {
    for (int x = cell.x - 1; x <= cell.x + 1; ++x) {
      if (!map.is_free({x, y})) return false;
    }
  }
  return true;
}

/// Places to stand, nearest first.
std::vector<Vec2> places_among(const Map& map, const std::vector<sidle::ReachedCell>& cells) {
  std::vector<Vec2> places;
  for (const sidle::ReachedCell& reached : cells) {
    const Cell cell = reached.cell;
    if (cell.x % 2 == 0 && cell.y % 2 == 0 && has_room_around(map, cell))
      places.emplace_back(cell.x + 0.5, cell.y + 0.5);
  }
  return places;
}

}  // namespace

March plan_march(const Map& map, int walkers, bool as_group) {
  const sidle::Grid grid = map.grid();
  const Cell one_end = by_distance_from(grid, map.trips.back().from.as<Cell>()).back().cell;
  const std::vector<sidle::ReachedCell> from_one_end = by_distance_from(grid, one_end);
  const std::vector<Vec2> starts = places_among(map, from_one_end);
  const std::vector<Vec2> goals = places_among(map, by_distance_from(grid, from_one_end.back().cell));
  require(std::ssize(starts) >= 3 * walkers, map.name + " is too small for the crowd");

  March march{map, as_group};
  march.map.trips.clear();
  for (int i = 0; i < walkers; ++i)
    march.map.trips.push_back({starts[walkers - 1 - i], goals[as_group ? 0 : i]});
  Random(8).shuffle(march.map.trips);
  return march;
}

March repeated(const March& march, int copies) {
  const Map& map = march.map;
  // A solid row keeps each copy from the next.
  March result{{map.name, map.columns, (map.rows + 1) * copies}};
  for (int copy = 0; copy < copies; ++copy) {
    result.map.cells.insert(result.map.cells.end(), map.cells.begin(), map.cells.end());
    result.map.cells.insert(result.map.cells.end(), map.columns, 1);
    const Vec2 shift{0, (map.rows + 1) * copy};
    for (const Trip& trip : map.trips) result.map.trips.push_back({trip.from + shift, trip.to + shift});
  }
  return result;
}

}  // namespace bench
