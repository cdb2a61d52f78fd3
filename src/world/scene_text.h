// Values as the JSON of a scene. Each reads back to the same bits, whatever the C locale.
#pragma once

#include <concepts>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "sidle/world.h"
#include "space/cells.h"

namespace sidle::detail {

/// What a recording calls a body: "b7", or "b7.2" for the second body with that index.
std::string recorded_name(Body body);
/// In 16 hex digits.
std::string hash_text(std::uint64_t hash);

namespace scene_text {

struct Member {
  std::string_view key;
  std::string value;  ///< If it is empty, the member is left out.
};

/// Members without their braces, so that several lots can be put in one object.
std::string members(std::initializer_list<Member> all);
std::string object(std::initializer_list<Member> all, const std::string& more = {});
/// For sidle's own words, which need no escapes.
std::string quoted(std::string_view word);

std::string json(double number);
template <std::integral Whole>
std::string json(Whole number) {
  if constexpr (std::is_same_v<Whole, bool>) {
    return number ? "true" : "false";
  } else {
    return std::to_string(number);
  }
}
std::string json(Vec2 point);
std::string json(Cell cell);
std::string json(Body body);
std::string json(const Goal& goal);
std::string json(Response response);
std::string json(const Shape& shape);
std::string json(const Platformer& platformer);
std::string json(const Snapshot& snapshot);
std::string json(const Path& path);
std::string json(const Hit& hit);
std::string json(const Nearest& nearest);
std::string json(const Overlap& overlap);
std::string json(const BodyPair& pair);
std::string json(const SensorEvent& event);

template <class Items, class Write>
std::string list(const Items& items, const Write& write) {
  std::string all = "[";
  for (const auto& item : items) all.append(all.size() > 1 ? ", " : "").append(write(item));
  return all + "]";
}
template <class Items>
std::string list(const Items& items) {
  return list(items, [](const auto& item) { return json(item); });
}
template <class T>
std::string json(const std::optional<T>& item) {
  return item ? json(*item) : "null";
}

/// Nothing, if the value is the usual one.
template <class T>
std::string unless(const T& value, const std::type_identity_t<T>& usual) {
  std::string written = json(value);
  return written == json(usual) ? std::string() : written;
}

/// The shape as the one member that a body has for it.
std::string shape_member(const Shape& shape);
/// The keys of a body, but for its shape, in which `def` differs from `old`.
std::string changed_members(const BodyDef& def, const BodyDef& old);
std::string terrain_members(const TerrainSource& source);

}  // namespace scene_text
}  // namespace sidle::detail
