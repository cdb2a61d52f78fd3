// Sensor events, against sweeping the mover by brute force.
#include "properties/scene.h"

namespace sidle::properties {
namespace {

/// Plays one sensor's events onto whether the visitor is inside it, and returns how many there were.
int replay(const std::vector<SensorEvent>& events, Body sensor, Body visitor, bool& inside) {
  int count = 0;
  for (const SensorEvent& event : events) {
    if (event.sensor != sensor || event.other != visitor) continue;
    EXPECT_NE(event.type == SensorEvent::Type::enter, inside) << "two alike in a row";
    inside = event.type == SensorEvent::Type::enter;
    ++count;
  }
  return count;
}

TEST(Sensors, ReportWhatEntersLeavesCrossesOrIsRemoved) {
  for_seeds(500, [](Random& random) {
    Scene scene;
    const Item sensor = scene.add(random_sample(random.one_of(all_forms), 50, Numbers::any, random),
                                  {.kind = random.one_of({Kind::fixed, Kind::mover}), .sensor = true});
    const Item visitor = scene.add(random_sample(random.one_of(all_forms), 16, Numbers::any, random),
                                   {.position = {100, 0}, .strength = 1});
    SCOPED_TRACE(scene.json());
    std::vector<SensorEvent> events;
    bool inside = false;
    for (int i = 0; i < 20 && !testing::Test::HasFailure(); ++i) {
      const Vec2 from = scene.world.position(visitor.body);
      const Vec2 to = random.within(40);
      const bool jumps = random.chance(0.2);
      SCOPED_TRACE((jumps ? "teleported " : "moved ") + text({from, to}));
      if (jumps) {
        scene.world.teleport(visitor.body, to);
      } else {
        EXPECT_LT(length(scene.world.move(visitor.body, to - from) - to), 1e-9);
      }
      scene.world.step(0.01, events);

      const bool was_inside = inside;
      const int count = replay(events, sensor.body, visitor.body, inside);
      const double at_end = gap(scene.figure(visitor), sensor.sample.figure);
      EXPECT_TRUE(inside == (at_end < 0) || std::abs(at_end) < beyond_doubt) << at_end;
      const double on_the_way =
          jumps ? at_end : gap(swept(visitor.sample.figure, from, to), sensor.sample.figure);
      // A point has no depth in a polyline, so whether it is ever inside one is left open.
      const bool has_depth =
          visitor.sample.figure[0].corners.size() + sensor.sample.figure[0].corners.size() > 3 ||
          is_round(visitor.sample.figure) || is_round(sensor.sample.figure);
      if (!was_inside && has_depth && std::abs(on_the_way) > beyond_doubt) {
        EXPECT_EQ(count > 0, on_the_way < 0);
      }
    }
    scene.world.remove(random.one_of({visitor.body, sensor.body}));
    scene.world.step(0.01, events);
    replay(events, sensor.body, visitor.body, inside);
    EXPECT_FALSE(inside);
  });
}

}  // namespace
}  // namespace sidle::properties
