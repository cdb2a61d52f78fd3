// A tile is a metre. Movers do not turn, have no friction and are fully elastic, and the solver runs
// the usual 8 velocity and 3 position iterations.
#include <box2d/box2d.h>

#include "support/contestant.h"

namespace bench {
namespace {

b2Vec2 metres(Vec2 pixels) { return (pixels / tile_size).as<b2Vec2>(); }

void attach(b2Body* body, const b2Shape& shape) {
  b2FixtureDef fixture;
  fixture.shape = &shape;
  fixture.density = 1;
  fixture.friction = 0;
  fixture.restitution = 1;
  fixture.restitutionThreshold = 0;
  body->CreateFixture(&fixture);
}

void attach(b2Body* body, const Mover& mover) {
  const auto half = static_cast<float>(mover.size / 2 / tile_size);
  if (mover.form == Form::circle) {
    b2CircleShape circle;
    circle.m_radius = half;
    attach(body, circle);
    return;
  }
  b2PolygonShape polygon;
  polygon.SetAsBox(half, half);
  if (mover.form == Form::polygon) {
    std::vector<b2Vec2> corners;
    corners.reserve(mover.corners.size());
    for (const Vec2 corner : mover.corners) corners.push_back(metres(corner));
    polygon.Set(corners.data(), static_cast<int32>(corners.size()));
  }
  attach(body, polygon);
}

struct ContactCounter final : b2ContactListener {
  void BeginContact(b2Contact* /*contact*/) override { ++count; }
  std::size_t count = 0;
};

struct FirstHit final : b2RayCastCallback {
  float ReportFixture(b2Fixture* /*fixture*/, const b2Vec2& /*point*/, const b2Vec2& /*normal*/,
                      float at) override {
    return fraction = at;
  }
  float fraction = 1;
};

/// Box2D reports all whose padded boxes meet the area, so each is tested again.
struct InArea final : b2QueryCallback {
  bool ReportFixture(b2Fixture* fixture) override {
    if (b2TestOverlap(area, fixture->GetAABB(0))) found.push_back(fixture->GetBody());
    return true;
  }
  b2AABB area{};
  std::vector<b2Body*> found;
};

class Box2d final : public Contestant {
 public:
  Box2d(const Arena& arena, Box2dSweeps sweeps) {
    world_.SetContinuousPhysics(sweeps == Box2dSweeps::on);
    world_.SetContactListener(&contacts_);
    for (const Rect& wall : arena.wall_boxes()) {
      b2BodyDef def;
      def.position = metres((wall.min + wall.max) / 2);
      const b2Vec2 half = metres((wall.max - wall.min) / 2);
      b2PolygonShape box;
      box.SetAsBox(half.x, half.y);
      attach(world_.CreateBody(&def), box);
    }
    for (const Mover& mover : arena.movers) {
      b2BodyDef def;
      def.type = b2_dynamicBody;
      def.fixedRotation = true;
      def.position = metres(mover.position);
      def.linearVelocity = metres(mover.velocity);
      attach(movers_.emplace_back(world_.CreateBody(&def)), mover);
    }
  }

  [[nodiscard]] std::string name() const override {
    return world_.GetContinuousPhysics() ? "Box2D" : "Box2D, no sweeps";
  }

  std::size_t frame() override {
    contacts_.count = 0;
    world_.Step(static_cast<float>(frame_seconds), 8, 3);
    return contacts_.count;
  }

  [[nodiscard]] std::vector<Vec2> positions() const override {
    std::vector<Vec2> result;
    result.reserve(movers_.size());
    for (const b2Body* body : movers_) result.push_back(Vec2(body->GetPosition()) * tile_size);
    return result;
  }

  double cast(std::span<const Ray> rays) override {
    double fractions = 0;
    for (const Ray& ray : rays) {
      FirstHit hit;
      world_.RayCast(&hit, metres(ray.from), metres(ray.to));
      fractions += hit.fraction;
    }
    return fractions;
  }

  std::size_t query(std::span<const Rect> areas) override {
    std::size_t movers = 0;
    for (const Rect& area : areas) {
      in_area_.area = {metres(area.min), metres(area.max)};
      in_area_.found.clear();
      world_.QueryAABB(&in_area_, in_area_.area);
      for (const b2Body* body : in_area_.found) movers += body->GetType() == b2_dynamicBody ? 1 : 0;
    }
    return movers;
  }

 private:
  ContactCounter contacts_;
  InArea in_area_;
  b2World world_{{0, 0}};
  std::vector<b2Body*> movers_;
};

}  // namespace

std::unique_ptr<Contestant> in_box2d(const Arena& arena, Box2dSweeps sweeps) {
  return std::make_unique<Box2d>(arena, sweeps);
}

}  // namespace bench
