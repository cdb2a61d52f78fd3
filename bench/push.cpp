// Pushing a row of touching crates: how the cost grows with its length, and Chipmunk beside it.
//
// A pusher moves a pixel a frame into a row of 16 px crates, which lie on a floor. In sidle that is one
// move; in Chipmunk, a step with a kinematic pusher and the default solver. Rows of each length take turns
// of 20 frames, and a figure is the median turn in CPU time. Lag is how far the last crate is behind the
// place where touching crates would put it, at the end.
#include <cmath>
#include <deque>

#include "sidle/sidle.h"
#include "support/arena.h"
#include "support/chipmunk_space.h"
#include "support/measure.h"
#include "support/program.h"

namespace bench {
namespace {

constexpr double crate_size = 16;
constexpr int frames_per_turn = 20;
constexpr int turns = 25;
constexpr int distance = frames_per_turn * turns;

double floor_length(int crates) { return (crates + 2) * crate_size + distance; }

class SidleRow {
 public:
  explicit SidleRow(int crates) {
    const sidle::Shape crate = sidle::Box::centered(crate_size, crate_size);
    world_.add({.shape = sidle::Box{-crate_size, crate_size / 2, floor_length(crates), crate_size},
                .kind = sidle::Kind::fixed});
    pusher_ = world_.add({.shape = crate, .strength = 1});
    for (int i = 1; i <= crates; ++i) last_ = world_.add({.shape = crate, .position = {i * crate_size, 0}});
  }

  void frame() { world_.move(pusher_, {1, 0}, report_); }
  [[nodiscard]] double last_x() const { return world_.position(last_).x; }

 private:
  sidle::World world_;
  sidle::Body pusher_{};
  sidle::Body last_{};
  sidle::MoveReport report_;
};

class ChipmunkRow {
 public:
  explicit ChipmunkRow(int crates) {
    const cpBB floor =
        cpBBNew(-crate_size, crate_size / 2, floor_length(crates) - crate_size, 1.5 * crate_size);
    space_.add(cpBoxShapeNew2(cpSpaceGetStaticBody(space_.get()), floor, 0));
    for (int i = 0; i <= crates; ++i) {
      cpBody* body = space_.add(i == 0 ? cpBodyNewKinematic() : cpBodyNew(1, INFINITY), {i * crate_size, 0});
      space_.add(cpBoxShapeNew(body, crate_size, crate_size, 0));
    }
    cpBodySetVelocity(space_.bodies().front(), {1 / frame_seconds, 0});
  }

  void frame() { cpSpaceStep(space_.get(), frame_seconds); }
  [[nodiscard]] double last_x() const { return cpBodyGetPosition(space_.bodies().back()).x; }

 private:
  ChipmunkSpace space_;
};

template <class Row>
struct Entry {
  explicit Entry(int count) : crates(count), row(count) {}

  void take_turn() {
    const double seconds = cpu_time([&] {
      for (int frame = 0; frame < frames_per_turn; ++frame) row.frame();
    });
    frame_times.push_back(seconds / frames_per_turn);
  }
  [[nodiscard]] double microseconds() const { return median(frame_times) * 1e6; }
  [[nodiscard]] double lag() const { return crates * crate_size + distance - row.last_x(); }

  int crates;
  Row row;
  std::vector<double> frame_times;
};

Figures push(const Arguments& /*arguments*/) {
  std::deque<Entry<SidleRow>> ours;
  std::deque<Entry<ChipmunkRow>> theirs;
  for (const int crates : {10, 100, 1000}) {
    ours.emplace_back(crates);
    theirs.emplace_back(crates);
  }
  for (int turn = 0; turn < turns; ++turn) {
    for (auto& entry : ours) entry.take_turn();
    for (auto& entry : theirs) entry.take_turn();
  }

  Table table("Pushing a row",
              {"crates", "sidle, us", "Chipmunk, us", "sidle's lag, px", "Chipmunk's lag, px"});
  for (std::size_t i = 0; i < ours.size(); ++i) {
    table.add(std::to_string(ours[i].crates),
              {ours[i].microseconds(), theirs[i].microseconds(), ours[i].lag(), theirs[i].lag()});
  }
  table.print();
  for (const auto& entry : ours) require(std::abs(entry.lag()) < 1e-6, "sidle did not push the whole row");
  return {{"1000_over_100", ours[2].microseconds() / ours[1].microseconds()},
          {"vs_chipmunk", theirs[2].microseconds() / ours[2].microseconds()}};
}

}  // namespace
}  // namespace bench

int main(int argc, char** argv) { return bench::run(argc, argv, {}, bench::push); }
