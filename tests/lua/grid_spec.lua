local sidle = require "sidle"
local helpers = require "helpers"

describe("a grid", function()
  local grid
  before_each(function() grid = sidle.newGrid { costs = { ".#.", ".#.", "..." } } end)

  it("takes its costs as rows, as a flat list, or not at all", function()
    assert.equal(sidle.impassable, grid:getCost(2, 1))
    assert.equal(4, sidle.newGrid({ costs = { { 1, 2 }, { 3, 4 } } }):getCost(2, 2))
    assert.equal(3, sidle.newGrid({ costs = { 1, 2, 3, 4 }, columns = 2 }):getCost(1, 2))
    assert.same({ 5, 2 }, { sidle.newGrid({ columns = 5, rows = 2 }):getDimensions() })
  end)

  it("finds paths in cells that count from 1", function()
    assert.same({ { 1, 1, 1, 2, 1, 3, 2, 3, 3, 3, 3, 2, 3, 1 }, "complete", 6 }, { grid:findPath(1, 1, 3, 1) })
    grid:setCost(2, 3, sidle.impassable)
    assert.is_false(grid:canReach(1, 1, 3, 1))
    assert.same({ { 1, 1 }, "partial", 0 }, { grid:findPath(1, 1, 3, 1) })
  end)

  it("steps diagonally unless told not to", function()
    local open = sidle.newGrid { columns = 2, rows = 2 }
    assert.near(math.sqrt(2), select(3, open:findPath(1, 1, 2, 2)), 1e-9)
    assert.equal(2, select(3, open:findPath(1, 1, 2, 2, { diagonals = false })))
  end)

  it("lists the cells within a budget", function()
    local cells, count = grid:getReachable(1, 1, 1)
    assert.equal(2, count)
    assert.same({ column = 1, row = 2, previousColumn = 1, previousRow = 1, cost = 1 }, cells[2])
  end)

  it("can be cloned and released", function()
    local clone = grid:clone()
    grid:setCost(1, 1, 5)
    grid:release()
    assert.equal(1, clone:getCost(1, 1))
    helpers.fails("has been released", grid.getCost, grid, 1, 1)
  end)

  it("names a wrong cell as Lua counts it", function()
    helpers.fails("(4, 1) is outside", grid.setCost, grid, 4, 1, 1)
    helpers.fails("(0, 1) is outside", grid.findPath, grid, 0, 1, 1, 1)
    helpers.fails("cell (2, 1)", sidle.newGrid, { costs = { { 1, 0 } } })
    helpers.fails("column must be a whole number, not 1.5", grid.getCost, grid, 1.5, 1)
    helpers.fails("def.costs[2] has 1 cells, not 2", sidle.newGrid, { costs = { "..", "." } })
  end)
end)
