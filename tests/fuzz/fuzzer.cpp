// Hands libFuzzer's inputs to the target that SIDLE_FUZZ_TARGET names.
#include <cstdlib>

#include "fuzz/targets.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const char* const name = std::getenv("SIDLE_FUZZ_TARGET");
  static const auto target = sidle::fuzz::target_named(name != nullptr ? name : "world");
  target({data, size});
  return 0;
}
