local sidle = require "sidle"
local helpers = require "helpers"
local addBox, gives, like = helpers.addBox, helpers.gives, helpers.like

describe("queries", function()
  local world, low, high, far, zone
  before_each(function()
    world = sidle.newWorld()
    high = addBox(world, "high", 0, 0, { z = 1 })
    low = addBox(world, "low", 10, 0, { layers = 2 })
    far = addBox(world, "far", 100, 0)
    zone = addBox(world, "zone", 50, 0, { sensor = true })
  end)

  it("pick the topmost", function()
    assert.equal(high, world:pick(12, 8))
    like({ high, low }, (world:pickAll(12, 8)))
    assert.is_nil(world:pick(40, 8))
  end)

  it("find what is at a point, in a box or under a shape", function()
    assert.same({ true, false }, { world:isSolid(100, 0), world:isSolid(55, 5) })
    like({ high, low }, (world:queryPoint(12, 8)))
    like({ low, far }, (world:queryBox(16, 0, 200, 4)))
    like({ far }, (world:queryShape(sidle.circle(5), 96, 8)))
  end)

  it("take a filter as a table or a function", function()
    local function found(filter) return (world:queryBox(0, 0, 200, 16, filter)) end
    like({ low }, found { mask = 2 })
    like({ high, far, zone }, found { ignore = low, sensors = true })
    like({ far }, found(function(item) return item.name == "far" end))
    like({ high }, found { mask = 1, accept = function(item) return item ~= far end })
  end)

  it("cast rays and shapes", function()
    gives({ far, 100, 8, -1, 0, 0.5 }, world:castRay(80, 8, 120, 8))
    gives({ far, 100, 8, -1, 0, 0.25 }, world:castShape(sidle.circle(10), 80, 8, 120, 8))
    assert.is_nil(world:castRay(30, 8, 90, 8))
    assert.same({ true, false }, { world:lineOfSight(30, 8, 90, 8), world:lineOfSight(30, 8, 190, 8) })
    local guard, thief = addBox(world, "guard", 0, 500), addBox(world, "thief", 100, 500)
    assert.is_true(world:canSee(guard, thief))
    addBox(world, "pillar", 50, 500)
    assert.is_false(world:canSee(guard, thief))

    local hits, count = world:castRayAll(200, 8, 0, 8)
    assert.equal(3, count)
    like({ item = low, x = 26, y = 8, normalX = 1, normalY = 0, fraction = 0.87 }, hits[2])
    assert.equal(far, world:castShapeAll(sidle.circle(10), 200, 20, 0, 20)[1].item)
  end)

  it("find the nearest", function()
    gives({ far, 116, 8, 84 }, world:getNearest(200, 8))
    assert.is_nil(world:getNearest(200, 8, 50))
  end)

  it("list overlaps", function()
    like({ other = low, pushX = -6, pushY = 0 }, world:getOverlaps(high)[1])
    local found, count = world:getOverlappingPairs()
    gives({ 1, high, low }, count, found[1].first, found[1].second)
  end)

  it("fill a list that is given, and clear the rest of it", function()
    local out = { 1, 2, 3, 4 }
    gives({ out, 1 }, world:queryPoint(100, 0, nil, out))
    like({ far }, out)
  end)

  it("never write records over the game's own tables", function()
    local out = world:getItems()
    world:castRayAll(200, 8, 0, 8, nil, out)
    assert.same({ name = "high" }, high)
    assert.same({ name = "zone" }, zone)
    gives({ 3, far }, #out, out[1].item)
  end)

  it("keep the records of two lists apart", function()
    local first, second = world:castRayAll(200, 8, 0, 8), {}
    world:castRayAll(200, 8, 90, 8, nil, first)
    world:castRayAll(-10, 8, 200, 8, nil, second)
    gives({ 1, far, 3, high }, #first, first[1].item, #second, second[1].item)
  end)
end)
