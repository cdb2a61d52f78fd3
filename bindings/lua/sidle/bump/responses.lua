-- bump's four responses. Each returns the new goal, and the collisions on the way there.
local responses = {}

--- Whether the item started inside the other, and is moving out of it or along it.
---@param col sidle.bump.Collision
---@return boolean
local function isLeaving(col)
  local move, normal = col.move, col.normal
  return col.overlaps and (move.x ~= 0 or move.y ~= 0) and move.x * normal.x + move.y * normal.y >= 0
end

---@type sidle.bump.Response
function responses.cross(world, col, x, y, w, h, goalX, goalY, filter)
  goalX, goalY = goalX or x, goalY or y
  return goalX, goalY, world:project(col.item, x, y, w, h, goalX, goalY, filter)
end

---@type sidle.bump.Response
function responses.touch(world, col, x, y, w, h, goalX, goalY, filter)
  if isLeaving(col) then return responses.cross(world, col, x, y, w, h, goalX, goalY, filter) end
  return col.touch.x, col.touch.y, {}, 0
end

---@type sidle.bump.Response
function responses.slide(world, col, x, y, w, h, goalX, goalY, filter)
  local move, normal, touch = col.move, col.normal, col.touch
  goalX, goalY = goalX or x, goalY or y
  if move.x * normal.x < 0 then goalX = touch.x end
  if move.y * normal.y < 0 then goalY = touch.y end
  col.slide = { x = goalX, y = goalY }
  return goalX, goalY, world:project(col.item, touch.x, touch.y, w, h, goalX, goalY, filter)
end

---@type sidle.bump.Response
function responses.bounce(world, col, x, y, w, h, goalX, goalY, filter)
  local move, normal, touch = col.move, col.normal, col.touch
  goalX, goalY = goalX or x, goalY or y
  if move.x == 0 and move.y == 0 then goalX, goalY = touch.x, touch.y end
  if move.x * normal.x < 0 then goalX = touch.x - (goalX - touch.x) end
  if move.y * normal.y < 0 then goalY = touch.y - (goalY - touch.y) end
  col.bounce = { x = goalX, y = goalY }
  return goalX, goalY, world:project(col.item, touch.x, touch.y, w, h, goalX, goalY, filter)
end

return responses
