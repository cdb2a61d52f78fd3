// Bodies to shove about, and the first promise as a check on each move.
#pragma once

#include "properties/scene.h"

namespace sidle::properties {

struct Shove {
  std::size_t item = 0;
  Vec2 by{};
  Response response = Response::slide;
};

/// A room that a thin wall splits down the middle.
class Rooms : public Scene {
 public:
  Rooms(Ground ground, const Forms& forms, Numbers chosen, Random& random, int count = 26);

  /// The index of an item that is not fixed.
  std::size_t any_movable(Random& random) const;
  Shove random_shove(Random& random) const;
  [[nodiscard]] std::string describe(const Shove& shove) const;

  /// Makes the move. Nothing may end inside anything, tunnel, stick, or be pushed by what is no stronger.
  testing::AssertionResult is_lawful(const Shove& shove);

  Numbers numbers;
  MoveReport report;  ///< Of the last such move.

 private:
  [[nodiscard]] bool is_on_the_left(const Item& item, Vec2 at) const;
  /// These return what is wrong, or null.
  [[nodiscard]] const char* fault_in_end(const Item& mover, std::size_t moved) const;
  [[nodiscard]] const char* fault_in_course(const Shove& shove) const;

  double thickness_ = 0;
  std::vector<Vec2> before_;
  std::vector<Vec2> after_;
};

}  // namespace sidle::properties
