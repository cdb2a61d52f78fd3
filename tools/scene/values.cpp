#include "scene/values.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "levels/base64.h"
#include "levels/files.h"
#include "world/scene_text.h"

namespace sidle::scene {

void allow_keys(const Json& object, const Keys& keys) {
  static const Keys clearable{"one_way", "platformer", "pick", "expect", "about"};
  if (!object.is_object()) fail_type(object, "an object");
  for (const auto& item : object.items()) {
    const std::string& key = item.key();
    if (std::ranges::count(keys, key) == 0)
      fail("unknown key " + quote(key) + "; the keys here are " + listed(keys));
    if (item.value().is_null() && std::ranges::count(clearable, key) == 0) fail(key + ": must not be null");
  }
}

Keys operator+(Keys a, const Keys& b) {
  a.insert(a.end(), b.begin(), b.end());
  return a;
}

Vec2 read_position(const Json& value) {
  const auto position = as<Vec2>(value);
  detail::require_in_range(position, "position");
  return position;
}

Cell read_cell(const Json& value) {
  if (!value.is_array() || value.size() != 2) fail_type(value, "[column, row]");
  return {as<int>(value[0]), as<int>(value[1])};
}

std::uint64_t read_unsigned(const Json& value) {
  // Any other kind of number has been through a double.
  return value.is_number_unsigned() ? value.get<std::uint64_t>()
                                    : as_integer(value, 0, std::int64_t{1} << 53);
}

Snapshot read_snapshot(const Json& value) {
  return Snapshot::from_bytes(from_base64(as<std::string>(value)));
}

std::vector<std::string> read_strings(const Json& value) {
  return value.is_array() ? as<std::vector<std::string>>(value) : std::vector{as<std::string>(value)};
}

LevelOptions read_level_options(const Json& object, const std::string& referrer) {
  allow_keys(object, {"file", "walkable", "tolerance", "masks", "solid", "one_way", "sensors", "movers",
                      "name", "enclose", "allow_empty"});
  const auto strings = [&](std::string_view key) {
    return find(object, key) ? read_key(object, key, read_strings) : std::vector<std::string>{};
  };
  LevelOptions options{.solid = strings("solid"),
                       .one_way = strings("one_way"),
                       .sensors = strings("sensors"),
                       .movers = strings("movers"),
                       .masks = strings("masks")};
  for (std::string& mask : options.masks) mask = path_beside(referrer, mask);
  update(options.name, object, "name");
  update(options.walkable, object, "walkable");
  update(options.tolerance, object, "tolerance");
  update(options.enclose, object, "enclose");
  update(options.allow_empty, object, "allow_empty");
  return options;
}

void change_level_paths(Json& level, const std::function<std::string(const std::string&)>& change) {
  if (find(level, "file")) level["file"] = change(get<std::string>(level, "file"));
  if (!find(level, "masks")) return;
  std::vector<std::string> masks = read_key(level, "masks", read_strings);
  std::ranges::transform(masks, masks.begin(), change);
  level["masks"] = masks;
}

Json to_json(double number) {
  // 28 is easier to read than 28.0.
  const bool whole = std::abs(number) < 1e15 && number == std::floor(number);
  return whole ? Json(static_cast<std::int64_t>(number)) : Json(number);
}

Json to_json(Vec2 point) { return Json::array({to_json(point.x), to_json(point.y)}); }

Json to_json(const std::vector<Vec2>& points) {
  Json list = Json::array();
  for (const Vec2 point : points) list.push_back(to_json(point));
  return list;
}

Json to_json(const Path& path) {
  return {
      {"status", name_of(path.status)}, {"length", to_json(path.length)}, {"points", to_json(path.points)}};
}

std::string hash_of(const World& world) { return detail::hash_text(world.hash()); }

const char* name_of(PathStatus status) {
  return std::array{"complete", "partial", "none"}.at(static_cast<std::size_t>(status));
}

const char* name_of(WalkState state) {
  return std::array{"idle", "walking", "arrived", "blocked", "stalled"}.at(static_cast<std::size_t>(state));
}

std::string to_line(const Json& json) { return json.dump(-1, ' ', false, Json::error_handler_t::replace); }

}  // namespace sidle::scene
