-- Everything that the game draws. Things are drawn about their centres.
local art = {}

local graphics = love.graphics
local small, large = graphics.newFont(16), graphics.newFont(28)

---@param rgb integer As in 0xff8800.
---@param alpha? number
local function color(rgb, alpha)
  graphics.setColor(math.floor(rgb / 65536) / 255, math.floor(rgb / 256) % 256 / 255, rgb % 256 / 255, alpha or 1)
end

---@param rgb integer
---@param x number
---@param y number
---@param side number
---@param rounding? number
local function square(rgb, x, y, side, rounding)
  color(rgb)
  graphics.rectangle("fill", x - side / 2, y - side / 2, side, side, rounding or 0)
end

---@param rgb integer
---@param x number
---@param y number
---@param radius number
local function disc(rgb, x, y, radius)
  color(rgb)
  graphics.circle("fill", x, y, radius)
end

---@param rows string[]
---@param cell number
function art.room(rows, cell)
  for row, letters in ipairs(rows) do
    for column = 1, #letters do
      local x, y = (column - 0.5) * cell, (row - 0.5) * cell
      if letters:sub(column, column) == "#" then
        square(0x3d4359, x, y, cell)
        square(0x59617f, x, y, cell - 6, 4)
      else
        square((row + column) % 2 == 0 and 0x20232e or 0x242835, x, y, cell)
      end
    end
  end
end

---@param x number
---@param y number
---@param covered boolean
function art.mark(x, y, covered)
  square(covered and 0x5fd38d or 0xe8c547, x, y, 48, 6)
  square(0x242835, x, y, 42, 4)
  disc(0xe8c547, x, y, 4)
end

---@param x number
---@param y number
function art.crate(x, y)
  square(0x7a4e24, x, y, 44, 3)
  square(0xc18a45, x, y, 34)
  color(0x7a4e24)
  graphics.setLineWidth(4)
  graphics.line(x - 18, y - 18, x + 18, y + 18)
  graphics.line(x - 18, y + 18, x + 18, y - 18)
  graphics.setLineWidth(1)
end

---@param x number
---@param y number
function art.barrel(x, y)
  disc(0x6b3b2a, x, y, 21)
  disc(0xb5654a, x, y, 17)
  disc(0x6b3b2a, x + 7, y - 5, 3)
end

---@param x number
---@param y number
function art.iron(x, y)
  square(0x15171e, x, y, 46, 3)
  square(0x8a93a3, x, y, 40, 2)
  for corner = 0, 3 do disc(0x4a505c, x + corner % 2 * 26 - 13, y + math.floor(corner / 2) * 26 - 13, 3) end
end

---@param x number
---@param y number
---@param porter {facingX: number, facingY: number}
function art.porter(x, y, porter)
  square(0x4fb3e8, x, y, 34, 8)
  for side = -7, 7, 14 do
    local eyeX, eyeY = x + side + porter.facingX * 3, y - 3 + porter.facingY * 3
    disc(0xffffff, eyeX, eyeY, 5)
    disc(0x15171e, eyeX + porter.facingX * 2, eyeY + porter.facingY * 2, 2.5)
  end
end

---@param left string
---@param right string
function art.footer(left, right)
  local width, height = graphics.getDimensions()
  color(0xe6e9f2)
  graphics.print(left, small, 16, height - 34)
  color(0x8a93a3)
  graphics.printf(right, small, 0, height - 34, width - 16, "right")
end

---@param text string
function art.banner(text)
  local width, height = graphics.getDimensions()
  color(0x000000, 0.75)
  graphics.rectangle("fill", 0, height / 2 - 50, width, 70)
  color(0x5fd38d)
  graphics.printf(text, large, 0, height / 2 - 32, width, "center")
end

return art
