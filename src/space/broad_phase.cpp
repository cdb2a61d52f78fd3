#include "space/broad_phase.h"

#include "geometry/tolerances.h"
#include "geometry/triangulation.h"

namespace sidle::detail {
namespace {

constexpr std::size_t most_vast = 8;
/// Cell numbers must fit in 30 bits.
constexpr double smallest_cell = 0x1p-5;

}  // namespace

BroadPhase::Id& BroadPhase::bucket_of(std::uint64_t key) {
  const auto x = static_cast<std::uint32_t>(key >> 4 & 0x3fffffff);
  return buckets_[(row_start(key & level_bits, static_cast<std::uint32_t>(key >> 34)) + x) & bucket_mask_];
}

void BroadPhase::insert(Id id, const Rect& bounds, bool vast) {
  if (id >= entries_.size()) grow_gently(entries_, id + 1);
  entries_[id].bounds = bounds;
  if (vast && vast_.size() < most_vast) {
    entries_[id].key = beside;
    vast_.push_back(id);
    return;
  }
  link(id);
  if (++count_ > buckets_.size() / 2) rebuild();
}

void BroadPhase::erase(Id id) {
  if (entries_[id].key == beside) {
    std::erase(vast_, id);
  } else {
    unlink(id);
    --count_;
  }
  entries_[id].key = absent;
}

void BroadPhase::link(Id id) {
  Entry& entry = entries_[id];
  const Vec2 extent = size(entry.bounds);
  std::uint32_t number = 0;
  while (number < level_bits && max_norm(extent) > levels_[number].cell) ++number;
  Level& level = levels_[number];
  level.widest = highest(level.widest, extent + Vec2{skin, skin});  // Sizes wobble by rounding.
  ++level.count;
  used_levels_ |= 1U << number;
  entry.key = key_in(number, entry.bounds.min);
  Id& first = bucket_of(entry.key);
  entry.next = first;
  entry.previous = none;
  if (first != none) entries_[first].previous = id;
  first = id;
}

void BroadPhase::unlink(Id id) {
  const Entry& entry = entries_[id];
  (entry.previous == none ? bucket_of(entry.key) : entries_[entry.previous].next) = entry.next;
  if (entry.next != none) entries_[entry.next].previous = entry.previous;
  if (--levels_[entry.key & level_bits].count == 0) used_levels_ &= ~(1U << (entry.key & level_bits));
}

void BroadPhase::relist(Id id) {
  unlink(id);
  link(id);
  if (--relistings_left_ == 0) rebuild();
}

void BroadPhase::rebuild() {
  std::size_t size = std::max<std::size_t>(16, buckets_.size());
  while (size < 2 * count_) size *= 2;
  buckets_.assign(size, none);
  scratch_.reserve(size / 2);
  bucket_mask_ = static_cast<std::uint32_t>(size - 1);
  row_stride_ = static_cast<std::uint32_t>(static_cast<double>(size) * 0.6180339887) | 1;
  relistings_left_ = 16 * size;
  used_levels_ = 0;
  double cell = best_cell_size();
  for (Level& level : levels_) {
    level = {.cell = cell, .per_unit = 1 / cell};
    cell *= 4;
  }
  for (Id id = 0; id < entries_.size(); ++id) {
    if (entries_[id].key < beside) link(id);
  }
}

/// The smallest at which a rectangle often has another in its cell, but no smaller than most rectangles.
double BroadPhase::best_cell_size() {
  std::array<std::size_t, 32> of_size{};
  scratch_.clear();
  for (const Entry& entry : entries_) {
    if (entry.key >= beside) continue;
    scratch_.push_back(curve_key(entry.bounds.min));
    std::size_t doublings = 0;
    for (double cell = smallest_cell; cell < max_norm(size(entry.bounds)); cell *= 2) ++doublings;
    ++of_size[doublings];
  }
  std::sort(scratch_.begin(), scratch_.end());

  // Along the curve, the points of a cell of any size are together. Two bits less is a cell twice as wide.
  double cell = smallest_cell;
  std::size_t held = 0;
  for (std::size_t doublings = 0; doublings < 24; ++doublings, cell *= 2) {
    held += of_size[doublings];
    if (4 * held < 3 * scratch_.size()) continue;
    const std::size_t shift = 2 * (doublings + 4);
    std::size_t pairs = 0;
    for (std::size_t i = 1, run = 0; i < scratch_.size(); ++i) {
      run = scratch_[i] >> shift == scratch_[i - 1] >> shift ? run + 1 : 0;
      pairs += run;
    }
    if (6 * pairs > scratch_.size()) break;
  }
  return cell;
}

}  // namespace sidle::detail
