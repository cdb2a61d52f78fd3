// The oracle's own brute force, against GEOS and against sums done by hand.
#include "properties/path_oracle.h"
#include "properties/region.h"
#include "properties/samples.h"

namespace sidle::properties {
namespace {

TEST(Oracle, GapsAgreeWithGeos) {
  for_seeds(500, [](Random& random) {
    const Piece a(random_star(random.from_to(3, 6), 5, 20, random));
    const Piece b(random_star(random.from_to(1, 6), 5, 20, random));
    const Vec2 at = random.within(30);
    const Region meeting(Polygon{grown({a}, {b})[0].corners});
    const double outside = meeting.distance_to(at);
    EXPECT_NEAR(gap({a}, placed({b}, at)), outside > 0 ? outside : -meeting.distance_to_border(at), 1e-7);
  });
}

TEST(Oracle, TheQuickTestOfAWayAgreesWithItsGap) {
  for_seeds(2000, [](Random& random) {
    const Figure a = random_sample(random.one_of(all_forms), 20, Numbers::any, random).figure;
    const Figure b = random_sample(random.one_of(all_forms), 20, Numbers::any, random).figure;
    const Vec2 from = random.within(30);
    const Vec2 to = random.chance(0.3) ? from : random.within(30);
    const double truth = gap(swept(a, from, to), b);
    EXPECT_TRUE(keeps_gap(a, from, to, b, truth - 1e-9));
    EXPECT_FALSE(keeps_gap(a, from, to, b, truth + 1e-9));
  });
}

TEST(Oracle, APathGoesRoundABoxAndNotAlongASeam) {
  const Figure wall{box_piece({{4, -3}, {6, 0}}), box_piece({{4, 0}, {6, 3}})};
  const VisibilityGraph graph(grown(wall, point_figure({})), {0, 0});
  EXPECT_NEAR(graph.length_to({10, 0}), 5 + 2 + 5, 1e-7);
  EXPECT_EQ(graph.length_to({5, 1}), infinity);
}

TEST(Oracle, ACircleApproachesAWall) {
  EXPECT_NEAR(*first_approach({Piece({{0, 0}}, 2)}, {0, 0}, {10, 0}, {box_piece({{7, -5}, {8, 5}})}, 0), 0.5,
              1e-9);
}

}  // namespace
}  // namespace sidle::properties
