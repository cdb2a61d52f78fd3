#pragma once

#include <string_view>
#include <vector>

namespace sidle::levels {

/// Blanks are skipped.
std::vector<unsigned char> from_base64(std::string_view letters);

}  // namespace sidle::levels
