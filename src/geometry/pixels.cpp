#include "geometry/pixels.h"

#include "geometry/fail.h"

namespace sidle::detail {

std::size_t checked_stride(const Pixels& pixels) {
  require_between(pixels.channels, 1, 4, "channels");
  const auto row = static_cast<std::size_t>(pixels.width) * static_cast<std::size_t>(pixels.channels);
  const std::size_t stride = pixels.stride == 0 ? row : pixels.stride;
  if (stride < row)
    fail("the stride of " + std::to_string(stride) + " is less than a row of " + std::to_string(row) +
         " bytes");
  // The last row needs no padding. Dividing cannot overflow, whatever the stride.
  const std::size_t bytes = pixels.bytes.size();
  if (bytes < row || (bytes - row) / stride < static_cast<std::size_t>(pixels.height - 1)) {
    fail(std::to_string(bytes) + " bytes are too few for " + std::to_string(pixels.width) + " by " +
         std::to_string(pixels.height) + " pixels with " + std::to_string(stride) + " bytes a row");
  }
  return stride;
}

}  // namespace sidle::detail
