// Loading large levels: whether time and memory grow in step with their size.
//
// The walkmaps are PNG files of round pillars, and the tile maps are Tiled files with a fifth of their cells
// walls, some of them slopes. Each is as dense at every size, and is read from memory by `load_level`. Time
// is the median of three loads in CPU time. Peak is the most that the process's resident memory grew during
// one (on Linux), and kept is the heap that the world holds afterwards. A figure of the last line is the
// cost per cell at the largest size over that at the smallest, the worst of its kind: 1 is in step.
#include <zlib.h>

#include <algorithm>
#include <cstdint>
#include <string>

#include "sidle/levels.h"
#include "support/measure.h"
#include "support/program.h"
#include "support/random.h"

namespace bench {
namespace {

constexpr int rounds = 3;

std::string deflated(const std::string& bytes) {
  uLongf size = compressBound(bytes.size());
  std::string packed(size, 0);
  require(compress2(reinterpret_cast<Bytef*>(packed.data()), &size,
                    reinterpret_cast<const Bytef*>(bytes.data()), bytes.size(), Z_BEST_SPEED) == Z_OK,
          "zlib failed");
  packed.resize(size);
  return packed;
}

std::string big_endian(std::uint32_t number) {
  std::string bytes;
  for (const int shift : {24, 16, 8, 0}) bytes += static_cast<char>(number >> shift);
  return bytes;
}

std::string png_chunk(const std::string& type, const std::string& data) {
  const std::string body = type + data;
  return big_endian(data.size()) + body +
         big_endian(crc32(0, reinterpret_cast<const Bytef*>(body.data()), body.size()));
}

/// An RGB image with a pillar in each square of 64 pixels.
std::string walkmap(int side) {
  constexpr int square = 64;
  const std::size_t row_bytes = 1 + 3 * static_cast<std::size_t>(side);  // The first names a filter.
  std::string rows(row_bytes * side, 0);
  Random random(1);
  for (int top = 0; top < side; top += square) {
    for (int left = 0; left < side; left += square) {
      const double radius = random.between(8, 22);
      const sidle::Vec2 center = random.in({{24, 24}, {40, 40}});
      for (int pixel = 0; pixel < square * square; ++pixel) {
        const sidle::Cell at{pixel % square, pixel / square};
        if (std::hypot(at.x - center.x, at.y - center.y) < radius)
          std::fill_n(&rows[(top + at.y) * row_bytes + 1 + 3 * (left + at.x)], 3, '\xff');
      }
    }
  }
  return "\x89PNG\r\n\x1a\n" +
         png_chunk("IHDR", big_endian(side) + big_endian(side) + std::string{8, 2, 0, 0, 0}) +
         png_chunk("IDAT", deflated(rows)) + png_chunk("IEND", "");
}

/// Tile 1 is floor, 2 a wall and 3 a slope.
std::string tile_ids(int side) {
  Random random(2);
  std::string ids;
  for (int cell = 0; cell < side * side; ++cell) {
    const int draw = random.below(25);
    ids += draw == 0 ? "3," : draw < 5 ? "2," : "1,";
  }
  ids.pop_back();
  return ids;
}

std::string tiled_xml(int side) {
  const std::string size = "width='" + std::to_string(side) + "' height='" + std::to_string(side) + "'";
  return "<map tilewidth='16' tileheight='16' " + size + R"(>
    <tileset firstgid='1' tilewidth='16' tileheight='16'><tile id='0'/>
      <tile id='1'><properties><property name='solid' value='true'/></properties></tile>
      <tile id='2'><properties><property name='solid' value='true'/></properties>
        <objectgroup><object><polygon points='0,16 16,0 16,16'/></object></objectgroup></tile>
    </tileset><layer><data encoding='csv'>)" +
         tile_ids(side) + "</data></layer></map>";
}

std::string tiled_json(int side) {
  const std::string size = "\"width\": " + std::to_string(side) + ", \"height\": " + std::to_string(side);
  return R"({"tilewidth": 16, "tileheight": 16, )" + size + R"(,
    "tilesets": [{"firstgid": 1, "tilewidth": 16, "tileheight": 16, "tiles": [{"id": 0},
      {"id": 1, "properties": [{"name": "solid", "value": true}]},
      {"id": 2, "properties": [{"name": "solid", "value": true}], "objectgroup": {"objects": [
        {"polygon": [{"x": 0, "y": 16}, {"x": 16, "y": 0}, {"x": 16, "y": 16}]}]}}]}],
    "layers": [{"type": "tilelayer", "data": [)" +
         tile_ids(side) + "]}]}";
}

struct Cost {
  double seconds = 0;
  double peak_bytes = 0;
  double kept_bytes = 0;
};

Cost load(const std::string& file, int side) {
  const sidle::LevelOptions options{.read_file = [&](const std::string& /*path*/) { return file; }};
  Cost cost;
  std::vector<double> times;
  for (int round = 0; round < rounds; ++round) {
    const double heap_before = heap_bytes();
    sidle::World world;
    sidle::Level level;
    cost.peak_bytes = peak_bytes(
        [&] { times.push_back(cpu_time([&] { level = sidle::load_level(world, "level", options); })); });
    cost.kept_bytes = heap_bytes() - heap_before;
    const sidle::Rect whole{{}, level.cell_size * side};
    require(level.bounds == whole && !world.line_of_sight({1, 1}, whole.max * 0.9), "the level has no walls");
  }
  cost.seconds = median(times);
  return cost;
}

/// Prints a table, and returns how the time and the peak for each cell grow.
std::pair<double, double> sizes(const std::string& title, std::string (*make)(int), int largest) {
  Table table(title, {"cells", "file, MB", "ms", "ns a cell", "peak, MB", "bytes a cell", "kept, MB"});
  std::vector<Cost> per_cell;
  for (const int side : {largest / 4, largest / 2, largest}) {
    const std::string file = make(side);
    const Cost cost = load(file, side);
    const double cells = static_cast<double>(side) * side;
    per_cell.push_back({cost.seconds / cells, cost.peak_bytes / cells});
    table.add(std::to_string(side) + " x " + std::to_string(side),
              {static_cast<double>(file.size()) / 1e6, cost.seconds * 1e3, per_cell.back().seconds * 1e9,
               cost.peak_bytes / 1e6, per_cell.back().peak_bytes, cost.kept_bytes / 1e6});
  }
  table.print();
  return {per_cell.back().seconds / per_cell.front().seconds,
          per_cell.back().peak_bytes / per_cell.front().peak_bytes};
}

Figures loading(const Arguments& /*arguments*/) {
  const auto [image_time, image_memory] = sizes("Walkmap, PNG", walkmap, 4096);
  const auto [xml_time, xml_memory] = sizes("Tile map, XML", tiled_xml, 2000);
  const auto [json_time, json_memory] = sizes("Tile map, JSON", tiled_json, 2000);
  return {{"walkmap_time_growth", image_time},
          {"walkmap_memory_growth", image_memory},
          {"tiles_time_growth", std::max(xml_time, json_time)},
          {"tiles_memory_growth", std::max(xml_memory, json_memory)}};
}

}  // namespace
}  // namespace bench

int main(int argc, char** argv) { return bench::run(argc, argv, {}, bench::loading); }
