#include "levels/moving_ai.h"

#include <algorithm>

#include "levels/files.h"
#include "levels/map/messages.h"
#include "levels/map/words.h"

namespace sidle::levels {
namespace {

constexpr std::string_view free_letters = ".GS";

class Reader {
 public:
  explicit Reader(std::string_view source) : rest_(source) {}

  TileGridDef read() {
    read_header();
    require_size(grid_.columns, grid_.rows, "map");
    grid_.cells.reserve(std::min(rest_.size(), static_cast<std::size_t>(grid_.columns) * grid_.rows));
    for (int row = 0; row < grid_.rows; ++row) {
      if (rest_.empty())
        fail("it is truncated: it has " + std::to_string(row) + " of " + count_of(grid_.rows, "row"));
      read_row(next_line());
    }
    while (!rest_.empty()) {
      if (!next_line().empty())
        fail_here("there are more rows than the height of " + std::to_string(grid_.rows));
    }
    return std::move(grid_);
  }

 private:
  std::string_view next_line() {
    ++line_number_;
    return trim(take_line(rest_));
  }

  [[noreturn]] void fail_here(const std::string& cause) const {
    fail("line " + std::to_string(line_number_) + ": " + cause);
  }

  void read_header() {
    for (std::string_view line = next_line(); line != "map"; line = next_line()) {
      if (rest_.empty()) fail("it is truncated: there is no line \"map\"");
      const std::string_view key = take_word(line);
      if (key.empty() || key == "type") continue;
      if (key != "width" && key != "height") fail_here("expected width, height or map, not " + quote(key));
      const auto size = to_number<int>(line);
      if (!size) fail_here("the " + std::string(key) + " must be a whole number, not " + quote(line));
      (key == "width" ? grid_.columns : grid_.rows) = *size;
    }
  }

  void read_row(std::string_view row) {
    if (std::ssize(row) != grid_.columns) {
      fail_here("the row has " + count_of(row.size(), "cell") + ", but the width is " +
                std::to_string(grid_.columns));
    }
    for (const char letter : row) grid_.cells.push_back(free_letters.find(letter) == std::string_view::npos);
  }

  std::string_view rest_;
  int line_number_ = 0;
  TileGridDef grid_;
};

}  // namespace

Plan plan_moving_ai(std::string_view bytes, const LevelOptions& options) {
  TileGridDef grid = Reader(utf8_text(bytes)).read();
  grid.enclose = options.enclose;
  const auto solid = static_cast<std::size_t>(std::ranges::count(grid.cells, 1));

  Plan plan;
  plan.level.bounds.max = {grid.columns, grid.rows};
  plan.level.cell_size = {1, 1};
  plan.level.summary = "Moving AI map, " + std::to_string(grid.columns) + " x " + std::to_string(grid.rows) +
                       " cells\nSolid: " + count_of(solid, "cell") + ", those that are not . G or S\n";
  // The format leaves no doubt about what is solid, so neither of these is a mistake in the options.
  if (solid == 0) plan.level.warnings.emplace_back("nothing is solid");
  if (solid == grid.cells.size()) plan.level.warnings.emplace_back("everything is solid");
  plan.grids.push_back({std::move(grid), ""});
  return plan;
}

}  // namespace sidle::levels
