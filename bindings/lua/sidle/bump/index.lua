-- Keeps a bump world's rectangles in a sidle world, to find those near an area.
--
-- bump takes any coordinate and any size, and a bullet may fall for ever. So a body is its rectangle
-- clamped into sidle's range, and the exact tests are left to the caller.
local sidle = require "sidle"

local index = {}

local max, min = math.max, math.min

local REACH = sidle.maxCoordinate / 2
--- The least size of a body, and how far searches look past their area. It is well above what sidle
--- counts as touching.
local MARGIN = 1e-3
local PROBE = sidle.centeredBox(2 * MARGIN, 2 * MARGIN)

---@param coordinate number
---@return number
local function clamp(coordinate)
  return max(-REACH, min(REACH, coordinate))
end

---@param x number
---@param y number
---@param w number
---@param h number
---@return boolean
local function inReach(x, y, w, h)
  return min(x, y) >= -REACH and max(x + w, y + h) <= REACH
end

---@param x number
---@param y number
---@param w number
---@param h number
---@return sidle.Shape
local function shapeOf(x, y, w, h)
  if not inReach(x, y, w, h) then w, h = clamp(x + w) - clamp(x), clamp(y + h) - clamp(y) end
  return sidle.box(max(w, MARGIN), max(h, MARGIN))
end

---@param native sidle.World
---@param item any
---@param rect sidle.bump.Rect
function index.add(native, item, rect)
  native:add(item, { shape = shapeOf(rect.x, rect.y, rect.w, rect.h), x = clamp(rect.x), y = clamp(rect.y) })
end

--- Changes both the rectangle and its body.
---@param native sidle.World
---@param item any
---@param rect sidle.bump.Rect
---@param x number
---@param y number
---@param w number
---@param h number
function index.update(native, item, rect, x, y, w, h)
  if w ~= rect.w or h ~= rect.h or not (inReach(x, y, w, h) and inReach(rect.x, rect.y, w, h)) then
    native:setShape(item, shapeOf(x, y, w, h))
  end
  native:teleport(item, clamp(x), clamp(y))
  rect.x, rect.y, rect.w, rect.h = x, y, w, h
end

--- At least the items that touch the area, in the order added.
---@param native sidle.World
---@param left number
---@param top number
---@param right number
---@param bottom number
---@param out? any[]
---@return any[] items
---@return integer count
function index.near(native, left, top, right, bottom, out)
  left, top = clamp(left) - MARGIN, clamp(top) - MARGIN
  return native:queryBox(left, top, clamp(right) + MARGIN - left, clamp(bottom) + MARGIN - top, nil, out)
end

--- At least the items that touch the segment.
---@param native sidle.World
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@return any[]
function index.along(native, x1, y1, x2, y2)
  if not (inReach(x1, y1, 0, 0) and inReach(x2, y2, 0, 0)) then
    return (index.near(native, min(x1, x2), min(y1, y2), max(x1, x2), max(y1, y2)))
  end
  local items = {}
  for i, hit in ipairs((native:castShapeAll(PROBE, x1, y1, x2, y2))) do items[i] = hit.item end
  return items
end

return index
