// Cutting text into lines, words and numbers.
#pragma once

#include <charconv>
#include <cmath>
#include <memory>
#include <optional>
#include <string_view>

namespace sidle::levels {

inline constexpr std::string_view blanks = " \t\r\n";

inline std::string_view trim(std::string_view words) {
  const auto first = words.find_first_not_of(blanks);
  if (first == std::string_view::npos) return {};
  return words.substr(first, words.find_last_not_of(blanks) - first + 1);
}

/// Removes and returns what comes before the first of the separators, which goes too.
inline std::string_view take_until(std::string_view& rest, std::string_view separators) {
  const std::string_view taken = rest.substr(0, rest.find_first_of(separators));
  rest.remove_prefix(taken.size() < rest.size() ? taken.size() + 1 : taken.size());
  return taken;
}

/// Removes and returns the next word. It is empty when there are no more.
inline std::string_view take_word(std::string_view& rest) {
  rest = trim(rest);
  return take_until(rest, blanks);
}

/// Removes and returns the next line, which ends with LF, CRLF or CR.
inline std::string_view take_line(std::string_view& rest) {
  const std::string_view all = rest;
  const std::string_view line = take_until(rest, "\r\n");
  if (all.substr(line.size()).starts_with("\r\n")) rest.remove_prefix(1);
  return line;
}

/// The finite number that the whole of the text spells, whatever the locale.
template <class Number>
std::optional<Number> to_number(std::string_view word) {
  word = trim(word);
  Number number{};
  const char* begin = std::to_address(word.begin());
  const auto [end, error] = std::from_chars(begin, begin + word.size(), number);
  if (error != std::errc{} || end != begin + word.size() || !std::isfinite(number)) return std::nullopt;
  return number;
}

}  // namespace sidle::levels
