// The options of `World::start_recording`.
#pragma once

#include <cstddef>

namespace sidle {

struct RecordingOptions {
  /// How long the script may grow, up to 64 MiB. Then its older half goes, and the scene starts from the
  /// world as it was after that.
  std::size_t max_bytes = std::size_t{16} << 20;
};

}  // namespace sidle
