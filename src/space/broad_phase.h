// Finds the rectangles near an area, among many that move.
//
// It is a stack of grids, each with cells four times as wide as the last. A rectangle is listed once: in
// the finest grid whose cells could hold it, under the cell of its top-left corner. All grids share one
// hash table, so empty space costs nothing, and the finest cell size follows the crowd's density.
//
// The order of visits depends on history. No result may depend on it.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "geometry/swath.h"

namespace sidle::detail {

/// Grows a vector that has an item for every body, with less room to spare than doubling would leave.
template <class T>
void grow_gently(std::vector<T>& items, std::size_t size) {
  if (size > items.capacity()) items.reserve(size + size / 4);
  items.resize(size);
}

class BroadPhase {
 public:
  using Id = std::uint32_t;

  BroadPhase() { rebuild(); }

  /// A few `vast` rectangles, such as a level's, are kept beside the grids and visited first.
  void insert(Id id, const Rect& bounds, bool vast);
  void erase(Id id);
  void update(Id id, const Rect& bounds) {
    Entry& entry = entries_[id];
    const Level& level = levels_[entry.key & level_bits];
    entry.bounds = bounds;
    const bool fits = std::max(size(bounds).x - level.widest.x, size(bounds).y - level.widest.y) <= 0;
    if (entry.key != beside && (!fits || key_in(entry.key & level_bits, bounds.min) != entry.key)) relist(id);
  }

  [[nodiscard]] double cell_size() const { return levels_[0].cell; }

  /// Calls `visit(id)` once for each rectangle that meets the area.
  template <class Area, class Visit>
  void for_each(const Area& area, const Visit& visit) const {
    for_each_vast(area, visit);
    for_each_listed(area, visit);
  }

  template <class Area, class Visit>
  void for_each_vast(const Area& area, const Visit& visit) const {
    for (const Id id : vast_) {
      if (meet(bounds_of(area), entries_[id].bounds)) visit(id);
    }
  }

  template <class Area, class Visit>
  void for_each_listed(const Area& area, const Visit& visit) const {
    const Rect bounds = bounds_of(area);
    const double side = max_norm(size(bounds)) * levels_[0].per_unit;
    if (side > 4 && is_cheaper_to_scan(area)) {
      for (Id id = 0; id < entries_.size(); ++id) {
        if (entries_[id].key < beside && meet(area, entries_[id].bounds)) visit(id);
      }
      return;
    }
    for (std::uint32_t used = used_levels_, number = 0; used != 0; used >>= 1, ++number) {
      if ((used & 1) == 0) continue;
      for_each_in_buckets(number, area, [&](Id id, const Entry& entry, std::uint64_t key) {
        if (meet(area, entry.bounds) && entry.key == key) visit(id);
      });
    }
  }

  /// Whether any other rectangle in the grids meets a small area.
  [[nodiscard]] bool lists_any_but(Id id, const Rect& area) const {
    bool any = false;
    for (std::uint32_t used = used_levels_, number = 0; used != 0; used >>= 1, ++number) {
      if ((used & 1) == 0) continue;
      for_each_in_buckets(number, area, [&](Id other, const Entry& entry, std::uint64_t /*key*/) {
        any |= static_cast<int>(meet(area, entry.bounds)) >
               static_cast<int>(other == id);  // It takes no branch.
      });
    }
    return any;
  }

 private:
  static constexpr Id none = 0xffffffff;
  static constexpr std::uint64_t level_bits = 15;
  static constexpr std::uint64_t absent = ~std::uint64_t{0};
  static constexpr std::uint64_t beside = absent - 1;

  struct Entry {
    Rect bounds;
    std::uint64_t key = absent;  ///< The level and the cell.
    Id next = none;
    Id previous = none;
  };
  struct Level {
    double cell = 0;
    double per_unit = 0;
    Vec2 widest;  ///< No rectangle in it is larger.
    std::uint32_t count = 0;

