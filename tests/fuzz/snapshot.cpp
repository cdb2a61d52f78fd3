// Bytes with a right checksum are refused, or else make a world that is safe to use and can be saved again.
#include "fuzz/calls.h"
#include "fuzz/targets.h"
#include "world/image.h"

namespace sidle::fuzz {
namespace {

void use_every_body(World& world) {
  constexpr std::size_t most_bodies = 12;
  std::vector<Body> bodies;
  world.bodies(bodies);
  bodies.resize(std::min(bodies.size(), most_bodies));
  std::vector<Vec2> points;
  for (const Body body : bodies) world.remaining_path(body, points);
  for (const double dt : {0.02, 0.5, 0.02}) refusal_of([&] { world.step(dt); });
  refusal_of([&] { world.resolve(); });
  for (const Body body : bodies) refusal_of([&] { world.move(body, {24, 9}); });
}

}  // namespace

void fuzz_snapshot(Bytes bytes) {
  constexpr std::size_t checksum_size = 8;
  if (bytes.size() < checksum_size) return;
  std::vector<std::uint8_t> sealed(bytes.begin(), bytes.end() - checksum_size);
  const std::uint64_t checksum = detail::checksum_of(sealed);
  for (int shift = 0; shift < 64; shift += 8) sealed.push_back(static_cast<std::uint8_t>(checksum >> shift));

  Snapshot snapshot;
  if (!refusal_of([&] { snapshot = Snapshot::from_bytes(sealed); }).empty()) return;
  World world;
  world.restore(snapshot);
  copy_of(world);
  use_every_body(world);
  // The place of the checksum is free to choose the calls.
  const std::vector<std::uint8_t> choices = random_bytes(detail::checksum_of(bytes.last(checksum_size)), 100);
  for (Caller caller(choices); !caller.input.is_spent();) caller.call(world);
  copy_of(world);
}

}  // namespace sidle::fuzz
