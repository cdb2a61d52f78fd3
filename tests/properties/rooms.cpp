#include "properties/rooms.h"

#include <algorithm>

namespace sidle::properties {

Rooms::Rooms(Ground ground, const Forms& forms, Numbers chosen, Random& random, int count)
    : Scene(ground, any_corner(random), random), numbers(chosen), thickness_(random.chance(0.5) ? 0.05 : 0) {
  const Sample wall =
      thickness_ > 0 ? sample_of(Box{0, -8, thickness_, 144}) : sample_of(Polyline{{{0, -8}, {0, 136}}});
  add(wall, {.position = room.min + Vec2{96, 0}, .kind = Kind::fixed});
  furnish(*this, {.forms = forms, .numbers = numbers, .count = count}, random);
}

std::size_t Rooms::any_movable(Random& random) const {
  for (;;) {
    const std::size_t item = random.below(items.size());
    if (items[item].def.kind != Kind::fixed) return item;
  }
}

Shove Rooms::random_shove(Random& random) const {
  const std::size_t item = any_movable(random);
  Vec2 by = snapped(random.within(random.one_of({6.0, 30.0, 30.0, 2000.0})), numbers);
  if (random.chance(0.3)) (random.chance(0.5) ? by.x : by.y) = 0;
  // A driven body ignores walls, so it is kept near them.
  if (items[item].def.kind == Kind::driven)
    by = snapped(random.in(room), numbers) - world.position(items[item].body);
  return {
      item, by,
      random.one_of({Response::slide, Response::slide, Response::slide, Response::stop, Response::bounce})};
}

std::string Rooms::describe(const Shove& shove) const {
  const char* response = shove.response == Response::slide  ? "slide"
                         : shove.response == Response::stop ? "stop"
                                                            : "bounce";
  return "move " + testing::PrintToString(items[shove.item].body) + " by " + text(shove.by) + ", " + response;
}

testing::AssertionResult Rooms::is_lawful(const Shove& shove) {
  const Item& mover = items[shove.item];
  read_positions(before_);
  const Vec2 end = world.move(mover.body, shove.by, report, {.response = shove.response});
  read_positions(after_);

  const auto failure = [&](std::size_t item, const char* fault) {
    return testing::AssertionFailure() << testing::PrintToString(items[item].body) << " " << fault << ", at "
                                       << text(after_[item]) << " after " << describe(shove) << json(before_);
  };
  if (end != report.position || end != after_[shove.item])
    return failure(shove.item, "is not where it is said to be");
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (after_[i] == before_[i]) continue;
    if (const char* fault = fault_in_end(mover, i)) return failure(i, fault);
  }
  if (const char* fault = fault_in_course(shove)) return failure(shove.item, fault);
  return testing::AssertionSuccess();
}

bool Rooms::is_on_the_left(const Item& item, Vec2 at) const {
  const Rect bounds = item.sample.figure[0].bounds;
  return at.x + (bounds.min.x + bounds.max.x) / 2 < room.min.x + 96 + thickness_ / 2;
}

const char* Rooms::fault_in_end(const Item& mover, std::size_t moved) const {
  const Item& item = items[moved];
  const Vec2 at = after_[moved];
  if (!keeps_gap(item, at, at, after_, -promised)) return "ends inside something";
  if (item.def.kind != Kind::driven && is_on_the_left(item, at) != is_on_the_left(item, before_[moved]))
    return "went through the wall";
  if (item.body == mover.body) return nullptr;
  if (item.def.kind != Kind::mover ||
      (mover.def.kind != Kind::driven && item.def.strength >= mover.def.strength))
    return "should not have given way";
  const auto is_it = [&](const Pushed& pushed) { return pushed.body == item.body && pushed.position == at; };
  return std::any_of(report.pushed.begin(), report.pushed.end(), is_it) ? nullptr : "was pushed unreported";
}

const char* Rooms::fault_in_course(const Shove& shove) const {
  const Item& mover = items[shove.item];
  // These leave the straight way with no contact to show where.
  if (mover.def.platformer || mover.def.corner_nudge > 0) return nullptr;
  const Vec2 start = before_[shove.item];
  const Vec2 end = report.position;
  // The least angle into a surface stops a body that may not slide, though it would go in by next to nothing.
  const auto glances = [&](const Contact& contact) {
    const double into = -dot(contact.normal, shove.by);
    return (shove.response == Response::stop || mover.def.kind == Kind::driven) && into > 0 &&
           into < 0.002 * length(shove.by);
  };
  const bool may_touch = is_convex_solid(mover.sample.figure) &&
                         std::none_of(report.contacts.begin(), report.contacts.end(), glances);
  const double open = slack > 0 ? slack : may_touch ? -1e-9 : beyond_doubt;
  const auto is_open = [&](Vec2 by) { return keeps_gap(mover, start, start + by, before_, open); };

  if (length(end - start - shove.by) > beyond_doubt) {
    if (report.contacts.empty()) return "fell short with no contact";
    if (is_open(shove.by)) return "fell short with nothing in its way";
    if (end == start && shove.response != Response::bounce && is_open(shove.by * (0.01 / length(shove.by))))
      return "is stuck";
    if (shove.response == Response::stop && slack == 0 && keeps_gap(mover, end, end, after_, promised))
      return "is not flush";
  }
  const bool is_straight =
      report.contacts.empty() || (shove.response == Response::stop && report.pushed.empty());
  const Vec2 first_turn = is_straight ? end : report.contacts.front().position;
  // A body that starts slightly inside another is first eased out, so its way is not quite that line.
  return keeps_gap(mover, start, first_turn, before_, -2 * promised) ? nullptr : "tunnelled";
}

}  // namespace sidle::properties
