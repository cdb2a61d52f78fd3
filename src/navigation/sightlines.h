// For each corner, the corners that a taut path can go on to. They are a pure function of the ground.
//
// A list is found when it is first asked for. After the ground has changed it is mended when it is next
// asked for, by looking again only towards the changes.
#pragma once

#include <array>
#include <atomic>
#include <memory>
#include <span>

#include "geometry/function_ref.h"
#include "navigation/gaze.h"

namespace sidle::detail {

class Sightlines {
 public:
  /// What one thread needs to find them.
  struct Scratch {
    Gaze gaze;
    std::vector<Link> links;
    std::array<std::vector<Bend>, 2> parts;  ///< For each hand, where to look again.
  };

  /// From the sharpest turn to the slightest. Many threads may ask at once.
  [[nodiscard]] std::span<const Link> from(const Ground& ground, Link corner, Scratch& scratch) const {
    const Slot& slot = slots_[corner.corner()];
    if (slot.version.load(std::memory_order_acquire) != version_) refresh(ground, corner.corner(), scratch);
    const Link* links = slot.links.get();
    return corner.hand() == Hand::left ? std::span(links, slot.left_count)
                                       : std::span(links + slot.left_count, links + slot.count);
  }

  /// Takes the corners that a look saw, and that are not on the list since a path could not turn there.
  using OthersSink = FunctionRef<void(std::span<const Id>)>;
  /// For one thread alone.
  void find_anew(const Ground& ground, Id corner, Scratch& scratch, OthersSink others) const;

  /// Call this after the ground has changed.
  void note(const Ground& ground, const Triangulation::Changes& changes);
  [[nodiscard]] std::size_t count() const { return link_count_; }
  [[nodiscard]] std::size_t bytes() const;

 private:
  /// Versions count the areas that have changed, from 1.
  using Version = std::uint32_t;
  static constexpr Version being_found = 0xffffffff;

  struct Slot {
    Slot() = default;
    Slot(Slot&& other) noexcept
        : links(std::move(other.links)),
          left_count(other.left_count),
          count(other.count),
          version(other.version.load()) {}

    std::unique_ptr<Link[]> links;
    std::uint32_t left_count = 0;
    std::uint32_t count = 0;
    std::atomic<Version> version = 0;  ///< Up to which it is right.
  };

  void refresh(const Ground& ground, Id corner, Scratch& scratch) const;
  [[nodiscard]] bool find_changes_seen(const Ground& ground, Id corner, Version since,
                                       Scratch& scratch) const;
  void find(const Ground& ground, Id corner, Version since, Scratch& scratch, OthersSink others) const;

  mutable std::vector<Slot> slots_;
  mutable std::vector<std::array<Rect, 2>> seen_;  ///< On each hand.
  mutable std::atomic<std::size_t> link_count_ = 0;
  std::vector<Version> changed_at_;  ///< For each vertex.
  std::vector<Rect> log_;            ///< The latest areas that changed.
  Version version_ = 1;
};

}  // namespace sidle::detail
