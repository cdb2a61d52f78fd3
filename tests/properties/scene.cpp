#include "properties/scene.h"

#include <algorithm>

namespace sidle::properties {
namespace {

constexpr Vec2 room_size{192, 128};

/// Walls so thick that nothing in a test ends beyond them.
Figure walls_around(Vec2 size) {
  constexpr double far = 8192;
  return {box_piece({{-far, -far}, {far, 0}}), box_piece({{-far, size.y}, {far, far}}),
          box_piece({{-far, -far}, {0, far}}), box_piece({{size.x, -far}, {far, far}})};
}

/// '#' is solid. A walkmap gets discs, and tiles lie at random.
std::vector<std::string> random_rows(int columns, int rows, bool painted, Random& random) {
  std::vector<std::string> result(rows, std::string(columns, '.'));
  for (int blot = 0; blot < (painted ? 5 : 16); ++blot) {
    const Cell centre{random.from_to(0, columns - 1), random.from_to(0, rows - 1)};
    const double radius = painted ? random.between(1, 5) : 0;
    for (int y = 0; y < rows; ++y) {
      for (int x = 0; x < columns; ++x) {
        if (length({x - centre.x, y - centre.y}) <= radius) result[y][x] = '#';
      }
    }
  }
  return result;
}

/// Each run of cells across and down is a piece, so every inner seam is inside one.
Figure figure_of(const std::vector<std::string>& rows, double cell) {
  const auto solid = [&](int x, int y) {
    return x >= 0 && y >= 0 && y < std::ssize(rows) && x < std::ssize(rows[y]) && rows[y][x] == '#';
  };
  Figure figure = walls_around(room_size);
  for (int y = 0; y < std::ssize(rows); ++y) {
    for (int x = 0; x < std::ssize(rows[y]); ++x) {
      for (const Cell step : {Cell{1, 0}, Cell{0, 1}}) {
        if (!solid(x, y) || solid(x - step.x, y - step.y)) continue;
        Cell last{x, y};
        while (solid(last.x + step.x, last.y + step.y)) last = {last.x + step.x, last.y + step.y};
        figure.push_back(box_piece({Vec2{x, y} * cell, Vec2{last.x + 1, last.y + 1} * cell}));
      }
    }
  }
  return figure;
}

bool is_solid(const Item& item) { return !item.def.sensor && !item.def.one_way; }

}  // namespace

Scene::Scene(Ground ground, Vec2 corner, Random& random) : room{corner, corner + room_size} {
  if (ground != Ground::bounds) {
    add_terrain(ground, random);
    return;
  }
  const Body body = world.add_bounds(room);
  items.push_back(
      {body,
       {.kind = Kind::fixed},
       {{}, placed(walls_around(room_size), corner - world.position(body)), "\"ground\": \"bounds\""}});
}

void Scene::add_terrain(Ground ground, Random& random) {
  const double cell = ground == Ground::tiles ? 16 : 4;
  const auto size = (room_size / cell).as<Cell>();
  const std::vector<std::string> rows = random_rows(size.x, size.y, ground != Ground::tiles, random);
  std::vector<std::uint8_t> cells;
  std::string list;
  for (const std::string& row : rows) {
    for (const char mark : row) cells.push_back(mark == '#' ? 1 : 0);
    list += (list.empty() ? "\"" : ", \"") + row + "\"";
  }

  const double tolerance = ground == Ground::smooth_walkmap ? 1.5 : 0;
  slack = tolerance * cell;
  const Body body =
      ground == Ground::tiles
          ? world.add_tile_grid({size.x, size.y, {cells.begin(), cells.end()}, {cell, cell}, room.min, true})
          : world.add_walkmap({size.x, size.y, cells, tolerance, {cell, cell}, room.min});
  const std::string kind = ground == Ground::tiles ? "tiles" : "walkmap of tolerance " + text(tolerance);
  const std::string json =
      "\"ground\": \"" + kind + "\", \"cell\": " + text(cell) + ", \"rows\": [" + list + "]";
  items.push_back({body, {.position = room.min, .kind = Kind::fixed}, {{}, figure_of(rows, cell), json}});
}

Item Scene::add(const Sample& sample, BodyDef def) {
  def.shape = sample.shape;
  const auto [min, max] = bounds_of(sample.figure);
  return items.emplace_back(Item{world.add(def), def, sample, std::max({-min.x, -min.y, max.x, max.y})});
}

std::optional<Item> Scene::add_somewhere(const Sample& sample, BodyDef def, Numbers numbers, Random& random) {
  const std::optional<Vec2> place = free_place(sample.figure, numbers, random);
  if (!place) return std::nullopt;
  def.position = *place;
  return add(sample, def);
}

std::optional<Vec2> Scene::free_place(const Figure& figure, Numbers numbers, Random& random,
                                      Body except) const {
  const std::vector<Vec2> at = positions();
  const Item guest{.body = except, .sample = {.figure = figure}};
  const double least = numbers == Numbers::lattice && is_convex_solid(figure) ? 0 : 0.01;
  for (int tries = 0; tries < 40; ++tries) {
    const Vec2 place = snapped(random.in(room), numbers);
    if (has_room(guest, place, at, least)) return place;
  }
  return std::nullopt;
}

Figure Scene::solids(Body except) const {
  Figure all;
  for (const Item& item : items) {
    if (item.body == except || !is_solid(item)) continue;
    for (Piece& piece : figure(item)) all.push_back(std::move(piece));
  }
  return all;
}

double Scene::clearance(const Item& item) const {
  const Figure own = figure(item);
  double least = 4;
  for (const Item& other : items) {
    if (other.body == item.body || !is_solid(other)) continue;
    least = gap(placed(own, -world.position(other.body)), other.sample.figure, least);
  }
  return least;
}

bool Scene::keeps_gap(const Item& item, Vec2 from, Vec2 to, const std::vector<Vec2>& at, double least) const {
  const double reach = item.reach + std::max(least, 0.0);
  const Vec2 middle = (from + to) / 2;
  const Vec2 half{std::abs(to.x - middle.x) + reach, std::abs(to.y - middle.y) + reach};
  for (std::size_t i = 0; i < items.size(); ++i) {
    const Item& other = items[i];
    if (std::max(std::abs(at[i].x - middle.x) - half.x, std::abs(at[i].y - middle.y) - half.y) > other.reach)
      continue;
    if (other.body == item.body || !is_solid(other)) continue;
    if (item.def.kind != Kind::mover && other.def.kind != Kind::mover) continue;
    if (!properties::keeps_gap(item.sample.figure, from - at[i], to - at[i], other.sample.figure, least))
      return false;
  }
  return true;
}

bool Scene::has_room(const Item& item, Vec2 place, const std::vector<Vec2>& at, double least) const {
  return keeps_gap(item, place, place, at, least) &&
         (slack == 0 || properties::keeps_gap(item.sample.figure, place - at[0], place - at[0],
                                              items[0].sample.figure, slack));
}

std::vector<Vec2> Scene::positions() const {
  std::vector<Vec2> result;
  read_positions(result);
  return result;
}

void Scene::read_positions(std::vector<Vec2>& out) const {
  out.resize(items.size());
  for (std::size_t i = 0; i < items.size(); ++i) out[i] = world.position(items[i].body);
}

std::string Scene::json(const std::vector<Vec2>& at) const {
  std::string result = "\n\"bounds\": " + text({room.min, room.max}) + ", \"bodies\": [";
  for (std::size_t i = 0; i < items.size(); ++i) {
    const BodyDef& def = items[i].def;
    result += "\n {\"name\": \"" + testing::PrintToString(items[i].body) + "\", \"at\": " + text(at[i]) +
              ", " + items[i].sample.json;
    if (def.kind != Kind::mover)
      result += def.kind == Kind::fixed ? R"(, "kind": "fixed")" : R"(, "kind": "driven")";
    if (def.strength != 0) result += ", \"strength\": " + text(def.strength);
    if (def.sensor) result += ", \"sensor\": true";
    if (def.one_way) result += ", \"one_way\": " + text(*def.one_way);
    if (def.corner_nudge > 0) result += ", \"corner_nudge\": " + text(def.corner_nudge);
    if (const std::optional<Platformer>& legs = def.platformer)
      result +=
          R"(, "platformer": {"snap": )" + text(legs->snap) + ", \"step_up\": " + text(legs->step_up) + "}";
    result += i + 1 < items.size() ? "}," : "}]";
  }
  return result;
}

void furnish(Scene& scene, const Furnishing& furnishing, Random& random) {
  for (int i = 0; i < furnishing.count; ++i) {
    const Form form = random.one_of(furnishing.forms);
    const Sample sample = random_sample(form, random.between(furnishing.smallest, furnishing.largest),
                                        furnishing.numbers, random);
    BodyDef def{.position = snapped(random.in(scene.room), furnishing.numbers), .kind = Kind::fixed};
    if (!random.chance(furnishing.fixed_share))
      def = {.position = def.position, .strength = random.one_of({0.0, 0.0, 1.0, 5.0})};
    if (furnishing.may_overlap) {
      scene.add(sample, def);
    } else {
      scene.add_somewhere(sample, def, furnishing.numbers, random);
    }
  }
}

}  // namespace sidle::properties
