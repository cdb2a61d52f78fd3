local sidle = require "sidle"
local helpers = require "helpers"
local addBox, gives, fails, like = helpers.addBox, helpers.gives, helpers.fails, helpers.like

describe("a snapshot", function()
  local world, hero, crate, zone
  before_each(function()
    world = sidle.newWorld()
    hero = addBox(world, "hero", 0, 0, { strength = 1 })
    crate = addBox(world, "crate", 20, 0)
    zone = addBox(world, "zone", 0, 30, { sensor = true })
  end)

  it("brings back positions and items, any number of times", function()
    local snapshot, hash = world:save(), world:hash()
    assert.matches("^" .. ("%x"):rep(16) .. "$", hash)
    for _ = 1, 2 do
      world:move(hero, 50, 0)
      world:remove(crate)
      local newcomer = addBox(world, "newcomer", 20, 0)
      assert.not_equal(hash, world:hash())
      world:restore(snapshot)
      like({ hero, crate, zone }, (world:getItems()))
      gives({ hash, crate, false, 0 }, world:hash(), world:pick(25, 5), world:has(newcomer), world:getPosition(hero))
      fails("is not in this world", world.move, world, newcomer, 1, 0)
    end
  end)

  it("brings back a room and its switches", function()
    local masks = { helpers.image { ".#" }, helpers.image { "#." } }
    local room = world:addRoom("floor", { masks = masks, tolerance = 0, y = 100, enclose = false })
    room:setEnabled(2, false)
    local snapshot = world:save()
    room:setEnabled(2, true)
    world:remove("floor")
    fails("the room's terrain has been removed", room.isEnabled, room, 2)
    world:restore(snapshot)
    gives({ false, true }, room:isEnabled(2), world:isSolid(1.5, 100.5))
    room:setEnabled(2, true)
    assert.is_false(world:isSolid(1.5, 100.5))
  end)

  it("keeps its items alive, and goes into any world", function()
    local snapshot, copy = world:save(), sidle.newWorld()
    world:remove(crate)
    world:release()
    crate = nil
    helpers.collect()
    copy:restore(snapshot)
    assert.equal("crate", copy:pick(25, 5).name)
  end)

  it("keeps pending events, with their removed items", function()
    local events = {}
    world:move(hero, 0, 20)
    world:remove(hero)
    local snapshot = world:save()
    for _ = 1, 2 do
      assert.equal(2, world:step(0, events))
      like({ type = "exit", sensor = zone, other = hero }, events[2])
      world:restore(snapshot)
    end
  end)

  it("can be overwritten, which leaves others as they were", function()
    local first, second = world:save(), world:save()
    world:remove(crate)
    assert.equal(second, world:save(second))
    world:restore(first)
    assert.is_true(world:has(crate))
    world:restore(second)
    assert.is_false(world:has(crate))
  end)

  it("goes through bytes, and takes new items", function()
    world:move(hero, 0, 20)
    world:remove(hero)
    local loaded, events = sidle.newWorld(), {}
    loaded:restore(sidle.snapshotFromBytes(world:save():toBytes(), { "crate", "zone" }))
    gives({ world:hash(), "crate" }, loaded:hash(), loaded:pick(25, 5))
    assert.equal(0, loaded:step(0, events)) -- Nothing stands for the hero now.
    loaded:move("crate", -20, 30)
    loaded:remove("crate")
    gives({ 2, "crate" }, loaded:step(0, events), events[2].other)
  end)

  it("refuses misuse, and leaves the world as it was", function()
    local snapshot, hash = world:save(), world:hash()
    local bytes = snapshot:toBytes()
    fails("sidle.snapshotFromBytes: ", sidle.snapshotFromBytes, bytes:sub(1, -2), { 1, 2, 3 })
    fails("items must have 3 items, one for each body, not 2", sidle.snapshotFromBytes, bytes, { 1, 2 })
    fails("items[3] (1) is already", sidle.snapshotFromBytes, bytes, { 1, 2, 1 })
    fails("snapshot must be a sidle.Snapshot", world.restore, world, bytes)
    fails("not change it", world.move, world, hero, 50, 0, function() world:restore(snapshot) end)
    snapshot:release()
    fails("has been released", world.restore, world, snapshot)
    assert.equal(hash, world:hash())
  end)
end)
