// What the commands write besides their results.
#pragma once

#include <string>

#include "scene/stage.h"

namespace sidle::scene {

/// Prints the warnings of the stage's level, if any, on standard error.
void print_warnings(const Stage& stage, const std::string& file);
void write_file(const std::string& path, const std::string& bytes);
/// Without its folder.
std::string file_name(const std::string& path);

}  // namespace sidle::scene
