// The first promise where it is hardest to keep: bodies a rounding error from touching, and moves aimed at
// corners and along edges. scripts/soak runs the tests named Soak at length.
#include <algorithm>

#include "properties/rooms.h"

namespace sidle::properties {
namespace {

/// Chooses placements and moves that are degenerate, or a tremor away from it.
class Vandal {
 public:
  Vandal(Rooms& rooms, Random& random) : rooms_(rooms), random_(random) {}

  /// Puts a body on the lattice or against another's corner, if there is room. A convex one may then be
  /// slightly inside, as a move may leave it.
  void place_something() {
    const Item& item = rooms_.items[rooms_.any_movable(random_)];
    const double least = is_convex_solid(item.sample.figure) ? -0.49 * promised : 1e-9;
    rooms_.read_positions(at_);
    for (int tries = 0; tries < 4; ++tries) {
      const Vec2 exact =
          random_.chance(0.5) ? snapped(random_.in(rooms_.room), Numbers::lattice) : against_a_corner(item);
      const Vec2 place = exact + any_tremor(random_);
      if (length(place - rooms_.room.min) > 300 || !rooms_.has_room(item, place, at_, least)) continue;
      if (is_on_a_line(item, place)) continue;
      rooms_.world.teleport(item.body, place);
      return;
    }
  }

  Shove next_shove() {
    // Pressing on is what wedges bodies in, and lets small errors add up.
    if (last_.item != 0 && rooms_.items[last_.item].def.kind == Kind::mover && random_.chance(0.2))
      return last_;
    if (random_.chance(0.03)) return last_ = rooms_.random_shove(random_);
    if (last_.item == 0 || random_.chance(0.5)) last_.item = rooms_.any_movable(random_);
    last_.by = any_motion(rooms_.items[last_.item]);
    last_.response =
        random_.one_of({Response::slide, Response::slide, Response::slide, Response::stop, Response::bounce});
    return last_;
  }

 private:
  /// A point or line that is put on another is on neither side of it.
  [[nodiscard]] bool is_on_a_line(const Item& item, Vec2 place) const {
    const auto is_thin = [](const Item& it) { return !has_area(it.sample.figure[0]); };
    return is_thin(item) && std::any_of(rooms_.items.begin(), rooms_.items.end(), [&](const Item& other) {
             const Vec2 offset = place - rooms_.world.position(other.body);
             return other.body != item.body && is_thin(other) &&
                    !keeps_gap(item.sample.figure, offset, offset, other.sample.figure, 1e-7);
           });
  }

  const Piece& any_piece(const Item& item) {
    return item.sample.figure[random_.below(item.sample.figure.size())];
  }

  /// Of one of the last bodies touched, or of any.
  const Item& any_other() {
    const std::vector<Contact>& contacts = rooms_.report.contacts;
    const bool touched = !contacts.empty() && random_.chance(0.7);
    return rooms_.items[touched ? contacts.back().other.index : random_.below(rooms_.items.size())];
  }

  /// Where a corner of the body meets a corner of another, or their roundings do.
  Vec2 against_a_corner(const Item& item) {
    const Item& other = any_other();
    const Piece& mine = any_piece(item);
    const Piece& theirs = any_piece(other);
    const Vec2 corner = rooms_.world.position(other.body) + random_.one_of(theirs.corners);
    const Vec2 side = any_axis(theirs) * (mine.radius + theirs.radius);
    return corner + side - random_.one_of(mine.corners);
  }

  Vec2 any_axis(const Piece& piece) {
    const Vec2 axis = piece.axes.empty() ? Vec2{1, 0} : random_.one_of(piece.axes);
    return random_.one_of({axis, -axis, Vec2{axis.y, -axis.x}, Vec2{-axis.y, axis.x}});
  }

  Vec2 any_motion(const Item& item) {
    const Vec2 from = rooms_.world.position(item.body);
    const Vec2 tremor = any_tremor(random_);
    switch (random_.below(8)) {
      case 0:
        return tremor;
      case 1:
      case 2: {
        const Vec2 way = against_a_corner(item) - from;
        return (length(way) < 40 ? way * random_.one_of({1.0, 1.0, 2.0}) : way * (8 / length(way))) + tremor;
      }
      case 3: {
        const Vec2 axis = any_axis(any_piece(any_other()));
        return axis * random_.between(0, 12) + tremor;
      }
      case 4:
      case 5:
        return snapped(from + random_.within(10), Numbers::lattice) - from + tremor;
      default:
        return snapped(random_.within(8), rooms_.numbers);
    }
  }

  Rooms& rooms_;
  Random& random_;
  Shove last_;
  std::vector<Vec2> at_;
};

void add_special_movers(Rooms& rooms, const Forms& forms, Random& random) {
  for (const BodyDef& def : {BodyDef{.strength = 9}, BodyDef{.kind = Kind::driven},
                             BodyDef{.strength = 2, .platformer = Platformer{.snap = 4, .step_up = 4}},
                             BodyDef{.strength = 2, .corner_nudge = 4}}) {
    if (def.strength != 9 && random.chance(0.6)) continue;
    rooms.add_somewhere(random_sample(random.one_of(forms), 14, rooms.numbers, random), def, rooms.numbers,
                        random);
  }
}

/// Makes 1,000 moves in each room.
void vandalise(int count, const Forms& forms) {
  Tally tally;
  for_seeds(count, [&](Random& random) {
    const Ground ground = random.one_of({Ground::bounds, Ground::bounds, Ground::tiles, Ground::tiles,
                                         Ground::tiles, Ground::exact_walkmap, Ground::smooth_walkmap});
    const Numbers numbers = any_numbers(random);
    Rooms rooms(ground, forms, numbers, random, random.from_to(10, 26));
    add_special_movers(rooms, forms, random);
    Vandal vandal(rooms, random);
    std::uint64_t touching = 0;
    std::uint64_t pushing = 0;
    std::uint64_t moves = 0;
    for (; moves < 1000; ++moves) {
      if (random.chance(0.1)) vandal.place_something();
      const Shove shove = vandal.next_shove();
      ASSERT_TRUE(rooms.is_lawful(shove)) << "\nin move " << moves;
      touching += rooms.report.contacts.empty() ? 0 : 1;
      pushing += rooms.report.pushed.empty() ? 0 : 1;
    }
    tally.add("moves", moves);
    tally.add("moves that met something", touching);
    tally.add("moves that pushed", pushing);
  });
}

TEST(Soak, MovesOfBoxesAndPoints) { vandalise(30, {Form::box, Form::box, Form::box, Form::point}); }
TEST(Soak, MovesOfConvexShapes) { vandalise(30, convex_solid_forms); }
TEST(Soak, MovesOfEveryShape) { vandalise(40, all_forms); }

}  // namespace
}  // namespace sidle::properties
