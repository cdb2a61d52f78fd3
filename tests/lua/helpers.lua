local assert = require "luassert"
local sidle = require "sidle"

local helpers = {}

--- Compares the values after the first with that list, numbers to within 1e-6.
function helpers.gives(expected, ...)
  local actual = { ... }
  for i, value in ipairs(expected) do
    if type(value) == "number" then
      assert.near(value, actual[i], 1e-6, "value " .. i)
    else
      assert.equal(value, actual[i], "value " .. i)
    end
  end
end

--- The same for two lists, or for the fields that `expected` has.
function helpers.like(expected, actual)
  assert.equal(#expected, #actual)
  for key, value in pairs(expected) do helpers.gives({ value }, actual[key]) end
end

--- Expects the call to raise an error that has these words.
function helpers.fails(words, call, ...)
  local ok, message = pcall(call, ...)
  assert.is_false(ok, "expected an error with: " .. words)
  assert.is_truthy(tostring(message):find(words, 1, true), message)
end

--- Adds a box of 16 by 16, and returns its item.
function helpers.addBox(world, name, x, y, def)
  def = def or {}
  def.shape, def.x, def.y = def.shape or sidle.box(16, 16), x, y
  return world:add({ name = name }, def)
end

--- An image of RGBA pixels: "#" is opaque white, "." opaque black, and " " transparent.
function helpers.image(rows)
  local colors = { ["#"] = "\255\255\255\255", ["."] = "\0\0\0\255", [" "] = "\0\0\0\0" }
  return { width = #rows[1], height = #rows, pixels = (table.concat(rows):gsub(".", colors)) }
end

--- Calls `finalize` when the returned value is collected.
function helpers.withFinalizer(finalize)
  if not newproxy then return setmetatable({}, { __gc = finalize }) end
  local proxy = newproxy(true)
  getmetatable(proxy).__gc = finalize
  return proxy
end

function helpers.collect()
  for _ = 1, 4 do collectgarbage() end
end

function helpers.read(path)
  local file = assert(io.open(path, "rb"))
  local contents = file:read("*a")
  file:close()
  return contents
end

return helpers
