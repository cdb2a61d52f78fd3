// A stage as a picture for a person.
#pragma once

#include <string>
#include <string_view>

#include "scene/stage.h"

namespace sidle::scene {

/// An SVG file of the world as it is now, with names, and the stage's trail if it has one.
/// `with_objects` adds the level's objects that are not in the world.
std::string picture(const Stage& stage, std::string_view title, bool with_objects = false);

}  // namespace sidle::scene
