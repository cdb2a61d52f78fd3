#include "walking/order.h"

#include <utility>

namespace sidle::detail {

Order& Orders::add(Order order) {
  if (Order* old = find(order.body)) return *old = std::move(order);
  if (order.body >= slots_.size()) slots_.resize(order.body + 1, none);
  slots_[order.body] = static_cast<std::uint32_t>(list.size());
  is_sorted_ = false;
  return list.emplace_back(std::move(order));
}

void Orders::erase(Index body) {
  Order* order = find(body);
  if (order == nullptr) return;
  slots_[list.back().body] = slots_[body];
  slots_[body] = none;
  std::swap(*order, list.back());
  list.pop_back();
  is_sorted_ = false;
}

void Orders::sort(const Space& space) {
  if (is_sorted_) return;
  std::sort(list.begin(), list.end(),
            [&](const Order& a, const Order& b) { return space.was_added_before(a.body, b.body); });
  for (std::uint32_t slot = 0; slot < list.size(); ++slot) slots_[list[slot].body] = slot;
  is_sorted_ = true;
}

void Orders::reindex_within(Index slot_count) {
  slots_.assign(list.empty() ? 0 : slot_count, none);
  for (std::uint32_t slot = 0; slot < list.size(); ++slot) {
    if (list[slot].body < slot_count) slots_[list[slot].body] = slot;
  }
  is_sorted_ = false;
}

}  // namespace sidle::detail
