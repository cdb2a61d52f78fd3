local sidle = require "sidle"
local helpers = require "helpers"
local addBox, gives, like = helpers.addBox, helpers.gives, helpers.like

describe("a move", function()
  local world, hero, wall
  before_each(function()
    world = sidle.newWorld()
    hero = addBox(world, "hero", 0, 0, { strength = 10 })
    wall = addBox(world, "wall", 60, -100, { kind = "fixed", shape = sidle.box(16, 200) })
  end)

  it("slides, and reports its contacts", function()
    local contacts = {}
    gives({ 44, 22, 1 }, world:move(hero, 88, 22, nil, contacts))
    like({ other = wall, normalX = -1, normalY = 0, pointX = 60, x = 44, y = 11, response = "slide" }, contacts[1])
  end)

  it("takes a response by name or in a table", function()
    gives({ 44, 11 }, world:move(hero, 88, 22, { response = "stop", dryRun = true }))
    gives({ 0, 0 }, world:getPosition(hero))
    gives({ 0, 22, 1, false, false, false, -88, 22 }, world:move(hero, 88, 22, "bounce"))
  end)

  it("pushes what is weaker, and reports it", function()
    local crate, pushed = addBox(world, "crate", 20, 0), {}
    gives({ 28, 0 }, world:move(hero, 50, 0, nil, nil, pushed))
    assert.equal(1, #pushed)
    like({ item = crate, x = 44, y = 0 }, pushed[1])
  end)

  it("asks a filter about the game's own objects, and takes nil for ignore", function()
    local coin, ghost, contacts = addBox(world, "coin", 20, 0), addBox(world, "ghost", 40, 0), {}
    local responses = { [coin] = "cross", [wall] = "stop" }
    gives({ 44, 0, 2 }, world:move(hero, 100, 0, function(moving, other)
      assert.equal(hero, moving)
      return responses[other]
    end, contacts))
    like({ other = coin, response = "cross" }, contacts[1])
    like({ other = wall, response = "stop" }, contacts[2])
    gives({ 40, 0 }, world:getPosition(ghost))
  end)

  it("reports what a driven body crushes", function()
    local piston, crushed = addBox(world, "piston", -20, 0, { kind = "driven" }), {}
    gives({ 28, 0 }, world:move(piston, 100, 0, nil, nil, nil, crushed))
    like({ hero }, crushed)
  end)

  it("says what a platformer stands on, and lets it drop through", function()
    local ledge = addBox(world, "ledge", 0, 30, { kind = "fixed", oneWay = true })
    world:redefine(hero, { platformer = true })
    gives({ 0, 14, 1, true, false, false }, world:move(hero, 0, 50))
    gives({ true, false, false, ledge, 0, -1 }, world:getFooting(hero))
    gives({ 0, 64, 0, false }, world:move(hero, 0, 50, { dropThrough = true }))
  end)

  it("can be replaced by placing and resolving", function()
    local stuck = { "stale" }
    world:setPosition(hero, 58, 0)
    assert.is_true(world:resolve(stuck))
    assert.same({}, stuck)
    gives({ 44, 0 }, world:getPosition(hero))
    world:addBounds("cell", 0, 0, 8, 8)
    assert.is_false(world:resolve(stuck))
    like({ hero }, stuck)
  end)

  it("leads to sensor events, which name removed items too", function()
    local zone, events = addBox(world, "zone", 20, 0, { sensor = true }), {}
    world:move(hero, 10, 0)
    assert.equal(1, world:step(0, events))
    like({ type = "enter", sensor = zone, other = hero }, events[1])
    world:remove(hero)
    addBox(world, "takes the hero's place", -100, 0)
    assert.equal(1, world:step(0, events))
    like({ type = "exit", sensor = zone, other = hero }, events[1])
  end)
end)
