#include "properties/samples.h"

#include <algorithm>

#include "properties/region.h"

namespace sidle::properties {
namespace {

constexpr double lattice_step = 4;

/// One of the drawings, stretched and mirrored at random.
std::vector<Vec2> lattice_drawing(const std::vector<std::vector<Vec2>>& drawings, double size,
                                  Random& random) {
  std::vector<Vec2> points = random.one_of(drawings);
  const int most = std::max(1, static_cast<int>(size / 12));
  const auto stretch = [&] {
    const int steps = random.from_to(1, most);
    return lattice_step * (random.chance(0.5) ? steps : -steps);
  };
  const Vec2 scale{stretch(), stretch()};
  for (Vec2& point : points) point = {point.x * scale.x, point.y * scale.y};
  return points;
}

Polygon random_convex(double size, Numbers numbers, Random& random) {
  if (numbers == Numbers::any) return {random_star(random.from_to(3, 7), size / 2, size / 2, random)};
  return {lattice_drawing(
      {{{-1, -1}, {1, 1}, {-1, 1}}, {{0, -1}, {1, 0}, {0, 1}, {-1, 0}}, {{-1, -1}, {1, -1}, {2, 1}, {-2, 1}}},
      size, random)};
}

Polygon random_concave(double size, Numbers numbers, Random& random) {
  if (numbers == Numbers::any) return {random_star(random.from_to(5, 9), size / 8, size / 2, random)};
  return {lattice_drawing({{{-1, -1}, {0, -1}, {0, 0}, {2, 0}, {2, 1}, {-1, 1}},
                           {{-2, -1}, {-1, -1}, {-1, 1}, {1, 1}, {1, -1}, {2, -1}, {2, 2}, {-2, 2}},
                           {{-1, -1}, {0, 0}, {1, -1}, {0, 2}}},
                          size, random)};
}

Polygon random_holed(double size, Numbers numbers, Random& random) {
  Polygon polygon{numbers == Numbers::any
                      ? random_star(5, size / 2, size / 2, random)
                      : lattice_drawing({{{-2, -2}, {2, -2}, {2, 2}, {-2, 2}}}, size, random)};
  polygon.holes = {polygon.points};
  for (Vec2& point : polygon.holes[0]) point *= 0.5;
  return polygon;
}

Polyline random_polyline(double size, Numbers numbers, Random& random) {
  if (numbers == Numbers::lattice) {
    return {
        lattice_drawing({{{-2, 0}, {2, 0}}, {{-1, -1}, {1, 1}}, {{-1, -1}, {-1, 1}, {1, 1}}}, size, random)};
  }
  std::vector<Vec2> points = random_star(5, size / 4, size / 2, random);
  points.resize(random.from_to(2, 4));
  return {points};
}

}  // namespace

Vec2 snapped(Vec2 point, Numbers numbers) {
  if (numbers == Numbers::any) return point;
  return Vec2{std::round(point.x / lattice_step), std::round(point.y / lattice_step)} * lattice_step;
}

Vec2 any_tremor(Random& random) {
  const auto amount = [&] {
    if (random.chance(0.4)) return 0.0;
    const double size = random.one_of({1e-13, 1e-11, 1e-9, 1e-8, 0x1p-24, 2e-7, 5e-7, 1e-6, 1e-5, 1e-3});
    return size * (random.chance(0.5) ? random.one_of({-1.0, 1.0}) : random.between(-2, 2));
  };
  return {amount(), amount()};
}

Sample sample_of(const Box& box) {
  return {box,
          {box_piece({{box.x, box.y}, {box.x + box.width, box.y + box.height}})},
          "\"box\": [" + text(box.x) + ", " + text(box.y) + ", " + text(box.width) + ", " + text(box.height) +
              "]"};
}

Sample sample_of(const Circle& circle) {
  const std::string center = circle.center == Vec2{} ? "" : ", \"center\": " + text(circle.center);
  return {circle, {Piece({circle.center}, circle.radius)}, "\"circle\": " + text(circle.radius) + center};
}

Sample sample_of(const Capsule& capsule) {
  return {capsule,
          {Piece({capsule.a, capsule.b}, capsule.radius)},
          "\"capsule\": [" + text(capsule.a) + ", " + text(capsule.b) + ", " + text(capsule.radius) + "]"};
}

Sample sample_of(const Polygon& polygon) {
  const Piece hull(polygon.points);
  const bool convex = polygon.holes.empty() && hull.corners.size() == polygon.points.size();
  Sample sample{polygon, convex ? Figure{hull} : Region(polygon).triangles(),
                "\"polygon\": " + text(polygon.points)};
  if (!polygon.holes.empty()) sample.json += ", \"holes\": [" + text(polygon.holes[0]) + "]";
  return sample;
}

Sample sample_of(const Polyline& polyline) {
  Sample sample{polyline, {}, "\"polyline\": " + text(polyline.points)};
  for (std::size_t i = 1; i < polyline.points.size(); ++i)
    sample.figure.push_back(Piece({polyline.points[i - 1], polyline.points[i]}));
  return sample;
}

Sample sample_of(const std::vector<Sample>& parts) {
  Compound compound;
  Figure figure;
  std::string list;
  for (const Sample& part : parts) {
    compound.shapes.push_back(part.shape);
    figure.insert(figure.end(), part.figure.begin(), part.figure.end());
    list += (list.empty() ? "{" : ", {") + part.json + "}";
  }
  return {compound, figure, "\"compound\": [" + list + "]"};
}

Sample random_sample(Form form, double size, Numbers numbers, Random& random) {
  const Vec2 half =
      snapped(random.in({{std::max(2.0, size / 5), std::max(2.0, size / 5)}, {size / 2, size / 2}}), numbers);
  const double thickness = numbers == Numbers::any ? half.y / 2 : lattice_step;
  switch (form) {
    case Form::point:
      break;
    case Form::box:
      return sample_of(random.chance(0.5) ? Box::centered(2 * half.x, 2 * half.y)
                                          : Box::from_corner(half.x, 2 * half.y));
    case Form::circle:
      return sample_of(Circle{half.x});
    case Form::capsule: {
      const Vec2 end = snapped(any_direction(random) * half.x, numbers);
      return sample_of(Capsule{-end, end, thickness});
    }
    case Form::convex:
      return sample_of(random_convex(size, numbers, random));
    case Form::concave:
      return sample_of(random_concave(size, numbers, random));
    case Form::holed:
      return sample_of(random_holed(size, numbers, random));
    case Form::polyline:
      return sample_of(random_polyline(size, numbers, random));
    case Form::compound:
      return sample_of({random_sample(random.one_of(convex_solid_forms), size * 0.7, numbers, random),
                        sample_of(Box{half.x, -half.y, thickness, 2 * half.y})});
  }
  return {Point{}, point_figure({}), "\"point\": true"};
}

std::vector<Vec2> random_star(int corners, double inner, double outer, Random& random) {
  const double first = random.between(0, 360);
  std::vector<Vec2> points;
  for (int i = 0; i < corners; ++i) {
    const double degrees = first + (i + random.between(0, 0.45)) * 360 / corners;
    points.push_back(rotated({random.between(inner, outer), 0}, degrees));
  }
  return points;
}

}  // namespace sidle::properties
