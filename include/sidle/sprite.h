// Shapes from the opaque pixels of a sprite. They cost a pass over the frame, so make them once and keep
// them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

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

/// An image in memory, top row first. The defaults suit RGBA and BGRA with a byte per channel.
struct Sprite {
  std::span<const std::uint8_t> pixels{};
  int width = 0;
  int height = 0;
  int bytes_per_pixel = 4;
  std::optional<int> alpha_byte{};     ///< Which byte of a pixel is its alpha, if not the last.
  std::size_t stride = 0;              ///< Bytes from one row to the next. 0 means that rows have no padding.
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
