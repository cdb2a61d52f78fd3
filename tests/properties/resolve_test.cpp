// Separating bodies that were placed inside each other.
#include <algorithm>

#include "properties/path_oracle.h"
#include "properties/region.h"
#include "properties/scene.h"

namespace sidle::properties {
namespace {

/// Returns whether every body was freed.
bool expect_honest_resolve(Scene& scene) {
  const std::vector<Vec2> before = scene.positions();
  std::vector<Body> stuck;
  const bool freed = scene.world.resolve(stuck);
  EXPECT_EQ(freed, stuck.empty());
  for (std::size_t i = 0; i < scene.items.size(); ++i) {
    const Item& item = scene.items[i];
    SCOPED_TRACE(testing::PrintToString(item.body) + " ends at " + text(scene.world.position(item.body)));
    if (item.def.kind == Kind::fixed) {
      EXPECT_EQ(scene.world.position(item.body), before[i]);
    } else if (std::find(stuck.begin(), stuck.end(), item.body) == stuck.end()) {
      EXPECT_GE(scene.clearance(item), -promised) << "it is not reported";
    } else {
      EXPECT_LE(scene.clearance(item), 0) << "it is reported, and free";
    }
  }
  return freed;
}

void jostle(const Forms& forms) {
  for_seeds(40, [&](Random& random) {
    const Numbers numbers = any_numbers(random);
    const Ground ground = random.one_of({Ground::bounds, Ground::tiles, Ground::exact_walkmap});
    Scene scene(ground, any_corner(random), random);
    furnish(scene, {.forms = forms, .numbers = numbers}, random);
    for (int frame = 0; frame < 20; ++frame) {
      const std::vector<Vec2> stood = scene.positions();
      for (const Item& item : scene.items) {
        if (item.def.kind == Kind::fixed || random.chance(0.5)) continue;
        scene.world.set_position(item.body,
                                 scene.world.position(item.body) + snapped(random.within(4), numbers));
      }
      const std::vector<Vec2> set = scene.positions();
      EXPECT_TRUE(expect_honest_resolve(scene)) << "all were free a moment ago";
      ASSERT_FALSE(testing::Test::HasFailure()) << "they stood at " << text(stood) << scene.json(set);
    }
  });
}

TEST(Resolve, FreesBoxesThatWereSetIntoEachOther) { jostle({Form::box}); }
TEST(Resolve, FreesConvexShapesThatWereSetIntoEachOther) { jostle(convex_solid_forms); }
TEST(Resolve, FreesEveryShapeThatWasSetIntoAnother) { jostle(all_forms); }

TEST(Resolve, FreesOrReportsEachBodyOfAHeap) {
  for_seeds(40, [](Random& random) {
    Scene scene(Ground::tiles, {}, random);
    furnish(scene, {.numbers = any_numbers(random), .count = random.one_of({10, 40}), .may_overlap = true},
            random);
    SCOPED_TRACE(scene.json());
    expect_honest_resolve(scene);
  });
}

TEST(Resolve, ABodyAddedInsideWallsTakesTheShortestWayOutOfThemAll) {
  for_seeds(200, [](Random& random) {
    Scene scene(random.one_of({Ground::bounds, Ground::tiles}), {}, random);
    furnish(scene,
            {.forms = straight_forms, .count = 8, .largest = 60, .fixed_share = 1, .may_overlap = true},
            random);
    const Sample sample =
        random_sample(random.one_of({Form::box, Form::convex, Form::concave}), 14, Numbers::any, random);
    const Region free({{-50, -50}, {250, 200}}, grown(scene.solids(), sample.figure));
    const Item hero = scene.add(sample, {.position = random.in(scene.room)});
    SCOPED_TRACE(scene.json());
    const double shortest = free.distance_to(hero.def.position);
    EXPECT_NEAR(length(scene.world.nearest_free(hero.body, hero.def.position).value() - hero.def.position),
                shortest, beyond_doubt);
    EXPECT_TRUE(expect_honest_resolve(scene));
    EXPECT_NEAR(length(scene.world.position(hero.body) - hero.def.position), shortest, beyond_doubt);
  });
}

TEST(Resolve, ABodyGoesBackOutOnTheSideWhereItStood) {
  for_seeds(500, [](Random& random) {
    Scene scene;
    scene.add(sample_of(Box{0, -100, random.between(0.1, 6), 200}), {.kind = Kind::fixed});
    const Sample sample = random_sample(random.one_of(convex_solid_forms), 20, Numbers::any, random);
    const Item hero = scene.add(sample, {.position = {-30, 0}});
    const Rect bounds = bounds_of(sample.figure);
    const Vec2 inside{-random.between(bounds.min.x, bounds.max.x), random.between(-10, 10)};
    scene.world.set_position(hero.body, inside);
    SCOPED_TRACE(scene.json());
    EXPECT_TRUE(scene.world.resolve());
    EXPECT_NEAR(scene.world.position(hero.body).x, -bounds.max.x, promised);
  });
}

TEST(Resolve, TheWeakerYieldsAndEqualsYieldHalfEach) {
  for_seeds(500, [](Random& random) {
    Scene scene;
    const Item a = scene.add(random_sample(random.one_of(convex_solid_forms), 24, Numbers::any, random),
                             {.strength = 1});
    const Sample sample = random_sample(random.one_of(convex_solid_forms), 24, Numbers::any, random);
    const Item b = scene.add(sample, {.position = random.within(10), .strength = 1.0 * random.from_to(0, 2)});
    SCOPED_TRACE(scene.json());
    const double depth = std::max(0.0, -scene.clearance(a));
    const double share = b.def.strength / 2;
    EXPECT_TRUE(expect_honest_resolve(scene));
    EXPECT_NEAR(length(scene.world.position(a.body)), depth * share, beyond_doubt);
    EXPECT_NEAR(length(scene.world.position(b.body) - b.def.position), depth * (1 - share), beyond_doubt);
  });
}

}  // namespace
}  // namespace sidle::properties
