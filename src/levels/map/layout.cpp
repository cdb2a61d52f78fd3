#include "levels/map/layout.h"

#include <cmath>

#include "levels/map/messages.h"

namespace sidle::levels {

Layout::Layout(const Lattice& lattice) : lattice_(lattice), box_(lattice.cell_size), pitch_(box_) {
  const auto [width, height] = box_;
  detail::require_between(width, 1, max_coordinate, "the width of a tile");
  detail::require_between(height, 1, max_coordinate, "the height of a tile");
  switch (lattice.orientation) {
    case Orientation::orthogonal:
      steps_ = Affine::scale(box_);
      outline_ = {{0, 0}, {width, 0}, {width, height}, {0, height}};
      break;
    case Orientation::isometric: {
      // Cell (0, 0) is at the top. Objects measure both axes in tile heights.
      const Vec2 top{std::floor(lattice.rows * width / 2), 0};
      steps_ = {{width / 2, height / 2}, {-width / 2, height / 2}, top - Vec2{width / 2, 0}};
      projection_ = {steps_.x_axis / height, steps_.y_axis / height, top};
      outline_ = {{width / 2, 0}, {width, height / 2}, {width / 2, height}, {0, height / 2}};
      pitch_.y /= 2;
      break;
    }
    case Orientation::oblique: {
      // A tile stands on its cell's bottom-left corner.
      const Vec2 across{width, lattice.skew.y};
      const Vec2 down{lattice.skew.x, height};
      const Vec2 top_left{-lattice.skew.x, 0};
      if (across.x * down.y == across.y * down.x) fail("the skew leaves the cells with no area");
      steps_ = {across, down, -top_left};
      projection_ = {across / width, down / height};
      outline_ = {top_left, top_left + across, top_left + across + down, top_left + down};
      break;
    }
    case Orientation::staggered:
    case Orientation::hexagonal:
      lay_out_staggered();
      break;
  }
}

// A staggered diamond is a hexagon whose level or upright sides have no length. Tiled rounds each
// slanted side down to whole pixels.
void Layout::lay_out_staggered() {
  const bool columns = lattice_.staggers_columns;
  const double length = lattice_.orientation == Orientation::hexagonal ? lattice_.hex_side : 0;
  detail::require_between(length, 0, columns ? box_.x : box_.y, "the length of a hexagon's side");
  const Vec2 side = columns ? Vec2{length, 0} : Vec2{0, length};
  const Vec2 slant{std::floor((box_.x - side.x) / 2), std::floor((box_.y - side.y) / 2)};
  const Vec2 most = slant + side;
  if (most.x < 1 || most.y < 1) fail("the tiles are too small to stagger");
  box_ = most + slant;
  pitch_ = columns ? Vec2{most.x, box_.y} : Vec2{box_.x, most.y};
  steps_ = Affine::scale(pitch_);
  stagger_ = columns ? Vec2{0, most.y} : Vec2{most.x, 0};
  outline_ = {{slant.x, 0},     {most.x, 0},       {box_.x, slant.y}, {box_.x, most.y},
              {most.x, box_.y}, {slant.x, box_.y}, {0, most.y},       {0, slant.y}};
  outline_.erase(std::unique(outline_.begin(), outline_.end()), outline_.end());
}

Vec2 Layout::corner(Cell cell) const {
  const bool even = (lattice_.staggers_columns ? cell.x : cell.y) % 2 == 0;
  return steps_({cell.x, cell.y}) + (even == lattice_.staggers_even ? stagger_ : Vec2{});
}

Rect Layout::bounds(Cell first, int columns, int rows) const {
  const Vec2 start = corner(first) + outline_.front();
  Rect area{start, start};
  // The outermost cells are at the corners or, if staggered, next to them.
  for (const int x : {0, std::min(1, columns - 1), columns - 1}) {
    for (const int y : {0, std::min(1, rows - 1), rows - 1}) {
      const Vec2 at = corner({first.x + x, first.y + y});
      for (const Vec2 point : outline_) area = detail::joined(area, at + point);
    }
  }
  return area;
}

std::vector<Vec2> Layout::slanted_border() const {
  const bool slanted = lattice_.orientation == Orientation::isometric ||
                       (lattice_.orientation == Orientation::oblique && lattice_.skew != Vec2{});
  if (!slanted) return {};
  const auto at = [&](int x, int y) { return corner({x, y}) + outline_.front(); };
  return {at(0, 0), at(lattice_.columns, 0), at(lattice_.columns, lattice_.rows), at(0, lattice_.rows)};
}

}  // namespace sidle::levels
