// Decoding PNG, JPEG and BMP files.
#pragma once

#include <cstdint>
#include <memory>
#include <string_view>

#include "sidle/levels.h"

namespace sidle::levels {

struct Image {
  Pixels pixels{};
  bool lossy = false;  ///< Its colours are only near those that were painted.
  std::shared_ptr<const std::uint8_t> storage{};
};

/// "PNG", "JPEG" or "BMP", by the file's first bytes. Empty for anything else.
std::string_view image_format(std::string_view bytes);

Image decode_image(std::string_view bytes);

}  // namespace sidle::levels
