#include "levels/map/paint.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdio>
#include <map>

#include "geometry/pixels.h"
#include "levels/map/messages.h"
#include "levels/map/plan.h"

namespace sidle::levels {
namespace {

using Cells = std::vector<std::uint8_t>;

constexpr int half = 128;  ///< Of a channel's range.
/// How far a channel may be from a colour and still be that colour: rounding, or the noise of JPEG.
constexpr int exact_noise = 2;
constexpr int lossy_noise = 24;

struct Color {
  int red = 0;
  int green = 0;
  int blue = 0;
  bool opaque = true;

  friend auto operator<=>(const Color&, const Color&) = default;
};

int difference(Color a, Color b) {
  return std::max({std::abs(a.red - b.red), std::abs(a.green - b.green), std::abs(a.blue - b.blue)});
}

/// Here and below, the stride has been filled in.
Color color_at(const Pixels& pixels, int x, int y) {
  const std::uint8_t* at = &pixels.bytes[y * pixels.stride + x * pixels.channels];
  const bool opaque = pixels.channels % 2 == 1 || at[pixels.channels - 1] >= half;
  return pixels.channels < 3 ? Color{at[0], at[0], at[0], opaque} : Color{at[0], at[1], at[2], opaque};
}

template <class Measure>
Cells measure(const Pixels& pixels, const Measure& of) {
  Cells cells(static_cast<std::size_t>(pixels.width) * pixels.height);
  auto cell = cells.begin();
  for (int y = 0; y < pixels.height; ++y) {
    for (int x = 0; x < pixels.width; ++x) *cell++ = static_cast<std::uint8_t>(of(color_at(pixels, x, y)));
  }
  return cells;
}

Pixels checked(Pixels pixels) {
  require_size(pixels.width, pixels.height, "image");
  pixels.stride = detail::checked_stride(pixels);
  return pixels;
}

Color parse_color(const std::string& word) {
  unsigned number = 0;
  const char* end = word.data() + word.size();
  if (word.size() != 7 || word[0] != '#' || std::from_chars(&word[1], end, number, 16).ptr != end) {
    fail("walkable must be black, white, opaque, transparent, not-black or #rrggbb, not " + quote(word));
  }
  return {static_cast<int>(number >> 16), static_cast<int>(number >> 8 & 0xff),
          static_cast<int>(number & 0xff)};
}

/// Whether a pixel is on a soft edge between the colour and another paint, and nearer to the colour.
/// `differences` says how far each pixel is from the colour.
bool is_soft_edge(const Cells& differences, const Pixels& pixels, Cell at, int noise) {
  constexpr int reach = 2;
  constexpr int pixels_of_a_paint = 9;  // Any more alike than a line of them is a paint of its own.
  const int own = differences[at.y * pixels.width + at.x];
  int least = own;
  int most = own;
  int alike = 0;
  for (int y = std::max(at.y - reach, 0); y <= std::min(at.y + reach, pixels.height - 1); ++y) {
    for (int x = std::max(at.x - reach, 0); x <= std::min(at.x + reach, pixels.width - 1); ++x) {
      const int other = differences[y * pixels.width + x];
      least = std::min(least, other);
      most = std::max(most, other);
      alike += other == own;
    }
  }
  return least <= noise && 2 * own < most && alike < pixels_of_a_paint;
}

/// The walls, if the floor is what has this colour or, with `floor_has_it` off, any other.
Cells walls_by_color(const Pixels& pixels, Color color, bool floor_has_it, int noise) {
  const Cells differences =
      measure(pixels, [&](Color own) { return own.opaque ? difference(own, color) : 255; });
  Cells walls = measure(pixels, [](Color own) { return !own.opaque; });
  for (int y = 0, pixel = 0; y < pixels.height; ++y) {
    for (int x = 0; x < pixels.width; ++x, ++pixel) {
      const int own = differences[pixel];
      const bool has_it = own <= noise || (own < half && is_soft_edge(differences, pixels, {x, y}, noise));
      if (has_it != floor_has_it) walls[pixel] = 1;
    }
  }
  return walls;
}

/// The colours other than black and white that fill at least a fiftieth of the image.
std::vector<std::string> main_colors(const Pixels& pixels) {
  std::map<Color, int> counts;
  for (int y = 0; y < pixels.height; ++y) {
    for (int x = 0; x < pixels.width; ++x) ++counts[color_at(pixels, x, y)];
  }
  std::vector<std::string> names;
  for (const auto& [color, count] : counts) {
    const bool plain = color == Color{} || color == Color{255, 255, 255};
    if (!color.opaque || plain || count * 50 < pixels.width * pixels.height) continue;
    std::array<char, 32> name{};
    std::snprintf(name.data(), name.size(), "#%02x%02x%02x", color.red, color.green, color.blue);
    names.emplace_back(name.data());
  }
  return names;
}

/// At most about 256 by 256 of the pixels, evenly spread, as RGBA in `storage`.
Pixels sample_of(const Pixels& pixels, Cells& storage) {
  const int step = std::max(pixels.width, pixels.height) / 256 + 1;
  for (int y = 0; y < pixels.height; y += step) {
    for (int x = 0; x < pixels.width; x += step) {
      const Color color = color_at(pixels, x, y);
      for (const int channel : {color.red, color.green, color.blue, color.opaque ? 255 : 0}) {
        storage.push_back(static_cast<std::uint8_t>(channel));
      }
    }
  }
  return checked({storage, (pixels.width - 1) / step + 1, (pixels.height - 1) / step + 1});
}

}  // namespace

Cells find_walls(const Pixels& given, const std::string& walkable, bool lossy) {
  const Pixels pixels = checked(given);
  if (walkable == "opaque") return measure(pixels, [](Color own) { return !own.opaque; });
  if (walkable == "transparent") return measure(pixels, [](Color own) { return own.opaque; });
  if (walkable == "black" || walkable == "white") {
    const Color floor = walkable == "black" ? Color{} : Color{255, 255, 255};
    return measure(pixels, [&](Color own) { return !own.opaque || difference(own, floor) >= half; });
  }
  const int noise = lossy ? lossy_noise : exact_noise;
  if (walkable == "not-black") return walls_by_color(pixels, Color{}, false, noise);
  return walls_by_color(pixels, parse_color(walkable), true, noise);
}

std::vector<std::string> walkable_choices(const Pixels& pixels, bool lossy) {
  Cells storage;
  const Pixels sample = sample_of(checked(pixels), storage);
  std::vector<std::string> names = main_colors(sample);
  names.insert(names.begin(), {"black", "white", "opaque", "transparent", "not-black"});
  std::vector<std::string> choices;
  for (const std::string& name : names) {
    const Cells walls = find_walls(sample, name, lossy);
    const auto [least, most] = std::ranges::minmax(walls);
    if (least != most) choices.push_back(name + " (about " + floor_share(walls) + " floor)");
  }
  return choices;
}

std::string floor_share(const Cells& cells) {
  const auto thousandths =
      (std::ranges::count(cells, 0) * std::int64_t{1000} + std::ssize(cells) / 2) / std::ssize(cells);
  return std::to_string(thousandths / 10) + "." + std::to_string(thousandths % 10) + "%";
}

}  // namespace sidle::levels
