// Bytes whose checksum is right, of a world that could not have come about.
#include "unit/support.h"
#include "world/image.h"

namespace sidle::unit {
namespace {

TEST(ForgedSnapshots, ImpossibleOrdersAndCountsAreRefused) {
  World world;
  world.walk_to(add_crate(world, {0, 0}), {100, 0});
  world.step(0.1);
  const auto read_with = [&](const auto& forge) {
    detail::WorldImage image = detail::from_bytes(world.save().to_bytes());
    forge(image, image.walking.orders.list.at(0));
    return [bytes = detail::to_bytes(image)] { std::ignore = Snapshot::from_bytes(bytes); };
  };
  EXPECT_NO_THROW(read_with([](auto&, auto&) {})());
  EXPECT_THAT(read_with([](auto&, auto& order) { order.approach = detail::Approach{3}; }),
              IsRefused("an order"));
  EXPECT_THAT(read_with([](auto&, auto& order) { order.next = 0xffffffff; }), IsRefused("an order"));
  EXPECT_THAT(read_with([](auto&, auto& order) { order.velocity.x = 1e300; }), IsRefused("an order"));
  EXPECT_THAT(read_with([](auto&, auto& order) { order.hindrances = {1}; }), IsRefused("hindered"));
  EXPECT_THAT(read_with([](auto& image, auto&) { image.walking.step = 0; }), IsRefused("a count"));
  EXPECT_THAT(read_with([](auto& image, auto&) { image.space.next_serial = ~0ULL; }), IsRefused("a count"));
}

}  // namespace
}  // namespace sidle::unit
