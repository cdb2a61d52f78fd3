// Which of the user's objects each body stands for.
#pragma once

#include <cstdint>
#include <map>
#include <utility>
#include <vector>

#include "lua/bridge/value.h"
#include "sidle/body.h"

namespace sidle::lua {

/// The items themselves are in the user table of the world's userdata, where the collector sees them.
/// So each method takes that userdata as `owner`.
class Roster {
 public:
  static void create_tables(const Value& owner);

  /// No body, if the item is not in the world.
  [[nodiscard]] Body find(const Value& owner, const Value& item) const;
  /// Pushes the body's item, or nil.
  void push_item(const Value& owner, Body body) const;
  /// The same, and also for a body that was removed since `forget_departed`.
  void push_item_or_departed(const Value& owner, Body body) const;

  void add(const Value& owner, const Value& item, Body body);
  void remove(const Value& owner, const Value& item, Body body);

  /// From now on, removed items are kept for the sensor events that may still name them.
  void expect_events() { expects_events_ = true; }
  void forget_departed(const Value& owner);

 private:
  struct Member {
    Body body{};
    const void* table = nullptr;  ///< The item's address, if it is a table.
  };

  [[nodiscard]] Body look_up(const Value& owner, const Value& item) const;

  std::vector<Member> members_;  ///< By a body's index.
  mutable std::size_t last_found_ = 0;
  /// From a removed body's index and generation to its place in the table of the departed.
  std::map<std::pair<std::uint32_t, std::uint32_t>, int> departed_;
  bool expects_events_ = false;
};

}  // namespace sidle::lua
