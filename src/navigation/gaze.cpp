#include "navigation/gaze.h"

namespace sidle::detail {

using T = Triangulation;

inline Gaze::Ray Gaze::notice(Id vertex) {
  const Site& site = ground_->triangles().site(vertex);
  const Bend& bend = ground_->bend(vertex);
  if (!bend.exists()) return {&site, true};
  const Vec2 direction = site.point - eye_.point;
  const int after_in = sign_of_cross(bend.in, direction);
  const int before_out = sign_of_cross(direction, bend.out);
  if (after_in * before_out >= 0)
    out_->emplace_back(vertex, after_in + before_out > 0 ? Hand::left : Hand::right);
  return {&site, false};
}

void Gaze::follow(Cone cone) {
  const T& triangles = ground_->triangles();
  for (;;) {
    const Id back = triangles.twin(cone.edge);
    if (!ground_->is_free(back)) {
      seen = joined(seen, rect_around(triangles.point(triangles.origin(cone.edge)),
                                      triangles.point(triangles.target(cone.edge))));
      if (cones_.empty()) return;
      cone = cones_.back();
      cones_.pop_back();
      continue;
    }
    const Id apex = triangles.apex(back);
    const Site& site = triangles.site(apex);
    if (const int from_right = side(*cone.right.through, site); from_right <= 0) {
      if (from_right == 0 && cone.right.clear) cone.right = notice(apex);
      cone.edge = T::previous(back);
    } else if (const int from_left = side(*cone.left.through, site); from_left >= 0) {
      if (from_left == 0 && cone.left.clear) cone.left = notice(apex);
      cone.edge = T::next(back);
    } else {
      const Ray middle = notice(apex);
      cones_.push_back({T::next(back), cone.right, middle});
      cone = {T::previous(back), middle, cone.left};
    }
  }
}

void Gaze::look_round(const Ground& ground, const Spot& from, std::vector<Link>& out) {
  ground_ = &ground;
  eye_ = from.point;
  out_ = &out;
  ground.for_each_facing_edge(from, [&](Id edge) {
    follow({edge, notice(ground.triangles().origin(edge)), notice(ground.triangles().target(edge))});
  });
}

void Gaze::look_past(const Ground& ground, const Spot& from, const Bend& bend, Hand hand,
                     std::vector<Link>& out) {
  ground_ = &ground;
  eye_ = from.point;
  out_ = &out;
  const T& triangles = ground.triangles();
  const Site first(hand == Hand::left ? from.point + bend.in : from.point - bend.in);
  const Site last(hand == Hand::left ? from.point + bend.out : from.point - bend.out);
  ground.for_each_facing_edge(from, [&](Id edge) {
    const Site& right = triangles.site(triangles.origin(edge));
    const Site& left = triangles.site(triangles.target(edge));
    const auto clip = [&](Id vertex, const Site& limit) -> Ray {
      const Site& site = triangles.site(vertex);
      if (side(first, site) >= 0 && side(site, last) >= 0) {
        seen = joined(seen, site.point);
        return notice(vertex);
      }
      return {side(right, limit) > 0 && side(limit, left) > 0 ? &limit : nullptr, true};
    };
    const Cone cone{edge, clip(triangles.origin(edge), first), clip(triangles.target(edge), last)};
    if (cone.right.through != nullptr && cone.left.through != nullptr) follow(cone);
  });
}

}  // namespace sidle::detail
