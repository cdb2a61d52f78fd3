// Reading files, and finding those that they refer to.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

#include "sidle/levels.h"

namespace sidle::levels {

inline constexpr std::size_t max_file_bytes = std::size_t{256} << 20;

/// The file's bytes, through `reader` if there is one. An error does not name the file: see `within`.
std::string read_file(const std::string& path, const FileReader& reader = {});

/// The same from the file system, or nothing if there is no such file.
std::optional<std::string> read_from_disk(const std::string& name);

/// The path of the file that `referrer` calls `reference`, with either kind of separator.
std::string path_beside(const std::string& referrer, std::string reference);

/// A UTF-8 path, as the system wants it.
std::filesystem::path native_path(std::string_view path);
/// And back, with forward slashes.
std::string utf8_path(const std::filesystem::path& path);

/// A file's text, without a byte order mark.
std::string_view utf8_text(std::string_view bytes);

/// The file's text from its first visible character on, which tells its format.
std::string_view opening(std::string_view bytes);

}  // namespace sidle::levels
