// The first promise under random shoving: nothing ends inside anything, tunnels or sticks.
#include <algorithm>

#include "properties/scene.h"

namespace sidle::properties {
namespace {

struct Shove {
  std::size_t item = 0;
  Vec2 by{};
  Response response = Response::slide;
};

/// A room that a thin wall splits down the middle.
struct Rooms : Scene {
  Rooms(Ground ground, const Forms& forms, Numbers chosen, Random& random)
      : Scene(ground, any_corner(random), random), numbers(chosen) {
    thickness = random.chance(0.5) ? 0.05 : 0;
    const Sample wall =
        thickness > 0 ? sample_of(Box{0, -8, thickness, 144}) : sample_of(Polyline{{{0, -8}, {0, 136}}});
    add(wall, {.position = room.min + Vec2{96, 0}, .kind = Kind::fixed});
    furnish(*this, {.forms = forms, .numbers = numbers, .count = 26}, random);
  }

  [[nodiscard]] bool is_on_the_left(const Item& item, Vec2 at) const {
    const Rect bounds = item.sample.figure[0].bounds;
    return at.x + (bounds.min.x + bounds.max.x) / 2 < room.min.x + 96 + thickness / 2;
  }

  Shove random_shove(Random& random) const {
    std::vector<std::size_t> movers;
    for (std::size_t i = 0; i < items.size(); ++i) {
      if (items[i].def.kind != Kind::fixed) movers.push_back(i);
    }
    const std::size_t item = random.one_of(movers);
    Vec2 by = snapped(random.within(random.one_of({6.0, 30.0, 30.0, 2000.0})), numbers);
    if (random.chance(0.3)) (random.chance(0.5) ? by.x : by.y) = 0;
    return {
        item, by,
        random.one_of({Response::slide, Response::slide, Response::slide, Response::stop, Response::bounce})};
  }

  Numbers numbers;
  double thickness = 0;
};

std::string describe(const Rooms& rooms, const Shove& shove) {
  const char* response = shove.response == Response::slide  ? "slide"
                         : shove.response == Response::stop ? "stop"
                                                            : "bounce";
  return "move " + testing::PrintToString(rooms.items[shove.item].body) + " by " + text(shove.by) + ", " +
         response;
}

void expect_lawful_ends(const Rooms& rooms, const Item& mover, const std::vector<Vec2>& before,
                        const MoveReport& report) {
  for (std::size_t i = 0; i < rooms.items.size(); ++i) {
    const Item& item = rooms.items[i];
    const Vec2 at = rooms.world.position(item.body);
    if (at == before[i] || item.def.kind == Kind::driven) continue;
    SCOPED_TRACE(testing::PrintToString(item.body) + " ends at " + text(at));
    EXPECT_GE(rooms.clearance(item), -promised);
    EXPECT_EQ(rooms.is_on_the_left(item, at), rooms.is_on_the_left(item, before[i]))
        << "it went through the wall";
    if (item.body == mover.body) continue;
    EXPECT_EQ(item.def.kind, Kind::mover);
    EXPECT_TRUE(mover.def.kind == Kind::driven || item.def.strength < mover.def.strength);
    const auto is_it = [&](const Pushed& pushed) {
      return pushed.body == item.body && pushed.position == at;
    };
    EXPECT_TRUE(std::any_of(report.pushed.begin(), report.pushed.end(), is_it)) << "it is not reported";
  }
}

void expect_true_course(const Rooms& rooms, const Shove& shove, Vec2 start, const Figure& others,
                        const MoveReport& report) {
  const Item& mover = rooms.items[shove.item];
  const Figure& figure = mover.sample.figure;
  const double open = rooms.slack > 0 ? rooms.slack : is_convex_solid(figure) ? -1e-9 : beyond_doubt;
  const auto is_open = [&](Vec2 by) {
    return gap(swept(figure, start, start + by), others, open + 1) >= open;
  };
  SCOPED_TRACE("it ends at " + text(report.position));

  if (length(report.position - start - shove.by) > promised) {
    EXPECT_FALSE(report.contacts.empty());
    EXPECT_FALSE(is_open(shove.by)) << "nothing was in its way";
    EXPECT_FALSE(report.position == start && shove.response != Response::bounce &&
                 is_open(shove.by * (0.01 / length(shove.by))))
        << "it is stuck";
    if (shove.response == Response::stop && rooms.slack == 0) {
      EXPECT_LE(rooms.clearance(mover), promised) << "it is not flush";
    }
  }
  const Vec2 first_turn = report.contacts.empty() ? report.position : report.contacts.front().position;
  const Vec2 straight_to =
      shove.response == Response::stop && report.pushed.empty() ? report.position : first_turn;
  EXPECT_GE(gap(swept(figure, start, straight_to), others, 1), -promised) << "it tunnelled";
}

void shove_about(Rooms& rooms, Random& random) {
  MoveReport report;
  for (int i = 0; i < 100; ++i) {
    const Shove shove = rooms.random_shove(random);
    const Item& mover = rooms.items[shove.item];
    const std::vector<Vec2> before = rooms.positions();
    const Figure others = rooms.solids(mover.body);
    // A driven body ignores walls, so it is kept near them.
    const Vec2 by = mover.def.kind == Kind::mover
                        ? shove.by
                        : snapped(random.in(rooms.room), rooms.numbers) - before[shove.item];
    EXPECT_EQ(rooms.world.move(mover.body, by, report, {.response = shove.response}), report.position);
    expect_lawful_ends(rooms, mover, before, report);
    if (mover.def.kind == Kind::mover) expect_true_course(rooms, shove, before[shove.item], others, report);
    ASSERT_FALSE(testing::Test::HasFailure())
        << describe(rooms, {shove.item, by, shove.response}) << rooms.json(before);
  }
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
      ASSERT_EQ(digest(dry), digest(real)) << describe(rooms, shove) << rooms.json(before);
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
            << "body " << k << " after " << describe(rooms, shove) << rooms.json(before);
      }
    }
  });
}

}  // namespace
}  // namespace sidle::properties
