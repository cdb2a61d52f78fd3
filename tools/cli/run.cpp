// sidle run
#include "cli/commands.h"
#include "scene/picture.h"
#include "scene/scene.h"

namespace sidle::cli {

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
      Json line = within("step " + std::to_string(index++), [&] { return perform(step, stage); });
      line["at"] = positions(stage);
      lines += to_line(line) + '\n';
    }
  });
  if (!common.svg.empty()) write_file(common.svg, picture(stage, file_name(path)));
  print_warnings(stage, path);
  return lines;
}

}  // namespace sidle::cli
