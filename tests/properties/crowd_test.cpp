// Walkers among each other keep the first promise, and get where they are going.
#include <algorithm>

#include "properties/scene.h"

namespace sidle::properties {
namespace {

constexpr double speed = 60;
constexpr double dt = 1.0 / 30;

std::vector<Item> add_walkers(Scene& scene, int count, const Forms& forms, Random& random,
                              Numbers numbers = Numbers::any) {
  std::vector<Item> walkers;
  for (int i = 0; i < count; ++i) {
    const Form form = random.one_of(forms);
    const Sample sample = random_sample(form, random.between(6, 12), numbers, random);
    if (const auto item =
            scene.add_somewhere(sample, {.strength = 1.0 * random.from_to(0, 9)}, numbers, random))
      walkers.push_back(*item);
  }
  return walkers;
}

/// Steps until none is walking, or for 20 s.
void walk_lawfully(Scene& scene, const std::vector<Item>& walkers) {
  const auto is_walker = [&](const Item& item) {
    return std::any_of(walkers.begin(), walkers.end(),
                       [&](const Item& walker) { return walker.body == item.body; });
  };
  const auto is_walking = [&](const Item& item) {
    return scene.world.walk_status(item.body).state == WalkState::walking;
  };
  for (int step = 0; step < 600 && (step == 0 || std::any_of(walkers.begin(), walkers.end(), is_walking));
       ++step) {
    const std::vector<Vec2> before = scene.positions();
    scene.world.step(dt);
    const std::vector<Vec2> after = scene.positions();
    for (std::size_t i = 0; i < before.size(); ++i) {
      const Item& item = scene.items[i];
      const double moved = length(after[i] - before[i]);
      if (moved == 0) continue;
      ASSERT_TRUE(is_walker(item)) << "body " << i << " was pushed in step " << step;
      ASSERT_LE(moved, speed * dt + promised) << "body " << i << " in step " << step;
      ASSERT_TRUE(scene.keeps_gap(item, after[i], after[i], after, -promised))
          << "body " << i << " in step " << step;
    }
  }
}

TEST(Crowds, OfEveryShapeNeverOverlapPushOrSpeed) {
  for_seeds(12, [](Random& random) {
    Scene scene(random.one_of({Ground::tiles, Ground::smooth_walkmap}), {}, random);
    furnish(scene, {.count = 4}, random);
    const std::vector<Item> walkers = add_walkers(scene, 10, all_forms, random);
    SCOPED_TRACE(scene.json());
    for (const Item& walker : walkers)
      scene.world.walk_to(walker.body, random.in(scene.room), {.speed = speed});
    walk_lawfully(scene, walkers);
  });
}

void walk_among_others(Random& random, Tally& tally) {
  const Ground ground = random.one_of({Ground::bounds, Ground::tiles, Ground::smooth_walkmap});
  Scene scene(ground, any_corner(random), random);
  const Numbers numbers = any_numbers(random);
  furnish(scene, {.numbers = numbers, .count = 4}, random);
  const std::vector<Item> walkers = add_walkers(scene, 6, all_forms, random, numbers);
  SCOPED_TRACE(scene.json());
  for (const Item& walker : walkers) {
    const Vec2 place = snapped(random.in(scene.room), numbers);
    scene.world.walk_to(walker.body, place + any_tremor(random), {.speed = speed});
  }
  ASSERT_NO_FATAL_FAILURE(walk_lawfully(scene, walkers));
  for (const Item& walker : walkers)
    EXPECT_NE(scene.world.walk_status(walker.body).state, WalkState::walking)
        << testing::PrintToString(walker.body) << " neither arrives nor says why";
  tally.add("walks", walkers.size());
  tally.add("walks among other walkers", walkers.size());
}

TEST(Soak, WalksAmongOtherWalkers) {
  Tally tally;
  for_seeds(2, [&](Random& random) { walk_among_others(random, tally); });
}

TEST(Crowds, ThoseWhoSendEachOtherBackAgainAndAgainSaySo) {
  Tally tally;
  for (const int seed :
       {3500003, 11000053, 11800074, 15900080}) {  // Rooms with a nook that two want to pass.
    Random random(seed);
    walk_among_others(random, tally);
  }
}

TEST(Crowds, InAnOpenRoomAllArrive) {
  for_seeds(20, [](Random& random) {
    Scene scene(Ground::bounds, {}, random);
    const std::vector<Item> walkers = add_walkers(scene, 12, convex_solid_forms, random);
    SCOPED_TRACE(scene.json());
    std::vector<Vec2> goals;
    goals.reserve(12);
    for (int i = 0; i < 12; ++i) goals.emplace_back(36 + 40 * (i % 4), 24 + 40 * (i / 4));
    random.shuffle(goals);
    for (std::size_t i = 0; i < walkers.size(); ++i)
      scene.world.walk_to(walkers[i].body, goals[i], {.speed = speed});
    ASSERT_NO_FATAL_FAILURE(walk_lawfully(scene, walkers));
    for (std::size_t i = 0; i < walkers.size(); ++i) {
      EXPECT_EQ(scene.world.walk_status(walkers[i].body).state, WalkState::arrived)
          << "walker " << i << " of those going to " << text(goals);
      EXPECT_LT(length(scene.world.position(walkers[i].body) - goals[i]), 0.01) << "walker " << i;
    }
  });
}

TEST(Crowds, AGroupGathersRoundItsGoalAndStandsStill) {
  for_seeds(20, [](Random& random) {
    Scene scene(Ground::bounds, {}, random);
    const std::vector<Item> walkers = add_walkers(scene, 16, convex_solid_forms, random);
    const Vec2 goal = random.in({{40, 40}, {150, 90}});
    SCOPED_TRACE("to " + text(goal) + scene.json());
    std::vector<Body> group(walkers.size());
    std::transform(walkers.begin(), walkers.end(), group.begin(), [](const Item& item) { return item.body; });
    scene.world.walk_to(group, goal, {.speed = speed});
    ASSERT_NO_FATAL_FAILURE(walk_lawfully(scene, walkers));
    const std::vector<Vec2> gathered = scene.positions();
    for (int step = 0; step < 30; ++step) scene.world.step(dt);
    EXPECT_EQ(scene.positions(), gathered);
    for (const Body walker : group) {
      EXPECT_EQ(scene.world.walk_status(walker).state, WalkState::arrived);
      EXPECT_LT(length(scene.world.position(walker) - goal), 50);
    }
  });
}

}  // namespace
}  // namespace sidle::properties
