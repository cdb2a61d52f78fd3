// The wording of errors: each says the file, then the place in it, then the cause.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "geometry/fail.h"
#include "sidle/error.h"

namespace sidle::levels {

using detail::fail;
using detail::text;

/// Does `work`, and puts `place` before the message of any error in it.
template <class Work>
decltype(auto) within(std::string_view place, const Work& work) {
  try {
    return work();
  } catch (const Error& error) {
    fail(std::string(place) + ": " + error.what());
  }
}

/// In double quotes, on one line, and cut short if it is long.
std::string quote(std::string_view words);

/// "1 tile", "2 tiles".
std::string count_of(std::size_t count, std::string_view noun);

/// The first `most` of the words with commas between them, and how many more there are.
template <class Words>
std::string listed(const Words& words, std::size_t most = 40) {
  std::string list;
  std::size_t count = 0;
  for (const auto& word : words) {
    if (count < most) list.append(count > 0 ? ", " : "").append(word);
    ++count;
  }
  return count > most ? list + " and " + std::to_string(count - most) + " more" : list;
}

}  // namespace sidle::levels
