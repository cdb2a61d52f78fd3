#include "levels/base64.h"

#include <array>

#include "levels/map/messages.h"
#include "levels/map/words.h"

namespace sidle::levels {

std::vector<unsigned char> from_base64(std::string_view letters) {
  static constexpr auto values = [] {
    constexpr std::string_view alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::array<int, 256> table{};
    table.fill(-1);
    for (int value = 0; value < 64; ++value) table[static_cast<unsigned char>(alphabet[value])] = value;
    return table;
  }();
  letters = letters.substr(0, letters.find_last_not_of("= \t\r\n") + 1);
  std::vector<unsigned char> bytes;
  bytes.reserve(letters.size() / 4 * 3 + 2);
  unsigned bits = 0;
  int count = 0;
  for (const char letter : letters) {
    const int value = values[static_cast<unsigned char>(letter)];
    if (value < 0 && blanks.find(letter) != std::string_view::npos) continue;
    if (value < 0) fail("the data is not base64, after " + count_of(bytes.size(), "byte"));
    bits = (bits & 0xff) << 6 | value;
    count += 6;
    if (count < 8) continue;
    count -= 8;
    bytes.push_back(static_cast<unsigned char>(bits >> count));
  }
  return bytes;
}

}  // namespace sidle::levels
