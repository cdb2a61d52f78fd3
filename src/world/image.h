#pragma once

#include "sidle/query.h"
#include "space/image.h"
#include "walking/order.h"

namespace sidle::detail {

/// What is inside a `Snapshot`.
struct WorldImage {
  SpaceImage space;
  Walking walking;
  std::vector<SensorEvent> events;
};

std::vector<std::uint8_t> to_bytes(const WorldImage& image);
/// Fails unless they are whole, and make a world that could have come about.
WorldImage from_bytes(std::span<const std::uint8_t> bytes);
std::uint64_t checksum_of(std::span<const std::uint8_t> bytes);
std::uint64_t hash_of(const WorldImage& image);

}  // namespace sidle::detail
