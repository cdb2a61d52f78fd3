// Prints the recording of seeded random calls, in the user's locale. Usage: record_calls SEED MAX_BYTES
#include <clocale>
#include <iostream>
#include <string>

#include "fuzz/calls.h"

int main(int argc, char** argv) {
  using namespace sidle::fuzz;
  if (argc != 3 || std::setlocale(LC_ALL, "") == nullptr) return 1;
  std::cerr << std::localeconv()->decimal_point;
  const std::uint64_t seed = std::stoull(argv[1]);
  const std::vector<std::uint8_t> choices = random_bytes(seed, 2000);
  Caller caller(choices);
  sidle::World world;
  for (std::uint64_t i = 0; i < seed % 4 * 20; ++i) caller.call(world);
  world.start_recording({std::stoull(argv[2])});
  while (!caller.input.is_spent()) caller.call(world);
  std::cout << world.recorded_scene();
}
