#include "navigation/gaze.h"

#include "geometry/machine.h"

namespace sidle::detail {

using T = Triangulation;

void Gaze::begin(const Ground& ground, Vec2 eye) {
  ground_ = &ground;
  eye_ = eye;
  area_ = {eye, eye};
  seen_.clear();
}

inline Ray Gaze::ray_to(Id vertex) const {
  const Ray point = LivePortals::ray_to(ground_->triangles(), vertex);
  return {point.x - eye_.x, point.y - eye_.y, vertex};
}

/// 1 if the vertex is left of the ray.
SIDLE_APART int Gaze::exact_side(const Ray& ray, Id vertex) const {
  const T& triangles = ground_->triangles();
  return triangles.side(eye_, ray.through == no_id ? eye_ + Vec2{ray.x, ray.y} : triangles.site(ray.through),
                        triangles.site(vertex));
}

inline void Gaze::notice(const Ray& ray) {
  prefetch(&ground_->bend(ray.through));
  Ray& seen = seen_.emplace_back();
  seen.x = ray.x;
  seen.y = ray.y;
  seen.through = ray.through;
}

/// Which list a vertex belongs to cannot be predicted, so it is written to both, and one of them keeps it.
SIDLE_FLATTEN void Gaze::sort_out_corners() {
  links_.resize(seen_.size());
  others_.resize(seen_.size());
  Link* link = links_.data();
  Id* other = others_.data();
  for (const Ray& ray : seen_) {
    const Bend& bend = ground_->bend(ray.through);
    const auto is_corner = static_cast<int>(max_norm(bend.in) > 0);
    double after_in = cross(bend.in, {ray.x, ray.y});
    double before_out = cross({ray.x, ray.y}, bend.out);
    if (is_corner > static_cast<int>(std::abs(after_in * before_out) > 0)) {
      after_in = sign_of_cross(bend.in, {ray.x, ray.y});
      before_out = sign_of_cross({ray.x, ray.y}, bend.out);
    }
    const auto is_touched = static_cast<int>(after_in * before_out >= 0);
    *link = {ray.through, static_cast<Hand>(after_in + before_out <= 0)};
    link += is_corner & is_touched;
    *other = ray.through;
    // The rest are seen from behind, where another solid touches them.
    other += ~is_touched & static_cast<int>(after_in > 0);
  }
  links_.resize(static_cast<std::size_t>(link - links_.data()));
  others_.resize(static_cast<std::size_t>(other - others_.data()));
}

template <class AnyPortals>
SIDLE_FLATTEN void Gaze::follow(const AnyPortals& portals, Cone cone) {
  const double eye_x = eye_.x;
  const double eye_y = eye_.y;
  auto [next, right, left] = cone;
  // A corner right on a ray is seen if it is the first, and then takes the ray over.
  const auto side = [&](Ray& ray, const Ray& other) {
    const double first = ray.x * other.y;
    const double second = ray.y * other.x;
    if (first > second) return 1;
    if (first < second) return -1;
    const int exact = exact_side(Ray(ray), other.through);
    if (exact == 0 && (ray.through == no_id || !ground_->bend(ray.through).exists())) {
      ray = ray_to(other.through);
      notice(ray);
    }
    return exact;
  };
  for (;;) {
    while (next != no_id) {
      const Portal& portal = portals[next];
      Ray middle{portal.x - eye_x, portal.y - eye_y, portal.apex};
      if constexpr (std::is_same_v<AnyPortals, LivePortals>)
        area_ = joined(area_, ground_->triangles().point(portal.apex));
      if (side(right, middle) <= 0) {
        next = portal.left;
      } else if (side(left, middle) >= 0) {
        next = portal.right;
      } else if (portal.right == no_id) {
        notice(middle);
        next = portal.left;
        right = middle;
      } else {
        cones_.push_back({portal.left, middle, left});
        next = portal.right;
        left = middle;
      }
    }
    if (cones_.empty()) return;
    next = cones_.back().portal;
    right = cones_.back().right;
    left = cones_.back().left;
    cones_.pop_back();
    notice(right);
  }
}

SIDLE_APART void Gaze::look_through(Id facing, const Portals* portals, const Ray& right, const Ray& left) {
  const T& triangles = ground_->triangles();
  const Id packed =
      portals != nullptr ? portals->across(triangles.origin(facing), triangles.target(facing)) : no_id;
  if (packed != no_id) {
    follow(*portals, {packed, right, left});
  } else {
    const LivePortals live{*ground_};
    follow(live, {live.through(facing), right, left});
  }
}

void Gaze::look_round(const Ground& ground, const Spot& from, const Portals* portals) {
  begin(ground, from.point);
  ground.for_each_facing_edge(from, [&](Id edge) {
    const Ray right = ray_to(ground.triangles().origin(edge));
    const Ray left = ray_to(ground.triangles().target(edge));
    notice(right);
    look_through(edge, portals, right, left);
    notice(left);
  });
  sort_out_corners();
}

SIDLE_FLATTEN void Gaze::look_past(const Ground& ground, const Spot& from, const Bend& bend, Hand hand,
                                   const Portals* portals) {
  begin(ground, from.point);
  const T& triangles = ground.triangles();
  const double flip = hand == Hand::left ? 1 : -1;
  const T::Site first(from.point + bend.in * flip);
  const T::Site last(from.point + bend.out * flip);
  const auto side = [&](const T::Site& a, const T::Site& b) { return triangles.side(from.point, a, b); };
  ground.for_each_facing_edge(from, [&](Id edge) {
    const Id right = triangles.origin(edge);
    const Id left = triangles.target(edge);
    const auto is_in_bend = [&](Id vertex) {
      return side(first, triangles.site(vertex)) >= 0 && side(triangles.site(vertex), last) >= 0;
    };
    const auto crosses_edge = [&](const T::Site& limit) {
      return side(triangles.site(right), limit) > 0 && side(limit, triangles.site(left)) > 0;
    };

    const bool sees_right = is_in_bend(right);
    const bool sees_left = is_in_bend(left);
    const bool goes_through = (sees_right || crosses_edge(first)) && (sees_left || crosses_edge(last));
    if (sees_right || sees_left || goes_through)
      area_ = joined(area_, rect_around(triangles.point(right), triangles.point(left)));
    if (sees_right) notice(ray_to(right));
    if (goes_through) {
      look_through(edge, portals, sees_right ? ray_to(right) : Ray{bend.in.x * flip, bend.in.y * flip, no_id},
                   sees_left ? ray_to(left) : Ray{bend.out.x * flip, bend.out.y * flip, no_id});
    }
    if (sees_left) notice(ray_to(left));
  });
  sort_out_corners();
}

}  // namespace sidle::detail
