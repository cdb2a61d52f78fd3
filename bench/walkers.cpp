// 1,000 walkers cross a game map through its chokepoints: sidle against DetourCrowd.
//
// The march is described in support/march.h, and Detour's settings in support/march_detour.cpp. Each walker
// has a goal of its own; with --group, all have one. Meshes are built beforehand. The libraries take turns
// of 10 steps until sidle's walkers have all arrived, or for three times as long as the longest walk would
// take alone. Time a step is the mean CPU time over the steps that both took, with giving the orders
// counted in. A library that has used 18 s takes no more turns, and the table shows how far it got.
//
// Worst overlap, between two walkers or with a wall, is measured by this file at the end of each turn.
// Growth is sidle's time for the first 100 steps, orders included, on ten copies of the map with their
// crowds, over that on one.
#include <algorithm>
#include <cmath>
#include <numeric>

#include "support/close_pairs.h"
#include "support/march.h"
#include "support/measure.h"

namespace bench {
namespace {

constexpr int steps_per_turn = 10;
constexpr double most_seconds = 18;

double longest_lone_walk(const Map& map) {
  sidle::World world;
  map.add_to(world);
  const sidle::Body walker = world.add({.shape = sidle::Circle{walker_radius}});
  double longest = 0;
  for (const Trip& trip : map.trips)
    longest = std::max(longest, world.find_path(walker, trip.to, {.from = trip.from}).length);
  return longest / walker_speed;
}

double worst_overlap(const Map& map, const std::vector<Vec2>& centres) {
  double worst = 0;
  const auto note = [&](Vec2 a, Vec2 b, double reach) {
    worst = std::max(worst, reach - std::hypot(a.x - b.x, a.y - b.y));
  };
  for_close_pairs(centres, 2 * walker_radius, [&](Vec2 a, Vec2 b) { note(a, b, 2 * walker_radius); });
  for (const Vec2 centre : centres) {
    const auto cell = centre.as<Cell>();
    for (int y = cell.y - 1; y <= cell.y + 1; ++y) {
      for (int x = cell.x - 1; x <= cell.x + 1; ++x) {
        const Vec2 nearest{std::clamp<double>(centre.x, x, x + 1), std::clamp<double>(centre.y, y, y + 1)};
        if (!map.is_free({x, y})) note(centre, nearest, walker_radius);
      }
    }
  }
  return worst;
}

struct Entry {
  std::string name;
  std::unique_ptr<Marchers> marchers;
  std::vector<double> turn_times{};
  double worst_overlap = 0;

  void take_turn() {
    turn_times.push_back(cpu_time([&] {
      if (turn_times.empty()) marchers->give_orders();
      for (int step = 0; step < steps_per_turn; ++step) marchers->step();
    }));
  }
  [[nodiscard]] double seconds(std::size_t turns) const {
    return std::accumulate(turn_times.begin(), turn_times.begin() + static_cast<std::ptrdiff_t>(turns), 0.0);
  }
  [[nodiscard]] bool is_out_of_time() const { return seconds(turn_times.size()) > most_seconds; }
};

void race(const March& march, bool peers, Figures& figures) {
  const double lone_walk = longest_lone_walk(march.map);
  const double turn_seconds = steps_per_turn * step_seconds;
  std::vector<Entry> entries;
  entries.push_back({"sidle", march_in_sidle(march)});
  if (peers) entries.push_back({"DetourCrowd", march_in_detour(march)});
  const Entry& ours = entries.front();

  for (int turn = 1;
       turn * turn_seconds <= 3 * lone_walk && ours.marchers->arrived() < 1 && !ours.is_out_of_time();
       ++turn) {
    for (Entry& entry : entries) {
      if (entry.is_out_of_time()) continue;
      entry.take_turn();
      entry.worst_overlap =
          std::max(entry.worst_overlap, worst_overlap(march.map, entry.marchers->positions()));
    }
  }

  const std::size_t turns = entries.back().turn_times.size();
  Table table(
      "1,000 walkers on " + march.map.name + ", where the longest lone walk takes " + text(lone_walk) + " s",
      {"", "ms a step", "ms a step, worst turn", "lone walks run for", "arrived", "worst overlap, widths"});
  for (const Entry& entry : entries) {
    table.add(entry.name, {entry.seconds(turns) / static_cast<double>(turns * steps_per_turn) * 1e3,
                           maximum(entry.turn_times) / steps_per_turn * 1e3,
                           static_cast<double>(entry.turn_times.size()) * turn_seconds / lone_walk,
                           entry.marchers->arrived(), entry.worst_overlap / (2 * walker_radius)});
  }
  table.print();
  figures.emplace_back("arrived", ours.marchers->arrived());
  figures.emplace_back("worst_overlap", ours.worst_overlap);
  figures.emplace_back("vs_detour_crowd", peers ? entries.back().seconds(turns) / ours.seconds(turns) : NAN);
}

void measure_growth(const March& march, Figures& figures) {
  constexpr std::size_t turns = 100 / steps_per_turn;
  const March tenfold = repeated(march, 10);
  Entry small{"1,000", march_in_sidle(march)};
  Entry large{"10,000", march_in_sidle(tenfold)};
  for (std::size_t turn = 0; turn < turns; ++turn) {
    small.take_turn();
    large.take_turn();
  }
  Table table("sidle alone, at the same density", {"walkers", "ms a step"});
  for (const Entry* entry : {&small, &large})
    table.add(entry->name, {entry->seconds(turns) / (turns * steps_per_turn) * 1e3});
  table.print();
  figures.emplace_back("10k_over_1k", large.seconds(turns) / small.seconds(turns));
}

Figures walkers(const Arguments& arguments) {
  const March march = plan_march(find_maps(arguments, {"den520d"}).front(), 1000, arguments.has("--group"));
  Figures figures;
  race(march, !arguments.has("--alone"), figures);
  if (!march.is_group) measure_growth(march, figures);
  return figures;
}

}  // namespace
}  // namespace bench

int main(int argc, char** argv) {
  const bench::Usage usage{
      {{"--group", "One order and one goal for all"}, {"--alone", "Leave out DetourCrowd"}},
      "Moving AI .map files: den520d is used, or else the first"};
  return bench::run(argc, argv, usage, bench::walkers);
}
