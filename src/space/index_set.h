#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "space/record.h"

namespace sidle::detail {

/// Numbers some bodies from zero, in the order in which they are put in. Clearing costs what was put in.
class IndexSet {
 public:
  static constexpr std::uint32_t absent = 0xffffffff;

  [[nodiscard]] std::span<const Index> items() const { return items_; }
  [[nodiscard]] std::uint32_t slot_of(Index body) const {
    return body < slots_.size() ? slots_[body] : absent;
  }
  [[nodiscard]] bool has(Index body) const { return slot_of(body) != absent; }

  /// Returns whether it is new.
  bool insert(Index body) {
    if (body >= slots_.size()) slots_.resize(body + 1, absent);
    if (slots_[body] != absent) return false;
    slots_[body] = static_cast<std::uint32_t>(items_.size());
    items_.push_back(body);
    return true;
  }

  void clear() {
    for (const Index body : items_) slots_[body] = absent;
    items_.clear();
  }

 private:
  std::vector<Index> items_;
  std::vector<std::uint32_t> slots_;
};

}  // namespace sidle::detail
