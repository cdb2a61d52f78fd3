local sidle = require "sidle"
local helpers = require "helpers"
local addBox, fails = helpers.addBox, helpers.fails

local command = os.getenv("SIDLE_COMMAND")
local withCommand = command and it or pending

--- What `sidle run` prints for the world's recording, errors included.
local function replay(world)
  local path = os.tmpname()
  local file = assert(io.open(path, "wb"))
  file:write(world:getRecordedScene())
  file:close()
  local pipe = assert(io.popen(("exec env -u LD_PRELOAD '%s' run '%s' 2>&1"):format(command, path)))
  local printed = pipe:read("*a")
  pipe:close()
  os.remove(path)
  return printed
end

local function assertReplays(world)
  local printed = replay(world)
  assert.equal(world:hash(), printed:match('"hash":"(%x+)"}\n$'), printed)
  return printed
end

describe("a recording", function()
  local world, hero, crate
  before_each(function()
    world = sidle.newWorld()
    hero = addBox(world, "hero", 0, 0, { strength = 1 })
    crate = addBox(world, "crate", 20, 0)
  end)

  withCommand("replays a game from the middle, with its levels, filters, questions and rewinds", function()
    world:loadLevel("examples/cellar.tmx", { movers = { "class:barrel" } })
    world:teleport(hero, 40, 40)
    world:teleport(crate, 60, 40)
    world:walkTo(hero, 380, 200)
    world:step(0.1)
    local early = world:save()
    world:startRecording()
    world:step(1 / 3)
    world:restore(early)
    world:loadLevel("examples/walkmap.png", { enclose = false })
    world:move(hero, 50, 0.1, function(_, other) return other == crate and "cross" or "slide" end)
    local late = world:save()
    world:remove(crate)
    addBox(world, "newcomer", 100, 100, { rotation = 10 })
    world:restore(late)
    world:step(1 / 60)
    local _, status = world:findPath(hero, 380, 200)
    assert.is_truthy(assertReplays(world):find('"status":"' .. status .. '"', 1, true))
  end)

  withCommand("replays a filter that changes its mind", function()
    world:startRecording()
    local asked = 0
    world:move(hero, 50, 3, function()
      asked = asked + 1
      return asked == 1 and "slide" or "ignore"
    end)
    assert.is_truthy(world:getRecordedScene():find('["b0", "b1", "slide", "ignore"]', 1, true))
    assertReplays(world)
  end)

  it("leaves out calls that fail, and those made from a filter", function()
    world:startRecording()
    fails("no thanks", world.move, world, hero, 50, 0, function() error("no thanks") end)
    world:move(hero, 50, 0, function() return world:isSolid(25, 5) and "stop" or "slide" end)
    local _, steps = world:getRecordedScene():gsub("\n  {", "")
    assert.equal(2, steps) -- The move and the hash.
  end)

  it("stays within its size", function()
    world:startRecording { maxBytes = 4000 }
    for _ = 1, 1000 do world:move(hero, 0, 0.1) end
    local size = #world:getRecordedScene():match('"script".*')
    assert.is_true(size > 2000 and size < 4200, size)
  end)

  it("refuses misuse", function()
    fails("not recording", world.getRecordedScene, world)
    fails("maxBytes", world.startRecording, world, { maxBytes = 0 })
    fails("greatest size", world.startRecording, world, { maxBytes = 2 ^ 27 })
    world:startRecording()
    fails("not change it", world.move, world, hero, 50, 0, function() world:stopRecording() end)
    world:stopRecording()
    fails("not recording", world.getRecordedScene, world)
  end)
end)
