// The cells of a terrain or a grid, in any of the ways in which Lua games write them down.
#pragma once

#include <string>
#include <vector>

#include "levels/map/plan.h"
#include "lua/bridge/value.h"
#include "sidle/error.h"

namespace sidle::lua {

/// Adds 1 to both numbers of the first "(column, row)" in a message.
std::string counted_from_one(std::string message);

/// Does `work`, whose errors name cells as the core counts them.
template <class Work>
decltype(auto) with_cells(const Work& work) {
  try {
    return work();
  } catch (const Error& error) {
    throw Error(counted_from_one(error.what()));
  }
}

/// What the letters of a row that is a string stand for: '#' is `solid`, and any other `free`.
template <class T>
struct Letters {
  T free;
  T solid;
};

/// Reads a list of rows, each a list or a string, or one flat list. `columns` and `rows` are 0 where the
/// user left them out, and are then worked out.
template <class T>
std::vector<T> read_cells(const Value& list, int& columns, int& rows, Letters<T> letters) {
  std::vector<T> cells;
  if (!list) return cells;
  const auto add = [&](const Value& cell) { cells.push_back(as<T>(cell)); };

  if (list.push_item(1).is(LUA_TNUMBER)) {
    if (columns <= 0) list.fail("is one flat list, so columns must be given");
    list.for_each_item(add);
    if (rows == 0) rows = (list.length() - 1) / columns + 1;
  } else {
    if (rows == 0) rows = list.length();
    list.for_each_item([&](const Value& row) {
      if (!row.is(LUA_TSTRING)) row.require(LUA_TTABLE, "a list or a string");
      const std::int64_t width = row.is(LUA_TSTRING) ? std::ssize(row.text()) : row.length();
      levels::require_size(width, list.length(), "grid");
      if (columns == 0) columns = static_cast<int>(width);
      if (width != columns)
        row.fail("has " + std::to_string(width) + " cells, not " + std::to_string(columns));
      if (!row.is(LUA_TSTRING)) return row.for_each_item(add);
      for (const char letter : row.text()) cells.push_back(letter == '#' ? letters.solid : letters.free);
    });
  }
  if (std::ssize(cells) != std::int64_t{columns} * rows) {
    list.fail("has " + std::to_string(cells.size()) + " cells, not " + std::to_string(columns) + " x " +
              std::to_string(rows));
  }
  return cells;
}

}  // namespace sidle::lua
