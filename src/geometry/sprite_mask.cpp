#include "geometry/sprite_mask.h"

#include <string>

#include "geometry/fail.h"
#include "geometry/pixels.h"

namespace sidle::detail {
namespace {

constexpr int longest_frame_side = 4096;

std::string size_text(int width, int height) {
  return std::to_string(width) + " by " + std::to_string(height);
}

SpriteFrame checked_frame(const Sprite& sprite) {
  const SpriteFrame frame =
      sprite.frame.value_or(SpriteFrame{0, 0, sprite.pixels.width, sprite.pixels.height});
  require_between(frame.width, 1, longest_frame_side, "the width of a sprite's frame");
  require_between(frame.height, 1, longest_frame_side, "the height of a sprite's frame");
  if (frame.x < 0 || frame.y < 0 || frame.x > sprite.pixels.width - frame.width ||
      frame.y > sprite.pixels.height - frame.height) {
    fail("the frame of " + size_text(frame.width, frame.height) + " at " + text(Vec2(frame.x, frame.y)) +
         " reaches outside the image of " + size_text(sprite.pixels.width, sprite.pixels.height));
  }
  return frame;
}

}  // namespace

SpriteMask::SpriteMask(const Sprite& sprite) : threshold_(sprite.threshold) {
  require_between(sprite.pixels.width, 1, max_coordinate, "a sprite's width");
  require_between(sprite.pixels.height, 1, max_coordinate, "a sprite's height");
  const SpriteFrame frame = checked_frame(sprite);
  stride_ = checked_stride(sprite.pixels);
  const int channels = sprite.pixels.channels;
  if (channels == 3 && !sprite.alpha_channel) fail("a sprite of three channels has no alpha channel");
  const int alpha = sprite.alpha_channel.value_or(channels - 1);
  require_between(alpha, 0, channels - 1, "a sprite's alpha_channel");
  require_between(sprite.threshold, 1, 255, "a sprite's threshold");
  require_in_range(sprite.origin, "a sprite's origin");

  width_ = frame.width;
  height_ = frame.height;
  pixel_ = static_cast<std::size_t>(channels);
  alphas_ = sprite.pixels.bytes.subspan(static_cast<std::size_t>(frame.y) * stride_ +
                                        static_cast<std::size_t>(frame.x) * pixel_ +
                                        static_cast<std::size_t>(alpha));
}

}  // namespace sidle::detail