    /// The offset makes it positive, so that truncating rounds down.
    [[nodiscard]] std::uint32_t cell_at(double coordinate) const {
      return static_cast<std::uint32_t>(static_cast<std::int64_t>(coordinate * per_unit + 0x1p29));
    }
  };

  static std::uint64_t key_of(std::uint64_t level, std::uint64_t x, std::uint64_t y) {
    return y << 34 | x << 4 | level;
  }
  [[nodiscard]] std::uint64_t key_in(std::uint64_t level, Vec2 corner) const {
    return key_of(level, levels_[level].cell_at(corner.x), levels_[level].cell_at(corner.y));
  }
  /// A row's cells are neighbours in the table, and rows are spread by the golden ratio.
  [[nodiscard]] std::uint32_t row_start(std::uint32_t level, std::uint32_t y) const {
    return (y + level * 0x9e37) * row_stride_;
  }
  Id& bucket_of(std::uint64_t key);

  template <class Area>
  [[nodiscard]] bool is_cheaper_to_scan(const Area& area) const {
    const Rect bounds = bounds_of(area);
    const Interval row = row_of(area, center(bounds).y, center(bounds).y + cell_size());
    const double per_unit = levels_[0].per_unit;
    return ((row.max - row.min) * per_unit + 2) * (size(bounds).y * per_unit + 2) >
           static_cast<double>(entries_.size());
  }

  /// Cells share buckets, so `visit(id, entry, key)` gets the key of the cell that was asked for.
  ///
  /// Whether a bucket is empty or a list ends cannot be predicted, so neither is a branch: the lists are
  /// followed side by side, through a queue. That also lets their cache misses overlap.
  template <class Area, class Visit>
  void for_each_in_buckets(std::uint32_t number, const Area& area, const Visit& visit) const {
    constexpr std::uint32_t batch = 32;
    std::array<Id, batch> ids;              // NOLINT(*-member-init)
    std::array<std::uint64_t, batch> keys;  // NOLINT(*-member-init)
    std::uint32_t head = 0;
    std::uint32_t tail = 0;
    const auto add = [&](Id id, std::uint64_t key) {
      ids[tail % batch] = id;
      keys[tail % batch] = key;
      tail += static_cast<std::uint32_t>(id != none);
    };
    const auto drain = [&] {
      while (head != tail) {
        const Id id = ids[head % batch];
        const std::uint64_t key = keys[head++ % batch];
        add(entries_[id].next, key);
        visit(id, entries_[id], key);
      }
    };

    const Level& level = levels_[number];
    const Rect bounds = bounds_of(area);
    const std::uint32_t last_row = level.cell_at(bounds.max.y);
    for (std::uint32_t y = level.cell_at(bounds.min.y - level.widest.y); y <= last_row; ++y) {
      const double top = (y - 0x1p29 - 0x1p-20) * level.cell;
      const Interval span = row_of(area, top, top + level.cell * (1 + 0x1p-19) + level.widest.y);
      const std::uint32_t row = row_start(number, y);
      const std::uint32_t last = level.cell_at(std::max(span.max, bounds.min.x));
      for (std::uint32_t x = level.cell_at(std::min(span.min, bounds.max.x) - level.widest.x); x <= last;
           x += 3) {
        if (tail - head > batch - 4) drain();
        for (std::uint32_t i = x; i < x + 3; ++i) {
          add(buckets_[(row + i) & bucket_mask_] | (0 - static_cast<Id>(i > last)), key_of(number, i, y));
        }
      }
    }
    drain();
  }

  void link(Id id);
  void unlink(Id id);
  void relist(Id id);
  void rebuild();
  double best_cell_size();

  std::vector<Entry> entries_;
  std::vector<Id> buckets_;
  std::vector<Id> vast_;
  std::array<Level, level_bits + 1> levels_{};
  std::uint32_t used_levels_ = 0;
  std::uint32_t bucket_mask_ = 0;
  std::uint32_t row_stride_ = 1;
  std::size_t count_ = 0;
  std::size_t relistings_left_ = 0;  ///< Until the cell size is chosen anew.
  std::vector<std::uint64_t> scratch_;
};

}  // namespace sidle::detail
