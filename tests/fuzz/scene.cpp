// A scene runs and can be drawn, or is refused with an `Error`.
#include "scene/scene.h"

#include "fuzz/targets.h"
#include "levels/files.h"
#include "scene/output.h"
#include "scene/picture.h"

namespace sidle::fuzz {
namespace {

/// A script may rightly run for hours.
void cut_repeats(scene::Json& steps, int most) {
  for (scene::Json& step : steps) {
    if (step.value("times", 1.0) > most) step["times"] = most;
    if (step.contains("do")) cut_repeats(step["do"], 1);
  }
}

}  // namespace

void fuzz_scene(Bytes bytes) {
  scene::Stage stage;
  stage.trail.emplace();
  stage.reader = [&](const std::string& path) -> std::optional<std::string> {
    if (path == "scene") return std::string(bytes.begin(), bytes.end());
    const std::string name = scene::file_name(path);
    if (name != "cellar.tmx" && name != "walkmap.png") return std::nullopt;
    return levels::read_from_disk(SIDLE_SOURCE_DIR "/examples/" + name);
  };
  refusal_of([&] {
    scene::Scene read = scene::read_scene("scene", stage.reader);
    if (read.json.contains("script")) cut_repeats(read.json["script"], 3);
    scene::build(read, stage);
    for (const scene::Json& step : read.script()) scene::to_line(scene::perform(step, stage));
    scene::to_line(scene::positions(stage));
    scene::picture(stage, "scene");
  });
  copy_of(stage.world);
}

}  // namespace sidle::fuzz
