// Random shapes, each as the library and the oracle hold it.
#pragma once

#include <string>
#include <vector>

#include "properties/figure.h"
#include "properties/trials.h"

namespace sidle::properties {

struct Sample {
  Shape shape{};
  Figure figure{};
  std::string json{};  ///< Its key and value in a scene file.
};

enum class Form { point, box, circle, capsule, convex, concave, holed, polyline, compound };

using Forms = std::vector<Form>;
inline const Forms all_forms{Form::point,   Form::box,   Form::circle,   Form::capsule, Form::convex,
                             Form::concave, Form::holed, Form::polyline, Form::compound};
inline const Forms straight_forms{Form::box, Form::convex, Form::concave, Form::holed};
inline const Forms convex_solid_forms{Form::box, Form::circle, Form::capsule, Form::convex};

/// On the lattice every number is a multiple of 4, so that shapes meet exactly: edge along edge, corner on
/// corner, and in gaps of just their own size.
enum class Numbers { any, lattice };

inline Numbers any_numbers(Random& random) { return random.one_of({Numbers::any, Numbers::lattice}); }
Vec2 snapped(Vec2 point, Numbers numbers);
/// Along each axis nothing, or an amount near one at which rounding or a tolerance changes an answer.
Vec2 any_tremor(Random& random);

Sample sample_of(const Box& box);
Sample sample_of(const Circle& circle);
Sample sample_of(const Capsule& capsule);
Sample sample_of(const Polygon& polygon);
Sample sample_of(const Polyline& polyline);
Sample sample_of(const std::vector<Sample>& parts);

/// About `size` across, around the origin.
Sample random_sample(Form form, double size, Numbers numbers, Random& random);

/// Corners at rising angles, from `inner` to `outer` away from the origin.
std::vector<Vec2> random_star(int corners, double inner, double outer, Random& random);

}  // namespace sidle::properties
