-- bump's tests on rectangles, each given as x, y, width and height.
local rect = {}

local abs, huge, max, min = math.abs, math.huge, math.max, math.min

--- As in the rest of sidle, anything shallower than this is touching, so rounding never makes a ledge.
local SKIN = 5e-7
rect.skin = SKIN

---@param x number
---@param y number
---@param w number
---@param h number
---@param px number
---@param py number
---@return number x
---@return number y
function rect.getNearestCorner(x, y, w, h, px, py)
  return abs(px - x) < abs(px - x - w) and x or x + w, abs(py - y) < abs(py - y - h) and y or y + h
end

--- When something that starts at `from` and moves by `by` enters and leaves the open interval.
---@param from number
---@param by number
---@param low number
---@param high number
---@return number enter
---@return number leave
local function crossing(from, by, low, high)
  if by > 0 then return (low - from) / by, (high - from) / by end
  if by < 0 then return (high - from) / by, (low - from) / by end
  if from > low and from < high then return -huge, huge end
  return huge, -huge
end

--- The part of a line, from `ti1` to `ti2` of the way along the segment, that lies in the rectangle.
---@param x number
---@param y number
---@param w number
---@param h number
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param ti1? number Default 0.
---@param ti2? number Default 1.
---@return number? ti1 Nil if the line misses it.
---@return number? ti2
---@return number? normalX1 Where it enters; zero if that is before `ti1`.
---@return number? normalY1
---@return number? normalX2 Where it leaves.
---@return number? normalY2
function rect.getSegmentIntersectionIndices(x, y, w, h, x1, y1, x2, y2, ti1, ti2)
  ti1, ti2 = ti1 or 0, ti2 or 1
  local enterX, leaveX = crossing(x1, x2 - x1, x, x + w)
  local enterY, leaveY = crossing(y1, y2 - y1, y, y + h)
  local enter, leave = max(ti1, enterX, enterY), min(ti2, leaveX, leaveY)
  if enter > leave or enter == huge then return nil end

  local signX, signY = x2 > x1 and 1 or -1, y2 > y1 and 1 or -1
  local entersX, leavesX = enter > ti1 and enter == enterX, leave < ti2 and leave == leaveX
  local entersY, leavesY = enter > ti1 and not entersX, leave < ti2 and not leavesX
  return enter, leave, entersX and -signX or 0, entersY and -signY or 0, leavesX and signX or 0,
    leavesY and signY or 0
end

--- The moves of the first rectangle that would leave it overlapping the second.
---@param x1 number
---@param y1 number
---@param w1 number
---@param h1 number
---@param x2 number
---@param y2 number
---@param w2 number
---@param h2 number
---@return number x, number y, number w, number h
function rect.getDiff(x1, y1, w1, h1, x2, y2, w2, h2)
  return x2 - x1 - w1, y2 - y1 - h1, w1 + w2, h1 + h2
end

--- The border does not count.
---@param x number
---@param y number
---@param w number
---@param h number
---@param px number
---@param py number
---@return boolean
function rect.containsPoint(x, y, w, h, px, py)
  return min(px - x, py - y, x + w - px, y + h - py) > SKIN
end

---@param x1 number
---@param y1 number
---@param w1 number
---@param h1 number
---@param x2 number
---@param y2 number
---@param w2 number
---@param h2 number
---@return boolean
function rect.isIntersecting(x1, y1, w1, h1, x2, y2, w2, h2)
  return x1 + w1 > x2 and x2 + w2 > x1 and y1 + h1 > y2 and y2 + h2 > y1
end

--- Between their centres.
---@param x1 number
---@param y1 number
---@param w1 number
---@param h1 number
---@param x2 number
---@param y2 number
---@param w2 number
---@param h2 number
---@return number
function rect.getSquareDistance(x1, y1, w1, h1, x2, y2, w2, h2)
  local across, down = x1 - x2 + (w1 - w2) / 2, y1 - y2 + (h1 - h2) / 2
  return across * across + down * down
end

