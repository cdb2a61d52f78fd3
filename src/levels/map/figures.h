// From the objects and tiles that an editor draws to shapes.
#pragma once

#include <optional>
#include <vector>

#include "levels/map/affine.h"
#include "levels/map/layout.h"
#include "levels/map/map.h"

namespace sidle::levels {

/// Whether the object has any extent to collide with. Points and text have none.
bool has_extent(const Object& object);

/// The shape of an object that has extent, when `place` takes its own coordinates, which start at its
/// position and are not yet rotated, to pixels.
Shape shape_of(const Object& object, const Affine& place);

/// A polygon, or a box if that is what the corners make.
Shape shape_of(std::vector<Vec2> corners);

/// One shape for all of them.
Shape joined(std::vector<Shape> shapes);

/// From the pixels of a tile's image to where they are drawn, when the tile is flipped as `gid` says and
/// fills a box of `size` that has its top-left corner at the origin.
Affine place_tile(const FoundTile& tile, Gid gid, Vec2 size, Orientation orientation);

/// One of a tile's collision shapes, when `place` is as `place_tile` gives it.
Shape collision_shape(const FoundTile& tile, const Object& shape, const Affine& place);

}  // namespace sidle::levels
