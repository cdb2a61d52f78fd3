#include "world/scene_text.h"

#include <array>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "geometry/parts.h"
#include "geometry/tolerances.h"

namespace sidle::detail {

std::string recorded_name(Body body) {
  const std::string name = "b" + std::to_string(body.index);
  return body.generation == 1 ? name : name + "." + std::to_string(body.generation);
}

std::string hash_text(std::uint64_t hash) {
  std::string digits;
  for (int shift = 60; shift >= 0; shift -= 4) digits += "0123456789abcdef"[hash >> shift & 15];
  return digits;
}

namespace scene_text {
namespace {

std::string tuple(std::initializer_list<std::string> items) {
  return list(items, [](const std::string& item) { return item; });
}

std::string numbers(std::initializer_list<double> items) { return list(items); }

bool has_same_bits(Vec2 a, Vec2 b) {
  return a == b && std::signbit(a.x) == std::signbit(b.x) && std::signbit(a.y) == std::signbit(b.y);
}

/// As a person would write it, if that gives the same bounds again.
std::string plain_shape_member(const Shape& shape) {
  const Rect bounds = shape.bounds();
  const auto gives_bounds = [&](const Rect& made, double least_size) {
    return least_size >= min_size && has_same_bits(made.min, bounds.min) &&
           has_same_bits(made.max, bounds.max);
  };
  const auto& [min, max] = bounds;
  const Vec2 extent = size(bounds);
  const bool is_box = ShapeAccess::is_box(shape);
  if (is_box && gives_bounds({min, min + extent}, std::min(extent.x, extent.y))) {
    return members(
        {{"box", has_same_bits(min, {}) ? json(extent) : numbers({min.x, min.y, extent.x, extent.y})}});
  }
  const Vec2 middle = center(bounds);
  const double radius = extent.x / 2;
  if (!is_box && gives_bounds(padded({middle, middle}, radius), radius)) {
    return members(
        {{"circle", has_same_bits(middle, {}) ? json(radius) : numbers({middle.x, middle.y, radius})}});
  }
  if (has_same_bits(min, {}) && has_same_bits(max, {})) return members({{"point", "true"}});
  return members({{"exact", object({{is_box ? "box" : "disc", numbers({min.x, min.y, max.x, max.y})}})}});
}

std::string outline_text(const Outline& outline) {
  return object({{"points", list(outline.points)},
                 {"radius", unless(outline.radius, 0)},
                 {"open", unless(outline.open, false)}});
}

std::string kind_text(Kind kind) {
  return quoted(std::array{"mover", "fixed", "driven"}[static_cast<std::size_t>(kind)]);
}

}  // namespace

std::string members(std::initializer_list<Member> all) {
  std::string written;
  for (const auto& [key, value] : all) {
    if (!value.empty())
      written.append(written.empty() ? "\"" : ", \"").append(key).append("\": ").append(value);
  }
  return written;
}

std::string object(std::initializer_list<Member> all, const std::string& more) {
  const std::string own = members(all);
  return "{" + own + (own.empty() || more.empty() ? "" : ", ") + more + "}";
}

std::string quoted(std::string_view word) { return "\"" + std::string(word) + "\""; }

std::string json(double number) {
  if (std::isinf(number)) return quoted(number > 0 ? "infinity" : "-infinity");
  if (number == 0 && std::signbit(number)) return "-0.0";
  if (std::abs(number) < 1e15 && number == std::floor(number)) return json(static_cast<std::int64_t>(number));
  // Not every standard library has `to_chars` for doubles. These two agree on the locale's decimal mark.
  std::array<char, 48> buffer{};
  for (int digits = 15; digits <= 17; ++digits) {
    std::snprintf(buffer.data(), buffer.size(), "%.*g", digits, number);
    if (std::strtod(buffer.data(), nullptr) == number) break;
  }
  std::string written = buffer.data();
  const std::size_t mark = written.find_first_not_of("0123456789+-e");
  if (mark != std::string::npos) written.replace(mark, written.find_first_of("0123456789", mark) - mark, ".");
  return written;
}

std::string json(Vec2 point) { return numbers({point.x, point.y}); }
std::string json(Cell cell) { return tuple({json(cell.x), json(cell.y)}); }
std::string json(Body body) { return quoted(recorded_name(body)); }

std::string json(const Goal& goal) {
  const Body* body = std::get_if<Body>(&goal.target);
  return body != nullptr ? json(*body) : json(*std::get_if<Vec2>(&goal.target));
}

std::string json(Response response) {
  constexpr std::array words{"slide", "stop", "bounce", "cross", "ignore"};
  return quoted(words[static_cast<std::size_t>(std::min(response, Response::ignore))]);
}

std::string json(const Shape& shape) { return object({}, shape_member(shape)); }

std::string json(const Platformer& platformer) {
  const Platformer usual;
  return object({{"max_slope", unless(platformer.max_slope, usual.max_slope)},
                 {"snap", unless(platformer.snap, usual.snap)},
                 {"step_up", unless(platformer.step_up, usual.step_up)},
                 {"up", unless(platformer.up, usual.up)}});
}

/// Its bytes in base64.
std::string json(const Snapshot& snapshot) {
  constexpr std::string_view alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  const std::vector<std::uint8_t> bytes = snapshot.to_bytes();
  std::string letters = "\"";
  for (std::size_t at = 0; at < bytes.size(); at += 3) {
    const std::size_t count = std::min<std::size_t>(3, bytes.size() - at);
    std::uint32_t bits = 0;
    for (std::size_t i = 0; i < count; ++i) bits |= std::uint32_t{bytes[at + i]} << (16 - 8 * i);
    for (std::size_t i = 0; i < 4; ++i) letters += i <= count ? alphabet[bits >> (18 - 6 * i) & 63] : '=';
  }
  return letters += '"';
}

std::string json(const Path& path) {
  constexpr std::array words{"complete", "partial", "none"};
  return object({{"status", quoted(words[static_cast<std::size_t>(path.status)])},
                 {"length", json(path.length)},
                 {"points", list(path.points)}});
}

std::string json(const Hit& hit) {
  return object({{"other", json(hit.body)}, {"normal", json(hit.normal)}, {"fraction", json(hit.fraction)}});
}

std::string json(const Nearest& nearest) {
  return object({{"other", json(nearest.body)}, {"distance", json(nearest.distance)}});
}

std::string json(const Overlap& overlap) {
  return object({{"other", json(overlap.other)}, {"push", json(overlap.push)}});
}

std::string json(const BodyPair& pair) { return tuple({json(pair.first), json(pair.second)}); }

std::string json(const SensorEvent& event) {
  return tuple({quoted(event.type == SensorEvent::Type::enter ? "enter" : "exit"), json(event.sensor),
                json(event.other)});
}

std::string shape_member(const Shape& shape) {
  const Parts* parts = ShapeAccess::parts(shape);
  if (parts == nullptr) return plain_shape_member(shape);
  // How a polygon was cut up depends on how it was drawn, which its outline no longer tells.
  const std::string outlines = list(parts->draft.outlines, outline_text);
  const std::string pieces = list(parts->draft.pieces, outline_text);
  return members({{"exact", object({{"outlines", outlines}, {"pieces", pieces == outlines ? "" : pieces}})}});
}

std::string changed_members(const BodyDef& def, const BodyDef& old) {
  const auto changed = [&](auto BodyDef::* field) { return unless(def.*field, old.*field); };
  return members({{"at", changed(&BodyDef::position)},
                  {"kind", def.kind == old.kind ? "" : kind_text(def.kind)},
                  {"strength", changed(&BodyDef::strength)},
                  {"layers", changed(&BodyDef::layers)},
                  {"mask", changed(&BodyDef::mask)},
                  {"user", changed(&BodyDef::user)},
                  {"sensor", changed(&BodyDef::sensor)},
                  {"blocks_paths", changed(&BodyDef::blocks_paths)},
                  {"rotation", changed(&BodyDef::rotation)},
                  {"scale", changed(&BodyDef::scale)},
                  {"pick", changed(&BodyDef::pick_shape)},
                  {"z", changed(&BodyDef::z)},
                  {"one_way", changed(&BodyDef::one_way)},
                  {"platformer", changed(&BodyDef::platformer)},
                  {"unstoppable", changed(&BodyDef::unstoppable)},
                  {"corner_nudge", changed(&BodyDef::corner_nudge)},
                  {"weight", changed(&BodyDef::weight)},
                  {"push_limit", changed(&BodyDef::push_limit)}});
}

std::string terrain_members(const TerrainSource& source) {
  std::vector<std::size_t> runs;
  for (const std::uint16_t value : source.cells) {
    if (runs.empty() || runs[runs.size() - 2] != value) runs.insert(runs.end(), {value, 0});
    ++runs.back();
  }
  const auto tile_text = [](const Tile& tile) {
    return object({{"one_way", unless(tile.one_way, {})}}, tile.shape ? shape_member(*tile.shape) : "");
  };
  return members({{"size", json(Cell{source.columns, source.rows})},
                  {"cell", json(source.cell_size)},
                  {"enclose", unless(source.enclose, false)},
                  {"tolerance", unless(source.tolerance, {})},
                  {"tiles", source.tiles.empty() ? "" : list(source.tiles, tile_text)},
                  {"runs", list(runs)}});
}

}  // namespace scene_text
}  // namespace sidle::detail
