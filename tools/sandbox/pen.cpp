#include "sandbox/pen.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace sidle::sandbox {

void Pen::line(Vec2 from, Vec2 to, Ink ink) { segment(from, to, looks_.at(static_cast<std::size_t>(ink))); }

void Pen::polygon(std::span<const Vec2> corners, Ink ink) {
  corners_.clear();
  for (const Vec2 corner : corners) corners_.push_back(camera_.to_screen(corner).as<ImVec2>());
  // Soft edges would show as seams between the parts of a shape.
  const ImDrawListFlags flags = std::exchange(list_.Flags, list_.Flags & ~ImDrawListFlags_AntiAliasedFill);
  if (const ImU32 color = looks_.at(static_cast<std::size_t>(ink)).fill; color != 0)
    list_.AddConvexPolyFilled(corners_.data(), static_cast<int>(corners_.size()), color);
  list_.Flags = flags;
}

void Pen::set_look(Ink ink, const Look& look) { looks_.at(static_cast<std::size_t>(ink)) = look; }

void Pen::shape(const Shape& shape, Vec2 at, const Look& look) {
  const Look usual = std::exchange(looks_.front(), look);
  draw(*this, shape, at, Ink{});
  looks_.front() = usual;
}

void Pen::polyline(std::span<const Vec2> points, Vec2 offset, const Look& look) {
  for (std::size_t i = 1; i < points.size(); ++i) segment(points[i - 1] + offset, points[i] + offset, look);
}

void Pen::dot(Vec2 at, ImU32 color) { list_.AddCircleFilled(camera_.to_screen(at).as<ImVec2>(), 3, color); }

bool Pen::words(Vec2 pixel, const char* words) {
  const Vec2 half = Vec2(ImGui::CalcTextSize(words)) / 2;
  const Rect place{pixel - half, pixel + half};
  if (std::ranges::any_of(written_, [&](const Rect& other) { return detail::meet(place, other); }))
    return false;
  written_.push_back(place);
  const Vec2 corner{std::round(place.min.x), std::round(place.min.y)};
  list_.AddText((corner + Vec2{1, 1}).as<ImVec2>(), IM_COL32(0, 0, 0, 180), words);
  list_.AddText(corner.as<ImVec2>(), IM_COL32(232, 236, 242, 255), words);
  return true;
}

void Pen::segment(Vec2 from, Vec2 to, const Look& look) {
  if (from == to) return dot(from, look.line);
  constexpr Vec2 half_pixel{0.5, 0.5};  // Which Dear ImGui adds to lines, but not to fills.
  list_.AddLine((camera_.to_screen(from) - half_pixel).as<ImVec2>(),
                (camera_.to_screen(to) - half_pixel).as<ImVec2>(), look.line, look.width);
}

}  // namespace sidle::sandbox
