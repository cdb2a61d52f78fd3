// For each corner, the corners that a taut path can go on to. They are found when first asked for, and
// kept until the ground that they looked over changes. They are a pure function of that ground.
#pragma once

#include <array>
#include <atomic>
#include <span>

#include "navigation/gaze.h"

namespace sidle::detail {

class Sightlines {
 public:
  /// What one thread needs to find them.
  struct Scratch {
    Gaze gaze;
    std::vector<Link> links;
  };

  /// From the sharpest turn to the slightest. Many threads may ask at once.
  [[nodiscard]] std::span<const Link> from(const Ground& ground, Link corner, Scratch& scratch) const {
    const Link* list = lists_[corner.corner()].links.load(std::memory_order_acquire);
    if (list == nullptr) list = find(ground, corner.corner(), scratch);
    const Id left_count = list[0].bits;
    return corner.hand() == Hand::left ? std::span(list + 2, left_count) : std::span(list + 2 + left_count, list[1].bits);
  }

  /// Call this after the ground has changed in these areas.
  void forget(const Ground& ground, std::span<const Rect> areas);
  [[nodiscard]] std::size_t bytes() const;

 private:
  /// The two counts, and then the links for each hand.
  struct List {
    List() = default;
    List(List&& other) noexcept : links(other.links.exchange(nullptr)) {}
    ~List() { clear(); }
    void clear() { delete[] links.exchange(nullptr); }

    std::atomic<const Link*> links = nullptr;
  };
  /// In floats, since every edit reads them all.
  using Area = std::array<float, 4>;

  const Link* find(const Ground& ground, Id corner, Scratch& scratch) const;

  mutable std::vector<List> lists_;
  mutable std::vector<Area> seen_;
  mutable std::atomic<std::size_t> link_count_ = 0;
};

}  // namespace sidle::detail
