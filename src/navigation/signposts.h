// Every sightline, marked with the districts of the map that a taut path along it could ever come to. Most
// lines soon end in a nook, and a search can pass them by (Oh and Leong, "Edge N-level sparse visibility
// graphs", 2017, with the arc flags of Lauther, 2004).
#pragma once

#include "navigation/sightlines.h"

namespace sidle::detail {

class Signposts {
 public:
  /// A bit for each.
  using Districts = std::uint32_t;
  static constexpr Districts everywhere = ~Districts{0};
  struct Sign {
    Link to;
    Districts leads_to;
  };

  Signposts(const Ground& ground, const Sightlines& sightlines);

  /// It is left so where hardly any line ends, as among scattered rocks.
  [[nodiscard]] bool is_empty() const { return firsts_.empty(); }
  /// In the order of the sightlines.
  [[nodiscard]] std::span<const Sign> at(Link corner) const {
    return {signs_.data() + firsts_[corner.bits], signs_.data() + firsts_[corner.bits + 1]};
  }
  [[nodiscard]] Districts district_of(Id corner) const { return Districts{1} << districts_[corner]; }
  [[nodiscard]] std::size_t bytes() const {
    return signs_.capacity() * sizeof(Sign) + firsts_.capacity() * sizeof(Id) + districts_.capacity();
  }

 private:
  void find_districts(const Ground& ground);
  void mark(const Ground& ground);

  std::vector<Sign> signs_;
  std::vector<Id> firsts_;  ///< For each corner and hand.
  std::vector<std::uint8_t> districts_;
};

}  // namespace sidle::detail
