#pragma once

#include <cstring>
#include <type_traits>

namespace sidle::detail {

/// `std::bit_cast`, which Emscripten 3.1.6 does not have.
template <class To, class From>
To same_bits(const From& from) {
  static_assert(sizeof(To) == sizeof(From) && std::is_trivially_copyable_v<To> &&
                std::is_trivially_copyable_v<From>);
  To to{};
  std::memcpy(&to, &from, sizeof to);
  return to;
}

}  // namespace sidle::detail
