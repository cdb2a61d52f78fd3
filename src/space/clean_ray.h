// The short cut for most rays: those that first meet the face of a box, well away from any corner, seam or
// other shape. It only picks the box. The hit itself is worked out as for any other cast, to the same bits.
#pragma once

#include "space/sweeps.h"

namespace sidle::detail {

class CleanRay {
 public:
  CleanRay(Vec2 from, Vec2 by)
      : from_(from), by_(by), per_unit_{1 / by.x, 1 / by.y}, slack_(margin * max_norm(per_unit_)) {}

  /// Returns false if only the full treatment can tell. Otherwise see `touch`.
  template <class Accept>
  bool look(const Space& space, const Accept& accept) {
    if (!(slack_ < 0.01)) return false;  // It runs along an axis, or hardly anywhere.
    for_each_body_along(
        space, padded({from_, from_}, margin), by_, limit_, [&](Index body, const auto& area) {
          const Record& record = space[body];
          if (!accept(body)) return;
          if (record.is_terrain) {
            look_at_terrain(space.terrain(body), body, record.position, bounds_of(area));
          } else {
            look_at(body, record.shape.bounds(), record.position, ShapeAccess::is_box(record.shape));
          }
        });
    return doubt_ > limit_;
  }

  /// Its `other` is `no_body` if nothing is hit.
  [[nodiscard]] Touch touch() const {
    return {body_, Piece::disc({}), Piece::box(box_), box_at_, {.time = time_, .normal = normal_}};
  }

 private:
  /// Anything this near to a borderline case is left to the full treatment.
  static constexpr double margin = 4 * overlap_depth;

  void look_at(Index body, const Rect& box, Vec2 at, bool is_plain) {
    const Vec2 a = box.min + at - from_;
    const Vec2 b = box.max + at - from_;
    const Vec2 times_a{a.x * per_unit_.x, a.y * per_unit_.y};
    const Vec2 times_b{b.x * per_unit_.x, b.y * per_unit_.y};
    const Vec2 entry = lowest(times_a, times_b);
    const double in = std::max(entry.x, entry.y);
    const double out = std::min(std::max(times_a.x, times_b.x), std::max(times_a.y, times_b.y));
    if (in > std::min(out + 2 * slack_, limit_) || out < -slack_ ||
        (body == body_ && box == box_ && at == box_at_))
      return;
    const bool is_clean = is_plain && std::min(std::min(out - in, std::abs(entry.x - entry.y)),
                                               std::min(in, 1 - in)) > 2 * slack_;
    if (!is_clean || (body_ != no_body && in > time_ - 2 * slack_)) {
      doubt_ = std::min(doubt_, in - 2 * slack_);
      return;
    }
    body_ = body;
    box_ = box;
    box_at_ = at;
    time_ = in;
    normal_ = entry.x > entry.y ? Vec2{by_.x < 0 ? 1 : -1, 0} : Vec2{0, by_.y < 0 ? 1 : -1};
    limit_ = in + 2 * slack_;
  }

  /// Goes through the cells in the order in which the ray does, and stops at the first that is solid.
  void look_at_terrain(const Terrain& terrain, Index body, Vec2 at, const Rect& area) {
    const Cells& cells = terrain.cells();
    const Vec2 from = from_ - at;
    if (!terrain.is_all_blocks() || (cells.enclose && !holds(padded(cells.bounds(), -margin), from))) {
      doubt_ = 0;
      return;
    }
    const CellRange rows =
        steps_meeting({area.min.y - at.y, area.max.y - at.y}, cells.per_unit.y, cells.rows);
    const Cell step{by_.x < 0 ? -1 : 1, by_.y < 0 ? -1 : 1};
    for (int left = rows.last - rows.first, y = step.y < 0 ? rows.last : rows.first; left >= 0;
         --left, y += step.y) {
      const double top = (y * cells.cell_size.y - from.y) * per_unit_.y;
      const double bottom = top + cells.cell_size.y * per_unit_.y;
      const double in = std::max(0.0, std::min(top, bottom)) - slack_;
      if (in > limit_) break;
      const double first_x = from.x + by_.x * in;
      const double last_x = from.x + by_.x * (std::min(limit_, std::max(top, bottom)) + slack_);
      const CellRange columns = steps_meeting({std::min(first_x, last_x), std::max(first_x, last_x)},
                                              cells.per_unit.x, cells.columns);
      const std::uint16_t* values = cells.row(y);
      for (int more = columns.last - columns.first, x = step.x < 0 ? columns.last : columns.first; more >= 0;
           --more, x += step.x) {
        if (values[x] == 0) continue;
        look_at(body, {cells.corner({x, y}), cells.corner({x + 1, y + 1})}, at, true);
        if (body_ == body && box_.min == cells.corner({x, y}))
          return;  // A clean hit is well before the rest.
      }
    }
    if (cells.enclose && !holds(padded(cells.bounds(), -margin), from + by_ * limit_)) doubt_ = 0;
  }

  Vec2 from_;
  Vec2 by_;
  Vec2 per_unit_;
  double slack_;  ///< The margin as a time, on the slower axis.
  double limit_ = 1;
  double doubt_ = infinity;  ///< When it first comes near something that is not a clean hit.
  Index body_ = no_body;
  Rect box_;
  Vec2 box_at_;
  Vec2 normal_;
  double time_ = 1;
};

}  // namespace sidle::detail
