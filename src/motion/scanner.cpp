#include "motion/scanner.h"

#include <tuple>

#include "motion/one_way.h"

namespace sidle::detail {

const Scan& Scanner::scan(const Rules& rules, const Course& course) {
  rules_ = &rules;
  course_ = &course;
  from_ = course.from;
  scan_.eased = {};
  scan_.release = 1;
  inside_.clear();
  passing_.clear();
  // What it starts inside changes which hits count, so each such find means another look.
  for (bool may_ease = true;;) {
    const std::size_t known = inside_.size() + passing_.size();
    look_around();
    if (inside_.size() + passing_.size() == known) break;
    if (inside_.empty() || !may_ease) continue;
    may_ease = false;
    if (ease_out()) inside_.clear();
  }
  scan_.was_inside = !inside_.empty() || !passing_.empty();
  for (const Index other : inside_) look_from_outside(other);
  if (!scan_.touches.empty()) sort_touches();
  return scan_;
}

Vec2 Scanner::motion_against(Index other) const {
  return course_->motion_of ? course_->by - (*course_->motion_of)(other) : course_->by;
}

void Scanner::look_around() {
  const Space& space = *rules_->space;
  const Shape& shape = space[course_->body].shape;
  scan_.touches.clear();
  limit_ = 1;
  const auto visit = [&](Index other, const auto& area) {
    if (!rules_->meets(course_->body, other)) return;
    if (std::find(inside_.begin(), inside_.end(), other) != inside_.end()) return;
    const BodySolid solid{space, other};
    if (solid.is_hollow() && is_enclosed(shape, from_, solid)) {
      note_inside(other);
    } else {
      look_at(other, {}, area);
    }
  };
  const Rect start = padded(start_of_sweep(shape, from_), course_->spread);
  if (course_->only == no_body) {
    for_each_body_along(space, start, course_->by, limit_, visit);
  } else {
    visit(course_->only, swept(start, course_->by));
  }
}

template <class Area>
void Scanner::look_at(Index other, Vec2 ghost, const Area& area) {
  const Space& space = *rules_->space;
  const Record& record = space[course_->body];
  const Vec2 by = motion_against(other);
  if (by == Vec2{}) return;
  const auto test = [&](const Piece& mine, const Piece& theirs, Vec2 their_at) {
    const bool fatten = must_fatten(record.shape, mine, theirs);
    Impact impact;
    Swept result = sweep(mine, theirs, their_at - ghost - from_, {by, limit_, true}, fatten, impact);
    if (result == Swept::miss) return;
    Touch touch{other, mine, theirs, their_at - ghost, impact};
    const bool one_way = theirs.one_way != nullptr || space[other].one_way || record.one_way;
    if (one_way && passes_one_way(touch, result, by, fatten)) return;
    if (result == Swept::inside) {
      note_inside(other);
      return;
    }
    if (!blocks(rules_->response(course_->body, other))) return;
    const double until = course_->horizon ? (*course_->horizon)(touch) : touch.impact.time;
    limit_ = std::min(limit_, until + same_place / max_norm(by));
    scan_.touches.push_back(touch);
  };
  for_each_pair_along(record.shape, from_ + ghost, by, BodySolid{space, other}, area, test);
}

bool Scanner::passes_one_way(Touch& touch, Swept& result, Vec2 by, bool fatten) {
  const Record& record = (*rules_->space)[course_->body];
  const Record& other = (*rules_->space)[touch.other];
  const bool is_cell = touch.theirs.one_way != nullptr;
  const bool is_theirs = is_cell || other.one_way;
  if (!is_theirs && other.kind != Kind::mover) return false;  // Walls hold a one-way crate like any other.
  if (is_theirs && rules_->options->drop_through && course_->body == rules_->mover) return true;

  const Vec2 side = is_cell     ? *touch.theirs.one_way
                    : is_theirs ? other.traits->one_way
                                : -record.traits->one_way;
  if (result == Swept::inside && fatten) {  // A point that is right on the surface stands on it.
    result = sweep(touch.mine, touch.theirs, touch.their_at - from_ - side * (2 * hair), {by, limit_, true},
                   true, touch.impact);
    if (result == Swept::miss) return true;
    if (touch.impact.time * max_norm(by) <= graze_depth) touch.impact.time = 0;
  }

  // Cells that touch are one platform, and a body in the middle of it passes all of it.
  const Rect area = is_cell ? shifted(touch.theirs.bounds, touch.their_at) : padded({}, far_away);
  const auto is_this = [&](const Passing& p) { return p.body == touch.other && p.area == area; };
  const auto is_beside = [&](const Passing& p) {
    return p.body == touch.other && meet(padded(p.area, skin), area);
  };
  if (result == Swept::inside) {
    if (std::none_of(passing_.begin(), passing_.end(), is_this)) passing_.push_back({touch.other, area});
    return true;
  }
  if (std::any_of(passing_.begin(), passing_.end(), is_beside)) return true;

  const auto stops = [&](Vec2 normal) {
    return is_theirs ? stops_from(side, touch.theirs, touch.their_at, record.shape, from_, normal)
                     : stops_from(-side, touch.mine, from_, other.shape, touch.their_at, -normal);
  };
  Impact& impact = touch.impact;
  if (impact.at_corner() && !stops(impact.normal))
    impact = {.time = impact.time, .normal = impact.other_normal};
  return !stops(impact.normal);
}

void Scanner::note_inside(Index other) {
  if (std::find(inside_.begin(), inside_.end(), other) != inside_.end()) return;
  if (blocks(rules_->response(course_->body, other))) inside_.push_back(other);
}

bool Scanner::ease_out() {
  const Index body = course_->body;
  const auto is_solid = [&](Index other) {
    return rules_->meets(body, other) && blocks(rules_->response(body, other));
  };
  const Solids solids{*rules_->space, is_solid, true};
  const std::optional<Vec2> way =
      way_out((*rules_->space)[body].shape, from_, solids, escape_, course_->by, overlap_depth);
  if (!way || crosses_a_line(*rules_, body, from_, *way * (1 - 0x1p-10))) return false;
  scan_.eased = *way;
  from_ += *way;
  return true;
}

bool Scanner::crosses_a_line(const Rules& rules, Index body, Vec2 from, Vec2 by) {
  passages_.clear();
  const Solids solids{*rules.space, [&](Index other) { return rules.meets(body, other); }};
  add_passages((*rules.space)[body].shape, from, by, solids, passages_);
  return std::any_of(passages_.begin(), passages_.end(), [](const Passage& passage) { return passage.cuts; });
}

void Scanner::look_from_outside(Index other) {
  const Shape& shape = (*rules_->space)[course_->body].shape;
  const Vec2 by = motion_against(other);
  const std::optional<Vec2> ghost =
      way_out(shape, from_, BodySolid{*rules_->space, other, true}, escape_, by);
  if (!ghost) return;  // It is solid everywhere, so no way is deeper than another.
  const double outwards = dot(*ghost, by);
  if (outwards > length_squared(*ghost) && max_norm(*ghost) > overlap_depth) {
    scan_.release = std::min(scan_.release, length_squared(*ghost) / outwards);
  }
  look_at(other, *ghost, Swath(start_of_sweep(shape, from_ + *ghost), by));
}

void Scanner::sort_touches() {
  std::vector<Touch>& touches = scan_.touches;
  const double limit = std::min(limit_, scan_.release);
  std::erase_if(touches,
                [&](const Touch& touch) { return touch.impact.time >= limit && touch.impact.time > 0; });
  if (touches.size() < 2) return;
  const auto key = [&](const Touch& t) {
    const Rect theirs = shifted(t.theirs.bounds, t.their_at);
    return std::tuple(t.impact.time, t.impact.normal.x, t.impact.normal.y, theirs.min.x, theirs.min.y,
                      theirs.max.x, theirs.max.y, t.impact.flat.min, t.impact.flat.max,
                      (*rules_->space)[t.other].serial);
  };
  std::sort(touches.begin(), touches.end(), [&](const Touch& a, const Touch& b) { return key(a) < key(b); });
}

}  // namespace sidle::detail
