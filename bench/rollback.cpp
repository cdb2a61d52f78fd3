// What rewinding costs on the crowd scene, where every one of 10,000 movers has moved since the last save.
//
// Each round saves, runs a frame, restores, and runs the frame again. Figures are medians, in CPU time.
#include "sidle/sidle.h"
#include "support/arena.h"
#include "support/measure.h"
#include "support/program.h"

namespace bench {
namespace {

constexpr int rounds = 200;

Figures rollback(const Arguments& /*arguments*/) {
  const Arena arena = tiled_arena(10'000, Form::box);
  sidle::World world;
  world.add_tile_grid({arena.side, arena.side, arena.tiles, {tile_size, tile_size}, {}, true});
  std::vector<sidle::Body> bodies;
  bodies.reserve(arena.movers.size());
  for (const Mover& mover : arena.movers) {
    bodies.push_back(
        world.add({.shape = sidle::Box::centered(mover.size, mover.size), .position = mover.position}));
  }

  const sidle::MoveOptions bounce{.response = sidle::Response::bounce};
  sidle::MoveReport report;
  sidle::Snapshot snapshot;
  std::vector<double> saves;
  std::vector<double> frames;
  std::vector<double> restores;
  std::vector<double> hashes;
  for (int round = 0; round < rounds; ++round) {
    const double seconds = round % 20 < 10 ? frame_seconds : -frame_seconds;  // To and fro, off the walls.
    const auto frame = [&] {
      for (std::size_t i = 0; i < bodies.size(); ++i)
        world.move(bodies[i], arena.movers[i].velocity * seconds, report, bounce);
    };
    std::uint64_t hash = 0;
    saves.push_back(cpu_time([&] { snapshot = world.save(); }));
    frames.push_back(cpu_time(frame));
    hashes.push_back(cpu_time([&] { hash = world.hash(); }));
    restores.push_back(cpu_time([&] { world.restore(snapshot); }));
    frame();
    require(world.hash() == hash, "the replayed frame differs");
    frame();
  }
  Table table("10,000 boxes, ms", {"", ""});
  table.add("frame", {median(frames) * 1e3});
  table.add("save", {median(saves) * 1e3});
  table.add("restore", {median(restores) * 1e3});
  table.add("hash", {median(hashes) * 1e3});
  table.print();
  return {{"save_restore_over_frame", (median(saves) + median(restores)) / median(frames)},
          {"kilobytes_as_bytes", static_cast<double>(snapshot.to_bytes().size()) / 1e3}};
}

}  // namespace
}  // namespace bench

int main(int argc, char** argv) { return bench::run(argc, argv, {}, bench::rollback); }
