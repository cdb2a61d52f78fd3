// Rays and box queries among 10,000 boxes and 256 by 256 tiles: sidle against Chipmunk and Box2D.
//
// The scene is the crowd benchmark's, at its start. Rays are 256 px long, begin in the open and ask for
// the first hit; boxes are 64 px a side and list what they overlap. The libraries take turns on batches of
// 20,000, each batch new, and a figure is the median batch in CPU time. Ratios are against the fastest
// peer, Chipmunk's two broad phases counting as two. The answers are compared, to show that the work is
// the same. A peer lists each wall in a box, where sidle lists the terrain once.
#include <algorithm>
#include <cmath>

#include "sidle/sidle.h"
#include "support/contestant.h"
#include "support/measure.h"
#include "support/program.h"
#include "support/random.h"

namespace bench {
namespace {

constexpr int batches = 15;
constexpr std::size_t batch_size = 20'000;
constexpr double ray_length = 256;
constexpr double box_side = 64;

/// Box2D works in floats and pads its polygons by a third of a pixel.
constexpr double allowed_disagreement = 0.02;

struct Entry {
  std::unique_ptr<Contestant> contestant;
  std::vector<double> ray_rates{};
  std::vector<double> box_rates{};
  double fractions = 0;
  double movers_found = 0;
};

/// Tiles with no wall and no mover in them.
std::vector<Vec2> empty_tiles(const Arena& arena) {
  std::vector<std::uint16_t> taken = arena.tiles;
  for (const Mover& mover : arena.movers) {
    const auto tile = (mover.position / tile_size).as<sidle::Cell>();
    taken[tile.y * arena.side + tile.x] = 1;
  }
  std::vector<Vec2> corners;
  for (int i = 0; i < arena.side * arena.side; ++i) {
    if (taken[i] == 0) corners.push_back(Vec2{i % arena.side, i / arena.side} * tile_size);
  }
  return corners;
}

void race(const Arena& arena, std::vector<Entry>& entries) {
  Random random(5);
  const std::vector<Vec2> tiles = empty_tiles(arena);
  const double last_corner = arena.side * tile_size - box_side;
  std::vector<Ray> rays(batch_size);
  std::vector<Rect> areas(batch_size);
  for (int batch = 0; batch < batches; ++batch) {
    for (Ray& ray : rays) {
      ray.from = random.pick(tiles);
      ray.from += random.in({{}, {tile_size, tile_size}});
      ray.to = ray.from + random.direction() * ray_length;
    }
    for (Rect& area : areas) {
      area.min = random.in({{}, {last_corner, last_corner}});
      area.max = area.min + Vec2{box_side, box_side};
    }
    for (Entry& entry : entries) {
      entry.ray_rates.push_back(batch_size /
                                cpu_time([&] { entry.fractions += entry.contestant->cast(rays); }));
      entry.box_rates.push_back(batch_size /
                                cpu_time([&] { entry.movers_found += entry.contestant->query(areas); }));
    }
  }
}

Figures queries(const Arguments& arguments) {
  const Arena arena = tiled_arena(10'000, Form::box);
  std::vector<Entry> entries;
  entries.push_back({in_sidle(arena)});
  if (!arguments.has("--alone")) {
    entries.push_back({in_chipmunk(arena, ChipmunkIndex::tree)});
    entries.push_back({in_chipmunk(arena, ChipmunkIndex::hash)});
    entries.push_back({in_box2d(arena, Box2dSweeps::on)});
  }
  race(arena, entries);

  constexpr double count = batches * batch_size;
  const Entry& ours = entries.front();
  std::vector<double> peer_rays;
  std::vector<double> peer_boxes;
  Table table("Thousands of queries a second", {"", "rays", "boxes", "mean ray, px", "movers a box"});
  for (const Entry& entry : entries) {
    table.add(entry.contestant->name(), {median(entry.ray_rates) / 1e3, median(entry.box_rates) / 1e3,
                                         entry.fractions / count * ray_length, entry.movers_found / count});
    if (&entry == &ours) continue;
    peer_rays.push_back(median(entry.ray_rates));
    peer_boxes.push_back(median(entry.box_rates));
  }
  table.print();
  for (const Entry& entry : entries) {
    require(std::abs(entry.fractions / ours.fractions - 1) < allowed_disagreement &&
                std::abs(entry.movers_found / ours.movers_found - 1) < allowed_disagreement,
            entry.contestant->name() + " and sidle disagree");
  }
  return {
      {"rays_vs_best", median(ours.ray_rates) / maximum(peer_rays)},
      {"boxes_vs_best", median(ours.box_rates) / maximum(peer_boxes)},
      {"rays_vs_default_chipmunk", peer_rays.empty() ? NAN : median(ours.ray_rates) / peer_rays.front()},
      {"boxes_vs_default_chipmunk", peer_boxes.empty() ? NAN : median(ours.box_rates) / peer_boxes.front()}};
}

}  // namespace
}  // namespace bench

int main(int argc, char** argv) {
  return bench::run(argc, argv, {{{"--alone", "Leave out the peers"}}}, bench::queries);
}
