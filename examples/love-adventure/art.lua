-- Everything that the game draws.
local art = {}

local graphics = love.graphics
local font = graphics.newFont(16)

--- Paints flagstones where the walkmap has floor, and walls that cast a shadow elsewhere.
---@param walkmap any An ImageData.
---@return any image
function art.paintRoom(walkmap)
  ---@param x integer
  ---@param y integer
  ---@return boolean
  local function isWall(x, y)
    return x < 0 or y < 0 or walkmap:getPixel(x, y) > 0.5
  end

  local picture = love.image.newImageData(walkmap:getDimensions())
  picture:mapPixel(function(x, y)
    if isWall(x, y) then
      local light = isWall(x - 2, y - 2) and 1 or 1.3
      return 0.42 * light, 0.40 * light, 0.50 * light, 1
    end
    local row = math.floor(y / 40)
    local along = x + row % 2 * 32
    local light = 0.9 + 0.2 * love.math.noise(math.floor(along / 64) * 7.3, row * 3.7)
    if y % 40 < 2 or along % 64 < 2 then light = 0.75 end
    if isWall(x - 7, y - 7) then light = light * 0.6 end
    return 0.17 * light, 0.19 * light, 0.24 * light, 1
  end)
  return graphics.newImage(picture)
end

---@param thing Thing
---@param hovered boolean
function art.thing(thing, hovered)
  graphics.push("all")
  graphics.translate(thing.x, thing.y)
  graphics.setColor(thing.color)
  for _, triangle in ipairs(love.math.triangulate(thing.outline)) do graphics.polygon("fill", triangle) end
  graphics.setColor(hovered and { 1, 1, 1 } or { 0, 0, 0, 0.6 })
  graphics.setLineWidth(hovered and 3 or 1.5)
  graphics.polygon("line", thing.outline)
  graphics.pop()
end

---@param x number
---@param y number
function art.hero(x, y)
  graphics.setColor(0.31, 0.70, 0.91)
  graphics.circle("fill", x, y, 14)
  for side = -5, 5, 10 do
    graphics.setColor(1, 1, 1)
    graphics.circle("fill", x + side, y - 3, 4)
    graphics.setColor(0, 0, 0)
    graphics.circle("fill", x + side, y - 2, 2)
  end
end

---@param points number[]
function art.path(points)
  if #points < 4 then return end
  graphics.setColor(0.31, 0.70, 0.91, 0.6)
  for i = 1, #points - 3, 2 do graphics.line(points[i], points[i + 1], points[i + 2], points[i + 3]) end
  graphics.circle("line", points[#points - 1], points[#points], 6)
end

--- Text on a dark plate, centred on x but kept on the screen.
---@param text string
---@param x number
---@param y number
function art.label(text, x, y)
  if text == "" then return end
  local width = font:getWidth(text) + 16
  local left = math.floor(math.max(0, math.min(graphics.getWidth() - width, x - width / 2)))
  local top = math.floor(math.max(0, y))
  graphics.setColor(0, 0, 0, 0.7)
  graphics.rectangle("fill", left, top, width, 24, 6)
  graphics.setColor(1, 1, 1)
  graphics.print(text, font, left + 8, top + 3)
end

return art
