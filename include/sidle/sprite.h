// Shapes from the opaque pixels of a sprite. They cost a pass over the frame, so make them once and keep
// them.
#pragma once

#include <optional>

#include "sidle/pixels.h"
#include "sidle/shape.h"
#include "sidle/vec2.h"

namespace sidle {

/// The part of a sheet that holds one sprite, in pixels.
struct SpriteFrame {
  int x = 0;
  int y = 0;
  int width = 0;  ///< Each side is at most 4096.
  int height = 0;
};

struct Sprite {
  Pixels pixels{};
  std::optional<int> alpha_channel{};  ///< From 0, if it is not the last. RGB has none, and must name one.
  std::optional<SpriteFrame> frame{};  ///< The whole image, unless given.
  int threshold = 128;                 ///< The lowest alpha that is opaque, from 1 to 255.
  Vec2 origin{};  ///< Where the shape's origin lies, from the frame's top-left corner. A pixel is one unit.
};

struct OutlineOptions {
  double tolerance = 1;     ///< How far the outline may stray from the pixels' edges, in or out.
  bool fill_holes = false;  ///< Count whatever opaque pixels enclose as opaque.
  double min_area = 0;      ///< Leave out islands and holes that enclose fewer pixels than this.
};

/// The smallest box around the opaque pixels, if there are any.
[[nodiscard]] std::optional<Box> sprite_box(const Sprite& sprite);

/// A polygon for each island of opaque pixels, with its holes, if there are any. Simplifying never joins,
/// splits or drops one. Pixels that meet only at a corner are joined there, by a neck under 0.01 wide.
/// A frame whose pixels' edges have more than 100,000 corners is refused.
[[nodiscard]] std::optional<Shape> sprite_outline(const Sprite& sprite, const OutlineOptions& options = {});

}  // namespace sidle
