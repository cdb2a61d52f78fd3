#pragma once

#include <cstdint>

namespace sidle::detail {

/// A 64-bit hash that is the same on every platform. It notices accidents, and is no defence against design.
class Digest {
 public:
  void add(std::uint64_t word) {
    state_ = (state_ ^ word) * 0x9e3779b97f4a7c15;
    state_ ^= state_ >> 29;
  }

  [[nodiscard]] std::uint64_t value() const {
    Digest last = *this;
    last.add(0);
    last.add(0);
    return last.state_;
  }

 private:
  std::uint64_t state_ = 0x736964'6c65;
};

}  // namespace sidle::detail
