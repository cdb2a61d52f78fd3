-- In the form of Tiled's Lua export, with a tileset embedded, one saved as XML and one exported as Lua.
return {
  version = "1.10", luaversion = "5.1", orientation = "orthogonal", width = 4, height = 2, tilewidth = 16,
  tileheight = 16, properties = { music = "drips" },
  tilesets = {
    {
      name = "rock", firstgid = 1, tilewidth = 16, tileheight = 16, image = "rock.png", tilecount = 2,
      tileoffset = { x = 0, y = 0 }, properties = {},
      tiles = {
        {
          id = 1, properties = {},
          objectGroup = { objects = { { id = 1, shape = "rectangle", x = 0, y = 8, width = 16, height = 8 } } },
        },
      },
    },
    { name = "ice", firstgid = 3, filename = "ice.tsx" },
    { name = "moss", firstgid = 4, filename = "moss.tsx", exportfilename = "moss.lua" },
  },
  layers = {
    {
      type = "tilelayer", name = "Walls", x = 0, y = 0, width = 4, height = 2, properties = {}, encoding = "lua",
      data = { 1, 2, 0, 0, 0, 0, 0, 0 },
    },
    {
      type = "tilelayer", name = "Ground", x = 0, y = 0, width = 4, height = 2, properties = {}, encoding = "base64",
      data = "AAAAAAAAAAADAAAABAAAAAAAAAAAAAAAAAAAAAAAAAA=",
    },
    {
      type = "objectgroup", name = "Things", properties = {},
      objects = {
        {
          id = 1, name = "pool", type = "Water", shape = "ellipse", x = 0, y = 16, width = 16, height = 16,
          properties = { depth = 3, shape = "point", drain = { id = 2 } },
        },
        { id = 2, name = "start", type = "", shape = "point", x = 40, y = 24, width = 0, height = 0, properties = {} },
      },
    },
  },
}
