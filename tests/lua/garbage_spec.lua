local sidle = require "sidle"
local helpers = require "helpers"
local addBox, collect, withFinalizer = helpers.addBox, helpers.collect, helpers.withFinalizer

describe("the collector", function()
  local weak
  before_each(function() weak = setmetatable({}, { __mode = "v" }) end)

  it("leaves an item while it is in a world, and takes it after", function()
    local world, hits = sidle.newWorld(), {}
    weak.item = addBox(world, "a", 0, 0)
    collect()
    assert.equal("a", world:castRayAll(-5, 5, 5, 5, nil, hits)[1].item.name)
    world:remove(weak.item)
    world:castRayAll(-5, 5, 5, 5, nil, hits)
    collect()
    assert.is_nil(weak.item)
  end)

  it("takes a removed item at the next step, in a world with sensors", function()
    local world = sidle.newWorld()
    weak.item = addBox(world, "a", 0, 0, { sensor = true })
    world:remove(weak.item)
    world:step(0)
    collect()
    assert.is_nil(weak.item)
  end)

  it("takes a world and items that refer to each other", function()
    coroutine.wrap(function()
      local world = sidle.newWorld()
      weak.item = world:add({ world = world }, { shape = sidle.circle(1) })
    end)()
    collect()
    assert.is_nil(weak.item)
  end)

  it("leaves a body's shape, and a room's world", function()
    local world = sidle.newWorld()
    world:add("a", { shape = sidle.polygon { 0, 0, 9, 0, 0, 9 } })
    local room = sidle.newWorld():addRoom("floor", { masks = { helpers.image { "." } } })
    collect()
    assert.equal("a", world:pick(1, 1))
    room:setEnabled(1, false)
    assert.equal("floor", room:getTerrain())
  end)

  it("may finalize objects before a finalizer that uses them, or after", function()
    local outcomes = {}
    for _, order in ipairs { "before", "after" } do
      coroutine.wrap(function()
        local world, shape
        local function use()
          outcomes[order] = { pcall(function() return world:add("a", { shape = shape }) end) }
        end
        local early = order == "before" and withFinalizer(use)
        world, shape = sidle.newWorld(), sidle.polygon { 0, 0, 9, 0, 0, 9 }
        return early or withFinalizer(use)
      end)()
      collect()
    end
    assert.same({ true, "a" }, outcomes.after)
    assert.matches("has been released", outcomes.before[2])
  end)

  it("may run finalizers that change the world in the middle of any call", function()
    local world, finalized = sidle.newWorld(), 0
    for i = 1, 400 do
      local item = addBox(world, "a", i % 40 * 20, 0)
      withFinalizer(function()
        finalized = finalized + 1
        pcall(function() world:remove(item, world:castRayAll(0, 8, 900, 8)) end)
      end)
      local items, count = world:queryBox(0, 0, 900, 16)
      assert.equal(count, #items)
      world:castRayAll(-5, 8, 900, 8, function() return {} end)
    end
    collect()
    assert.equal(400, finalized)
  end)
end)

describe("hot calls", function()
  it("make no garbage", function()
    local world = sidle.newWorld()
    world:addBounds("edge", 0, 0, 200, 100)
    local hero, walker = addBox(world, "hero", 10, 10, { strength = 1 }), addBox(world, "walker", 10, 70)
    local crate, box = addBox(world, "crate", 50, 10), sidle.box(16, 16)
    addBox(world, "zone", 30, 10, { sensor = true })
    local contacts, pushed, items, hits, events, points, overlaps = {}, {}, {}, {}, {}, {}, {}
    local options, filter, order = { filter = function() return "slide" end }, { ignore = hero }, { speed = 50 }
    local snapshot, seen = world:save(), 0

    local function frame(number)
      world:teleport(crate, 50, 10)
      world:setPosition(hero, 10, 10)
      world:setShape(hero, box)
      seen = seen + select(3, world:move(hero, number % 3 * 100, -20 * (number % 2), options, contacts, pushed))
      world:move(hero, 1, 1, "bounce")
      world:resolve(items)
      world:getPosition(hero)
      world:getBounds(hero)
      world:pick(55, 15, filter)
      world:queryBox(0, 0, 200, 100, filter, items)
      world:castRay(1, 15, 199, 15)
      world:castRayAll(1, 15, 1 + number % 4 * 60, 15, nil, hits)
      world:getNearest(100, 50)
      world:getOverlaps(hero, nil, overlaps)
      world:findPath(walker, 150, 70, nil, points)
      world:walkTo(walker, 10 + number % 2 * 100, 70, order)
      world:step(0.01, events)
      world:restore(world:save(snapshot))
      world:getWalkStatus(walker)
      world:getRemainingPath(walker, points)
      sidle.overlaps(box, 0, 0, box, 1, 1)
    end

    if jit then jit.off() end -- Compiled traces are garbage too.
    collectgarbage("stop")
    for number = 1, 24 do frame(number) end
    local before = collectgarbage("count")
    for number = 1, 240 do frame(number) end
    local made = collectgarbage("count") - before
    collectgarbage("restart")
    if jit then jit.on() end
    assert.equal(0, made)
    assert.is_true(seen > 240)
  end)
end)
