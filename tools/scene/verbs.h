// The kinds of step that a script can have.
#pragma once

#include <string_view>
#include <vector>

#include "scene/stage.h"

namespace sidle::scene {

struct Verb {
  std::string_view name;  ///< The key that makes a step one of this kind.
  Keys keys;              ///< The other keys that it takes.
  /// Carries out a step once, and adds its results to `line`.
  void (*act)(Stage& stage, const Json& step, Json& line);
};

/// Those that change the world.
std::vector<Verb> action_verbs();
/// Those that ask about it.
std::vector<Verb> question_verbs();

/// The body that a key names.
inline Body body_at(const Stage& stage, const Json& step, std::string_view key) {
  return read_key(step, key, [&](const Json& name) { return stage.body(as<std::string>(name)); });
}

/// The same for one name or a list of them.
inline std::vector<Body> bodies_at(const Stage& stage, const Json& step, std::string_view key) {
  return read_key(step, key, [&](const Json& names) {
    std::vector<Body> bodies;
    for (const std::string& name : read_strings(names)) bodies.push_back(stage.body(name));
    return bodies;
  });
}

inline void require_true(const Json& step, std::string_view key) {
  if (!get<bool>(step, key)) fail(std::string(key) + ": must be true");
}

/// The position or body under "to".
inline Goal goal_of(const Stage& stage, const Json& step) {
  return require(step, "to").is_string() ? Goal(body_at(stage, step, "to"))
                                         : Goal(read_key(step, "to", read_position));
}

}  // namespace sidle::scene
