// The triangulation counts loops rightly, and a mesh that has followed edits is the one built afresh.
#include <algorithm>
#include <cmath>

#include "fuzz/calls.h"
#include "fuzz/targets.h"
#include "geometry/triangulation.h"

namespace sidle::fuzz {
namespace {

using detail::Segment;
using detail::Triangulation;
using Loop = std::vector<Segment>;

constexpr int most_edits = 24;

int winding_at(Vec2 point, const std::vector<Loop>& loops) {
  int winding = 0;
  for (const Loop& loop : loops) {
    for (const auto& [from, to, weight] : loop) {
      const int side = detail::orientation(from, to, point);
      if (from.y <= point.y && to.y > point.y && side > 0) winding += weight;
      if (to.y <= point.y && from.y > point.y && side < 0) winding -= weight;
    }
  }
  return winding;
}

void check_covers(Input input) {
  const double scale = input.one_of({1.0, 1.0, 0x1p-24, 0x1p-16, 8000.0});
  const auto any_point = [&] {
    const Vec2 point = input.offset(64) * scale;
    return std::abs(point.x) + std::abs(point.y) <= max_coordinate ? detail::to_lattice(point) : Vec2{};
  };
  Triangulation mesh;
  std::vector<Loop> loops;
  const auto take_out = [&](std::size_t index) {
    std::swap(loops[index], loops.back());
    for (Segment& segment : loops.back()) segment.weight = -1;
    mesh.add(loops.back());
    loops.pop_back();
  };
  for (int edit = 0; edit < most_edits && !input.is_spent(); ++edit) {
    Loop& loop = loops.emplace_back(3 + input.below(4));
    for (std::size_t i = 0; i < loop.size(); ++i) loop[i].to = loop[(i + 1) % loop.size()].from = any_point();
    mesh.add(loop);
    if (input.one_in(3)) take_out(input.below(loops.size()));
    for (int i = 0; i < 3; ++i) {
      const Vec2 point = any_point();
      const auto [edge, on] = mesh.locate(point);
      const auto passes = [&](const Segment& s) { return detail::orientation(s.from, s.to, point) == 0; };
      const auto is_on = [&](const Loop& other) { return std::any_of(other.begin(), other.end(), passes); };
      promise(std::any_of(loops.begin(), loops.end(), is_on) || mesh.cover(edge) == winding_at(point, loops),
              "a cover is not the winding number");
    }
  }
  while (!loops.empty()) take_out(0);
  for (Triangulation::Id vertex = 4; vertex < mesh.vertex_count(); ++vertex)
    promise(mesh.edge_from(vertex) == Triangulation::none, "a vertex outlives every loop");
}

/// Counts the lines of a mesh's border. Where they end is rounded, so it may depend on history.
std::size_t border_size(const World& world, Body body) {
  struct Counter : Canvas {
    void line(Vec2 /*from*/, Vec2 /*to*/, Ink ink) override { count += ink == Ink::obstacle ? 1 : 0; }
    void polygon(std::span<const Vec2> /*corners*/, Ink /*ink*/) override {}
    std::size_t count = 0;
  } counter;
  world.draw(counter, {.shapes = false, .mesh_of = body});
  return counter.count;
}

void edit_walls(World& world, Caller& caller, Body walker) {
  Input& input = caller.input;
  const int sort = input.below(8);
  if (sort < 4) {
    const Vec2 position = caller.place();
    world.add({.shape = any_shape(input), .position = position, .kind = Kind::fixed});
  } else if (sort == 4) {
    add_any_terrain(world, input, world.position(walker));
  } else if (const Body wall = caller.body(world); wall != walker) {
    if (sort == 5) world.remove(wall);
    if (sort == 6) world.set_position(wall, world.position(wall) + input.offset(8));
    if (sort == 7) {
      const Cell cell{input.below(6), input.below(6)};
      world.set_cell(wall, cell, world.cell(wall, cell) == 0 ? 1 : 0);
    }
  }
}

void check_edited_mesh(Caller caller) {
  World world;
  Body walker;
  if (!refusal_of([&] { walker = world.add({any_shape(caller.input), caller.corner()}); }).empty()) return;
  for (int edit = 0; edit < most_edits && !caller.input.is_spent(); ++edit) {
    refusal_of([&] { edit_walls(world, caller, walker); });
    if (caller.input.one_in(8)) world.prepare(walker);
    const PathOptions options{.from = caller.place()};
    const Vec2 goal = caller.place();
    Path path;
    if (!refusal_of([&] { world.find_path(walker, goal, path, options); }).empty()) continue;
    if (!caller.input.is_spent() && !caller.input.one_in(3)) continue;
    const World fresh = copy_of(world);
    promise(path.points == fresh.find_path(walker, goal, options).points,
            "an edited mesh gives another path");
    promise(border_size(world, walker) == border_size(fresh, walker), "an edited mesh has another border");
  }
}

}  // namespace

void fuzz_mesh(Bytes bytes) {
  if (bytes.empty()) return;
  if (bytes[0] % 2 == 0) return check_covers(Input(bytes.subspan(1)));
  check_edited_mesh(Caller(bytes.subspan(1)));
}

}  // namespace sidle::fuzz
