#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace sidle {

/// An image in memory, 8 bits a channel, top row first.
struct Pixels {
  std::span<const std::uint8_t> bytes{};
  int width = 0;
  int height = 0;
  int channels = 4;        ///< 1 is grey, 2 grey and alpha, 3 RGB, 4 RGBA.
  std::size_t stride = 0;  ///< Bytes from one row to the next, if the rows are padded.
};

}  // namespace sidle
