// A platformer under random input, on slopes, steps, one-way platforms, lifts and crates.
#include <algorithm>

#include "properties/scene.h"

namespace sidle::properties {
namespace {

constexpr double level_width = 1200;
constexpr double run_speed = 120;
constexpr double jump_speed = 320;
constexpr double gravity = 900;
constexpr Platformer legs{.max_slope = 50, .snap = 8, .step_up = 4};

Sample box_hero() { return sample_of(Box::centered(12, 20)); }
Sample capsule_hero() { return sample_of(Capsule{{0, -4}, {0, 4}, 6}); }
Sample circle_hero() { return sample_of(Circle{8}); }

/// Ground that can be run along from end to end: flats, and between them steps or slopes of up to 40
/// degrees. Each stretch is a body. Returns the middles of the flats.
std::vector<Vec2> lay_ground(Scene& scene, Random& random) {
  std::vector<Vec2> flats;
  Vec2 at{-20, 0};
  const auto extend = [&](Vec2 to) {
    scene.add(sample_of(Polygon{{at, to, {to.x, 400}, {at.x, 400}}}), {.kind = Kind::fixed});
    at = to;
  };
  while (at.x < level_width) {
    const double width = random.between(40, 70);
    flats.push_back(at + Vec2{width / 2, 0});
    extend(at + Vec2{width, 0});
    if (random.chance(0.4)) {
      at.y += random.between(-3.5, 3.5);
      continue;
    }
    for (int slopes = random.from_to(1, 2); slopes > 0; --slopes) {
      const double degrees = random.between(at.y < -60 ? 0 : -40, at.y > 60 ? 0 : 40);
      extend(at + rotated({random.between(25, 60), 0}, degrees));
    }
  }
  return flats;
}

/// A body that falls, as a game would move it.
struct Faller {
  Body body{};
  double fall_speed = 0;

  Vec2 next_motion(double run, double dt) {
    fall_speed = std::min(fall_speed + gravity * dt, 600.0);
    return {run * dt, fall_speed * dt};
  }
  void land(const Footing& footing) {
    if (fall_speed > 0 ? footing.on_floor : footing.on_ceiling) fall_speed = 0;
  }
};

class Playground {
 public:
  Playground(const Sample& shape, Random& random)
      : random_(random), flats_(lay_ground(scene_, random)), last_ground_(scene_.items.back().body) {
    scene_.room = {{0, -600}, {level_width, 400}};
    scene_.world.add_bounds(scene_.room);
    for (std::size_t i = 1; i + 1 < flats_.size(); ++i) {
      if (i % 3 == 0) {
        lifts_.push_back(scene_.add(sample_of(Box::centered(36, 6)),
                                    {.position = flats_[i] - Vec2{0, 6}, .kind = Kind::driven}));
      } else if (i % 3 == 1) {
        platforms_.push_back(
            scene_.add(sample_of(Box::centered(50, 4)),
                       {.position = flats_[i] - Vec2{0, 40}, .kind = Kind::fixed, .one_way = {{0, -1}}}));
      } else {
        crates_.push_back(scene_.add(sample_of(Box::centered(14, 14)),
                                     {.position = flats_[i] - Vec2{0, 8}, .platformer = Platformer{}}));
        crate_fallers_.push_back({crates_.back().body});
      }
    }
    hero_ = scene_.add(shape, {.position = flats_[0] + Vec2{12, -14}, .strength = 1, .platformer = legs});
    hero_faller_.body = hero_.body;
  }

  void play(int frames) {
    for (int frame = 0; frame < frames; ++frame) {
      const std::vector<Vec2> before = scene_.positions();
      move_lifts(frame);
      drop_crates();
      const Vec2 from = scene_.world.position(hero_.body);
      const Vec2 by = move_hero();
      EXPECT_GE(scene_.clearance(hero_), -promised);
      if (frame % 16 == 0) {
        for (const Item& crate : crates_)
          EXPECT_GE(scene_.clearance(crate), -promised) << testing::PrintToString(crate.body);
      }
      ASSERT_FALSE(testing::Test::HasFailure())
          << "frame " << frame << ": the hero moved from " << text(from) << " by " << text(by) << " to "
          << text(report_.position) << scene_.json(before);
    }
    EXPECT_GT(std::min({free_runs_, rides_, perches_, pushes_}), 0) << "part of the level was never used";
  }

 private:
  static constexpr double dt = 1.0 / 60;

  void move_lifts(int frame) {
    for (const Item& lift : lifts_) {
      const double phase = frame * 0.01 + lift.def.position.x;
      const Vec2 wanted = lift.def.position + Vec2{12 * std::sin(1.7 * phase), 40 * (std::cos(phase) - 1)};
      const Vec2 way = wanted - scene_.world.position(lift.body);
      scene_.world.move(lift.body, way / std::max(1.0, length(way)));
    }
  }

