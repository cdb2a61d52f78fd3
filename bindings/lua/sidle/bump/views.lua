-- Tables that a bump world keeps, and that games read to draw it. Here they are made anew on each reading.
local views = {}

---@param world sidle.bump.World
---@return table<any, sidle.bump.Rect>
function views.rects(world)
  local rects = {}
  for _, item in ipairs((world:getItems())) do
    local x, y, w, h = world:getRect(item)
    rects[item] = { x = x, y = y, w = w, h = h }
  end
  return rects
end

---@param world sidle.bump.World
---@return sidle.bump.Cell[][] # The cells that have an item, by row and column.
function views.rows(world)
  local rows = {}
  for item, at in pairs(views.rects(world)) do
    local firstColumn, firstRow = world:toCell(at.x, at.y)
    for y = firstRow, math.ceil((at.y + at.h) / world.cellSize) do
      rows[y] = rows[y] or {}
      for x = firstColumn, math.ceil((at.x + at.w) / world.cellSize) do
        local cell = rows[y][x] or { x = x, y = y, itemCount = 0, items = {} }
        rows[y][x], cell.itemCount, cell.items[item] = cell, cell.itemCount + 1, true
      end
    end
  end
  return rows
end

return views
