// Shapes, bodies and grids, from their keys in a scene.
#include <algorithm>
#include <array>

#include "levels/map/plan.h"
#include "scene/values.h"
#include "world/image_fields.h"

namespace sidle::scene {

const Keys shape_keys{"point",   "box",   "circle",   "capsule",  "ellipse",
                      "polygon", "holes", "polyline", "compound", "exact"};

const Keys body_keys =
    shape_keys + Keys{"at",   "kind",   "strength",    "weight",       "push_limit",   "layers",
                      "mask", "sensor", "unstoppable", "blocks_paths", "rotation",     "scale",
                      "pick", "z",      "one_way",     "platformer",   "corner_nudge", "user"};

namespace {

using Points = std::vector<Vec2>;

/// Two numbers, or those and two more before them.
std::array<Vec2, 2> read_place_and_size(const Json& value, std::string_view wanted) {
  const auto numbers = as<std::vector<double>>(value);
  if (numbers.size() == 2) return {Vec2{}, {numbers[0], numbers[1]}};
  if (numbers.size() != 4) fail_type(value, wanted);
  return {Vec2{numbers[0], numbers[1]}, {numbers[2], numbers[3]}};
}

std::vector<detail::Outline> read_outlines(const Json& list) {
  std::vector<detail::Outline> outlines;
  for (const Json& object : as<JsonList>(list)) {
    allow_keys(object, {"points", "radius", "open"});
    outlines.push_back(
        {get<Points>(object, "points"), get_or<double>(object, "radius"), get_or<bool>(object, "open")});
  }
  return outlines;
}

/// A shape as sidle holds it.
Shape read_exact(const Json& object) {
  using detail::ShapeTag;
  if (find(object, "box") || find(object, "disc")) {
    const std::string_view key = find(object, "box") ? "box" : "disc";
    allow_keys(object, {key});
    return read_key(object, key, [&](const Json& value) {
      const auto numbers = as<std::vector<double>>(value);
      if (numbers.size() != 4) fail_type(value, "[left, top, right, bottom]");
      const Rect bounds{{numbers[0], numbers[1]}, {numbers[2], numbers[3]}};
      const ShapeTag round = bounds.min == bounds.max ? ShapeTag::point : ShapeTag::circle;
      const std::optional<Shape> shape = plain_shape(key == "box" ? ShapeTag::box : round, bounds);
      if (!shape) fail("there can be none with these bounds");
      return *shape;
    });
  }
  allow_keys(object, {"box", "disc", "outlines", "pieces"});
  detail::Draft draft{read_key(object, "outlines", read_outlines)};
  draft.pieces = find(object, "pieces") ? read_key(object, "pieces", read_outlines) : draft.outlines;
  detail::check(draft);
  return detail::ShapeAccess::from_draft(std::move(draft));
}

Shape read_form(std::string_view form, const Json& value, const Json& object) {
  if (form == "box") {
    const auto [corner, size] = read_place_and_size(value, "[w, h] or [x, y, w, h]");
    return Box{corner.x, corner.y, size.x, size.y};
  }
  if (form == "ellipse") {
    const auto [center, radii] = read_place_and_size(value, "[rx, ry] or [x, y, rx, ry]");
    return Ellipse{radii, center};
  }
  if (form == "circle") {
    if (!value.is_array()) return Circle{as<double>(value)};
    if (value.size() != 3) fail_type(value, "r or [x, y, r]");
    return Circle{as<double>(value[2]), {as<double>(value[0]), as<double>(value[1])}};
  }
  if (form == "capsule") {
    if (!value.is_array() || value.size() != 3) fail_type(value, "[[x, y], [x, y], r]");
    return Capsule{as<Vec2>(value[0]), as<Vec2>(value[1]), as<double>(value[2])};
  }
  if (form == "polygon") return Polygon{as<Points>(value), get_or<std::vector<Points>>(object, "holes")};
  if (form == "polyline") return Polyline{as<Points>(value)};
  if (form == "exact") return read_exact(value);
  if (form == "compound") {
    Compound compound;
    for (const Json& part : as<JsonList>(value)) {
      compound.shapes.push_back(
          within("part " + std::to_string(compound.shapes.size()), [&] { return read_shape(part); }));
    }
    return compound;
  }
  if (value != true) fail_type(value, "true");
  return Point{};
}

Platformer read_platformer(const Json& object) {
  allow_keys(object, {"max_slope", "snap", "step_up", "up"});
  Platformer platformer;
  update(platformer.max_slope, object, "max_slope");
  update(platformer.snap, object, "snap");
  update(platformer.step_up, object, "step_up");
  update(platformer.up, object, "up");
  return platformer;
}

/// Sets the field if the key has a value, and clears it if the key is null.
template <class T, class Read>
void update_or_clear(std::optional<T>& field, const Json& object, std::string_view key, const Read& read) {
  if (object.contains(key))
    field = find(object, key) ? std::optional<T>(read_key(object, key, read)) : std::nullopt;
}

/// JSON has no number for infinity.
void update_unbounded(double& field, const Json& object, std::string_view key) {
  const Json* value = find(object, key);
  if (value && (*value == "infinity" || *value == "-infinity")) {
    field = *value == "infinity" ? detail::infinity : -detail::infinity;
  } else {
    update(field, object, key);
  }
}

/// Pairs of a value and how many cells in a row have it.
template <class Value>
std::vector<Value> read_runs(const Json& list, std::size_t count) {
  const auto numbers = as<JsonList>(list);
  if (numbers.size() % 2 != 0) fail_type(list, "pairs of a value and a count");
  std::vector<Value> cells;
  for (std::size_t i = 0; i < numbers.size(); i += 2) {
    const auto run = as<std::uint32_t>(numbers[i + 1]);
    if (run > count - cells.size()) fail("they have more than the terrain's " + count_of(count, "cell"));
    cells.insert(cells.end(), run, as<Value>(numbers[i]));
  }
  if (cells.size() < count)
    fail("they have " + std::to_string(cells.size()) + " of the terrain's " + count_of(count, "cell"));
  return cells;
}

/// What tile grids and walkmaps have in common.
template <class Def>
Def read_terrain(const Json& object) {
  const Cell size = read_key(object, "size", read_cell);
  detail::check_terrain_size(size.x, size.y, 0);
  Def def{.columns = size.x, .rows = size.y, .enclose = get_or<bool>(object, "enclose")};
  def.cells = read_key(object, "runs", [&](const Json& runs) {
    return read_runs<typename decltype(def.cells)::value_type>(runs,
                                                               static_cast<std::size_t>(size.x) * size.y);
  });
  update(def.cell_size, object, "cell");
  update(def.position, object, "at");
  update(def.layers, object, "layers");
  update(def.mask, object, "mask");
  if (find(object, "user")) def.user = read_key(object, "user", read_unsigned);
  return def;
}

Tile read_tile(const Json& object) {
  allow_keys(object, shape_keys + Keys{"one_way"});
  Tile tile{find_shape(object)};
  update_or_clear(tile.one_way, object, "one_way", as<Vec2>);
  return tile;
}

}  // namespace

std::optional<Shape> find_shape(const Json& object) {
  Keys forms = shape_keys;
  std::erase_if(forms, [&](std::string_view key) { return key == "holes" || !object.contains(key); });
  if (forms.size() > 1) fail("it has more than one shape: " + listed(forms) + "; put them in a compound");
  if (object.contains("holes") && !object.contains("polygon")) fail("holes: only a polygon has them");
  if (forms.empty()) return std::nullopt;
  return read_key(object, forms[0], [&](const Json& value) { return read_form(forms[0], value, object); });
}

Shape read_shape(const Json& object) {
  allow_keys(object, shape_keys);
  const std::optional<Shape> shape = find_shape(object);
  if (!shape) fail("it has no shape");
  return *shape;
}

void read_body_keys(const Json& object, BodyDef& def) {
  def.shape = find_shape(object).value_or(def.shape);
  if (find(object, "at")) def.position = read_key(object, "at", read_position);
  if (find(object, "kind")) {
    def.kind = get_choice<Kind>(object, "kind",
                                {{"mover", Kind::mover}, {"fixed", Kind::fixed}, {"driven", Kind::driven}});
  }
  update_unbounded(def.strength, object, "strength");
  update(def.weight, object, "weight");
  update_unbounded(def.push_limit, object, "push_limit");
  update(def.layers, object, "layers");
  update(def.mask, object, "mask");
  if (find(object, "user")) def.user = read_key(object, "user", read_unsigned);
  update(def.sensor, object, "sensor");
  update(def.unstoppable, object, "unstoppable");
  update(def.blocks_paths, object, "blocks_paths");
  update(def.rotation, object, "rotation");
  update(def.scale, object, "scale");
  update(def.z, object, "z");
  update(def.corner_nudge, object, "corner_nudge");
  update_or_clear(def.pick_shape, object, "pick", read_shape);
  update_or_clear(def.one_way, object, "one_way", as<Vec2>);
  update_or_clear(def.platformer, object, "platformer", read_platformer);
}

TileGridDef read_grid(const Json& object) {
  allow_keys(object, {"rows", "cell", "at", "tiles", "enclose", "layers", "mask"});
  TileGridDef grid;
  if (find(object, "cell")) {
    grid.cell_size = read_key(object, "cell", [](const Json& size) {
      return size.is_array() ? as<Vec2>(size) : Vec2{as<double>(size), as<double>(size)};
    });
  }
  update(grid.position, object, "at");
  update(grid.enclose, object, "enclose");
  update(grid.layers, object, "layers");
  update(grid.mask, object, "mask");

  const auto is_plain = [](char letter) { return letter >= ' ' && letter <= '~'; };
  std::array<std::uint16_t, 128> values{};
  values['#'] = 1;
  if (const Json* tiles = find(object, "tiles")) {
    if (!tiles->is_object()) within("tiles", [&] { fail_type(*tiles, "an object"); });
    grid.tiles.resize(2);
    for (const auto& item : tiles->items()) {
      within("tiles: " + quote(item.key()), [&] {
        if (item.key().size() != 1 || !is_plain(item.key()[0]))
          fail("a tile is named by one ASCII character");
        values.at(item.key()[0]) = static_cast<std::uint16_t>(grid.tiles.size());
        grid.tiles.push_back(read_tile(item.value()));
      });
    }
  }

  const auto rows = get<std::vector<std::string>>(object, "rows");
  grid.rows = static_cast<int>(rows.size());
  for (const std::string& row : rows) grid.columns = std::max(grid.columns, static_cast<int>(row.size()));
  require_size(grid.columns, grid.rows, "grid");
  for (std::size_t y = 0; y < rows.size(); ++y) {
    if (!std::ranges::all_of(rows[y], is_plain))
      fail("rows: row " + std::to_string(y) + " is not all printable ASCII");
    for (const char letter : rows[y]) grid.cells.push_back(values.at(letter));
    grid.cells.resize((y + 1) * grid.columns);
  }
  return grid;
}

Body add_terrain(World& world, const Json& object) {
  const bool is_walkmap = find(object, "tolerance") != nullptr;
  allow_keys(object, {"name", "size", "runs", "cell", "at", "enclose", "layers", "mask", "user",
                      is_walkmap ? "tolerance" : "tiles"});
  if (is_walkmap) {
    auto walkmap = read_terrain<WalkmapDef>(object);
    walkmap.tolerance = get<double>(object, "tolerance");
    return world.add_walkmap(walkmap);
  }
  auto grid = read_terrain<TileGridDef>(object);
  for (const Json& tile : get_or<JsonList>(object, "tiles"))
    grid.tiles.push_back(
        within("tile " + std::to_string(grid.tiles.size()), [&] { return read_tile(tile); }));
  return world.add_tile_grid(std::move(grid));
}

}  // namespace sidle::scene