  void drop_crates() {
    for (Faller& crate : crate_fallers_) {
      scene_.world.move(crate.body, crate.next_motion(0, dt), report_);
      crate.land(report_.footing);
    }
  }

  [[nodiscard]] bool is_clear_of(const std::vector<Item>& items) const {
    const Figure hero = scene_.figure(hero_);
    return std::all_of(items.begin(), items.end(),
                       [&](const Item& item) { return gap(hero, scene_.figure(item), 16) >= 16; });
  }

  static bool has(const std::vector<Item>& items, Body body) {
    return std::any_of(items.begin(), items.end(), [&](const Item& item) { return item.body == body; });
  }

  Vec2 move_hero() {
    const Vec2 from = scene_.world.position(hero_.body);
    if (random_.chance(0.01))
      run_ = random_.one_of({-run_speed, run_speed, -run_speed, run_speed, 0.0, 20.0});
    const Footing stood = scene_.world.footing(hero_.body);
    const bool jumps = stood.on_floor && random_.chance(0.015);
    if (jumps) hero_faller_.fall_speed = -jump_speed;
    const Vec2 by = hero_faller_.next_motion(run_, dt);

    const bool on_ground = stood.on_floor && stood.floor.index <= last_ground_.index;
    const bool in_the_open = from.x > 16 && from.x < level_width - 16 && is_clear_of(crates_) &&
                             is_clear_of(lifts_) && is_clear_of(platforms_);
    scene_.world.move(hero_.body, by, report_, {.drop_through = random_.chance(0.01)});
    hero_faller_.land(report_.footing);

    if (on_ground && in_the_open && !jumps) {
      EXPECT_TRUE(report_.footing.on_floor) << "it lost the floor";
      EXPECT_NEAR(report_.position.x, from.x + by.x, beyond_doubt) << "it stuck or crept";
      ++free_runs_;
    }
    if (length(report_.position - from - by) > promised && !stood.on_floor) {
      EXPECT_TRUE(!report_.contacts.empty() || report_.footing.on_floor) << "nothing was in its way";
    }
    rides_ += has(lifts_, report_.footing.floor) ? 1 : 0;
    perches_ += has(platforms_, report_.footing.floor) ? 1 : 0;
    pushes_ += report_.pushed.empty() ? 0 : 1;
    return by;
  }

  Random& random_;
  Scene scene_;
  std::vector<Vec2> flats_;
  Body last_ground_;
  std::vector<Item> lifts_;
  std::vector<Item> platforms_;
  std::vector<Item> crates_;
  std::vector<Faller> crate_fallers_;
  Item hero_;
  Faller hero_faller_;
  double run_ = run_speed;
  MoveReport report_;
  int free_runs_ = 0;
  int rides_ = 0;
  int perches_ = 0;
  int pushes_ = 0;
};

void play_as(const Sample& hero) {
  for_seeds(1, [&](Random& random) { Playground(hero, random).play(100'000); });
}

TEST(Characters, ABoxPlaysForAHundredThousandFrames) { play_as(box_hero()); }
TEST(Characters, ACapsulePlaysForAHundredThousandFrames) { play_as(capsule_hero()); }
TEST(Characters, ACirclePlaysForAHundredThousandFrames) { play_as(circle_hero()); }

TEST(Characters, ARunEndsInTheSamePlaceAtAnyFrameRate) {
  for_seeds(30, [](Random& random) {
    Scene scene;
    const Vec2 start = lay_ground(scene, random)[0] - Vec2{0, 14};
    const Item hero =
        scene.add(random.one_of({box_hero(), capsule_hero(), circle_hero()}), {.platformer = legs});
    std::vector<Vec2> ends;
    for (const int hertz : {30, 60, 240}) {
      scene.world.teleport(hero.body, start);
      scene.world.move(hero.body, {0, 20});
      Faller runner{hero.body};
      for (int frame = 0; frame < 9 * hertz; ++frame) {
        scene.world.move(hero.body, runner.next_motion(run_speed, 1.0 / hertz));
        runner.land(scene.world.footing(hero.body));
      }
      ends.push_back(scene.world.position(hero.body));
      ASSERT_NEAR(ends.back().x, start.x + 9 * run_speed, run_speed / 30) << hertz << " Hz" << scene.json();
      ASSERT_LE(length(ends.back() - ends.front()), run_speed / 30) << hertz << " Hz" << scene.json();
    }
  });
}

}  // namespace
}  // namespace sidle::properties
