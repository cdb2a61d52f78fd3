#pragma once

#include <stdexcept>

namespace sidle {

/// Misuse or bad input. The message names the cause, and the call that threw has changed nothing.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Takes the place of throwing `Error` when sidle is built without exceptions, and must not return.
/// The default prints the message and aborts. To supply your own, build sidle with
/// `SIDLE_CUSTOM_FATAL_HANDLER` defined and define this function.
[[noreturn]] void fatal_error(const char* message);

}  // namespace sidle
