#include "sandbox/play.h"

#include <stdexcept>

#include "sandbox/controls.h"
#include "sandbox/painter.h"
#include "sandbox/panel.h"
#include "sandbox/window.h"

namespace sidle::sandbox {
namespace {

std::string picture_command(const Sandbox& sandbox, const PlayRequest& request) {
  if (request.file.empty()) return "sidle run examples/room.json --svg room.svg";
  return (sandbox.source.is_level() ? "sidle info " : "sidle run ") + request.file + " --svg picture.svg";
}

}  // namespace

void play(const PlayRequest& request, const Json& level_keys) {
  if (request.file.empty() && !level_keys.empty()) fail("level options need a level or a scene to play");
  Sandbox sandbox(request.file.empty() ? Source::demo(request.demo) : Source(request.file, level_keys));
  if (!has_display()) {
    throw std::runtime_error("there is no display to open a window on. To draw a picture instead, run: " +
                             picture_command(sandbox, request));
  }
  Window window;
  Controls controls(sandbox);
  sandbox.say("Opened " + sandbox.source.name());
  while (!sandbox.quits) {
    const double seconds = window.begin_frame([&](const SDL_Event& event) { controls.handle(event); });
    sandbox.set_screen({{panel_width, 0}, window.size()});
    controls.update(seconds);
    sandbox.reload_if_changed();
    paint(sandbox);
    show_panel(sandbox);
    window.end_frame(sandbox.source.name() + " - sidle");
  }
}

}  // namespace sidle::sandbox
