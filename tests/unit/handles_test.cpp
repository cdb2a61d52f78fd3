// Bodies and cells in the game's own containers.
#include <map>
#include <unordered_set>

#include "unit/support.h"

namespace sidle::unit {
namespace {

static_assert(!std::is_convertible_v<Cell, Vec2> && !std::is_convertible_v<Cell, Goal>,
              "a cell is not in the world's units");

TEST(AsKeys, ABodyDiffersFromTheNextInItsSlot) {
  World world;
  const Body first = world.add({});
  world.remove(first);
  const Body second = world.add({});
  ASSERT_EQ(first.index, second.index);
  EXPECT_EQ((std::map<Body, int>{{first, 1}, {second, 2}, {first, 3}}.size()), 2U);
  EXPECT_EQ((std::unordered_set<Body>{first, second, first}.size()), 2U);
}

TEST(AsKeys, CellsDifferByEitherNumber) {
  EXPECT_EQ((std::map<Cell, int>{{{1, 2}, 0}, {{2, 1}, 0}, {{1, 1}, 0}, {{1, 2}, 0}}.size()), 3U);
  EXPECT_EQ((std::unordered_set<Cell>{{1, 2}, {2, 1}, {1, 1}, {1, 2}}.size()), 3U);
}

}  // namespace
}  // namespace sidle::unit
