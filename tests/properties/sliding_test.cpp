// Scenes whose outcome is known in closed form: floors with seams, gaps that just fit, rows of crates.
#include <algorithm>

#include "properties/scene.h"

namespace sidle::properties {
namespace {

/// A floor whose top runs along the x axis turned by `degrees`, from 0 to at least 400.
void lay_slabs(Scene& scene, Vec2 origin, double degrees, Random& random) {
  std::vector<Sample> slabs;
  for (double x = 0; x < 400;) {
    const double width = 0.1 * random.from_to(10, 300);
    if (degrees == 0) {
      slabs.push_back(sample_of(Box{x, 0, width, 8}));
    } else {
      Polygon slab{box_piece({{x, 0}, {x + width, 8}}).corners};
      for (Vec2& corner : slab.points) corner = rotated(corner, degrees);
      slabs.push_back(sample_of(slab));
    }
    x += width;
  }
  if (random.chance(0.3)) slabs = {sample_of(slabs)};
  for (const Sample& slab : slabs) scene.add(slab, {.position = origin, .kind = Kind::fixed});
}

void expect_smooth_slide(Scene& scene, Vec2 origin, Vec2 along, Random& random) {
  const Vec2 down{-along.y, along.x};
  const Sample sample = random_sample(random.one_of(all_forms), 20, Numbers::any, random);
  const Item slider = scene.add(sample, {.position = origin + along * 200 - down * 40});
  const Vec2 landed = scene.world.move(slider.body, down * 60, {.response = Response::stop});
  ASSERT_LT(dot(landed - origin, down), 20) << "it fell through" << scene.json();
  for (int i = 0; i < 40; ++i) {
    const Vec2 from = scene.world.position(slider.body);
    const double run = random.between(40, 360) - dot(from - origin, along);
    const Vec2 by = along * run + down * random.one_of({0.0, 0.01, 5.0, 300.0});
    const Vec2 to = scene.world.move(slider.body, by);
    ASSERT_NEAR(dot(to - from, along), run, beyond_doubt)
        << "from " << text(from) << " by " << text(by) << scene.json();
    ASSERT_NEAR(dot(to - landed, down), 0, 2 * promised)
        << "from " << text(from) << " by " << text(by) << scene.json();
  }
}

TEST(Sliding, NothingCatchesOnSeamsBetweenBodies) {
  for_seeds(300, [](Random& random) {
    Scene scene;
    const Vec2 corner = any_corner(random);
    const Vec2 origin = corner + random.within(50);
    const double degrees = random.one_of({0.0, 0.0, 45.0, random.between(0, 360)});
    lay_slabs(scene, origin, degrees, random);
    expect_smooth_slide(scene, origin, rotated({1, 0}, degrees), random);
  });
}

TEST(Sliding, NothingCatchesOnSeamsBetweenTiles) {
  for_seeds(200, [](Random& random) {
    const double cell = random.one_of({16.0, 3.3, 10.1});
    const int count = static_cast<int>(400 / cell) + 1;
    const Vec2 corner = any_corner(random);
    const Vec2 origin = corner + random.within(50);
    const bool sloped = random.chance(0.5);
    TileGridDef def{count, count, std::vector<std::uint16_t>(count * count), {cell, cell}, origin};
    def.tiles = {{}, {}, {Polygon{{{0, 0}, {cell, cell}, {0, cell}}}}};
    for (int y = 0; y < count; ++y) {
      for (int x = 0; x < count; ++x) def.cells[y * count + x] = !sloped || x < y ? 1 : x == y ? 2 : 0;
    }
    Scene scene;
    scene.world.add_tile_grid(def);
    SCOPED_TRACE("cells of " + text(cell) + " from " + text(origin) + (sloped ? ", sloped" : ""));
    expect_smooth_slide(scene, origin, rotated({1, 0}, sloped ? 45 : 0), random);
  });
}

/// A room split by a thick wall, whose only door is as high as the body plus `spare`.
Item add_body_before_a_door(Scene& scene, double spare, Random& random) {
  const Form form =
      random.one_of({Form::box, Form::circle, Form::capsule, Form::convex, Form::concave, Form::compound});
  const Sample sample = random_sample(form, 20, Numbers::any, random);
  const Vec2 corner = any_corner(random);
  const Vec2 at = corner + random.within(50);
  const Rect bounds = bounds_of(sample.figure);
  scene.world.add_bounds({at - Vec2{50, 60}, at + Vec2{200, 60}});
  scene.add(sample_of(Box{0, -100, 60, 100}), {.position = at + Vec2{40, bounds.min.y}, .kind = Kind::fixed});
  scene.add(sample_of(Box{0, 0, 60, 100}),
            {.position = at + Vec2{40, bounds.max.y + spare}, .kind = Kind::fixed});
  return scene.add(sample, {.position = at});
}

TEST(ExactFits, ABodyMovesThroughAGapOfItsOwnSize) {
  for_seeds(500, [](Random& random) {
    Scene scene;
    const Item hero = add_body_before_a_door(scene, 0, random);
    const Vec2 by{150, 0};
    EXPECT_LT(length(scene.world.move(hero.body, by) - hero.def.position - by), promised) << scene.json();
  });
}

TEST(ExactFits, APathGoesThroughAGapOfTheBodysSizeAndNoLess) {
  for_seeds(200, [](Random& random) {
    Scene scene;
    const bool fits = random.chance(0.7);
    const Item hero = add_body_before_a_door(scene, fits ? 0 : -1e-4, random);
    const Vec2 goal = hero.def.position + Vec2{150, random.between(-20, 20)};
    const Path path = scene.world.find_path(hero.body, goal);
    SCOPED_TRACE("path " + text(path.points) + " to " + text(goal) + scene.json());
    ASSERT_EQ(path.status, fits ? PathStatus::complete : PathStatus::partial);
    for (const Vec2 point : path.points) {
      ASSERT_LT(length(scene.world.move(hero.body, point - scene.world.position(hero.body)) - point),
                fits ? beyond_doubt : 1e-3);  // In a nook this fine, rounding is magnified.
    }
  });
}

TEST(Pushing, ARowOfAnyLengthClosesUpAndStopsFlush) {
  for_seeds(200, [](Random& random) {
    World world;
    std::vector<Body> row;
    std::vector<double> starts;
    std::vector<double> spare;  // the free length between each body and the next
    double x = random.between(-100, 100);
    for (int count = random.one_of({2, 5, 30, 300}); count > 0; --count) {
      const double width = random.between(2, 20);
      const double strength = row.empty() ? 10 : random.between(0, 9);
      row.push_back(world.add({.shape = Box::from_corner(width, 10),
                               .position = {x, random.between(-4, 4)},
                               .strength = strength}));
      starts.push_back(x);
      spare.push_back(random.one_of({0.0, 0.0, random.between(0, 3)}));
      x += width + spare.back();
    }
    world.add({.shape = Box{0, -20, 5, 50}, .position = {x + 20, 0}, .kind = Kind::fixed});

    double room = 20;
    for (const double each : spare) room += each;
    const double by = random.between(0, 1.5 * room);
    world.move(row[0], {by, 0});
    double shift = std::min(by, room);
    for (std::size_t i = 0; i < row.size(); ++i) {
      ASSERT_NEAR(world.position(row[i]).x, starts[i] + shift, promised)
          << "body " << i << " of " << row.size();
      shift = std::max(0.0, shift - spare[i]);
    }
  });
}

TEST(Moves, ABodyThatStartsInsideIsNeverFlungAndGoesNoDeeper) {
  for_seeds(2000, [](Random& random) {
    Scene scene;
    scene.add(random_sample(random.one_of(convex_solid_forms), 40, Numbers::any, random),
              {.kind = Kind::fixed});
    const Sample sample = random_sample(random.one_of(convex_solid_forms), 16, Numbers::any, random);
    const Item hero = scene.add(sample, {.position = random.within(16)});
    const Vec2 by = random.within(10);
    SCOPED_TRACE("by " + text(by) + scene.json());
    const double before = scene.clearance(hero);
    EXPECT_LE(length(scene.world.move(hero.body, by) - hero.def.position), length(by) + promised);
    EXPECT_GE(scene.clearance(hero), std::min(before, 0.0) - promised);
  });
}

}  // namespace
}  // namespace sidle::properties
