// The triangulation's covers, against winding numbers counted directly.
#include "geometry/triangulation.h"

#include <random>

#include "unit/support.h"

namespace sidle::detail {
namespace {

int winding_at(Vec2 point, const std::vector<std::vector<Segment>>& loops) {
  int winding = 0;
  for (const std::vector<Segment>& loop : loops) {
    for (const auto& [from, to, weight] : loop) {
      const bool rises = from.y <= point.y && to.y > point.y;
      const bool falls = to.y <= point.y && from.y > point.y;
      const int side = orientation(from, to, point);
      winding += rises && side > 0 ? weight : falls && side < 0 ? -weight : 0;
    }
  }
  return winding;
}

TEST(Triangulation, CoversFollowLoopsThatCrossAndLeaveNothingBehind) {
  for (unsigned seed = 1; seed <= 40; ++seed) {
    std::mt19937 random(seed);
    // A coarse lattice makes overlapping edges and triple crossings common.
    const unsigned steps = seed % 2 == 0 ? 6 : 1000;
    const auto any_point = [&] { return Vec2{random() % steps, random() % steps}; };
    Triangulation mesh;
    std::vector<std::vector<Segment>> loops;
    const auto take_one_out = [&] {
      std::swap(loops[random() % loops.size()], loops.back());
      for (Segment& segment : loops.back()) segment.weight = -1;
      mesh.add(loops.back());
      loops.pop_back();
    };
    for (int edit = 0; edit < 30; ++edit) {
      const std::array<Vec2, 4> p{any_point(), any_point(), any_point(), any_point()};
      mesh.add(
          loops.emplace_back(std::vector<Segment>{{p[0], p[1]}, {p[1], p[2]}, {p[2], p[3]}, {p[3], p[0]}}));
      if (edit % 3 == 2) take_one_out();
      for (int i = 0; i < 20; ++i) {
        const Vec2 point = to_lattice(any_point() + Vec2{0.3141593, 0.2718282});
        ASSERT_EQ(mesh.cover(mesh.locate(point).edge), winding_at(point, loops)) << "seed " << seed;
      }
    }
    while (!loops.empty()) take_one_out();
    for (Triangulation::Id vertex = 4; vertex < mesh.vertex_count(); ++vertex) {
      ASSERT_EQ(mesh.edge_from(vertex), Triangulation::none) << "seed " << seed;
    }
  }
}

}  // namespace
}  // namespace sidle::detail