-- The rest sweeps the item's corner against the other rectangle grown by the item's size:
--
--     left, top +-------+---------+
--               | item  |         |
--               +-------+---------+
--               |       |  other  |
--               +-------+---------+ right, bottom

--- For an item that starts inside. The normal is that of the nearest side. The item is put on that side
--- if it has no motion, or presses in while it still sticks out there; any other touches where it is.
---@param col sidle.bump.Collision
---@param left number
---@param top number
---@param right number
---@param bottom number
local function describeOverlap(col, left, top, right, bottom)
  local item, move, normal, touch = col.itemRect, col.move, col.normal, col.touch
  local sideX, sideY = rect.getNearestCorner(left, top, right - left, bottom - top, item.x, item.y)
  local depthX, depthY = abs(sideX - item.x), abs(sideY - item.y)
  local still = move.x == 0 and move.y == 0
  col.overlaps, col.ti = true, -min(item.w, depthX) * min(item.h, depthY)
  if depthX < depthY then
    normal.x = sideX < item.x and -1 or 1
    if still or (move.x * normal.x < 0 and depthX < item.w) then touch.x = sideX end
  else
    normal.y = sideY < item.y and -1 or 1
    if still or (move.y * normal.y < 0 and depthY < item.h) then touch.y = sideY end
  end
end

--- For an item that starts outside. It touches exactly on the side that it hits.
---@param col sidle.bump.Collision
---@param left number
---@param top number
---@param right number
---@param bottom number
local function describeHit(col, left, top, right, bottom)
  local move, normal, touch = col.move, col.normal, col.touch
  local enterX = crossing(touch.x, move.x, left, right)
  local enterY = crossing(touch.y, move.y, top, bottom)
  col.ti = max(0, enterX, enterY)
  if enterX >= enterY then
    normal.x = move.x > 0 and -1 or 1
    touch.x, touch.y = move.x > 0 and left or right, touch.y + move.y * col.ti
  else
    normal.y = move.y > 0 and -1 or 1
    touch.x, touch.y = touch.x + move.x * col.ti, move.y > 0 and top or bottom
  end
end

--- Whether the rectangle is deeper than the skin in the other, anywhere on its way.
---@param x number
---@param y number
---@param w number
---@param h number
---@param otherX number
---@param otherY number
---@param otherW number
---@param otherH number
---@param goalX number
---@param goalY number
---@return boolean
local function collides(x, y, w, h, otherX, otherY, otherW, otherH, goalX, goalY)
  local enterX, leaveX = crossing(x, goalX - x, otherX - w + SKIN, otherX + otherW - SKIN)
  local enterY, leaveY = crossing(y, goalY - y, otherY - h + SKIN, otherY + otherH - SKIN)
  return max(0, enterX, enterY) < min(1, leaveX, leaveY)
end

--- The collision of a rectangle on its way to a goal with another, without `item`, `other` and `type`.
---@param x number
---@param y number
---@param w number
---@param h number
---@param otherX number
---@param otherY number
---@param otherW number
---@param otherH number
---@param goalX? number
---@param goalY? number
---@return sidle.bump.Collision?
function rect.detectCollision(x, y, w, h, otherX, otherY, otherW, otherH, goalX, goalY)
  goalX, goalY = goalX or x, goalY or y
  if not collides(x, y, w, h, otherX, otherY, otherW, otherH, goalX, goalY) then return nil end
  ---@type sidle.bump.Collision
  local col = {
    overlaps = false,
    ti = 0,
    move = { x = goalX - x, y = goalY - y },
    normal = { x = 0, y = 0 },
    touch = { x = x, y = y },
    itemRect = { x = x, y = y, w = w, h = h },
    otherRect = { x = otherX, y = otherY, w = otherW, h = otherH },
  }
  local describe = collides(x, y, w, h, otherX, otherY, otherW, otherH, x, y) and describeOverlap or describeHit
  describe(col, otherX - w, otherY - h, otherX + otherW, otherY + otherH)
  return col
end

return rect
