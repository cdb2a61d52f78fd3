#include "scene/trail.h"

#include <algorithm>
#include <cmath>

namespace sidle::scene {

Shape standing_shape(const World& world, Body body) {
  const BodyDef def = world.definition(body);
  return def.shape.transformed({.rotation = def.rotation, .scale = {def.scale, def.scale}});
}

void Trail::visit(const World& world, Body body, Vec2 position, bool travelled) {
  auto& [shape, runs] = traces[key_of(body)];
  if (runs.empty()) shape = standing_shape(world, body);
  if (!runs.empty() && runs.back().back() == position) return;
  if (runs.empty() || !travelled) runs.emplace_back();
  std::vector<Vec2>& run = runs.back();
  if (run.size() >= 2) {
    const Vec2 before = run.back() - run[run.size() - 2];
    const Vec2 after = position - run.back();
    const double ahead = before.x * after.x + before.y * after.y;
    if (std::abs(before.x * after.y - before.y * after.x) < 1e-9 * ahead)
      run.pop_back();  // It went straight on.
  }
  run.push_back(position);
}

void Trail::touch(const Contact& contact) {
  // A body that leans on a wall meets it anew in every frame. The first time is enough to show.
  constexpr std::size_t remembered = 8;
  const auto recent = std::span(contacts).last(std::min(contacts.size(), remembered));
  const bool repeats = std::ranges::any_of(recent, [&](const Contact& earlier) {
    const Vec2 apart = earlier.point - contact.point;
    return earlier.other == contact.other && earlier.normal == contact.normal &&
           std::hypot(apart.x, apart.y) < 16;
  });
  if (!repeats) contacts.push_back(contact);
}

}  // namespace sidle::scene
