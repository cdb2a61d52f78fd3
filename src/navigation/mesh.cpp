#include "navigation/mesh.h"

#include <tuple>

namespace sidle::detail {
namespace {

std::uint32_t mask_of(const Record& record) { return record.sensor ? 0 : record.mask; }
Index owner_of(const Space& space, Index body) { return space[body].kind == Kind::fixed ? body : no_body; }

/// Adds what turns one combined list of segments into another. Returns the area of that.
Rect add_difference(std::span<const Segment> before, std::span<const Segment> after,
                    std::vector<Segment>& out) {
  const auto key = [](const Segment& s) { return std::tie(s.from.x, s.from.y, s.to.x, s.to.y, s.weight); };
  Rect area = no_rect;
  for (std::size_t i = 0, j = 0; i < before.size() || j < after.size();) {
    if (j == after.size() || (i < before.size() && key(before[i]) < key(after[j]))) {
      out.push_back({before[i].from, before[i].to, -before[i].weight});
      ++i;
    } else if (i == before.size() || key(after[j]) < key(before[i])) {
      out.push_back(after[j++]);
    } else {
      ++i;
      ++j;
      continue;
    }
    area = joined(area, rect_around(out.back().from, out.back().to));
  }
  return area;
}

}  // namespace

Mesh::Mesh(const Space& space, Index body)
    : space_(space),
      shape_(space[body].shape),
      layers_(space[body].layers),
      mask_(mask_of(space[body])),
      owner_(owner_of(space, body)),
      brush_(shape_) {
  for (Index other = 0; other < space.slot_count(); ++other) {
    if (is_source(other)) stale_bodies_.insert(other);
  }
  sightlines_.note(ground_, {});
}

bool Mesh::suits(Index body) const {
  const Record& record = space_[body];
  return record.layers == layers_ && mask_of(record) == mask_ && owner_of(space_, body) == owner_ &&
         same_shape(record.shape, shape_);
}

bool Mesh::is_source(Index body) const {
  return body < space_.slot_count() && body != owner_ && holds(body) &&
         obstructs(space_[body], layers_, mask_);
}

std::size_t Mesh::bytes() const {
  return ground_.bytes() + sightlines_.bytes() + islands_.capacity() * sizeof(Id) +
         (atlas_ ? atlas_->bytes() : 0) + segment_count_ * sizeof(Segment) +
         sources_.size() * sizeof(*sources_.begin());
}

void Mesh::note(const WallChanges& changes) {
  has_news_ = true;
  for (const Index body : changes.bodies.items()) stale_bodies_.insert(body);
  stale_.insert(changes.chunks.begin(), changes.chunks.end());
}

void Mesh::add_guest(Index body) {
  if (guests_.insert(body)) stale_bodies_.insert(body);
}

void Mesh::drop_guests() {
  for (const Index body : guests_.items()) stale_bodies_.insert(body);
  guests_.clear();
}

void Mesh::find_squeezes(Vec2 center, Interval distances, std::vector<Vec2>& directions) const {
  const Solids sources{space_, [this](Index body) { return is_source(body); }};
  sources.for_each_border_piece(
      padded(shifted(shape_.bounds(), center), distances.max), [&](const Piece& theirs, Vec2 at) {
        for_each_piece(shape_, padded(shifted(theirs.bounds, at - center), distances.max),
                       [&](const Piece& mine) {
                         const Gap gap = gap_between(mine, theirs, at - center);
                         if (gap.distance >= distances.min && gap.distance <= distances.max)
                           directions.push_back(-gap.normal);
                       });
      });
}

Mesh::Source Mesh::grow(Key key) {
  const auto& [body, chunk] = key;
  Source source;
  if (!is_source(body)) return source;
  const Record& record = space_[body];
  const auto squeezes = [this](Vec2 center, Interval distances, std::vector<Vec2>& out) {
    find_squeezes(center, distances, out);
  };
  const auto sink = [&](const Edge& edge, Vec2 at) {
    source.is_round = source.is_round || edge.radius > 0;
    largest_radius_ = std::max(largest_radius_, edge.radius);
    brush_.grow(edge, at, squeezes, source.segments);
  };
  if (!record.is_terrain) {
    if (chunk == 0) for_each_edge(record.shape, record.position, sink);
  } else if (chunk < space_.terrain(body).chunk_count()) {
    space_.terrain(body).for_each_edge(chunk, record.position, sink);
    if (chunk == 0 && space_.terrain(body).cells().enclose) source.enclosures = brush_.piece_count();
  }
  combine(source.segments);
  source.segments.shrink_to_fit();
  return source;
}

/// Those whose arcs could be squeezed by something in the area.
void Mesh::add_keys_near(const Rect& area, std::set<Key>& keys) const {
  const auto add_near = [&](Index body, const Rect& near) {
    if (!space_[body].is_terrain) {
      keys.emplace(body, 0);
      return;
    }
    for (const std::uint32_t chunk : space_.terrain(body).chunks_near(shifted(near, -space_[body].position)))
      keys.emplace(body, chunk);
  };
  const double margin = 0.05 * max_norm(size(shape_.bounds())) + largest_radius_ / 512 + overlap_depth;
  const Rect near = padded(covered_from(area, shape_.bounds()), margin);
  space_.for_each_body(near, [&](Index body) {
    if (is_source(body)) add_near(body, near);
  });
}

void Mesh::update() {
  if (stale_.empty() && stale_bodies_.items().empty()) return;
  for (const Index body : stale_bodies_.items()) {
    for (auto old = sources_.lower_bound({body, 0}); old != sources_.end() && old->first.first == body; ++old)
      stale_.insert(old->first);
    const std::uint32_t count = !is_source(body)          ? 0
                                : space_[body].is_terrain ? space_.terrain(body).chunk_count()
                                                          : 1;
    for (std::uint32_t chunk = 0; chunk < count; ++chunk) stale_.emplace_hint(stale_.end(), body, chunk);
  }
  std::vector<Segment> difference;
  int enclosures = 0;
  const auto regrow = [&](Key key) {
    Source made = grow(key);
    Source& old = sources_[key];
    const Rect area = add_difference(old.segments, made.segments, difference);
    enclosures += made.enclosures - old.enclosures;
    round_sources_ += static_cast<int>(made.is_round) - static_cast<int>(old.is_round);
    segment_count_ += made.segments.size() - old.segments.size();
    old = std::move(made);
    if (old.segments.empty() && old.enclosures == 0) sources_.erase(key);
    return area;
  };
  const bool is_new = sources_.empty();
  std::vector<Rect> areas;
  areas.reserve(stale_.size());
  for (const Key& key : stale_) areas.push_back(regrow(key));
  std::set<Key> neighbours;
  for (const Rect& area : areas) {
    if (!is_new && has_arcs() && area != no_rect) add_keys_near(area, neighbours);
  }
  for (const Key& key : neighbours) {
    if (!stale_.contains(key)) regrow(key);
  }
  stale_.clear();
  stale_bodies_.clear();
  const bool had_news = std::exchange(has_news_, false);
  if (difference.empty() && enclosures == 0) return;
  const Triangulation::Changes changes = ground_.add(std::move(difference), enclosures);
  sightlines_.note(ground_, changes);
  if (atlas_ && (had_news || !atlas_->outlasts(changes.removed))) atlas_.reset();
  islands_.clear();
}

void Mesh::prepare() {
  find_islands();
  if (!atlas_) atlas_.emplace(ground_, sightlines_, islands_);
}

void Mesh::find_islands() {
  if (knows_islands()) return;
  const Triangulation& triangles = ground_.triangles();
  islands_.assign(triangles.triangle_count(), no_id);
  std::vector<Id> open;
  for (Id first = 0; first < triangles.triangle_count(); ++first) {
    if (islands_[first] != no_id || !triangles.has_triangle(first) || !ground_.is_free(4 * first)) continue;
    islands_[first] = first;
    for (open.push_back(first); !open.empty();) {
      const Id triangle = open.back();
      open.pop_back();
      for (Id edge = 4 * triangle; edge < 4 * triangle + 3; ++edge) {
        const Id back = triangles.twin(edge);
        if (!ground_.is_free(back) || island(back) != no_id) continue;
        islands_[Triangulation::triangle_of(back)] = first;
        open.push_back(Triangulation::triangle_of(back));
      }
    }
  }
}

}  // namespace sidle::detail
