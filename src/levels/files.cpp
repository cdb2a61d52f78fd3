#include "levels/files.h"

#include <algorithm>
#include <array>
#include <fstream>
#include <system_error>

#include "levels/map/messages.h"

namespace sidle::levels {
namespace {

void require_within_limit(std::uintmax_t size) {
  if (size > max_file_bytes) fail("the file is past the limit of 256 MiB");
}

}  // namespace

std::optional<std::string> read_from_disk(const std::string& name) {
  const std::filesystem::path path = native_path(name);
  std::error_code error;
  if (!std::filesystem::exists(path, error) && !error) return std::nullopt;
  if (std::filesystem::is_directory(path, error)) fail("it is a folder, not a file");
  std::ifstream file(path, std::ios::binary);
  if (!file) fail("the file cannot be opened");

  std::string bytes;
  if (const auto size = std::filesystem::file_size(path, error); !error) {  // A pipe has no size.
    require_within_limit(size);
    bytes.reserve(size);
  }
  std::array<char, 16384> block{};
  while (file.read(block.data(), block.size()), file.gcount() > 0) {
    require_within_limit(bytes.size() + file.gcount());
    bytes.append(block.data(), file.gcount());
  }
  if (file.bad()) fail("the file cannot be read");
  return bytes;
}

std::string read_file(const std::string& path, const FileReader& reader) {
  std::optional<std::string> bytes = reader ? reader(path) : read_from_disk(path);
  if (!bytes) fail("there is no such file");
  require_within_limit(bytes->size());
  return std::move(*bytes);
}

std::string path_beside(const std::string& referrer, std::string reference) {
  std::string from = referrer;
  std::ranges::replace(from, '\\', '/');
  std::ranges::replace(reference, '\\', '/');
  return utf8_path((native_path(from).parent_path() / native_path(reference)).lexically_normal());
}

std::filesystem::path native_path(std::string_view path) { return std::u8string(path.begin(), path.end()); }

std::string utf8_path(const std::filesystem::path& path) {
  const std::u8string letters = path.generic_u8string();
  return {letters.begin(), letters.end()};
}

std::string_view utf8_text(std::string_view bytes) {
  if (bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff")) fail("it is UTF-16; save it as UTF-8");
  return bytes.substr(bytes.starts_with("\xef\xbb\xbf") ? 3 : 0);
}

std::string_view opening(std::string_view bytes) {
  using namespace std::string_view_literals;
  constexpr std::string_view marks_and_blanks = "\xef\xbb\xbf\xff\xfe\0 \t\r\n"sv;
  return bytes.substr(std::min(bytes.size(), bytes.find_first_not_of(marks_and_blanks)));
}

}  // namespace sidle::levels
