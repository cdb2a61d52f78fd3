#include "levels/tile_data.h"

#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include <span>

#include "levels/base64.h"
#include "levels/map/words.h"

namespace sidle::levels {
namespace {

using Bytes = std::span<unsigned char>;

[[noreturn]] void fail_count(const std::string& found, std::size_t count) {
  fail("the data has " + found + " tiles, but should have " + std::to_string(count));
}

[[noreturn]] void fail_too_long(Bytes room) { fail_count("more", room.size() / sizeof(Gid)); }

std::vector<Gid> from_csv(std::string_view rest) {
  std::vector<Gid> gids;
  for (rest = trim(rest); !rest.empty();) {
    const std::string_view word = take_until(rest, ",");
    const auto gid = to_number<Gid>(word);
    if (!gid)
      fail("item " + std::to_string(gids.size() + 1) + " of the data is not a tile id: " + quote(trim(word)));
    gids.push_back(*gid);
  }
  return gids;
}

// Each of these unpacks into `room`, never past it, and returns how many bytes it wrote.

std::size_t unpack_plain(Bytes packed, Bytes room) {
  if (packed.size() > room.size()) fail_too_long(room);
  std::ranges::copy(packed, room.begin());
  return packed.size();
}

std::size_t unpack_zlib_or_gzip(Bytes packed, Bytes room) {
  constexpr int either_header = MAX_WBITS + 32;
  z_stream stream{};
  if (inflateInit2(&stream, either_header) != Z_OK) throw std::bad_alloc();
  stream.next_in = packed.data();
  stream.avail_in = static_cast<uInt>(packed.size());
  stream.next_out = room.data();
  stream.avail_out = static_cast<uInt>(room.size());
  const int result = inflate(&stream, Z_FINISH);
  inflateEnd(&stream);
  if (result == Z_STREAM_END) return stream.total_out;
  if (result != Z_BUF_ERROR) fail("the compressed data is damaged");
  if (stream.avail_in > 0) fail_too_long(room);
  fail("the compressed data is truncated");
}

std::size_t unpack_zstd(Bytes packed, Bytes room) {
  const std::size_t size = ZSTD_decompress(room.data(), room.size(), packed.data(), packed.size());
  if (!ZSTD_isError(size)) return size;
  if (ZSTD_getErrorCode(size) == ZSTD_error_dstSize_tooSmall) fail_too_long(room);
  fail(std::string("the compressed data is truncated or damaged: ") + ZSTD_getErrorName(size));
}

std::vector<Gid> from_binary(std::string_view letters, const std::string& compression, std::size_t count) {
  const auto unpack = compression.empty()                              ? unpack_plain
                      : compression == "zlib" || compression == "gzip" ? unpack_zlib_or_gzip
                      : compression == "zstd"                          ? unpack_zstd
                                                                       : nullptr;
  if (!unpack) fail("compression must be zlib, gzip or zstd, not " + quote(compression));
  std::vector<unsigned char> packed = from_base64(letters);
  std::vector<Gid> gids(count);
  const Bytes room(reinterpret_cast<unsigned char*>(gids.data()), count * sizeof(Gid));
  gids.resize(unpack(packed, room) / sizeof(Gid));
  for (Gid& gid : gids) {
    const auto* bytes = reinterpret_cast<const unsigned char*>(&gid);
    gid = bytes[0] | Gid{bytes[1]} << 8 | Gid{bytes[2]} << 16 | Gid{bytes[3]} << 24;
  }
  return gids;
}

}  // namespace

std::vector<Gid> decode_tiles(const Json& data, const std::string& encoding, const std::string& compression,
                              std::size_t count) {
  std::vector<Gid> gids;
  if (!data.is_string()) {
    gids = within("data", [&] { return as<std::vector<Gid>>(data); });
  } else if (encoding == "csv") {
    gids = from_csv(data.get_ref<const std::string&>());
  } else if (encoding == "base64") {
    gids = from_binary(data.get_ref<const std::string&>(), compression, count);
  } else {
    fail("encoding must be csv or base64, not " + quote(encoding));
  }
  if (gids.size() != count) fail_count(std::to_string(gids.size()), count);
  // A flipped empty cell is still empty.
  std::ranges::replace_if(gids, [](Gid gid) { return (gid & id_bits) == 0; }, 0);
  return gids;
}

}  // namespace sidle::levels
