#include "navigation/sightlines.h"

#include <iterator>
#include <optional>

#include "geometry/machine.h"

namespace sidle::detail {
namespace {

/// A list that is older than this many changes is found anew, and so is one that more than a few touch.
constexpr std::size_t longest_log = 2048;
constexpr std::size_t most_mends = 6;

/// The part of a bend's cone, on one hand, in which an area lies. The eye is outside the area.
std::optional<Bend> part_facing(const Bend& bend, Hand hand, Vec2 eye, const Rect& area) {
  const double flip = hand == Hand::left ? 1 : -1;
  Vec2 first = (area.min - eye) * flip;
  Vec2 last = first;
  for (const Vec2 corner : {Vec2{area.max.x, area.min.y}, area.max, Vec2{area.min.x, area.max.y}}) {
    const Vec2 direction = (corner - eye) * flip;
    if (sign_of_cross(first, direction) < 0) first = direction;
    if (sign_of_cross(last, direction) > 0) last = direction;
  }
  const Bend sector{first, last};
  const Bend part{sector.is_passed(bend.in, Hand::left) ? bend.in : first,
                  sector.is_passed(bend.out, Hand::left) ? bend.out : last};
  const bool is_in_both = bend.is_passed(part.in, Hand::left) && bend.is_passed(part.out, Hand::left);
  return is_in_both && sign_of_cross(part.in, part.out) > 0 ? std::optional(part) : std::nullopt;
}

}  // namespace

/// The first thread to come does the work, which takes microseconds, while any other waits.
SIDLE_APART void Sightlines::refresh(const Ground& ground, Id corner, Scratch& scratch) const {
  std::atomic<Version>& version = slots_[corner].version;
  for (Version since = version.load(std::memory_order_acquire); since != version_;) {
    if (since == being_found) {
      since = version.load(std::memory_order_acquire);
    } else if (version.compare_exchange_weak(since, being_found, std::memory_order_acquire)) {
      const bool can_mend = find_changes_seen(ground, corner, since, scratch);
      if (!can_mend || !scratch.parts[0].empty() || !scratch.parts[1].empty())
        find(ground, corner, can_mend ? since : 0, scratch, [](std::span<const Id>) {});
      version.store(version_, std::memory_order_release);
      return;
    }
  }
}

void Sightlines::find_anew(const Ground& ground, Id corner, Scratch& scratch, OthersSink others) const {
  find(ground, corner, 0, scratch, others);
  slots_[corner].version = version_;
}

/// Returns false if the list must be found anew.
bool Sightlines::find_changes_seen(const Ground& ground, Id corner, Version since, Scratch& scratch) const {
  if (since == 0 || version_ - since > log_.size() || changed_at_[corner] > since) return false;
  const Vec2 point = ground.triangles().point(corner);
  for (const Hand hand : {Hand::left, Hand::right}) {
    std::vector<Bend>& parts = scratch.parts[static_cast<std::size_t>(hand)];
    parts.clear();
    const Rect seen = seen_[corner][static_cast<std::size_t>(hand)];
    for (const Rect& area : std::span(log_).last(version_ - since)) {
      if (!meet(area, seen)) continue;
      if (holds(area, point) || parts.size() == most_mends) return false;
      const std::optional<Bend> part = part_facing(ground.bend(corner), hand, point, area);
      if (part && (parts.empty() || parts.back().in != part->in || parts.back().out != part->out))
        parts.push_back(*part);
    }
  }
  return true;
}

/// With `since`, it keeps the links that no change has come near.
void Sightlines::find(const Ground& ground, Id corner, Version since, Scratch& scratch,
                      OthersSink others) const {
  const Triangulation& triangles = ground.triangles();
  const Spot spot = ground.spot_of(corner);
  Slot& slot = slots_[corner];
  std::vector<Link>& links = scratch.links;
  links.clear();
  std::uint32_t left_count = 0;
  for (const Hand hand : {Hand::left, Hand::right}) {
    left_count = static_cast<std::uint32_t>(links.size());
    Rect& seen = seen_[corner][static_cast<std::size_t>(hand)];
    if (since == 0) seen = {spot.point, spot.point};
    const auto is_sharper = [&](Link a, Link b) {
      return orientation(spot.point, triangles.point(a.corner()), triangles.point(b.corner())) ==
             (hand == Hand::left ? -1 : 1);
    };
    const auto look = [&](const Bend& cone) {
      const auto before = static_cast<std::ptrdiff_t>(links.size());
      scratch.gaze.look_past(ground, spot, cone, hand);
      others(scratch.gaze.others());
      seen = joined(seen, scratch.gaze.area());
      links.insert(links.end(), scratch.gaze.links().begin(), scratch.gaze.links().end());
      if (hand == Hand::left) std::reverse(links.begin() + before, links.end());
      if (!std::is_sorted(links.begin() + before, links.end(), is_sharper))
        std::sort(links.begin() + before, links.end(), is_sharper);
      links.erase(
          std::unique(links.begin() + before, links.end(), [](Link a, Link b) { return a.bits == b.bits; }),
          links.end());
      return before;
    };
    if (since == 0) {
      look(ground.bend(corner));
      continue;
    }
    const Link* old = slot.links.get();
    std::copy_if(old + (hand == Hand::left ? 0 : slot.left_count),
                 old + (hand == Hand::left ? slot.left_count : slot.count), std::back_inserter(links),
                 [&](Link link) { return changed_at_[link.corner()] <= since; });
    for (const Bend& part : scratch.parts[static_cast<std::size_t>(hand)]) {
      const auto direction = [&](Link link) { return triangles.point(link.corner()) - spot.point; };
      const auto is_before = [&](Link link) {
        return sign_of_cross(hand == Hand::left ? part.out : part.in, direction(link)) > 0;
      };
      const auto first = std::partition_point(links.begin() + left_count, links.end(), is_before);
      const auto end = std::find_if_not(first, links.end(),
                                        [&](Link link) { return part.is_passed(direction(link), hand); });
      const std::ptrdiff_t place = first - links.begin();
      links.erase(first, end);
      const std::ptrdiff_t added = look(part);
      std::rotate(links.begin() + place, links.begin() + added, links.end());
    }
  }

  if (links.size() != slot.count) slot.links = std::make_unique<Link[]>(links.size());
  link_count_.fetch_add(links.size() - slot.count, std::memory_order_relaxed);
  std::copy(links.begin(), links.end(), slot.links.get());
  slot.left_count = left_count;
  slot.count = static_cast<std::uint32_t>(links.size());
}

void Sightlines::note(const Ground& ground, const Triangulation::Changes& changes) {
  if (version_ >= being_found / 2) {
    for (Slot& slot : slots_) slot.version = 0;
    changed_at_.clear();
    version_ = 1;
  }
  if (log_.size() > 2 * longest_log) log_.erase(log_.begin(), log_.end() - longest_log);
  for (const Rect& area : changes.areas) log_.push_back(padded(area, 4 * crossing_error));
  version_ += static_cast<Version>(changes.areas.size());
  slots_.resize(ground.triangles().vertex_count());
  seen_.resize(slots_.size());
  changed_at_.resize(slots_.size());
  for (const Id vertex : changes.vertices) changed_at_[vertex] = version_;
}

std::size_t Sightlines::bytes() const {
  return slots_.capacity() * sizeof(Slot) + (2 * seen_.capacity() + log_.capacity()) * sizeof(Rect) +
         changed_at_.capacity() * sizeof(Version) + link_count_ * sizeof(Link);
}

}  // namespace sidle::detail
