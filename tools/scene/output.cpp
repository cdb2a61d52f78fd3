#include "scene/output.h"

#include <fstream>
#include <iostream>

#include "levels/files.h"

namespace sidle::scene {

void print_warnings(const Stage& stage, const std::string& file) {
  if (!stage.level) return;
  for (const std::string& warning : stage.level->warnings)
    std::cerr << "sidle: " << file << ": warning: " << warning << '\n';
}

void write_file(const std::string& path, const std::string& bytes) {
  std::ofstream file(native_path(path), std::ios::binary);
  file << bytes;
  file.close();
  if (!file) fail(path + ": the file cannot be written");
}

std::string file_name(const std::string& path) { return path.substr(path.find_last_of("/\\") + 1); }

}  // namespace sidle::scene
