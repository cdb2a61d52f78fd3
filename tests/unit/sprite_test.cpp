#include "sidle/sprite.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>
#include <string>
#include <vector>

#include "sidle/error.h"

namespace sidle {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

/// RGBA pixels, all white: '#' is opaque, '+' has an alpha of 100, and '.' is clear.
class Art {
 public:
  Art(std::initializer_list<std::string> rows)
      : width_(static_cast<int>(rows.begin()->size())), height_(static_cast<int>(rows.size())) {
    for (const std::string& row : rows) {
      for (const char mark : row) {
        bytes_.insert(bytes_.end(), 3, 255);
        bytes_.push_back(mark == '#' ? 255 : mark == '+' ? 100 : 0);
      }
    }
  }

  [[nodiscard]] Sprite sprite() const { return {{bytes_, width_, height_}}; }

 private:
  std::vector<std::uint8_t> bytes_;
  int width_;
  int height_;
};

std::vector<double> numbers_of(const Box& box) { return {box.x, box.y, box.width, box.height}; }

bool covers(const Shape& shape, int x, int y) { return contains(shape, {}, {x + 0.5, y + 0.5}); }

TEST(SpriteBox, IsTightAroundWhatPassesTheThreshold) {
  const Art art{"....+", ".#...", "..#.."};
  Sprite sprite = art.sprite();
  EXPECT_EQ(numbers_of(*sprite_box(sprite)), numbers_of({1, 1, 2, 2}));
  sprite.threshold = 100;
  EXPECT_EQ(numbers_of(*sprite_box(sprite)), numbers_of({1, 0, 4, 3}));
}

TEST(SpriteBox, IsMeasuredFromTheOriginInItsFrame) {
  const Art sheet{"####..", "###.#.", "###.#."};
  Sprite sprite = sheet.sprite();
  sprite.frame = {3, 1, 3, 2};
  sprite.origin = {1.5, 2};
  EXPECT_EQ(numbers_of(*sprite_box(sprite)), numbers_of({-0.5, -2, 1, 2}));
}

TEST(SpriteBox, ReadsPaddedRowsWithAlphaFirst) {
  const std::vector<std::uint8_t> bytes{0, 255, 0, 255, 255, 0, 255, 255, 0};
  const Sprite sprite{.pixels = {bytes, 2, 2, 2, 5}, .alpha_channel = 0};
  EXPECT_EQ(numbers_of(*sprite_box(sprite)), numbers_of({1, 1, 1, 1}));
}

TEST(Sprite, AClearFrameHasNoShape) {
  const Art art{"..", ".+"};
  EXPECT_FALSE(sprite_box(art.sprite()));
  EXPECT_FALSE(sprite_outline(art.sprite()));
}

TEST(SpriteOutline, ARectangleStaysOneAtAnyTolerance) {
  const Shape shape = *sprite_outline(Art{".###"}.sprite(), {.tolerance = 50});
  for (const Vec2 corner : {Vec2{1, 0}, Vec2{4, 0}, Vec2{4, 1}, Vec2{1, 1}})
    EXPECT_TRUE(contains(shape, {}, corner));
  EXPECT_EQ(shape.bounds(), (Rect{{1, 0}, {4, 1}}));
}

TEST(SpriteOutline, AStaircaseBecomesASlope) {
  const Art art{"#.....", "##....", "###...", "####..", "#####.", "######"};
  EXPECT_FALSE(contains(*sprite_outline(art.sprite(), {.tolerance = 0}), {}, {3.1, 2.9}));
  EXPECT_TRUE(contains(*sprite_outline(art.sprite()), {}, {3.1, 2.9}));
}

TEST(SpriteOutline, PixelsThatMeetAtACornerAreJoined) {
  const Shape shape = *sprite_outline(Art{"#.", ".#"}.sprite(), {.tolerance = 0});
  EXPECT_TRUE(contains(shape, {}, {1.001, 0.999}));
  EXPECT_FALSE(contains(shape, {}, {1.01, 0.99}));
}

TEST(SpriteOutline, HolesAndSpecksStayUnlessLeftOut) {
  const Art art{"#####.#", "#...#..", "#.#.#..", "#...#..", "#####.."};
  const Shape whole = *sprite_outline(art.sprite());
  EXPECT_TRUE(covers(whole, 2, 2) && covers(whole, 6, 0));
  EXPECT_FALSE(covers(whole, 1, 1));

  const Shape filled = *sprite_outline(art.sprite(), {.fill_holes = true});
  EXPECT_TRUE(covers(filled, 1, 1) && covers(filled, 6, 0));

  const Shape clean = *sprite_outline(art.sprite(), {.min_area = 2});
  EXPECT_TRUE(covers(clean, 0, 0));
  EXPECT_FALSE(covers(clean, 1, 1) || covers(clean, 2, 2) || covers(clean, 6, 0));
}

TEST(Sprite, BadInputIsRefusedByName) {
  const auto refuses = [](const char* words) { return ThrowsMessage<Error>(HasSubstr(words)); };
  const auto box_of = [](const Sprite& sprite) { return [sprite] { (void)sprite_box(sprite); }; };
  const std::vector<std::uint8_t> bytes(16, 255);
  EXPECT_THAT(box_of({{bytes, 0, 2}}), refuses("width"));
  EXPECT_THAT(box_of({{bytes, 2, 3}}), refuses("16 bytes are too few"));
  EXPECT_THAT(box_of({{bytes, 5000, 1}}), refuses("from 1 to 4096"));
  EXPECT_THAT(box_of({.pixels = {bytes, 2, 2}, .alpha_channel = 4}), refuses("alpha_channel"));
  EXPECT_THAT(box_of({.pixels = {bytes, 2, 2, 4, 7}}), refuses("stride"));
  EXPECT_THAT(box_of({.pixels = {bytes, 2, 2, 4, SIZE_MAX}}), refuses("too few"));
  EXPECT_THAT(box_of({.pixels = {bytes, 2, 2}, .frame = {{1, 0, 2, 2}}}), refuses("outside the image"));
  EXPECT_THAT(box_of({.pixels = {bytes, 2, 2, 3}}), refuses("no alpha"));
  EXPECT_THAT(box_of({.pixels = {bytes, 2, 2}, .threshold = 0}), refuses("threshold"));
  EXPECT_THAT([&] { (void)sprite_outline({bytes, 2, 2}, {std::nan("")}); }, refuses("tolerance"));

  std::vector<std::uint8_t> checks(501 * 501);
  for (std::size_t i = 0; i < checks.size(); i += 2) checks[i] = 255;
  EXPECT_THAT([&] { (void)sprite_outline({checks, 501, 501, 1}); }, refuses("100000 corners"));
}

}  // namespace
}  // namespace sidle
