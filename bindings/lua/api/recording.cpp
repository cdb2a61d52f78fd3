// Recording the calls made on a world.
#include "lua/api/api.h"
#include "lua/api/world_call.h"
#include "lua/bridge/fields.h"

namespace sidle::lua {
namespace {

int start_recording(WorldCall& call) {
  auto max_bytes = static_cast<int>(RecordingOptions{}.max_bytes);
  const Value options = call.next("options");
  read_fields(options, field("maxBytes", max_bytes));
  if (max_bytes < 1) options.fail("must have a maxBytes of at least 1");
  call.edit().start_recording({static_cast<std::size_t>(max_bytes)});
  return 0;
}

int get_recorded_scene(WorldCall& call) {
  const std::string scene = call.world().recorded_scene();
  return call.results(std::string_view(scene));
}

int stop_recording(WorldCall& call) {
  call.edit().stop_recording();
  return 0;
}

}  // namespace

Entries world_recording_methods() {
  static constexpr std::array entries{entry<start_recording>("startRecording"),
                                      entry<get_recorded_scene>("getRecordedScene"),
                                      entry<stop_recording>("stopRecording")};
  return entries;
}

}  // namespace sidle::lua
