// The custom properties of both editors, flattened.
#pragma once

#include <string>

#include "levels/json.h"
#include "sidle/levels.h"

namespace sidle::levels {

/// Adds a value under `name`, or its members and items under dotted names. Null adds nothing.
inline void add_property(Properties& properties, const std::string& name, const Json& value) {
  if (value.is_boolean()) properties[name] = value.get<bool>();
  if (value.is_number()) properties[name] = value.get<double>();
  if (value.is_string()) properties[name] = value.get<std::string>();
  if (!value.is_structured()) return;
  for (const auto& item : value.items()) {
    // Tiled wraps each item of a list, to give its type.
    const bool wrapped = value.is_array() && item.value().contains("value");
    add_property(properties, name + "." + item.key(), wrapped ? item.value()["value"] : item.value());
  }
}

}  // namespace sidle::levels
