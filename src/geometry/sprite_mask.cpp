#include "geometry/sprite_mask.h"

#include <string>

#include "geometry/fail.h"

namespace sidle::detail {
namespace {

constexpr int longest_frame_side = 4096;
constexpr int most_bytes_per_pixel = 16;

std::string size_text(int width, int height) {
  return std::to_string(width) + " by " + std::to_string(height);
}

SpriteFrame checked_frame(const Sprite& sprite) {
  const SpriteFrame frame = sprite.frame.value_or(SpriteFrame{0, 0, sprite.width, sprite.height});
  require_between(frame.width, 1, longest_frame_side, "the width of a sprite's frame");
  require_between(frame.height, 1, longest_frame_side, "the height of a sprite's frame");
  if (frame.x < 0 || frame.y < 0 || frame.x > sprite.width - frame.width ||
      frame.y > sprite.height - frame.height) {
    fail("the frame of " + size_text(frame.width, frame.height) + " at " + text(Vec2(frame.x, frame.y)) +
         " reaches outside the image of " + size_text(sprite.width, sprite.height));
  }
  return frame;
}

std::size_t checked_stride(const Sprite& sprite) {
  const auto row = static_cast<std::size_t>(sprite.width) * static_cast<std::size_t>(sprite.bytes_per_pixel);
  const std::size_t stride = sprite.stride == 0 ? row : sprite.stride;
  if (stride < row) {
    fail("a sprite's stride of " + std::to_string(stride) + " is less than its rows of " +
         std::to_string(row) + " bytes");
  }
  // The last row needs no padding. Dividing cannot overflow, whatever the stride.
  const std::size_t bytes = sprite.pixels.size();
  if (bytes < row || (bytes - row) / stride < static_cast<std::size_t>(sprite.height - 1)) {
    fail("a sprite's " + std::to_string(bytes) + " bytes are too few for " +
         size_text(sprite.width, sprite.height) + " pixels with " + std::to_string(stride) + " bytes a row");
  }
  return stride;
}

}  // namespace

SpriteMask::SpriteMask(const Sprite& sprite) : threshold_(sprite.threshold) {
  require_between(sprite.width, 1, max_coordinate, "a sprite's width");
  require_between(sprite.height, 1, max_coordinate, "a sprite's height");
  require_between(sprite.bytes_per_pixel, 1, most_bytes_per_pixel, "a sprite's bytes_per_pixel");
  const int alpha_byte = sprite.alpha_byte.value_or(sprite.bytes_per_pixel - 1);
  require_between(alpha_byte, 0, sprite.bytes_per_pixel - 1, "a sprite's alpha_byte");
  require_between(sprite.threshold, 1, 255, "a sprite's threshold");
  require_in_range(sprite.origin, "a sprite's origin");

  const SpriteFrame frame = checked_frame(sprite);
  width_ = frame.width;
  height_ = frame.height;
  pixel_ = static_cast<std::size_t>(sprite.bytes_per_pixel);
  stride_ = checked_stride(sprite);
  alphas_ = sprite.pixels.subspan(static_cast<std::size_t>(frame.y) * stride_ +
                                  static_cast<std::size_t>(frame.x) * pixel_ +
                                  static_cast<std::size_t>(alpha_byte));
}

}  // namespace sidle::detail
