// sidle play: a window on a level, a scene or a built-in demo.
#pragma once

#include <string>

#include "levels/json.h"

namespace sidle::sandbox {

struct PlayRequest {
  std::string file;  ///< A level or a scene. Without one, a demo opens.
  std::string demo;
};

/// Returns when the window is closed. `level_keys` take the place of the level's own.
void play(const PlayRequest& request, const levels::Json& level_keys);

}  // namespace sidle::sandbox
