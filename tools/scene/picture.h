// A stage as a picture for a person.
#pragma once

#include <string>
#include <string_view>

#include "geometry/vectors.h"
#include "scene/stage.h"

namespace sidle::scene {

/// The part of the world that is worth showing, with a margin.
Rect view_of(const Stage& stage);

/// The nearest point within the range of coordinates.
inline Vec2 clamped(Vec2 point) {
  constexpr Vec2 limit{max_coordinate, max_coordinate};
  return detail::highest(-limit, detail::lowest(point, limit));
}

/// An SVG file of the world as it is now, with names, and the stage's trail if it has one.
/// `with_objects` adds the level's objects that are not in the world.
std::string picture(const Stage& stage, std::string_view title, bool with_objects = false);

}  // namespace sidle::scene
