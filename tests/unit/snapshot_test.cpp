// The fourth promise: rewinding and replaying gives the same bits, whatever the caches hold.
#include "support/busy_calls.h"
#include "unit/support.h"

namespace sidle::unit {
namespace {

/// Makes the calls of one frame, and returns a hash of their results and of the world after them.
std::uint64_t play_frame(World& world, std::uint64_t seed) {
  Random random(seed);
  Trace trace;
  busy::Caller(world, random, trace).anything();
  trace.note(world.hash());
  return trace.value();
}

TEST(Rollback, RewindingAndDroppingCachesAtRandomReplaysToTheSameHashes) {
  constexpr int frames = 120;
  int useful_drops = 0;
  for (std::uint64_t seed = 1; seed <= 6; ++seed) {
    Random random(seed);
    World world = busy::any_world(random);
    std::vector<Snapshot> snapshots;
    std::vector<std::uint64_t> hashes;
    for (int frame = 0; frame < frames; ++frame) {
      snapshots.push_back(world.save());
      hashes.push_back(play_frame(world, seed * 1000 + frame));
    }
    World other;
    for (int rewind = 0; rewind < 12; ++rewind) {
      World& played = random.below(3) == 0 ? other : world;
      const int first = random.below(frames);
      played.restore(random.below(3) == 0 ? Snapshot::from_bytes(snapshots[first].to_bytes())
                                          : snapshots[first]);
      for (int frame = first; frame < std::min(frames, first + 20); ++frame) {
        if (random.below(20) == 0) {
          useful_drops += played.path_stats().meshes > 0 ? 1 : 0;
          played.drop_caches();
          ASSERT_EQ(played.path_stats().meshes, 0U);
        }
        ASSERT_EQ(play_frame(played, seed * 1000 + frame), hashes[frame])
            << "seed " << seed << ", frame " << frame << " from " << first;
      }
    }
  }
  EXPECT_GT(useful_drops, 30);
}

TEST(Rollback, EarlierHandlesAreValidAgainAndLaterOnesRefused) {
  World world;
  const Body old = add_crate(world, {0, 0}, {.user = 7});
  const Snapshot snapshot = world.save();
  world.remove(old);
  const Body same_slot = add_crate(world, {50, 0});
  const Body new_slot = add_crate(world, {90, 0});
  world.restore(snapshot);
  EXPECT_EQ(world.user(old), 7U);
  EXPECT_FALSE(world.has(same_slot));
  EXPECT_FALSE(world.has(new_slot));
  EXPECT_FALSE(world.is_solid({95, 5}));
  world.restore({});
  EXPECT_EQ(world.hash(), World().hash());
}

TEST(Rollback, PendingEventsComeBack) {
  World world;
  const Body coin = add_crate(world, {30, 0}, {.sensor = true});
  const Body hero = add_crate(world, {0, 0});
  world.move(hero, {25, 0});
  const Snapshot snapshot = world.save();
  world.step(0);
  world.restore(snapshot);
  std::vector<SensorEvent> events;
  world.step(0, events);
  EXPECT_THAT(events, testing::ElementsAre(SensorEvent{SensorEvent::Type::enter, coin, hero}));
}

TEST(SnapshotBytes, EveryTruncationAndEveryDamagedByteIsRefused) {
  Random random(1);
  const std::vector<std::uint8_t> bytes = busy::any_world(random).save().to_bytes();
  EXPECT_EQ(Snapshot::from_bytes(bytes).to_bytes(), bytes);
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    std::vector<std::uint8_t> damaged = bytes;
    damaged[i] ^= static_cast<std::uint8_t>(1 << i % 8);
    ASSERT_THAT([&] { std::ignore = Snapshot::from_bytes(damaged); }, IsRefused("snapshot"));
    ASSERT_THAT([&] { std::ignore = Snapshot::from_bytes(std::span(bytes).first(i)); },
                IsRefused("snapshot"));
  }
}

}  // namespace
}  // namespace sidle::unit
