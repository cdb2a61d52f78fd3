#include "properties/region.h"

#include <stdexcept>

namespace sidle::properties {
namespace {

GEOSContextHandle_t geos() {
  static const std::unique_ptr<GEOSContextHandle_HS, void (*)(GEOSContextHandle_t)> context(GEOS_init_r(),
                                                                                            GEOS_finish_r);
  return context.get();
}

GEOSGeometry* ring_of(const std::vector<Vec2>& points) {
  GEOSCoordSequence* sequence = GEOSCoordSeq_create_r(geos(), static_cast<unsigned>(points.size() + 1), 2);
  for (unsigned i = 0; i <= points.size(); ++i) {
    const Vec2 point = points[i % points.size()];
    GEOSCoordSeq_setXY_r(geos(), sequence, i, point.x, point.y);
  }
  return GEOSGeom_createLinearRing_r(geos(), sequence);
}

GEOSGeometry* polygon_of(const Polygon& polygon) {
  std::vector<GEOSGeometry*> holes;
  holes.reserve(polygon.holes.size());
  for (const std::vector<Vec2>& hole : polygon.holes) holes.push_back(ring_of(hole));
  return GEOSGeom_createPolygon_r(geos(), ring_of(polygon.points), holes.data(),
                                  static_cast<unsigned>(holes.size()));
}

GEOSGeometry* collection_of(const std::vector<Polygon>& polygons) {
  std::vector<GEOSGeometry*> parts;
  parts.reserve(polygons.size());
  for (const Polygon& polygon : polygons) parts.push_back(polygon_of(polygon));
  return GEOSGeom_createCollection_r(geos(), GEOS_MULTIPOLYGON, parts.data(),
                                     static_cast<unsigned>(parts.size()));
}

}  // namespace

Region::Region(GEOSGeometry* geometry) {
  if (geometry == nullptr) throw std::runtime_error("GEOS could not make a geometry");
  geometry_.reset(geometry, [](GEOSGeometry* owned) { GEOSGeom_destroy_r(geos(), owned); });
}

Region::Region(const Polygon& polygon) : Region(polygon_of(polygon)) {}

Region::Region(const std::vector<Polygon>& polygons) : Region(collection_of(polygons)) {}

Region::Region(const Rect& area, const Figure& without) : Region(Polygon{box_piece(area).corners}) {
  std::vector<Polygon> polygons;
  for (const Piece& piece : without) {
    if (piece.corners.size() > 2) polygons.push_back({piece.corners});
  }
  const Region covered(GEOSUnaryUnion_r(geos(), Region(polygons).geometry_.get()));
  *this = Region(GEOSDifference_r(geos(), geometry_.get(), covered.geometry_.get()));
}

bool Region::is_valid() const { return GEOSisValid_r(geos(), geometry_.get()) == 1; }

bool Region::is_empty() const { return GEOSisEmpty_r(geos(), geometry_.get()) == 1; }

double Region::area() const {
  double area = NAN;
  GEOSArea_r(geos(), geometry_.get(), &area);
  return area;
}

double Region::distance_to(Vec2 point) const {
  const Region spot(GEOSGeom_createPointFromXY_r(geos(), point.x, point.y));
  double distance = NAN;
  GEOSDistance_r(geos(), geometry_.get(), spot.geometry_.get(), &distance);
  return distance;
}

double Region::distance_to_border(Vec2 point) const {
  return Region(GEOSBoundary_r(geos(), geometry_.get())).distance_to(point);
}

Region Region::part_at(Vec2 point) const {
  const double nearest = distance_to(point);
  for (int i = 0; i < GEOSGetNumGeometries_r(geos(), geometry_.get()); ++i) {
    Region part(GEOSGeom_clone_r(geos(), GEOSGetGeometryN_r(geos(), geometry_.get(), i)));
    if (part.distance_to(point) <= nearest) return part;
  }
  return *this;
}

Figure Region::triangles() const {
  const Region mesh(GEOSConstrainedDelaunayTriangulation_r(geos(), geometry_.get()));
  Figure figure;
  for (int i = 0; i < GEOSGetNumGeometries_r(geos(), mesh.geometry_.get()); ++i) {
    const GEOSGeometry* ring =
        GEOSGetExteriorRing_r(geos(), GEOSGetGeometryN_r(geos(), mesh.geometry_.get(), i));
    std::vector<Vec2> corners(3);
    for (unsigned k = 0; k < 3; ++k)
      GEOSCoordSeq_getXY_r(geos(), GEOSGeom_getCoordSeq_r(geos(), ring), k, &corners[k].x, &corners[k].y);
    figure.emplace_back(corners);
  }
  return figure;
}

}  // namespace sidle::properties
