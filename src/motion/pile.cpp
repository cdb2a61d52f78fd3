#include "motion/pile.h"

namespace sidle::detail {
namespace {

/// A push that would move a body more than this many times as fast as the pusher is a jam.
constexpr double most_speed_ratio = 4;
/// Round bodies part a little with each straight step. A gap of this share of the radius is still a contact.
constexpr double round_gap = 1.0 / 64;
/// The same for any body at a loose pace, as a share of its size.
constexpr double loose_gap = 1.0 / 128;
/// A hit that goes no deeper than this is what the solver left.
constexpr double negligible = 16 * LeastMotion::slack;
constexpr int most_rounds = 64;

/// Whether a body that will hit a face after this motion is beside that face already.
bool is_alongside(const Impact& impact, Vec2 motion) {
  const double back = -cross(impact.normal, motion) * impact.time;
  return !impact.at_corner() && impact.flat.min <= back && back <= impact.flat.max;
}

}  // namespace

void Pile::push(const Rules& rules, Vec2 by, const Touch& touch, Pace pace, Push& out) {
  rules_ = &rules;
  out.clear();
  // Sweeps see all within a step, so it is kept to about the size of the bodies.
  const double stride = stride_of(touch);
  contact_gap_ = pace == Pace::exact ? same_place : std::max(overlap_depth, stride * loose_gap);
  share_ = stride > 0 ? std::min(1.0, stride / max_norm(by)) : 1;
  step_ = by * share_;
  bodies_.clear();
  bodies_.insert(rules.mover);
  motions_.assign(1, step_);
  eased_.assign(1, {});
  links_.clear();
  wall_.reset();
  for (int round = 0; add_links() && !wall_; ++round) {
    if (solve() && round < most_rounds) continue;
    jam(touch, out);
    return;
  }
  if (wall_) {
    out.jam = wall_;
  } else if (pace == Pace::given_up || is_too_hard()) {
    jam(touch, out);
  } else {
    finish(out);
  }
}

Vec2 Pile::motion_of(Index body) const {
  return bodies_.has(body) ? motions_[bodies_.slot_of(body)] : Vec2{};
}

/// `absent` for what does not give way to this link.
std::uint32_t Pile::far_slot(const Link& link) const { return bodies_.slot_of(link.touch.other); }

bool Pile::add_links() {
  time_ = 1;
  spread_ = 0;
  for (const Vec2 motion : motions_) spread_ = std::max(spread_, max_norm(motion));
  bool added = false;
  for (std::uint32_t slot = 0; slot < motions_.size(); ++slot) {
    if (motions_[slot] != Vec2{} && add_links_of(slot)) added = true;
  }
  return added;
}

bool Pile::add_links_of(std::uint32_t slot) {
  const Index body = bodies_.items()[slot];
  const Vec2 motion = motions_[slot];
  const auto all = [](const Touch&) { return infinity; };
  // A pair that both move is swept once, from the earlier slot.
  const auto other_motion = [&](Index other) {
    return bodies_.slot_of(other) < slot && motion_of(other) != Vec2{} ? motion : motion_of(other);
  };
  const Scan& scan =
      scanner_.scan(*rules_, {body, (*rules_->space)[body].position, motion, all, other_motion, spread_});
  eased_[slot] = scan.eased;
  time_ = std::min(time_, scan.release);

  // Which face of a corner blocks can be told only once the plain faces have had their say.
  const std::size_t before = links_.size();
  const std::size_t bodies_before = motions_.size();
  for (const bool corners : {false, true}) {
    for (const Touch& touch : scan.touches) {
      if (touch.impact.at_corner() != corners) continue;
      const bool is_new = bodies_.slot_of(touch.other) >= bodies_before;
      const double closing = -dot(touch.impact.normal, motion - (is_new ? Vec2{} : motion_of(touch.other)));
      double gap = closing * touch.impact.time;
      if (closing - gap <= negligible) continue;
      if (gap <= same_place) gap = 0;  // Far from the origin, no step could close it.
      if (slot == 0 && gap == 0 && !wall_ && !rules_->can_push(touch.other) &&
          is_alongside(touch.impact, motion))
        wall_ = touch;
      const bool gives = slot == 0 ? yields(*rules_, touch) : rules_->can_push(touch.other);
      if (gap > std::max(contact_gap_, touch.impact.radius * round_gap) || (slot == 0 && !gives)) {
        time_ = std::min(time_, touch.impact.time);
        continue;
      }
      links_.push_back({slot, touch, gap});
      if (!gives || !bodies_.insert(touch.other)) continue;
      motions_.push_back(touch.impact.normal * (gap - closing));  // A guess, to find the rest of its chain.
      eased_.emplace_back();
    }
    if (links_.size() > before) return true;
  }
  return false;
}

/// If only the gaps make room, the step shrinks to what closes them.
bool Pile::solve() {
  const auto unknown = [](std::uint32_t slot) { return slot == 0 ? LeastMotion::given : slot; };
  for (int tries = 0; tries < most_rounds; ++tries) {
    const auto pressure = [&](const Link& link) {
      const double along = dot(link.touch.impact.normal, step_);
      return link.a == 0 ? -along : far_slot(link) == 0 ? along : 0;
    };
    demands_.clear();
    for (const Link& link : links_) {
      demands_.push_back(
          {unknown(link.a), unknown(far_slot(link)), link.touch.impact.normal, pressure(link) - link.gap});
    }
    const bool solved = solver_.solve(demands_, motions_);
    motions_[0] = step_;
    if (solved) return true;
    double room = 0;
    double pressed = 0;
    for (std::size_t i = 0; i < links_.size(); ++i) {
      room += solver_.forces()[i] * links_[i].gap;
      pressed += solver_.forces()[i] * pressure(links_[i]);
    }
    if (room >= pressed || room * max_norm(step_) <= pressed * 16 * same_place) return false;
    step_ *= room / pressed;
    share_ *= room / pressed;
  }
  return false;
}

bool Pile::is_too_hard() const {
  double load = 0;
  for (std::size_t slot = 1; slot < motions_.size(); ++slot) {
    if (length(motions_[slot]) > most_speed_ratio * length(step_) + negligible) return true;
    if (max_norm(motions_[slot]) > negligible) load += (*rules_->space)[bodies_.items()[slot]].weight();
  }
  return load > (*rules_->space)[rules_->mover].push_limit();
}

/// The forces on the pusher add up to the normal of the wall that the pile has become.
void Pile::jam(const Touch& touch, Push& out) const {
  out.jam = touch;
  Vec2 total;
  for (std::size_t i = 0; i < links_.size(); ++i) {
    const Link& link = links_[i];
    const double force = solver_.forces()[i];
    if (force <= same_place) continue;
    if (link.a == 0 || far_slot(link) == 0)
      total += link.touch.impact.normal * (link.a == 0 ? force : -force);
    if (link.a == 0) out.touches.push_back(link.touch);
    for (const std::uint32_t slot : {link.a, far_slot(link)}) {
      if (slot != 0 && slot != IndexSet::absent) out.pinned.push_back(bodies_.items()[slot]);
    }
  }
  for (Touch& own : out.touches) own.impact.time = 0;
  if (!out.touches.empty()) out.jam = out.touches.front();
  const bool opposes = dot(total, step_) < 0;
  if (out.touches.size() > 1 && opposes) out.jam->impact.normal = unit(total);
}

void Pile::finish(Push& out) {
  for (std::size_t i = 0; i < links_.size(); ++i) {
    const Link& link = links_[i];
    if (solver_.forces()[i] <= 0) continue;
    const Vec2 sliding = motions_[link.a] - motion_of(link.touch.other);
    time_ = std::min(time_, link.touch.impact.time + time_in_contact(link.touch.impact, sliding));
  }
  for (const Link& link : links_) {
    if (link.a != 0 || link.touch.impact.time > time_) continue;
    const auto is_later = [&](const Touch& touch) { return touch.impact.time > link.touch.impact.time; };
    out.touches.insert(std::find_if(out.touches.begin(), out.touches.end(), is_later), link.touch);
  }
  for (Touch& touch : out.touches) touch.impact.time *= share_;
  out.time = time_ * share_;
  for (std::size_t slot = 1; slot < motions_.size(); ++slot) {
    if (motions_[slot] != Vec2{})
      out.shifts.push_back({bodies_.items()[slot], eased_[slot] + motions_[slot] * time_});
  }
}

}  // namespace sidle::detail
