-- Where an item of a bump world ends, and what it meets on the way.
local index = require "sidle.bump.index"
local rect = require "sidle.bump.rect"
local responses = require "sidle.bump.responses"

local motion = {}

local max, min = math.max, math.min

--- After this many in one move, an item slides instead. A gap that barely fits would need millions.
local MAX_BOUNCES = 64

--- Whether the rectangles meet only at a corner, as they do at the seam between two tiles of a floor.
---@param col sidle.bump.Collision
---@return boolean
local function isCorner(col)
  local at, item, other = col.touch, col.itemRect, col.otherRect
  local sharedX = min(at.x + item.w, other.x + other.w) - max(at.x, other.x)
  local sharedY = min(at.y + item.h, other.y + other.h) - max(at.y, other.y)
  return not col.overlaps and max(sharedX, sharedY) <= rect.skin
end

---@param col sidle.bump.Collision
---@return number
local function squareDistance(col)
  local a, b = col.itemRect, col.otherRect
  return rect.getSquareDistance(a.x, a.y, a.w, a.h, b.x, b.y, b.w, b.h)
end

--- The earlier comes first; then a side before a corner; then the nearer; then the one added first.
---@param a sidle.bump.Collision
---@param b sidle.bump.Collision
---@return boolean
local function comesBefore(a, b)
  if a.ti ~= b.ti then return a.ti < b.ti end
  if isCorner(a) ~= isCorner(b) then return isCorner(b) end
  return squareDistance(a) < squareDistance(b)
end

---@param world sidle.bump.World
---@param item any
---@param x number
---@param y number
---@param w number
---@param h number
---@param goalX number
---@param goalY number
---@param filter? sidle.bump.Filter
---@return sidle.bump.Collision[] cols
---@return integer count
function motion.project(world, item, x, y, w, h, goalX, goalY, filter)
  local near = index.near(world.native, item, min(x, goalX), min(y, goalY), max(x, goalX) + w, max(y, goalY) + h)
  local cols, count = {}, 0
  for i = 1, #near, 5 do
    local other = near[i]
    local col = rect.detectCollision(x, y, w, h, near[i + 1], near[i + 2], near[i + 3], near[i + 4], goalX, goalY)
    local response = col and (not filter and "slide" or filter and filter(item, other))
    if col and response then
      col.item, col.other, col.type = item, other, response
      count = count + 1
      local place = count
      while place > 1 and comesBefore(col, cols[place - 1]) do
        cols[place], place = cols[place - 1], place - 1
      end
      cols[place] = col
    end
  end
  return cols, count
end

--- Whether an item is bouncing between two others with no room to do so.
---@param cols sidle.bump.Collision[]
---@return boolean
local function isWedged(cols)
  local last, previous = cols[#cols], cols[#cols - 1]
  if #cols > MAX_BOUNCES then return true end
  return previous ~= nil and previous.bounce ~= nil and last.ti == 0
    and last.normal.x == -previous.normal.x and last.normal.y == -previous.normal.y
end

--- Lets the response to each collision choose a new goal, until the way is clear.
---@param world sidle.bump.World
---@param item any
---@param x number
---@param y number
---@param w number
---@param h number
---@param goalX number
---@param goalY number
---@param filter? sidle.bump.Filter
---@return number x
---@return number y
---@return sidle.bump.Collision[] cols
---@return integer count
function motion.travel(world, item, x, y, w, h, goalX, goalY, filter)
  local ahead, count = motion.project(world, item, x, y, w, h, goalX, goalY, filter)
  if count == 0 then return goalX, goalY, ahead, 0 end

  local cols, done = {}, {}
  ---@type sidle.bump.Filter
  local function unlessDone(moving, other)
    if done[other] then return false end
    if filter then return filter(moving, other) end
    return "slide"
  end

  while count > 0 do
    local col = ahead[1]
    local response, from = world.responses[col.type], col.itemRect
    if not response then error(("the filter returned %s, which is no response"):format(tostring(col.type)), 0) end
    cols[#cols + 1] = col

    -- What it bounces off, it can meet again.
    local bounces = response == responses.bounce and not col.overlaps
    local wedged = bounces and isWedged(cols)
    done[col.other] = wedged or not bounces
    if wedged then response = responses.slide end
    goalX, goalY, ahead, count = response(world, col, from.x, from.y, from.w, from.h, goalX, goalY, unlessDone)
    if wedged then col.bounce, col.slide = col.slide, nil end
  end
  return goalX, goalY, cols, #cols
end

return motion
