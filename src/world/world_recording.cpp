// Starting and ending a recording.
#include "world/image.h"
#include "world/state.h"

namespace sidle {

using namespace detail;

void World::start_recording(const RecordingOptions& options) {
  constexpr double most_bytes = 0x1p26;  // `sidle run` could not read much more.
  State& state = state_->changing();
  require_between(static_cast<double>(options.max_bytes), 1, most_bytes, "the recording's greatest size");
  state.recording = std::make_unique<Recorder>(state.recorder, state.space,
                                               Script(Snapshot(state.image()), options.max_bytes));
  state.recorder = state.recording.get();
}

std::string World::recorded_scene() const {
  if (!state_->recording) fail("the world is not recording");
  return state_->recording->script().scene(hash_of(*state_->image()));
}

void World::stop_recording() {
  state_->changing().recorder = nullptr;
  state_->recording.reset();
}

}  // namespace sidle
