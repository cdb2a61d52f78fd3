#include "lua/api/tiled_export.h"

#include <cmath>

#include "levels/json.h"

namespace sidle::lua {
namespace {

using levels::Json;

constexpr int max_export_depth = 64;

void rename_key(Json& object, const char* from, const char* to) {
  if (!object.contains(from)) return;
  Json value = std::move(object[from]);
  object.erase(from);
  object[to] = std::move(value);
}

/// For any table but one of custom properties.
void respell_keys(Json& object) {
  rename_key(object, "objectGroup", "objectgroup");
  if (object.contains("firstgid") && !object.contains("tilewidth")) {
    rename_key(object, object.contains("exportfilename") ? "exportfilename" : "filename", "source");
  }
  for (const char* form : {"ellipse", "capsule", "point"}) {
    if (object.contains("shape") && object["shape"] == form) object[form] = true;
  }
}

/// The export does not say that a map is infinite, but then its layers come in chunks.
bool has_chunks(const Json& parent) {
  if (!parent.is_object() || !parent.contains("layers")) return parent.contains("chunks");
  return std::ranges::any_of(parent["layers"], has_chunks);
}

Json convert(const Value& value, int depth, bool in_properties);

Json convert_fields(const Value& table, int depth, bool in_properties) {
  lua_State* L = table.state();
  Json object = Json::object();
  lua_pushnil(L);
  const int key_index = lua_gettop(L);
  while (lua_next(L, table.index()) != 0) {
    const Value key(L, key_index, "key");
    if (!key.is(LUA_TSTRING)) table.fail("has the key " + key.description() + ", which Tiled does not write");
    const std::string name(key.text());
    object[name] =
        convert({L, key_index + 1, name.c_str(), &table}, depth + 1, in_properties || name == "properties");
    lua_settop(L, key_index);
  }
  if (!in_properties) respell_keys(object);
  // A property that refers to an object is {id = 12}, where JSON has the number.
  for (Json& member : object) {
    if (in_properties && member.is_object() && member.size() == 1 && member.contains("id"))
      member = Json(member["id"]);
  }
  return object;
}

Json convert(const Value& value, int depth, bool in_properties) {
  if (value.is(LUA_TBOOLEAN)) return as<bool>(value);
  if (value.is(LUA_TSTRING)) return value.text();
  if (value.is(LUA_TNUMBER)) {
    if (!std::isfinite(value.number())) value.fail_type("finite");
    return value.number();
  }
  value.require(LUA_TTABLE, "plain data, as Tiled exports it");
  if (depth == max_export_depth || lua_checkstack(value.state(), LUA_MINSTACK) == 0) {
    throw Error("the map's tables nest too deeply: pass the export as Tiled wrote it");
  }
  if (value.length() == 0) {
    Json object = convert_fields(value, depth, in_properties);
    return object.empty() ? Json::array() : std::move(object);
  }
  Json list = Json::array();
  value.for_each_item([&](const Value& item) { list.push_back(convert(item, depth + 1, in_properties)); });
  return list;
}

}  // namespace

std::string tiled_json(const Value& exported) {
  exported.require(LUA_TTABLE, "a table");
  Json json = convert_fields(exported, 0, false);
  if (has_chunks(json)) json["infinite"] = true;
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace sidle::lua
