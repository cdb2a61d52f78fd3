// The fourth promise: rewinding and replaying gives the same bits, whatever the caches hold.
#include "unit/busy_world.h"

namespace sidle::unit {
namespace {

TEST(Rollback, RewindingAndDroppingCachesAtRandomReplaysToTheSameHashes) {
  constexpr int frames = 150;
  for (std::uint64_t seed = 1; seed <= 8; ++seed) {
    Dice dice(seed);
    World world = busy_world(dice);
    const auto play = [&](World& played, int frame) {
      Dice calls(seed * 1000 + frame);
      call_something(played, calls);
      return played.hash();
    };
    std::vector<Snapshot> snapshots;
    std::vector<std::uint64_t> hashes;
    for (int frame = 0; frame < frames; ++frame) {
      snapshots.push_back(world.save());
      hashes.push_back(play(world, frame));
    }
    World other;
    for (int rewind = 0; rewind < 12; ++rewind) {
      World& played = dice.below(3) == 0 ? other : world;
      const int first = dice.below(frames);
      played.restore(dice.below(3) == 0 ? Snapshot::from_bytes(snapshots[first].to_bytes())
                                        : snapshots[first]);
      for (int frame = first; frame < std::min(frames, first + 20); ++frame) {
        if (dice.below(20) == 0) played.drop_caches();
        ASSERT_EQ(play(played, frame), hashes[frame])
            << "seed " << seed << ", frame " << frame << " from " << first;
      }
    }
  }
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
  Dice dice(1);
  const std::vector<std::uint8_t> bytes = busy_world(dice).save().to_bytes();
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
