// Gives a target the inputs that are kept for it, with no fuzzer. Usage: fuzz_replay TARGET FILE...
#include <iostream>

#include "fuzz/targets.h"
#include "levels/files.h"

int main(int argc, char** argv) {
  int faults = argc > 2 ? 0 : 1;
  for (int i = 2; i < argc; ++i) {
    std::cout << argv[i] << '\n' << std::flush;
    try {
      const std::string bytes = sidle::levels::read_file(argv[i], {});
      sidle::fuzz::target_named(argv[1])(std::vector<std::uint8_t>(bytes.begin(), bytes.end()));
    } catch (const std::exception& error) {
      std::cout << "  " << error.what() << '\n';
      ++faults;
    }
  }
  return faults == 0 ? 0 : 1;
}
