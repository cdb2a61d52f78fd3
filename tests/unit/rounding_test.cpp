// Moves that go wrong if a gap of a rounding error, or the hair by which a point is fattened, is mishandled.
#include "unit/support.h"

namespace sidle::unit {
namespace {

constexpr double hair = 0x1p-24;
constexpr Vec2 far_off{1e6, -1e6};

TEST(Push, TwoPointsOnTwoFacesDoNotHoldUpThePusher) {
  World world;
  const Body hero = world.add({.shape = Polygon{{{0, 0}, {10, 0}, {9, 6}, {2, 9}}}, .strength = 1});
  world.add({.position = {12, 4}});
  world.add({.position = {8, 9}});
  EXPECT_THAT(world.move(hero, {5, 4}), IsAt(Vec2(5, 4)));
}

TEST(Push, GoesOnAlongAWallThatIsLessThanTheLastBitAway) {
  World world;
  add_wall(world, far_off.x - 50, far_off.y + 16, 200, 10);
  const Body hero =
      world.add({.shape = Box::from_corner(16, 16 - 4e-11), .position = far_off, .strength = 1});
  add_crate(world, far_off + Vec2{16, -8});
  EXPECT_THAT(world.move(hero, {30, 1e-5}), IsAt(far_off + Vec2(30, 0)));
}

TEST(Push, ContactsComeInTheOrderMet) {
  World world;
  const Body hero = add_crate(world, {0, 0}, {.strength = 1});
  world.add({.shape = Circle{8}, .position = {8, 24.05}});
  const Body corner = world.add({.shape = Polygon{{{0, 0}, {8, -3}, {8, 1}}}, .position = {16, 16}});
  world.add({.shape = Polygon{{{0, 0}, {8, 3}, {2, 8}}}, .position = {16, 16}});
  MoveReport report;
  world.move(hero, {2, 1}, report);
  ASSERT_GE(report.contacts.size(), 3U);
  EXPECT_EQ(report.contacts.front().other, corner);
  EXPECT_EQ(report.contacts.front().position, Vec2(0, 0));
}

TEST(Platformer, MeetsAWallWhilePushingABodyThatHasFloorsWithin) {
  World world;
  add_wall(world, -8, -34, 11, 24);
  const Body ring = world.add(
      {.shape = Polygon{{{8, 8}, {-8, 8}, {-8, -8}, {8, -8}}, {{{4, 4}, {-4, 4}, {-4, -4}, {4, -4}}}}});
  const Body hero = world.add(
      {.shape = Box::centered(8, 16), .position = {12, -1.5}, .strength = 1, .platformer = Platformer{}});
  EXPECT_THAT(world.move(hero, {-8, -4}), IsAt(Vec2(7, -5.5)));
  EXPECT_THAT(world.position(ring), IsAt(Vec2(-5, 0)));
}

TEST(Move, APointThatGlancesOffALineDoesNotEndOnIt) {
  World world;
  world.add({.shape = Polyline{{{96, -8}, {96, 136}}}, .kind = Kind::fixed});
  const Body dot = world.add({.position = {96 - hair, 124}});
  EXPECT_LT(world.move(dot, {hair, 8}).x, 96);
  EXPECT_LT(world.move(dot, {10, 0}).x, 96);
}

TEST(Move, APointOnASharpTipLeavesAlongEitherSide) {
  for (const Vec2 end : {Vec2{84, 56}, Vec2{92, 56}}) {
    World world;
    world.add({.shape = Polygon{{{92, 88}, {84, 56}, {92, 56}}}, .kind = Kind::fixed});
    EXPECT_THAT(world.move(world.add({.position = {92, 88}}), end - Vec2{92, 88}), IsAt(end));
  }
}

TEST(Move, ALineSlipsBetweenCornersThatItOnlyGrazes) {
  World world;
  for (const Vec2 corner : {Vec2{48, 0}, Vec2{64, 16}, Vec2{32, 32}})
    add_wall(world, corner.x, corner.y, 16, 16);
  const Vec2 start{60 - 0.875 * hair, 36 + 0.875 * hair};
  const Body hook = world.add({.shape = Polyline{{{4, -4}, {4, 4}, {-4, 4}}}, .position = start});
  EXPECT_THAT(world.move(hook, Vec2{40, 16} - start), IsAt(Vec2(40, 16)));
}

TEST(Move, ABounceInAGapOfNearlyTheBodysSizeGoesAlongIt) {
  World world;
  world.add_bounds({{0, 0}, {100, 16 + 1e-7}});
  EXPECT_THAT(world.move(add_crate(world, {10, 0}), {8, 4}, {.response = Response::bounce}),
              IsAt(Vec2(18, 0)));
}

TEST(Move, APointOnACornerOfAWalkmapsOutlineStaysOutOfThePaint) {
  WalkmapDef def{.columns = 24, .rows = 24, .cell_size = {4, 4}};
  for (int i = 0; i < 24 * 24; ++i) def.cells.push_back(apart({i % 24, i / 24}, {12, 12}) <= 4.3 ? 1 : 0);
  World world;
  world.add_walkmap(def);
  const Body dot = world.add({});
  for (int i = 0; i < 24 * 24; ++i) {
    const Vec2 start = Vec2{i % 24, i / 24} * 4;
    world.teleport(dot, start);
    if (apart(world.nearest_free(dot, start).value(), start) > 1e-6) continue;
    EXPECT_GT(apart(world.move(dot, Vec2{50, 50} - start), {50, 50}), 15) << testing::PrintToString(start);
  }
}

TEST(Move, ABallOnTheAxisOfACapsuleStaysOutOfIt) {
  for (int i = 1; i < 200; ++i) {
    const Vec2 end{3.1 + 0.013 * i, 2.3};
    const Vec2 start = Vec2{56.1, 52.3} + end * (1 + 8 / apart(end, {}));
    World world;
    world.add({.shape = Capsule{-end, end, 3}, .position = {56.1, 52.3}, .kind = Kind::fixed});
    EXPECT_THAT(world.move(world.add({.shape = Circle{5}, .position = start}), -end), IsAt(start)) << i;
    EXPECT_FALSE(overlaps(Circle{5}, start + end, Capsule{-end, end, 3}, {56.1, 52.3})) << i;
  }
}

TEST(Push, ACapsuleThatLiesAllButFlatIsNotPressedIntoTheFloor) {
  World world;
  const Body floor = add_wall(world, 96, 64, 16, 16);
  const Vec2 end{3.873383257397265, 0.0014274646564446805};
  const Body log = world.add(
      {.shape = Capsule{end, -end, 2.279909755306471}, .position = {107.99849769282112, 61.718662780037086}});
  const Shape block = Box::centered(13.492821017783612, 9.61600333240705);
  world.move(world.add({.shape = block, .position = {102.7964105088918, 54.628880198659076}, .strength = 1}),
             {0, 9.800781689485191});
  EXPECT_FALSE(
      overlaps(world.definition(log).shape, world.position(log), world.definition(floor).shape, {96, 64}));
}

TEST(Move, AConcaveBodyThatGlancesOffAWallStillGrazesAPoint) {
  World world;
  add_wall(world, 0, -10, 200, 10);
  world.add({.position = {148, 12}, .kind = Kind::fixed});
  const Polygon arch{{{8, 4}, {4, 4}, {4, -4}, {-4, -4}, {-4, 4}, {-8, 4}, {-8, -8}, {8, -8}}};
  const Body body = world.add({.shape = arch, .position = {156 + 0.875 * hair, 8}});
  EXPECT_THAT(world.move(body, {-16, -0.875 * hair}), IsAt(Vec2(140, 8)));
}

TEST(Push, ACrateThatIsMetAtItsCornerIsLeftWhereThePusherSlidesOffIt) {
  World world;
  const Body hero = add_crate(world, {0, 0}, {.strength = 1});
  world.add({.shape = Box::from_corner(100, 1), .position = {0, 16}, .layers = 2});  // It sets the way.
  const Body crate = world.add({.shape = Box::from_corner(4, 4), .position = {16, 16}, .mask = 1});
  world.move(hero, {30, 45});
  EXPECT_THAT(world.position(crate), IsAt(Vec2(16, 16 + 1.5 * 20)));
}

TEST(Paths, DoNotGoBetweenAWallAndAMoverThatAreBarelyTooClose) {
  World world;
  add_wall(world, 76, -20, 16, 40.000001);
  world.add({.shape = Polyline{{{-4, -4}, {4, 4}}}, .position = {92, 32.0000002}});
  const Body hero = world.add({.shape = Polygon{{{-4, 4}, {4, -4}, {-4, -4}}}, .position = {104, 14}});
  for (const Vec2 turn : world.find_path(hero, {60, 20}).points)
    EXPECT_THAT(world.move(hero, turn - world.position(hero)), IsAt(turn));
}

TEST(Paths, ALineIsNotSentThroughAGapThatItCannotWalk) {
  World world;
  world.add_bounds({{0, -40}, {100, 8}});
  add_wall(world, 40, -20 - hair * 1.25, 20, 20);
  const Body line = world.add({.shape = Polyline{{{-4, -4}, {4, 4}}}, .position = {10, 3}});
  for (const Vec2 turn : world.find_path(line, {90, 3}).points)
    EXPECT_THAT(world.move(line, turn - world.position(line)), IsAt(turn));
}

TEST(ARayFromASharpTip, LeavesAlongEitherSide) {
  World world;
  world.add({.shape = Polygon{{{20, 20}, {68, 24}, {68, 20}}}, .kind = Kind::fixed});
  for (const Vec2 end : {Vec2{68, 24}, Vec2{68, 20}}) EXPECT_FALSE(world.cast_ray({20, 20}, end));
}

TEST(ARayThatSkimsAWall, HitsWhatStandsAgainstIt) {
  World world;
  world.add_bounds({{0, 0}, {100, 100}});
  const Body box = add_wall(world, 0, 32, 16, 16);
  for (const double height : {32 - 5.2e-8, 10.0}) {
    const Hit hit = world.cast_ray({5.2e-8, height}, {0, 36}).value_or(Hit{});
    EXPECT_EQ(hit.body, box);
    EXPECT_THAT(hit.point, IsAt(Vec2(0, 32)));
  }
  world.add({.shape = Circle{3}, .position = {70, 70}, .kind = Kind::fixed});
  EXPECT_EQ(world.find_path(world.add({.position = {8, 20}}), {0, 36}).status, PathStatus::partial);
}

}  // namespace
}  // namespace sidle::unit
