// Questions about a world of every form of shape, against asking brute force about each body.
#include <algorithm>

#include "properties/scene.h"

namespace sidle::properties {
namespace {

using QueryCheck = std::function<void(const Scene& scene, Numbers numbers, Random& random)>;

void for_cluttered_scenes(int count, int queries, const QueryCheck& check) {
  for_seeds(count, [&](Random& random) {
    const Numbers numbers = any_numbers(random);
    const Ground ground = random.one_of({Ground::bounds, Ground::tiles, Ground::exact_walkmap});
    Scene scene(ground, any_corner(random), random);
    furnish(scene, {.numbers = numbers, .count = 18, .largest = 40, .may_overlap = true}, random);
    SCOPED_TRACE(scene.json());
    for (int i = 0; i < queries && !testing::Test::HasFailure(); ++i) check(scene, numbers, random);
  });
}

/// The list must be in the order added, have all that the probe clearly overlaps and none that it clearly
/// misses. What it only touches must be there or not as `touching_counts` says, if it says.
void expect_listed(const Scene& scene, const Figure& probe, const std::vector<Body>& list,
                   std::optional<bool> touching_counts, Body except = {}) {
  auto next = list.begin();
  for (const Item& item : scene.items) {
    if (item.body == except) continue;
    const bool listed = next != list.end() && *next == item.body;
    next += listed ? 1 : 0;
    const double truth = gap(probe, scene.figure(item), 1);
    if (std::abs(truth) > beyond_doubt || (truth == 0 && touching_counts)) {
      EXPECT_EQ(listed, truth == 0 ? *touching_counts : truth < 0)
          << testing::PrintToString(item.body) << ", gap " << truth;
    }
  }
  EXPECT_EQ(next, list.end()) << "out of order: " << testing::PrintToString(list);
}

TEST(Queries, PointsFindWhatHasThemInsideOrOnItsBorder) {
  for_cluttered_scenes(100, 60, [](const Scene& scene, Numbers numbers, Random& random) {
    const Vec2 point = snapped(random.in(scene.room), numbers);
    SCOPED_TRACE(text(point));
    std::vector<Body> found;
    scene.world.query_point(point, found);
    expect_listed(scene, point_figure(point), found, true);
    EXPECT_EQ(scene.world.is_solid(point), !found.empty());

    std::vector<Body> picked;
    scene.world.pick_all(point, picked);
    std::erase(found, scene.items[0].body);
    EXPECT_EQ(picked, std::vector(found.rbegin(), found.rend()));
    EXPECT_EQ(scene.world.pick(point).value_or(Body{}), found.empty() ? Body{} : found.back());
  });
}

TEST(Queries, BoxesAndShapesFindWhatTheyOverlap) {
  for_cluttered_scenes(100, 30, [](const Scene& scene, Numbers numbers, Random& random) {
    const Vec2 at = snapped(random.in(scene.room), numbers);
    const Rect area{at, at + snapped(random.in({{4, 4}, {60, 60}}), numbers)};
    const Sample probe = random_sample(random.one_of(all_forms), 30, numbers, random);
    SCOPED_TRACE("the box " + text({area.min, area.max}) + ", then at its corner " + probe.json);
    std::vector<Body> found;
    scene.world.query_box(area, found);
    expect_listed(scene, {box_piece(area)}, found, false);
    scene.world.query_shape(probe.shape, at, found);
    expect_listed(scene, placed(probe.figure, at), found,
                  is_convex_solid(probe.figure) ? std::optional(false) : std::nullopt);
  });
}

void expect_true_hit(const Figure& probe, Vec2 from, Vec2 to, const Figure& target, const Hit& hit) {
  SCOPED_TRACE("hit on " + testing::PrintToString(hit.body) + " at " + text(hit.fraction));
  const double at_start = gap(placed(probe, from), target, 1);
  if (at_start < -beyond_doubt) {
    EXPECT_EQ(hit.fraction, 0);
    EXPECT_EQ(hit.normal, Vec2{});
  }
  if (at_start < beyond_doubt) return;
  const Vec2 end = from + (to - from) * hit.fraction;
  EXPECT_GE(gap(swept(probe, from, end), target, 1), -promised);
  EXPECT_NEAR(gap(point_figure(hit.point), target), 0, beyond_doubt);
  EXPECT_NEAR(gap(point_figure(hit.point), placed(probe, end)), 0, beyond_doubt);
  EXPECT_NEAR(length(hit.normal), 1, 1e-9);
  EXPECT_LT(dot(hit.normal, to - from), 0);
  // Between convex shapes, only a true normal opens a gap as long as the step along it.
  if (is_convex_solid(probe) && is_convex_solid(target)) {
    EXPECT_NEAR(gap(placed(probe, end + hit.normal), target), 1, 1e-4);
  }
}

void expect_true_hits(const Scene& scene, const Figure& probe, Vec2 from, Vec2 to,
                      const std::vector<Hit>& hits, const std::optional<Hit>& first) {
  EXPECT_TRUE(std::is_sorted(hits.begin(), hits.end(),
                             [](const Hit& a, const Hit& b) { return a.fraction < b.fraction; }));
  std::vector<Body> bodies;
  for (const Item& item : scene.items) {
    for (const Hit& hit : hits) {
      if (hit.body != item.body) continue;
      bodies.push_back(hit.body);
      expect_true_hit(probe, from, to, scene.figure(item), hit);
    }
  }
  expect_listed(scene, swept(probe, from, to), bodies, std::nullopt);
  // Where solids touch, they may together stop what neither would alone.
  ASSERT_TRUE(first || hits.empty());
  if (!first) return;
  EXPECT_LE(first->fraction, hits.empty() ? 1 : hits.front().fraction + 1e-9);
  EXPECT_LE(gap(placed(probe, from + (to - from) * first->fraction), scene.solids(), 1), beyond_doubt);
}

TEST(Queries, RaysHitEachBodyWhereTheyFirstMeetIt) {
  for_cluttered_scenes(100, 30, [](const Scene& scene, Numbers numbers, Random& random) {
    const Vec2 from = snapped(random.in(scene.room), numbers);
    const Vec2 to = from + snapped(random.within(100), numbers);
    SCOPED_TRACE(text({from, to}));
    std::vector<Hit> hits;
    scene.world.cast_ray_all(from, to, hits);
    const std::optional<Hit> first = scene.world.cast_ray(from, to);
    expect_true_hits(scene, point_figure({}), from, to, hits, first);
    EXPECT_EQ(scene.world.line_of_sight(from, to), !first);
  });
}

TEST(Queries, SweptShapesHitEachBodyWhereTheyFirstMeetIt) {
  for_cluttered_scenes(100, 20, [](const Scene& scene, Numbers numbers, Random& random) {
    const Sample probe = random_sample(random.one_of(all_forms), 16, numbers, random);
    const Vec2 from = snapped(random.in(scene.room), numbers);
    const Vec2 to = from + snapped(random.within(100), numbers);
    SCOPED_TRACE(probe.json + " along " + text({from, to}));
    std::vector<Hit> hits;
    scene.world.cast_shape_all(probe.shape, from, to, hits);
    expect_true_hits(scene, probe.figure, from, to, hits, scene.world.cast_shape(probe.shape, from, to));
  });
}

TEST(Queries, TheNearestBodyIsNearest) {
  for_cluttered_scenes(100, 30, [](const Scene& scene, Numbers /*numbers*/, Random& random) {
    const Vec2 point = random.in(scene.room);
    const double limit = random.one_of({3.0, 15.0, infinity});
    SCOPED_TRACE(text(point) + " within " + text(limit));
    const double truth = std::max(0.0, gap(point_figure(point), scene.solids()));
    const std::optional<Nearest> nearest = scene.world.nearest(point, limit);
    ASSERT_EQ(nearest.has_value(), truth <= limit);
    if (!nearest) return;
    EXPECT_NEAR(nearest->distance, truth, promised);
    EXPECT_NEAR(length(nearest->point - point), truth, promised);
    const auto is_it = [&](const Item& item) { return item.body == nearest->body; };
    EXPECT_LE(gap(point_figure(nearest->point),
                  scene.figure(*std::find_if(scene.items.begin(), scene.items.end(), is_it))),
              promised);
  });
}

TEST(Queries, OverlapsAndPairsAreCompleteAndTheirPushesFree) {
  for_cluttered_scenes(150, 1, [](const Scene& scene, Numbers /*numbers*/, Random& /*random*/) {
    std::vector<BodyPair> pairs;
    scene.world.overlapping_pairs(pairs);
    for (const Item& item : scene.items) {
      if (item.def.kind == Kind::fixed) continue;
      SCOPED_TRACE(testing::PrintToString(item.body));
      std::vector<Overlap> found;
      scene.world.overlaps(item.body, found);
      std::vector<Body> others;
      for (const Overlap& overlap : found) {
        others.push_back(overlap.other);
        const Figure other = scene.figure(scene.items.at(overlap.other.index - scene.items[0].body.index));
        EXPECT_NEAR(gap(placed(scene.figure(item), overlap.push), other), 0, promised)
            << testing::PrintToString(overlap.other);
      }
      expect_listed(scene, scene.figure(item), others, std::nullopt, item.body);

      std::vector<Body> partners;
      for (const BodyPair pair : pairs) {
        if (pair.first == item.body || pair.second == item.body)
          partners.push_back(pair.first == item.body ? pair.second : pair.first);
      }
      EXPECT_EQ(partners, others);
    }
  });
}

TEST(Queries, FiltersAndZOrderHoldForBodiesOfEverySize) {
  for_seeds(100, [](Random& random) {
    Scene scene;
    for (int i = 0; i < 60; ++i) {
      const double size = random.one_of({4.0, 40.0, 400.0, 4000.0});
      const Sample sample = random_sample(random.one_of(convex_solid_forms), size, Numbers::any, random);
      scene.add(sample, {.position = random.within(2 * size),
                         .layers = 1U << random.from_to(0, 2),
                         .sensor = random.chance(0.2),
                         .z = 1.0 * random.from_to(0, 2)});
    }
    for (int i = 0; i < 30; ++i) {
      const Vec2 point = random.within(random.one_of({10.0, 1000.0}));
      const QueryFilter filter{static_cast<std::uint32_t>(random.from_to(1, 7)),
                               random.one_of(scene.items).body, random.chance(0.5),
                               [](Body body) { return body.index % 5 != 0; }};
      std::vector<Body> wanted;
      const Item* top = nullptr;
      for (const Item& item : scene.items) {
        const bool passes =
            (item.def.layers & filter.mask) != 0 && item.body != filter.ignore && filter.accept(item.body);
        if (!passes || gap(point_figure(point), scene.figure(item), 1) > 0) continue;
        if (filter.sensors || !item.def.sensor) wanted.push_back(item.body);
        if (top == nullptr || item.def.z >= top->def.z) top = &item;
      }
      std::vector<Body> found;
      scene.world.query_point(point, found, filter);
      ASSERT_EQ(found, wanted);
      ASSERT_EQ(scene.world.pick(point, filter).value_or(Body{}), top == nullptr ? Body{} : top->body);
    }
  });
}

}  // namespace
}  // namespace sidle::properties
