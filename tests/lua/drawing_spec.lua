local sidle = require "sidle"
local helpers = require "helpers"

describe("drawing", function()
  local lines, areas, canvas
  before_each(function()
    lines, areas = {}, {}
    canvas = {
      line = function(...) lines[#lines + 1] = { ... } end,
      polygon = function(points, ink) areas[#areas + 1] = { #points, ink } end,
    }
  end)

  it("gives a canvas the world's shapes, with their inks", function()
    local world = sidle.newWorld()
    helpers.addBox(world, "wall", 0, 0, { kind = "fixed" })
    helpers.addBox(world, "out of sight", 500, 0)
    world:draw({ area = { -10, -10, 100, 100 } }, canvas)
    assert.same({ { 8, "fixed" } }, areas)
    assert.equal(4, #lines)
  end)

  it("draws a shape, a path and a contact", function()
    sidle.polyline({ 0, 0, 1, 2 }):draw(10, 10, "sensor", canvas)
    assert.same({ 10, 10, 11, 12, "sensor" }, lines[1])
    lines = {}
    sidle.drawPath({ 0, 0, 5, 0 }, canvas)
    sidle.drawContact({ pointX = 1, pointY = 1, normalX = 0, normalY = -1 }, 4, canvas)
    assert.same({ 0, 0, 5, 0, "path" }, lines[1])
    assert.same({ 1, 1, 1, -3, "contact" }, lines[#lines])
  end)

  it("needs a canvas outside LÖVE, and passes on its errors", function()
    helpers.fails("a canvas must be given", sidle.drawPath, { 0, 0, 5, 0 })
    helpers.fails("canvas.polygon must be a function", sidle.drawPath, {}, { line = print })
    canvas.line = function() error("out of ink") end
    helpers.fails("out of ink", sidle.drawPath, { 0, 0, 5, 0 }, canvas)
  end)
end)
