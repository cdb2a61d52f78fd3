return {
  name = "moss", tilewidth = 16, tileheight = 16, image = "moss.png", tilecount = 1, properties = {},
  tiles = { { id = 0, properties = { solid = true } } },
}
