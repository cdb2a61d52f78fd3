#pragma once

#include <vector>

#include "navigation/ground.h"

namespace sidle::detail {

/// The nodes that a search has yet to settle, the cheapest first. Ties come in no order.
class Heap {
 public:
  [[nodiscard]] bool empty() const { return entries_.empty(); }
  [[nodiscard]] double least() const { return entries_.front().key; }
  void clear() { entries_.clear(); }

  void push(double key, Id node) {
    std::size_t place = entries_.size();
    entries_.emplace_back();
    for (; place > 0 && entries_[(place - 1) / 2].key > key; place = (place - 1) / 2)
      entries_[place] = entries_[(place - 1) / 2];
    entries_[place].key = key;
    entries_[place].node = node;
  }

  Id pop() {
    const Id top = entries_.front().node;
    const std::size_t last = entries_.size() - 1;
    const double key = entries_[last].key;
    std::size_t place = 0;
    for (std::size_t child = 1; child < last; child = 2 * place + 1) {
      child += static_cast<std::size_t>(entries_[child + 1].key < entries_[child].key);
      if (entries_[child].key >= key) break;
      entries_[place] = entries_[child];
      place = child;
    }
    entries_[place] = entries_[last];
    entries_.pop_back();
    return top;
  }

 private:
  struct Entry {
    double key;
    Id node;
  };

  std::vector<Entry> entries_;
};

}  // namespace sidle::detail
