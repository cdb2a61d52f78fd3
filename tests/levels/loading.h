// A world, and files in memory to load into it.
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <map>
#include <string>
#include <vector>

#include "sidle/levels.h"
#include "sidle/sidle.h"

namespace sidle::testing {

class Loading : public ::testing::Test {
 protected:
  Loading() {
    options.read_file = [this](const std::string& path) {
      return files.contains(path) ? std::optional(files.at(path)) : std::nullopt;
    };
  }

  /// Loads these bytes as "maps/level", into a new world.
  void load(const std::string& bytes) {
    world = World();
    files["maps/level"] = bytes;
    level = load_level(world, "maps/level", options);
  }

  /// Expects an error that has the file's name and then these words in order, and an untouched world.
  void expect_refused(const std::string& bytes, const std::vector<std::string>& words) {
    try {
      load(bytes);
      ADD_FAILURE() << "it loaded, though it should fail with: " << words.back();
    } catch (const Error& error) {
      const std::string message = error.what();
      EXPECT_TRUE(message.starts_with("maps/level: ")) << message;
      std::size_t at = 0;
      for (const std::string& word : words) {
        at = message.find(word, at);
        EXPECT_NE(at, std::string::npos) << word << " is not in: " << message;
      }
      EXPECT_EQ(world.add({}), World().add({})) << message;
    }
  }

  /// For each point, "#" if it is solid and "." if not.
  [[nodiscard]] std::string probe(const std::vector<Vec2>& points) const {
    std::string marks;
    for (const Vec2 point : points) marks += world.is_solid(point) ? '#' : '.';
    return marks;
  }

  /// The same for the middles of square cells from the origin on, with "/" after each row but the last.
  [[nodiscard]] std::string cells(int columns, int rows, double side = 16) const {
    std::string marks;
    for (int y = 0; y < rows; ++y) {
      if (y > 0) marks += '/';
      for (int x = 0; x < columns; ++x) marks += probe({Vec2{x + 0.5, y + 0.5} * side});
    }
    return marks;
  }

  std::map<std::string, std::string> files;
  LevelOptions options;
  World world;
  Level level;
};

}  // namespace sidle::testing
