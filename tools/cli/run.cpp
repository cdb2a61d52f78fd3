// sidle run
#include <filesystem>

#include "cli/commands.h"
#include "levels/files.h"
#include "scene/picture.h"
#include "scene/scene.h"

namespace sidle::cli {
namespace {

/// A path from the command line, in a form that means the same in a scene anywhere.
Json from_anywhere(const Json& path) {
  const std::u8string whole = std::filesystem::absolute(native_path(as<std::string>(path))).u8string();
  return std::string(whole.begin(), whole.end());
}

/// Flags take the place of the same keys of the scene's level.
void override_level(Json flags, Scene& scene) {
  if (flags.empty()) return;
  if (flags.contains("file")) flags["file"] = from_anywhere(flags["file"]);
  if (flags.contains("masks")) {
    for (Json& mask : flags["masks"]) mask = from_anywhere(mask);
  }
  scene.json["level"].merge_patch(flags);
}

}  // namespace

std::string run_scene(const std::string& path, const Common& common) {
  Stage stage;
  if (!common.svg.empty()) stage.trail.emplace();
  std::string lines;
  within(path, [&] {
    Scene scene = read_scene(path);
    override_level(common.level, scene);
    build(scene, stage);
    int index = 0;
    for (const Json& step : scene.script()) {
      lines +=
          within("step " + std::to_string(index++), [&] { return to_line(perform(step, stage)); }) + '\n';
    }
  });
  if (!common.svg.empty()) write_file(common.svg, picture(stage, file_name(path)));
  print_warnings(stage, path);
  return lines;
}

}  // namespace sidle::cli
