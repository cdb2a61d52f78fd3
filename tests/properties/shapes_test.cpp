// Tests between bare shapes, over every pair of forms.
#include <algorithm>

#include "properties/path_oracle.h"
#include "properties/region.h"
#include "properties/samples.h"

namespace sidle::properties {
namespace {

using PairCheck = std::function<void(const Sample& a, const Sample& b, Numbers numbers, Random& random)>;

void for_pairs(int count, const Forms& forms, const PairCheck& check) {
  for_seeds(count, [&](Random& random) {
    const Numbers numbers = any_numbers(random);
    for (const Form first : forms) {
      for (const Form second : forms) {
        const Sample a = random_sample(first, 24, numbers, random);
        const Sample b = random_sample(second, 30, numbers, random);
        SCOPED_TRACE("a: " + a.json + "\nb, at the origin: " + b.json);
        check(a, b, numbers, random);
        if (testing::Test::HasFailure()) return;
      }
    }
  });
}

TEST(ShapePairs, DistanceTouchingAndOverlapAgreeWithBruteForce) {
  for_pairs(150, all_forms, [](const Sample& a, const Sample& b, Numbers numbers, Random& random) {
    const Vec2 at = snapped(random.within(20), numbers);
    SCOPED_TRACE("a at " + text(at));
    const double truth = gap(placed(a.figure, at), b.figure);
    EXPECT_NEAR(distance(a.shape, at, b.shape, {}), std::max(truth, 0.0), promised);
    const bool overlapping = overlaps(a.shape, at, b.shape, {});
    EXPECT_EQ(overlaps(b.shape, {}, a.shape, at), overlapping);
    EXPECT_EQ(separation(a.shape, at, b.shape, {}).has_value(), overlapping);

    const bool flush = std::abs(truth) < 1e-12;
    if (flush || std::abs(truth) > beyond_doubt) {
      EXPECT_EQ(touches(a.shape, at, b.shape, {}), flush || truth < 0);
    }
    if (std::abs(truth) > beyond_doubt ||
        (flush && (is_convex_solid(a.figure) && is_convex_solid(b.figure)))) {
      EXPECT_EQ(overlapping, !flush && truth < 0);
    }
  });
}

TEST(ShapePairs, ShapesBroughtTogetherTouchAndDoNotOverlap) {
  for_pairs(20, all_forms, [](const Sample& a, const Sample& b, Numbers /*numbers*/, Random& random) {
    const Vec2 from = any_direction(random) * 80;
    const std::optional<double> fraction = first_approach(a.figure, from, -from, b.figure, 1e-9);
    if (!fraction) return;
    const Vec2 at = from - from * (2 * *fraction);
    EXPECT_TRUE(touches(a.shape, at, b.shape, {})) << text(at);
    EXPECT_FALSE(overlaps(a.shape, at, b.shape, {})) << text(at);
  });
}

TEST(ShapePairs, SeparationFreesAndNothingShorterDoes) {
  for_pairs(20, all_forms, [](const Sample& a, const Sample& b, Numbers /*numbers*/, Random& random) {
    const Vec2 at = random.within(8);
    const std::optional<Vec2> push = separation(a.shape, at, b.shape, {});
    if (!push) return;
    SCOPED_TRACE("a at " + text(at) + ", pushed by " + text(*push));
    EXPECT_NEAR(gap(placed(a.figure, at + *push), b.figure), 0, promised);
    const Region free({{-200, -200}, {200, 200}}, grown(b.figure, a.figure));
    EXPECT_LE(length(*push), free.distance_to(at) + beyond_doubt);
  });
}

TEST(Shapes, ContainWhatTheyCoverWhenTurnedAndScaled) {
  for_seeds(1000, [](Random& random) {
    const Sample sample = random_sample(random.one_of(all_forms), 24, Numbers::any, random);
    const double factor = random.between(0.2, 3);
    const Transform transform{random.one_of({0.0, 90.0, random.between(-720, 720)}),
                              {random.one_of({factor, -factor}), factor},
                              random.within(10)};
    const Shape shape = sample.shape.transformed(transform);
    Figure figure;
    for (Piece piece : sample.figure) {
      for (Vec2& p : piece.corners)
        p = rotated({p.x * transform.scale.x, p.y * factor}, transform.rotation) + transform.offset;
      figure.emplace_back(piece.corners, piece.radius * factor);
    }

    SCOPED_TRACE(sample.json);
    EXPECT_LT(length(shape.bounds().min - bounds_of(figure).min) +
                  length(shape.bounds().max - bounds_of(figure).max),
              1e-9);
    for (int probe = 0; probe < 20; ++probe) {
      const Vec2 point = random.within(30);
      const double truth = gap(point_figure(point), figure);
      EXPECT_NEAR(distance(shape, {}, Point{}, point), std::max(truth, 0.0), promised);
      EXPECT_TRUE(contains(shape, {}, point) == (truth < 0) || std::abs(truth) < beyond_doubt) << text(point);
    }
  });
}

TEST(Shapes, AnEllipseIsWithinItsTolerance) {
  for_seeds(200, [](Random& random) {
    const Ellipse ellipse{random.in({{1, 1}, {200, 200}}), random.within(50),
                          random.one_of({0.01, 0.1, 0.5})};
    const Shape shape = ellipse;
    for (int probe = 0; probe < 50; ++probe) {
      const Vec2 unit = any_direction(random);
      const Vec2 rim{unit.x * ellipse.radii.x, unit.y * ellipse.radii.y};
      EXPECT_LE(distance(shape, {}, Point{}, ellipse.center + rim), ellipse.tolerance + promised);
      EXPECT_FALSE(contains(shape, {}, ellipse.center + rim * 1.001));
    }
  });
}

/// The same outline with either winding, any first corner, and repeated, collinear and closing points.
std::vector<Vec2> as_drawn(std::vector<Vec2> corners, Random& random) {
  if (random.chance(0.5)) std::reverse(corners.begin(), corners.end());
  std::vector<Vec2> points;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    points.insert(points.end(), random.one_of({1, 1, 2, 3}), corners[i]);
    if (random.chance(0.3)) points.push_back((corners[i] + corners[(i + 1) % corners.size()]) / 2);
  }
  std::rotate(points.begin(), points.begin() + random.from_to(0, static_cast<int>(points.size()) - 1),
              points.end());
  if (random.chance(0.5)) points.push_back(points.front());
  return points;
}

void expect_same_area(const Shape& shape, const Region& region, const Rect& area, Random& random) {
  for (int probe = 0; probe < 100; ++probe) {
    const Vec2 point = random.in(area);
    const double truth = region.distance_to(point);
    ASSERT_NEAR(distance(shape, {}, Point{}, point), truth, promised) << text(point);
    ASSERT_TRUE(contains(shape, {}, point) == (truth == 0) || region.distance_to_border(point) < beyond_doubt)
        << text(point);
  }
}

TEST(Polygons, WorkAsPeopleDrawThem) {
  for_seeds(300, [](Random& random) {
    Polygon polygon{random_star(random.from_to(8, 40), 20, 50, random)};
    if (random.chance(0.5)) polygon.holes.push_back(random_star(random.from_to(3, 9), 4, 14, random));
    Polygon drawn{as_drawn(polygon.points, random)};
    for (const std::vector<Vec2>& hole : polygon.holes) drawn.holes.push_back(as_drawn(hole, random));
    expect_same_area(drawn, Region(polygon), {{-50, -50}, {50, 50}}, random);
  });
}

TEST(Polygons, MayHaveFiveThousandCorners) {
  for_seeds(2, [](Random& random) {
    const Polygon polygon{random_star(5000, 600, 1000, random)};
    expect_same_area(polygon, Region(polygon), {{-1000, -1000}, {1000, 1000}}, random);
  });
}

bool has_crossing_edges(const std::vector<Vec2>& points) {
  const auto straddles = [&](std::size_t i, std::size_t k) {
    const Vec2 edge = points[(i + 1) % points.size()] - points[i];
    return cross(edge, points[k] - points[i]) * cross(edge, points[(k + 1) % points.size()] - points[i]) < 0;
  };
  for (std::size_t i = 0; i < points.size(); ++i) {
    for (std::size_t k = 0; k < i; ++k) {
      if (straddles(i, k) && straddles(k, i)) return true;
    }
  }
  return false;
}

TEST(Polygons, AreTakenIfSimpleAndRefusedIfTheyCross) {
  for_seeds(2000, [](Random& random) {
    Polygon polygon{std::vector<Vec2>(random.from_to(4, 7))};
    for (Vec2& point : polygon.points) point = snapped(random.within(12), Numbers::lattice);
    SCOPED_TRACE(text(polygon.points));
    if (Region(polygon).is_valid()) {
      expect_same_area(polygon, Region(polygon), {{-14, -14}, {14, 14}}, random);
    } else if (has_crossing_edges(polygon.points)) {
      EXPECT_THROW(Shape{polygon}, Error);
    }
  });
}

}  // namespace
}  // namespace sidle::properties
