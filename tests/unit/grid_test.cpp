#include "sidle/grid.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>
#include <string>
#include <vector>

#include "sidle/error.h"

namespace sidle {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

constexpr GridOptions four{.diagonals = false};

/// '#' is impassable, '.' costs 1, and a digit costs itself.
Grid grid_of(const std::vector<std::string>& rows) {
  GridDef def{static_cast<int>(rows.front().size()), static_cast<int>(rows.size())};
  for (const std::string& row : rows) {
    for (const char mark : row) def.costs.push_back(mark == '#' ? impassable : mark == '.' ? 1 : mark - '0');
  }
  return Grid(def);
}

TEST(Grid, APathListsEveryCell) {
  const GridPath path = Grid({4, 4}).find_path({0, 0}, {3, 3});
  EXPECT_EQ(path.status, PathStatus::complete);
  EXPECT_THAT(path.cells, ElementsAre(Cell{0, 0}, Cell{1, 1}, Cell{2, 2}, Cell{3, 3}));
  EXPECT_DOUBLE_EQ(path.cost, 3 * std::sqrt(2.0));
  EXPECT_EQ(Grid({4, 4}).find_path({0, 0}, {3, 3}, four).cost, 6);
}

TEST(Grid, APathToTheStartIsTheStart) {
  const GridPath path = grid_of({"#"}).find_path({0, 0}, {0, 0});
  EXPECT_EQ(path.status, PathStatus::complete);
  EXPECT_THAT(path.cells, ElementsAre(Cell{0, 0}));
}

TEST(Grid, NoCornerIsCut) {
  EXPECT_EQ(grid_of({".#", ".."}).find_path({0, 0}, {1, 1}).cost, 2);
  EXPECT_FALSE(grid_of({".#", "#."}).can_reach({0, 0}, {1, 1}));
}

TEST(Grid, APathGoesRoundCostlyGround) {
  const Grid grid = grid_of({".9.", "..."});
  EXPECT_THAT(grid.find_path({0, 0}, {2, 0}, four).cells,
              ElementsAre(Cell{0, 0}, Cell{0, 1}, Cell{1, 1}, Cell{2, 1}, Cell{2, 0}));
}

TEST(Grid, AnOccupiedGoalIsApproachedFromTheCheapestSide) {
  const Grid grid = grid_of({".....", "..#..", "....."});
  EXPECT_EQ(grid.find_path({4, 1}, {2, 1}).cells.back(), (Cell{3, 1}));
  EXPECT_EQ(grid.find_path({0, 1}, {2, 1}).cells.back(), (Cell{1, 1}));
  EXPECT_EQ(grid.find_path({0, 1}, {2, 1}).status, PathStatus::partial);
}

TEST(Grid, AUnitCanLeaveTheCellThatItBlocks) {
  EXPECT_EQ(grid_of({".#."}).find_path({1, 0}, {2, 0}).status, PathStatus::complete);
  const GridPath walled_in = grid_of({"##."}).find_path({0, 0}, {2, 0});
  EXPECT_EQ(walled_in.status, PathStatus::none);
  EXPECT_TRUE(walled_in.cells.empty());
}

TEST(Grid, ACopyIsEditedAlone) {
  const Grid grid({3, 1});
  Grid copy = grid;
  copy.set_cost({1, 0}, impassable);
  EXPECT_TRUE(grid.can_reach({0, 0}, {2, 0}));
  EXPECT_FALSE(copy.can_reach({0, 0}, {2, 0}));
  copy = grid;
  EXPECT_EQ(copy.cost({1, 0}), 1);
}

TEST(Grid, RoundingDoesNotShrinkABudget) {
  std::vector<ReachedCell> cells;
  Grid({5, 1, std::vector(5, 0.1)}).reachable({0, 0}, 0.3, cells);
  EXPECT_EQ(cells.size(), 4);
}

TEST(Grid, BadInputIsRefusedByName) {
  const auto refuses = [](const char* words) { return ThrowsMessage<Error>(HasSubstr(words)); };
  EXPECT_THAT([] { Grid({0, 3}); }, refuses("columns"));
  EXPECT_THAT([] { Grid({100'000, 100'000}); }, refuses("more than 67108864 cells"));
  EXPECT_THAT([] { Grid({2, 2, {1, 1, 1}}); }, refuses("needs 4 costs, not 3"));
  EXPECT_THAT([] { Grid({2, 1, {1, 0}}); }, refuses("cell (1, 0)"));

  Grid grid({2, 2});
  std::vector<ReachedCell> cells;
  EXPECT_THAT([&] { grid.set_cost({0, 0}, std::nan("")); }, refuses("NaN"));
  EXPECT_THAT([&] { grid.set_cost({2, 0}, 1); }, refuses("outside the grid of 2 by 2"));
  EXPECT_THAT([&] { (void)grid.find_path({-1, 0}, {0, 0}); }, refuses("the start (-1, 0)"));
  EXPECT_THAT([&] { (void)grid.find_path({0, 0}, {2'000'000'000, 0}); }, refuses("the goal"));
  EXPECT_THAT([&] { grid.reachable({0, 0}, -1, cells); }, refuses("budget"));
  EXPECT_EQ(grid.cost({0, 0}), 1);
}

}  // namespace
}  // namespace sidle
