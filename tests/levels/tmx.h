// Small Tiled maps, put together from parts.
#pragma once

#include <string>

namespace sidle::testing {

/// Four plain tiles of 16 pixels. `inside` may say more about them.
inline std::string tileset(const std::string& inside = "", const std::string& attributes = "") {
  return "<tileset firstgid='1' name='set' tilewidth='16' tileheight='16' tilecount='4' " + attributes +
         "><image source='set.png'/>" + inside + "</tileset>";
}

inline std::string tmx(const std::string& inside, const std::string& attributes =
                                                      "width='3' height='2' tilewidth='16' tileheight='16'") {
  return "<map " + attributes + ">\n" + inside + "\n</map>";
}

inline std::string tiles(const std::string& csv, const std::string& attributes = "name='Walls'") {
  return "<layer " + attributes + "><data encoding='csv'>" + csv + "</data></layer>";
}

inline std::string objects(const std::string& inside, const std::string& name = "Walls") {
  return "<objectgroup name='" + name + "'>" + inside + "</objectgroup>";
}

inline std::string property(const std::string& name, const std::string& type, const std::string& value) {
  return "<properties><property name='" + name + "' type='" + type + "' value='" + value + "'/></properties>";
}

/// Tile 0 with a triangle at its top-left corner that is 16 across and 8 down, so every flip differs.
inline const std::string wedge_tile =
    "<tile id='0'><objectgroup><object><polygon points='0,0 16,0 0,8'/></object></objectgroup></tile>";

}  // namespace sidle::testing
