-- Push a crate or a barrel onto every mark. Run it with `scripts/love crates`.
local sidle = require "sidle"
local art = require "art"
local rooms = require "rooms"

local CELL, SPEED = 48, 260
local CARGO = 2 -- The layer of what counts on a mark.

---@type table<string, {look: string, shape: sidle.Shape, strength: number, layers: integer?, cornerNudge: number?}>
local legend = {
  ["@"] = { look = "porter", shape = sidle.centeredBox(34, 34), strength = 10, cornerNudge = 8 },
  c = { look = "crate", shape = sidle.centeredBox(44, 44), strength = 0, layers = CARGO },
  o = { look = "barrel", shape = sidle.circle(21), strength = 0, layers = CARGO },
  I = { look = "iron", shape = sidle.centeredBox(46, 46), strength = 20 },
}
local onlyCargo = { mask = CARGO }

local world = sidle.newWorld()
local room, porter, things, marks, status = 1, {}, {}, {}, ""
local solved, debugging = false, false
local contacts = {} ---@type sidle.Contact[]

---@param number integer
local function enter(number)
  world:release()
  world = sidle.newWorld()
  room, things, marks = number, {}, {}
  world:addTileGrid("walls", { cells = rooms[room], cellSize = CELL })
  for row, letters in ipairs(rooms[room]) do
    for column = 1, #letters do
      local letter, x, y = letters:sub(column, column), (column - 0.5) * CELL, (row - 0.5) * CELL
      local kind = legend[letter]
      if kind then
        things[#things + 1] = world:add({ look = kind.look, facingX = 1, facingY = 0 }, {
          x = x, y = y, shape = kind.shape, strength = kind.strength, layers = kind.layers,
          cornerNudge = kind.cornerNudge,
        })
      end
      if letter == "@" then porter = things[#things] end
      if letter == "x" then marks[#marks + 1] = { x = x, y = y } end
    end
  end
end

local function countMarks()
  local covered = 0
  for _, mark in ipairs(marks) do
    mark.covered = world:isSolid(mark.x, mark.y, onlyCargo)
    if mark.covered then covered = covered + 1 end
  end
  solved = covered == #marks
  local text = ("Room %d: %d of %d marks"):format(room, covered, #marks)
  if text ~= status then love.window.setTitle("Crates. " .. text) end
  status = text
end

---@param ... string Keys.
---@return number
local function held(...)
  return love.keyboard.isDown(...) and 1 or 0
end

function love.load()
  enter(1)
end

---@param dt number
function love.update(dt)
  local across, down = held("right", "d") - held("left", "a"), held("down", "s") - held("up", "w")
  local length = math.sqrt(across * across + down * down)
  if length > 0 then
    porter.facingX, porter.facingY = across / length, down / length
    -- This one call slides along walls and pushes whole rows of crates.
    world:move(porter, porter.facingX * SPEED * dt, porter.facingY * SPEED * dt, "slide", contacts)
  end
  countMarks()
end

---@param key string
function love.keypressed(key)
  if key == "r" then enter(room) end
  if key == "space" and solved then enter(room % #rooms + 1) end
  if key == "tab" then debugging = not debugging end
  if key == "escape" then love.event.quit() end
end

function love.draw()
  art.room(rooms[room], CELL)
  for _, mark in ipairs(marks) do art.mark(mark.x, mark.y, mark.covered) end
  for _, thing in ipairs(things) do
    local x, y = world:getPosition(thing)
    art[thing.look](x, y, thing)
  end
  if debugging then
    world:draw()
    for _, contact in ipairs(contacts) do sidle.drawContact(contact, 24) end
  end
  art.footer(status, "Arrows: push    R: start again    Tab: shapes")
  if solved then art.banner(room < #rooms and "Well stacked! Space: next room" or "All done! Space: play again") end
end
