#include "navigation/signposts.h"

#include <utility>

namespace sidle::detail {

namespace {

/// How many of the far corner's lines a taut path could go on along. `target(line)` is where one leads.
template <class Lines, class Target>
Id count_ways_on(const Triangulation& triangles, Id from, Link to, const Lines& onward,
                 const Target& target) {
  const Vec2 there = triangles.point(to.corner());
  const Vec2 heading = there - triangles.point(from);
  const auto is_way_on = [&](const auto& line) {
    return is_taut(heading, triangles.point(target(line).corner()) - there, to.hand());
  };
  if (onward.empty() || !is_way_on(onward.front())) return 0;
  return static_cast<Id>(std::partition_point(onward.begin() + 1, onward.end(), is_way_on) - onward.begin());
}

/// Judges by a sample.
bool do_lines_often_end(const Ground& ground, const Sightlines& sightlines, Sightlines::Scratch& scratch) {
  std::size_t lines = 0;
  std::size_t ends = 0;
  const Id count = ground.triangles().vertex_count();
  for (Id vertex = 0; vertex < count; vertex += 1 + count / 512) {
    if (!ground.bend(vertex).exists()) continue;
    for (const Link to : sightlines.from(ground, {vertex, Hand::left}, scratch)) {
      ++lines;
      ends += static_cast<std::size_t>(count_ways_on(ground.triangles(), vertex, to,
                                                     sightlines.from(ground, to, scratch),
                                                     [](Link link) { return link; }) == 0);
    }
  }
  return 8 * ends >= lines;
}

}  // namespace

Signposts::Signposts(const Ground& ground, const Sightlines& sightlines) {
  Sightlines::Scratch scratch;
  find_districts(ground);
  if (!do_lines_often_end(ground, sightlines, scratch)) return;
  const Id vertex_count = ground.triangles().vertex_count();
  signs_.reserve(sightlines.count());
  firsts_.reserve(2 * std::size_t{vertex_count} + 1);
  for (Id vertex = 0; vertex < vertex_count; ++vertex) {
    for (const Hand hand : {Hand::left, Hand::right}) {
      firsts_.push_back(static_cast<Id>(signs_.size()));
      if (!ground.bend(vertex).exists()) continue;
      for (const Link link : sightlines.from(ground, {vertex, hand}, scratch)) signs_.push_back({link, 0});
    }
  }
  firsts_.push_back(static_cast<Id>(signs_.size()));
  mark(ground);
}

/// Equal runs of the corners along a space-filling curve.
void Signposts::find_districts(const Ground& ground) {
  std::vector<std::pair<std::uint64_t, Id>> corners;
  districts_.resize(ground.triangles().vertex_count());
  for (Id vertex = 0; vertex < districts_.size(); ++vertex) {
    if (ground.bend(vertex).exists())
      corners.emplace_back(curve_key(ground.triangles().point(vertex)), vertex);
  }
  std::sort(corners.begin(), corners.end());
  for (std::size_t i = 0; i < corners.size(); ++i)
    districts_[corners[i].second] = static_cast<std::uint8_t>(i * 8 * sizeof(Districts) / corners.size());
}

/// The ways on from a line are the first few of its far corner's. So a line is marked once that corner has
/// enough of its lines marked, which may let others follow. What is left over can go round in a circle, and
/// is taken to lead everywhere.
void Signposts::mark(const Ground& ground) {
  struct Place {
    Id list = 0;
    Id first_waiting = no_id;  ///< Of the lines whose ways on end with this one.
    Id next_waiting = no_id;
  };
  std::vector<Place> lines(signs_.size());
  std::vector<Id> done(firsts_.begin(), firsts_.end() - 1);  // Up to where each list is marked.
  std::vector<Districts> so_far(done.size());
  std::vector<Id> advancing;
  const auto put_mark = [&](Id line, Districts beyond) {
    signs_[line].leads_to = district_of(signs_[line].to.corner()) | beyond;
    if (line == done[lines[line].list]) advancing.push_back(lines[line].list);
  };
  for (Id list = 0; list < done.size(); ++list) {
    for (Id line = firsts_[list]; line < firsts_[list + 1]; ++line) {
      lines[line].list = list;
      const Link to = signs_[line].to;
      if (const Id count = count_ways_on(ground.triangles(), list >> 1, to, at(to),
                                         [](const Sign& sign) { return sign.to; });
          count > 0) {
        lines[line].next_waiting = std::exchange(lines[firsts_[to.bits] + count - 1].first_waiting, line);
      } else {
        put_mark(line, 0);
      }
    }
  }
  while (!advancing.empty()) {
    const Id list = advancing.back();
    advancing.pop_back();
    while (done[list] < firsts_[list + 1] && signs_[done[list]].leads_to != 0) {
      const Id line = done[list]++;
      so_far[list] |= signs_[line].leads_to;
      for (Id other = lines[line].first_waiting; other != no_id; other = lines[other].next_waiting)
        put_mark(other, so_far[list]);
    }
  }
  for (Sign& sign : signs_) sign.leads_to = sign.leads_to != 0 ? sign.leads_to : everywhere;
}

}  // namespace sidle::detail
