// Shapes, bodies and terrain, as an input chooses them. Some are invalid.
#pragma once

#include "fuzz/input.h"
#include "sidle/sidle.h"

namespace sidle::fuzz {

/// The side of the square in which most things happen.
inline constexpr double room = 128;
/// The user value of a terrain that has one-way tiles.
inline constexpr std::uint64_t has_ledges = 1;

Shape any_shape(Input& input);
BodyDef any_body(Input& input, Vec2 position);
Body add_any_terrain(World& world, Input& input, Vec2 corner);

}  // namespace sidle::fuzz
