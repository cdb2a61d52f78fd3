// Saving, restoring and hashing.
#include <utility>

#include "world/image.h"
#include "world/state.h"

namespace sidle {

using namespace detail;

Snapshot::Snapshot() : image_(std::make_shared<const WorldImage>()) {}
Snapshot::Snapshot(std::shared_ptr<const WorldImage> image) : image_(std::move(image)) {}

std::vector<std::uint8_t> Snapshot::to_bytes() const { return detail::to_bytes(*image_); }

Snapshot Snapshot::from_bytes(std::span<const std::uint8_t> bytes) {
  return Snapshot(std::make_shared<const WorldImage>(detail::from_bytes(bytes)));
}

std::shared_ptr<const WorldImage> World::State::image() const {
  if (is_moving) fail("a world cannot be saved or hashed from inside a move's filter");
  return std::make_shared<const WorldImage>(WorldImage{space.image(), walkers.state, sensors.events});
}

Snapshot World::save() const {
  if (state_->recorder) return state_->recorder->save(*this);
  return Snapshot(state_->image());
}

void World::restore(const Snapshot& snapshot) {
  if (state_->recorder) return state_->recorder->restore(*this, snapshot);
  State& state = state_->changing();
  state.space.restore(snapshot.image_->space);
  state.walkers.state = snapshot.image_->walking;
  state.sensors.events = snapshot.image_->events;
}

std::uint64_t World::hash() const {
  if (state_->recorder) return state_->recorder->hash(*this);
  return hash_of(*state_->image());
}

}  // namespace sidle
