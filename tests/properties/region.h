// Areas of the plane, as GEOS sees them.
#pragma once

#include <geos_c.h>

#include <memory>
#include <vector>

#include "properties/figure.h"
#include "sidle/shape.h"

namespace sidle::properties {

class Region {
 public:
  explicit Region(const Polygon& polygon);
  /// The polygons as they are, so that `is_valid` also says whether they are apart.
  explicit Region(const std::vector<Polygon>& polygons);
  /// What is left of the area without these pieces, whose radii are ignored.
  Region(const Rect& area, const Figure& without);

  [[nodiscard]] bool is_valid() const;
  [[nodiscard]] bool is_empty() const;
  [[nodiscard]] double area() const;
  /// 0 for a point inside it.
  [[nodiscard]] double distance_to(Vec2 point) const;
  [[nodiscard]] double distance_to_border(Vec2 point) const;
  /// The connected part that is nearest to the point.
  [[nodiscard]] Region part_at(Vec2 point) const;
  [[nodiscard]] Figure triangles() const;

 private:
  explicit Region(GEOSGeometry* geometry);

  std::shared_ptr<GEOSGeometry> geometry_;
};

}  // namespace sidle::properties
