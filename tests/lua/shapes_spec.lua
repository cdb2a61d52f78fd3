local sidle = require "sidle"
local helpers = require "helpers"
local gives, fails = helpers.gives, helpers.fails

describe("shapes", function()
  it("have the bounds that their numbers say", function()
    gives({ 0, 0, 0, 0 }, sidle.point():getBounds())
    gives({ 0, 0, 4, 6 }, sidle.box(4, 6):getBounds())
    gives({ 1, 2, 4, 6 }, sidle.box(1, 2, 4, 6):getBounds())
    gives({ -2, -3, 4, 6 }, sidle.centeredBox(4, 6):getBounds())
    gives({ 8, 18, 4, 4 }, sidle.circle(2, 10, 20):getBounds())
    gives({ -1, -1, 12, 2 }, sidle.capsule(0, 0, 10, 0, 1):getBounds())
    gives({ -3, -3, 16, 8 }, sidle.ellipse(8, 4, 5, 1):getBounds())
    gives({ 0, 0, 5, 7 }, sidle.polyline({ 0, 0, 5, 7 }):getBounds())
    gives({ -1, -1, 5, 7 }, sidle.compound({ sidle.circle(1), sidle.box(4, 6) }):getBounds())
  end)

  it("take points as a flat list, as pairs or as vectors", function()
    for _, points in ipairs {
      { 0, 0, 8, 0, 0, 4 },
      { { 0, 0 }, { 8, 0 }, { 0, 4 } },
      { { x = 0, y = 0 }, { x = 8, y = 0 }, { x = 0, y = 4 } },
    } do
      gives({ 0, 0, 8, 4 }, sidle.polygon(points):getBounds())
    end
  end)

  it("can have holes", function()
    local frame = sidle.polygon({ 0, 0, 9, 0, 9, 9, 0, 9 }, { { 3, 3, 6, 3, 6, 6, 3, 6 } })
    assert.is_true(sidle.contains(frame, 100, 0, 101, 1))
    assert.is_false(sidle.contains(frame, 100, 0, 104, 4))
  end)

  it("are scaled, then turned, then shifted", function()
    gives({ 8, 0, 2, 8 }, sidle.box(4, 1):transformed({ scale = 2, rotation = 90, x = 10 }):getBounds())
    gives({ -4, 0, 4, 1 }, sidle.box(4, 1):transformed({ scale = { -1, 1 } }):getBounds())
  end)

  it("are compared with no world", function()
    local box = sidle.box(10, 10)
    assert.is_true(sidle.touches(box, 0, 0, box, 10, 0))
    assert.is_false(sidle.overlaps(box, 0, 0, box, 10, 0))
    gives({ 5 }, sidle.distance(box, 0, 0, box, 13, 14))
    gives({ -2, 0 }, sidle.separation(box, 0, 0, box, 8, 1))
    assert.is_nil(sidle.separation(box, 0, 0, box, 20, 0))
  end)

  it("refuse what is no shape", function()
    fails("sidle.box: height must be a number, not nil", sidle.box, 4)
    fails("sidle.polygon: points must have a y for each x", sidle.polygon, { 0, 0, 1 })
    fails('points[3] must be a number, not "8"', sidle.polygon, { 0, 0, "8", 0, 0, 4 })
    fails("cross", sidle.polygon, { 0, 0, 8, 8, 8, 0, 0, 8 })
    fails("shapes[1] must be a sidle.Shape", sidle.compound, { sidle.newWorld() })
  end)
end)

describe("sprites", function()
  local sheet = helpers.image { "        ", " ##  ###", " #   # #", "     ###" }

  it("give the box of a frame's opaque pixels, about an origin", function()
    gives({ 1, 1, 7, 3 }, sidle.spriteBox(sheet):getBounds())
    gives({ -1, -3, 2, 2 }, sidle.spriteBox(sheet, { frame = { 0, 0, 4, 4 }, origin = { 2, 4 } }):getBounds())
    assert.is_nil(sidle.spriteBox(sheet, { frame = { 0, 0, 8, 1 } }))
  end)

  it("give an outline, with or without its holes", function()
    assert.is_false(sidle.contains(sidle.spriteOutline(sheet, { tolerance = 0 }), 0, 0, 6.5, 2.5))
    assert.is_true(sidle.contains(sidle.spriteOutline(sheet, { tolerance = 0, fillHoles = true }), 0, 0, 6.5, 2.5))
  end)

  it("refuse an image with too few bytes, and what is no image", function()
    fails("sidle.spriteBox", sidle.spriteBox, { width = 100, height = 100, pixels = "abcd" })
    fails("image must be an ImageData", sidle.spriteBox, io.stdout)
    fails("has no alpha", sidle.spriteBox, { width = 1, height = 1, channels = 3, pixels = "abc" })
  end)
end)
