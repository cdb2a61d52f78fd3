// The first promise under random shoving: nothing ends inside anything, tunnels or sticks.
#include "properties/rooms.h"

namespace sidle::properties {
namespace {

void shove_about(Rooms& rooms, Random& random) {
  for (int i = 0; i < 100; ++i) ASSERT_TRUE(rooms.is_lawful(rooms.random_shove(random)));
}

void shove_in_rooms(const std::vector<Ground>& grounds, const Forms& forms, Numbers numbers) {
  for_seeds(40, [&](Random& random) {
    Rooms rooms(random.one_of(grounds), forms, numbers, random);
    shove_about(rooms, random);
  });
}

TEST(Shoving, BoxesOnALattice) {
  shove_in_rooms({Ground::bounds, Ground::tiles}, {Form::box}, Numbers::lattice);
}
TEST(Shoving, BoxesAnywhere) { shove_in_rooms({Ground::bounds, Ground::tiles}, {Form::box}, Numbers::any); }
TEST(Shoving, ConvexShapes) {
  shove_in_rooms({Ground::bounds, Ground::tiles}, convex_solid_forms, Numbers::any);
}
TEST(Shoving, EveryShapeOnALattice) {
  shove_in_rooms({Ground::bounds, Ground::tiles}, all_forms, Numbers::lattice);
}
TEST(Shoving, EveryShapeAnywhere) {
  shove_in_rooms({Ground::bounds, Ground::tiles}, all_forms, Numbers::any);
}
TEST(Shoving, EveryShapeOnWalkmaps) {
  shove_in_rooms({Ground::exact_walkmap, Ground::smooth_walkmap}, all_forms, Numbers::any);
}

TEST(Shoving, WithDrivenBodies) {
  for_seeds(40, [](Random& random) {
    Rooms rooms(Ground::tiles, convex_solid_forms, any_numbers(random), random);
    for (int i = 0; i < 4; ++i) {
      const Sample piston = random_sample(random.one_of(convex_solid_forms), 20, rooms.numbers, random);
      rooms.add_somewhere(piston, {.kind = Kind::driven}, rooms.numbers, random);
    }
    shove_about(rooms, random);
  });
}

/// Every number in a report.
std::vector<Vec2> digest(const MoveReport& report) {
  std::vector<Vec2> numbers{report.position};
  for (const Contact& contact : report.contacts) {
    numbers.insert(numbers.end(), {contact.normal,
                                   contact.point,
                                   contact.position,
                                   {contact.other.index, static_cast<int>(contact.response)}});
  }
  for (const Pushed& pushed : report.pushed)
    numbers.insert(numbers.end(), {pushed.position, {pushed.body.index, 0}});
  return numbers;
}

TEST(Moves, ADryRunChangesNothingAndForetellsTheMove) {
  for_seeds(40, [](Random& random) {
    Rooms rooms(Ground::tiles, all_forms, any_numbers(random), random);
    for (int i = 0; i < 100; ++i) {
      const Shove shove = rooms.random_shove(random);
      const std::vector<Vec2> before = rooms.positions();
      MoveReport dry;
      MoveReport real;
      rooms.world.move(rooms.items[shove.item].body, shove.by, dry,
                       {.response = shove.response, .dry_run = true});
      ASSERT_EQ(rooms.positions(), before);
      rooms.world.move(rooms.items[shove.item].body, shove.by, real, {.response = shove.response});
      ASSERT_EQ(digest(dry), digest(real)) << rooms.describe(shove) << rooms.json(before);
    }
  });
}

TEST(Moves, DoNotDependOnTheOrderInWhichBodiesWereAdded) {
  for_seeds(60, [](Random& random) {
    const Forms forms = random.one_of({Forms{Form::box}, all_forms});
    Rooms rooms(Ground::bounds, forms, any_numbers(random), random);
    std::vector<std::size_t> order(rooms.items.size());
    for (std::size_t i = 0; i < order.size(); ++i) order[i] = i;
    random.shuffle(order);
    World shuffled;
    std::vector<Body> twins(order.size());
    for (const std::size_t i : order)
      twins[i] = i == 0 ? shuffled.add_bounds(rooms.room) : shuffled.add(rooms.items[i].def);

    for (int i = 0; i < 100; ++i) {
      const Shove shove = rooms.random_shove(random);
      const std::vector<Vec2> before = rooms.positions();
      rooms.world.move(rooms.items[shove.item].body, shove.by, {.response = shove.response});
      shuffled.move(twins[shove.item], shove.by, {.response = shove.response});
      for (std::size_t k = 0; k < twins.size(); ++k) {
        ASSERT_EQ(shuffled.position(twins[k]), rooms.world.position(rooms.items[k].body))
            << "body " << k << " after " << rooms.describe(shove) << rooms.json(before);
      }
    }
  });
}

}  // namespace
}  // namespace sidle::properties
