#include "levels/map/messages.h"

#include <algorithm>

namespace sidle::levels {

std::string quote(std::string_view words) {
  constexpr std::size_t longest = 80;
  std::size_t size = std::min(words.size(), longest);
  // Cut between two characters, not within the bytes of one.
  while (size > 0 && size < words.size() && (words[size] & 0xc0) == 0x80) --size;
  std::string shown(words.substr(0, size));
  std::ranges::replace_if(shown, [](unsigned char letter) { return letter < ' '; }, ' ');
  return '"' + shown + (size < words.size() ? "...\"" : "\"");
}

std::string count_of(std::size_t count, std::string_view noun) {
  return std::to_string(count) + " " + std::string(noun) + (count == 1 ? "" : "s");
}

}  // namespace sidle::levels
