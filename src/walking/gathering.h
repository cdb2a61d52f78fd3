// How the members of a group take their places round its goal.
#pragma once

#include <map>

#include "walking/order.h"

namespace sidle::detail {

class Gathering {
 public:
  explicit Gathering(const Space& space) : space_(space) {}

  /// Measures the crowds that have gathered so far.
  void count(const Orders& orders);

  /// If the walker is as near as its group allows, the member that it has come up to. One that meets the
  /// crowd where that is already deep is first sent round to its side, and one that is stuck asks for a path.
  const Order* join(const Orders& orders, Order& order, std::uint64_t step) const;

  /// A member that has stopped no further away than this many of the walker's widths.
  [[nodiscard]] const Order* mate_beside(const Orders& orders, const Order& order, double widths) const;

 private:
  void send_round(const Orders& orders, Order& order, double radius, double width) const;

  const Space& space_;
  std::map<std::uint64_t, double> areas_;  ///< For each group, of the bounds of those who have stopped.
};

}  // namespace sidle::detail
