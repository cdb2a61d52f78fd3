// The way into the motion layer: one whole move, kept or taken back.
#pragma once

#include "motion/driver.h"

namespace sidle::detail {

class Mover {
 public:
  Mover(Space& space, Sensors& sensors)
      : space_(space), journal_(space, sensors), stepper_(journal_), driver_(stepper_, journal_) {}

  /// Returns where the mover ends. If a filter throws, or a body would leave the range of coordinates,
  /// nothing has moved.
  Vec2 move(Rules rules, Vec2 by, MoveReport* report = nullptr);

  /// The short cut for most moves: those of a body with nothing near its way. Returns false, having done
  /// nothing, for any other.
  SIDLE_FLATTEN bool glide(Index body, Vec2 by, MoveReport* report) {
    const Record& record = space_[body];
    const Vec2 end = record.position + by;
    if (record.platformer || max_norm(by) <= 0 || max_norm(end) > max_coordinate) return false;
    Rect area =
        padded(covered_from(rect_around(record.position, end), record.shape.bounds()), 2 * overlap_depth);
    if (max_norm(size(area)) * 2 > space_.grain() || !space_.is_alone_in(body, area)) return false;
    space_.shift_nearby(body, end + Vec2{});
    space_.forget_origin(body);
    space_.announce(body);
    if (report == nullptr) return true;
    report->position = record.position;
    report->contacts.clear();
    report->pushed.clear();
    report->crushed.clear();
    report->footing = {};
    report->rebound = by;
    return true;
  }

  /// For looking ahead between moves.
  Scanner& scanner() { return stepper_.scanner(); }

 private:
  void fill(MoveReport& report, const Rules& rules, const Footing& footing) const;

  Space& space_;
  Journal journal_;
  Stepper stepper_;
  Driver driver_;
};

}  // namespace sidle::detail
