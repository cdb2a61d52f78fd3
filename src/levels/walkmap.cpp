#include "levels/walkmap.h"

#include <algorithm>

#include "levels/files.h"
#include "levels/image.h"
#include "levels/map/messages.h"
#include "levels/map/paint.h"

namespace sidle::levels {
namespace {

WalkmapDef to_walkmap(const Image& image, const LevelOptions& options) {
  detail::require_between(options.tolerance, 0, 16, "tolerance");
  return {.columns = image.pixels.width,
          .rows = image.pixels.height,
          .cells = find_walls(image.pixels, options.walkable, image.lossy),
          .tolerance = options.tolerance,
          .enclose = options.enclose};
}

std::string size_of(const WalkmapDef& mask) {
  return std::to_string(mask.columns) + " x " + std::to_string(mask.rows) + " pixels";
}

}  // namespace

Plan plan_walkmap(std::string_view bytes, const LevelOptions& options) {
  Plan plan;
  std::string choices;
  {
    const Image image = decode_image(bytes);
    plan.masks.push_back(to_walkmap(image, options));
    choices = listed(walkable_choices(image.pixels, image.lossy));
  }
  const std::string size = size_of(plan.masks.front());
  Level& level = plan.level;
  level.bounds.max = {plan.masks.front().columns, plan.masks.front().rows};
  level.cell_size = {1, 1};
  level.summary = std::string(image_format(bytes)) + " walkmap, " + size + "\nSolid: what is not " +
                  options.walkable + ", which leaves " + floor_share(plan.masks.front().cells) + " floor\n";

  for (const std::string& path : options.masks) {
    const WalkmapDef& mask = plan.masks.emplace_back(read_walkmap(path, options));
    if (size_of(mask) != size)
      fail("the mask " + path + " is " + size_of(mask) + ", but the room is " + size_of(plan.masks.front()));
    level.summary += "Mask " + path + ": " + floor_share(mask.cells) + " floor\n";
  }

  const auto any_mask_has = [&](std::uint8_t value) {
    return std::ranges::any_of(plan.masks, [&](const WalkmapDef& mask) {
      return std::ranges::find(mask.cells, value) != mask.cells.end();
    });
  };
  const std::string advice = choices.empty() ? "the image is all one paint" : "walkable could be " + choices;
  if (!any_mask_has(0)) {
    report_empty("everything is solid, as no pixel is " + options.walkable + "; " + advice, options, level);
  } else if (!any_mask_has(1)) {
    report_empty("nothing is solid, as every pixel is " + options.walkable + "; " + advice, options, level);
  }
  if (!choices.empty()) level.summary += "Choices of walkable: " + choices + "\n";
  return plan;
}

}  // namespace sidle::levels

namespace sidle {

WalkmapDef make_walkmap(const Pixels& pixels, const LevelOptions& options) {
  return levels::to_walkmap({.pixels = pixels}, options);
}

WalkmapDef read_walkmap(const std::string& path, const LevelOptions& options) {
  using namespace levels;
  return within(path, [&] { return to_walkmap(decode_image(read_file(path, options.read_file)), options); });
}

}  // namespace sidle
