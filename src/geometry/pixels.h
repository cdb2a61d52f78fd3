#pragma once

#include "sidle/pixels.h"

namespace sidle::detail {

/// The bytes from one row to the next. Fails unless the image is whole. Its size must have been checked.
std::size_t checked_stride(const Pixels& pixels);

}  // namespace sidle::detail
