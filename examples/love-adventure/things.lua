-- What there is to click on. Each outline is what is drawn, what blocks the way and what the cursor hits.

---@class Thing
---@field name string
---@field x number
---@field y number
---@field color number[]
---@field outline number[]
---@field use fun(game: Game, thing: Thing): string What happens when the hero gets to it, and what he says.

---@type Thing[]
return {
  {
    name = "brass key", x = 90, y = 640, color = { 0.95, 0.78, 0.25 },
    outline = { -30, -6, -22, -14, -12, -14, -5, -4, 32, -4, 32, 14, 25, 14, 25, 4, 19, 4, 19, 11, 12, 11, 12, 4,
      -5, 4, -12, 14, -22, 14, -30, 6 },
    use = function(game, key)
      game.world:remove(key)
      game.hasKey = true
      return "I have the key."
    end,
  },
  {
    name = "oak door", x = 868, y = 174, color = { 0.66, 0.42, 0.20 },
    outline = { -10, -24, 10, -24, 10, -5, 15, 0, 10, 5, 10, 24, -10, 24, -10, 5, -15, 0, -10, -5 },
    use = function(game, door)
      if not game.hasKey then return "It is locked." end
      game.world:remove(door)
      return "The door is open."
    end,
  },
  {
    name = "rubble", x = 868, y = 621, color = { 0.55, 0.56, 0.60 },
    outline = { -24, -8, -12, -22, 2, -16, 16, -24, 26, -6, 18, 4, 25, 18, 6, 24, -4, 17, -20, 22, -16, 6 },
    use = function() return "It will not budge." end,
  },
  {
    name = "starfern", x = 740, y = 110, color = { 0.35, 0.72, 0.42 },
    outline = { 0, -48, 11, -15, 46, -15, 18, 6, 28, 39, 0, 19, -28, 39, -18, 6, -46, -15, -11, -15 },
    use = function() return "It needs watering." end,
  },
  {
    name = "crown", x = 1174, y = 630, color = { 0.95, 0.85, 0.35 },
    outline = { -26, 16, -30, -14, -14, 0, 0, -20, 14, 0, 30, -14, 26, 16 },
    use = function() return "It is only tin." end,
  },
  {
    name = "ruby", x = 1170, y = 130, color = { 0.90, 0.22, 0.35 },
    outline = { -16, -20, 16, -20, 28, -6, 0, 26, -28, -6 },
    use = function(game, ruby)
      game.world:remove(ruby)
      return "The ruby is mine! The end. R plays again."
    end,
  },
}
