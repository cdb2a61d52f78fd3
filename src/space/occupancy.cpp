#include "space/occupancy.h"

namespace sidle::detail {

Occupancy::Occupancy(const Cells& cells)
    : per_unit_(cells.per_unit),
      last_(cells.columns + 1, cells.rows + 1),
      stride_(static_cast<std::size_t>(cells.columns + 1) / run + 1),
      words_(stride_ * static_cast<std::size_t>(cells.rows + 2)) {
  for (int y = -1; y <= cells.rows; ++y) {
    for (int x = -1; x <= cells.columns; ++x) {
      if (cells.has({x, y}) ? cells.at({x, y}) != 0 : cells.enclose) set({x, y}, true);
    }
  }
}

void Occupancy::set(Cell cell, bool occupied) {
  const int column = cell.x + 1;
  const std::size_t word =
      static_cast<std::size_t>(cell.y + 1) * stride_ + static_cast<std::size_t>(column / run);
  const auto put = [&](std::uint64_t& bits, int place) {
    bits = (bits & ~(std::uint64_t{1} << place)) | static_cast<std::uint64_t>(occupied) << place;
  };
  put(words_[word], column % run);
  if (column >= run) put(words_[word - 1], column % run + run);
}

SIDLE_APART bool Occupancy::has_any_in(CellRange columns, CellRange rows) const {
  for (int row = rows.first; row <= rows.last; ++row) {
    for (int first = columns.first; first <= columns.last; first += run) {
      if (bits(row, {first, std::min(columns.last, first + run - 1)}) != 0) return true;
    }
  }
  return false;
}

}  // namespace sidle::detail
