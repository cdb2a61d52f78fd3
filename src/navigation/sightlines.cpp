#include "navigation/sightlines.h"

#include <limits>
#include <memory>

namespace sidle::detail {
namespace {

constexpr float largest = std::numeric_limits<float>::max();
constexpr std::array<float, 4> nothing{largest, largest, -largest, -largest};

/// Rounding keeps the order of numbers, so areas that meet still do.
std::array<float, 4> in_floats(const Rect& area) {
  return {static_cast<float>(area.min.x), static_cast<float>(area.min.y), static_cast<float>(area.max.x), static_cast<float>(area.max.y)};
}

}  // namespace

const Link* Sightlines::find(const Ground& ground, Id corner, Scratch& scratch) const {
  const Triangulation& triangles = ground.triangles();
  const Spot spot{triangles.point(corner), {triangles.edge_from(corner), Triangulation::Location::On::vertex}};
  std::vector<Link>& links = scratch.links;
  links.assign(2, {});
  scratch.gaze.seen = {spot.point, spot.point};
  for (const Hand hand : {Hand::left, Hand::right}) {
    const auto before = static_cast<std::ptrdiff_t>(links.size());
    scratch.gaze.look_past(ground, spot, ground.bend(corner), hand, links);
    const int sharper = hand == Hand::left ? -1 : 1;
    std::sort(links.begin() + before, links.end(), [&](Link a, Link b) {
      return orientation(spot.point, triangles.point(a.corner()), triangles.point(b.corner())) == sharper;
    });
    links.erase(std::unique(links.begin() + before, links.end(), [](Link a, Link b) { return a.bits == b.bits; }), links.end());
    links[static_cast<std::size_t>(hand)].bits = static_cast<Id>(static_cast<std::ptrdiff_t>(links.size()) - before);
  }

  auto made = std::make_unique<Link[]>(links.size());
  std::copy(links.begin(), links.end(), made.get());
  const Link* first = nullptr;
  if (!lists_[corner].links.compare_exchange_strong(first, made.get(), std::memory_order_acq_rel)) return first;
  seen_[corner] = in_floats(scratch.gaze.seen);
  link_count_.fetch_add(links.size(), std::memory_order_relaxed);
  return made.release();
}

void Sightlines::forget(const Ground& ground, std::span<const Rect> areas) {
  constexpr std::size_t most_passes = 16;
  const std::size_t together = areas.size() / most_passes + 1;
  for (std::size_t i = 0; i < areas.size() && link_count_ > 0; i += together) {
    Rect area = no_rect;
    for (std::size_t j = i; j < std::min(areas.size(), i + together); ++j) area = joined(area, areas[j]);
    const Area changed = in_floats(padded(area, 4 * crossing_error));
    for (std::size_t corner = 0; corner < seen_.size(); ++corner) {
      const Area& seen = seen_[corner];
      const float gap = std::max(std::max(seen[0] - changed[2], changed[0] - seen[2]), std::max(seen[1] - changed[3], changed[1] - seen[3]));
      if (gap > 0) continue;
      const Link* list = lists_[corner].links;
      link_count_ -= 2 + list[0].bits + list[1].bits;
      lists_[corner].clear();
      seen_[corner] = nothing;
    }
  }
  lists_.resize(ground.triangles().vertex_count());
  seen_.resize(lists_.size(), nothing);
}

std::size_t Sightlines::bytes() const {
  return lists_.capacity() * sizeof(List) + seen_.capacity() * sizeof(Area) + link_count_ * sizeof(Link);
}

}  // namespace sidle::detail
