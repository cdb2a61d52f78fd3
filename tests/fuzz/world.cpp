// Any sequence of calls keeps the promises.
#include <algorithm>
#include <cmath>

#include "fuzz/calls.h"
#include "fuzz/targets.h"
#include "geometry/fail.h"

namespace sidle::fuzz {
namespace {

/// Whether a move must keep the two apart.
bool block_each_other(const BodyDef& a, const BodyDef& b) {
  const auto lets_in = [](const BodyDef& def) {
    return def.one_way || def.user == has_ledges || (def.unstoppable && def.kind == Kind::driven);
  };
  return (a.kind == Kind::mover || b.kind == Kind::mover) && !lets_in(a) && !lets_in(b);
}

void check_no_new_overlap(const World& world, const std::vector<BodyPair>& before) {
  std::vector<BodyPair> after;
  world.overlapping_pairs(after);
  for (const BodyPair& pair : after) {
    promise(std::find(before.begin(), before.end(), pair) != before.end() ||
                !block_each_other(world.definition(pair.first), world.definition(pair.second)),
            "bodies " + std::to_string(pair.first.index) + " and " + std::to_string(pair.second.index) +
                " have come to overlap");
  }
}

/// Takes a body along its path with plain moves, and then puts the world back.
void check_path_can_be_walked(World& world, Caller& caller) {
  const Body body = caller.body(world);
  const Vec2 goal = caller.place();
  Path path;
  if (!refusal_of([&] { world.find_path(body, goal, path); }).empty()) return;
  const BodyDef def = world.definition(body);
  std::vector<Overlap> overlaps;
  world.overlaps(body, overlaps);
  if (path.status != PathStatus::complete || def.kind != Kind::mover || def.platformer || !overlaps.empty())
    return;

  // Paths take no account of where coordinates end, and a move past there is refused.
  if (!std::all_of(path.points.begin(), path.points.end(), [](Vec2 turn) { return detail::in_range(turn); }))
    return;

  const auto is_near = [](Vec2 a, Vec2 b) { return std::hypot(a.x - b.x, a.y - b.y) < 0.01; };
  promise(is_near(path.points.back(), goal), "a complete path does not end at its goal");
  const MoveOptions options{.filter = [&](Body /*moving*/, Body other) {
    const WalkState state = world.walk_status(other).state;
    const bool walks = state == WalkState::walking || state == WalkState::stalled;
    return walks || !world.definition(other).blocks_paths ? Response::ignore : Response::slide;
  }};
  const Snapshot start = world.save();
  for (const Vec2 turn : path.points) {
    promise(is_near(world.move(body, turn - world.position(body), options), turn),
            "body " + std::to_string(body.index) + " cannot walk its path");
  }
  world.restore(start);
}

/// Does something that must make no difference.
void disturb(World& world, Caller& caller) {
  switch (caller.input.below(16)) {
    case 12:
      return check_path_can_be_walked(world, caller);
    case 13:
      return world.drop_caches();
    case 14:
      world = copy_of(world);
      return;
    case 15: {
      const Snapshot now = world.save();
      Caller detour = caller;
      detour.input.byte();
      for (int i = 0; i < 4; ++i) detour.call(world);
      return world.restore(now);
    }
    default:
      return;
  }
}

}  // namespace

void fuzz_world(Bytes bytes) {
  World world;
  World twin;
  Caller caller(bytes);
  std::vector<BodyPair> overlaps;
  for (int count = 0; count < most_calls && !caller.input.is_spent(); ++count) {
    disturb(twin, caller);
    const std::uint64_t hash = world.hash();
    world.overlapping_pairs(overlaps);
    const Outcome echo = Caller(caller).call(twin);
    const Outcome outcome = caller.call(world);
    promise(outcome == echo, "a cache or a rewind has changed an answer");
    promise(world.hash() == twin.hash(), "a cache or a rewind has changed the world");
    promise(outcome.refusal.empty() || world.hash() == hash,
            "misuse has changed the world: " + outcome.refusal);
    if (outcome.collides) check_no_new_overlap(world, overlaps);
  }
  copy_of(world);
}

}  // namespace sidle::fuzz
