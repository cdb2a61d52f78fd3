// Strict JSON: no key twice, no value of the wrong type, and errors that name the key.
#pragma once

#include <concepts>
#include <cstdint>
#include <limits>
#include <nlohmann/json.hpp>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "levels/map/messages.h"
#include "sidle/vec2.h"

namespace sidle::levels {

using Json = nlohmann::json;
using JsonList = std::span<const Json>;

/// How deeply JSON and XML may nest. Readers recurse, so this bounds their stack.
inline constexpr std::size_t max_nesting = 128;

/// Holds a whole file's JSON, and frees it without allocating. The library's own destructor takes as much
/// memory again, and ends the program if there is none.
struct Document {
  Json json;

  ~Document();
};

Json parse_json(std::string_view bytes);

/// Fails with "must be `wanted`, not" the value.
[[noreturn]] void fail_type(const Json& value, std::string_view wanted);

/// The value of a key, unless it is absent or null.
const Json* find(const Json& object, std::string_view key);
const Json& require(const Json& object, std::string_view key);

std::int64_t as_integer(const Json& value, std::int64_t least, std::int64_t most);

/// The value as a bool, double, 16- or 32-bit integer, string, `Vec2`, `JsonList` or vector of these.
template <class T>
T as(const Json& value) {
  if constexpr (std::same_as<T, bool>) {
    if (!value.is_boolean()) fail_type(value, "true or false");
    return value.get<bool>();
  } else if constexpr (std::same_as<T, double>) {
    if (!value.is_number()) fail_type(value, "a number");
    return value.get<double>();
  } else if constexpr (std::integral<T>) {
    return static_cast<T>(as_integer(value, std::numeric_limits<T>::min(), std::numeric_limits<T>::max()));
  } else if constexpr (std::same_as<T, std::string>) {
    if (!value.is_string()) fail_type(value, "a string");
    return value.get<std::string>();
  } else if constexpr (std::same_as<T, Vec2>) {
    if (!value.is_array() || value.size() != 2) fail_type(value, "two numbers, [x, y]");
    return {as<double>(value[0]), as<double>(value[1])};
  } else if constexpr (std::same_as<T, JsonList>) {
    if (!value.is_array()) fail_type(value, "a list");
    return value.get_ref<const Json::array_t&>();
  } else {
    T items;
    items.reserve(value.size());
    for (const Json& item : as<JsonList>(value)) items.push_back(as<typename T::value_type>(item));
    return items;
  }
}

/// What `read` makes of the value of a key that must be there.
template <class Read>
auto read_key(const Json& object, std::string_view key, const Read& read) {
  const Json& value = require(object, key);
  return within(key, [&] { return read(value); });
}

template <class T>
T get(const Json& object, std::string_view key) {
  return read_key(object, key, as<T>);
}

template <class T>
T get_or(const Json& object, std::string_view key, T otherwise = {}) {
  return find(object, key) ? get<T>(object, key) : std::move(otherwise);
}

/// Overwrites `field` if the key is there.
template <class T>
void update(T& field, const Json& object, std::string_view key) {
  if (find(object, key)) field = get<T>(object, key);
}

/// Two keys that must be there, as one vector.
inline Vec2 get_pair(const Json& object, std::string_view x, std::string_view y) {
  return {get<double>(object, x), get<double>(object, y)};
}

/// The same for keys that default to 0.
inline Vec2 get_pair_or_zero(const Json& object, std::string_view x, std::string_view y) {
  return {get_or<double>(object, x), get_or<double>(object, y)};
}

template <class T>
using Choices = std::initializer_list<std::pair<std::string_view, T>>;

/// What a word stands for.
template <class T>
T choose(const Json& word, Choices<T> choices) {
  std::vector<std::string_view> names;
  for (const auto& [name, meaning] : choices) {
    if (word.is_string() && word.get_ref<const std::string&>() == name) return meaning;
    names.push_back(name);
  }
  fail_type(word, "one of " + listed(names));
}

/// What the word under a key stands for. With no such key, it is the first choice.
template <class T>
T get_choice(const Json& object, std::string_view key, Choices<T> choices) {
  if (!find(object, key)) return choices.begin()->second;
  return read_key(object, key, [&](const Json& word) { return choose(word, choices); });
}

}  // namespace sidle::levels
