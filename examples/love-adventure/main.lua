-- Point and click on a painted walkmap: find the key, open the door, take the ruby.
-- Run it with `scripts/love adventure`.
local sidle = require "sidle"
local art = require "art"
local things = require "things"

local SPEED, REACH = 420, 10

local walkmap = love.image.newImageData("walkmap.png") -- Black is floor.
local backdrop = art.paintRoom(walkmap)
local hero = { name = "me" }
local notHero = { ignore = hero }
local path, title, debugging = {}, "", false

---@class Game
---@field world sidle.World
---@field words string What the hero last said.
---@field hasKey? boolean
---@field errand? Thing What he is on his way to.
---@field hovered? Thing
local game

local function start()
  local world = sidle.newWorld()
  world:addWalkmap("room", { image = walkmap })
  world:add(hero, { shape = sidle.circle(14), x = 100, y = 100 })
  for _, thing in ipairs(things) do
    world:add(thing, { shape = sidle.polygon(thing.outline), x = thing.x, y = thing.y, kind = "fixed" })
  end
  world:prepare(hero)
  game = { world = world, words = "There is a ruby here somewhere." }
end

function love.load()
  start()
end

---@param x number
---@param y number
function love.mousepressed(x, y)
  game.errand, game.words = game.world:pick(x, y, notHero), ""
  if game.errand then
    game.world:walkTo(hero, game.errand, { speed = SPEED, reach = REACH })
  else
    game.world:walkTo(hero, x, y, { speed = SPEED })
  end
end

---@param key string
function love.keypressed(key)
  if key == "r" then start() end
  if key == "tab" then debugging = not debugging end
  if key == "escape" then love.event.quit() end
end

---@param dt number
function love.update(dt)
  local world = game.world
  world:step(dt)
  local state = world:getWalkStatus(hero)
  if state == "arrived" or state == "blocked" then
    world:cancelWalk(hero)
    if state == "blocked" then
      game.words = "I can get no nearer."
    elseif game.errand then
      game.words = game.errand.use(game, game.errand)
    end
  end

  local x, y = love.mouse.getPosition()
  game.hovered = world:pick(x, y, notHero)
  local text = ("The Vault. %s [%s]"):format(game.words, game.hovered and game.hovered.name or "")
  if text ~= title then love.window.setTitle(text) end
  title = text
end

function love.draw()
  local world = game.world
  love.graphics.setColor(1, 1, 1)
  love.graphics.draw(backdrop)
  art.path(world:getRemainingPath(hero, path))
  for _, thing in ipairs(things) do
    if world:has(thing) then art.thing(thing, thing == game.hovered) end
  end
  local x, y = world:getPosition(hero)
  art.hero(x, y)
  if debugging then world:draw({ meshOf = hero }) end
  art.label(game.words, x, y - 48)
  if game.hovered then art.label(game.hovered.name, game.hovered.x, game.hovered.y + 42) end
  art.label("Click: walk or use    Tab: the mesh    R: start again", 640, 696)
end
