-- The functions that the annotations declare, such as "sidle.box" and "World:move".
local functions = {}

for _, file in ipairs { "sidle", "bodies", "levels", "paths", "queries", "snapshots" } do
  for line in io.lines("bindings/lua/types/" .. file .. ".lua") do
    functions[#functions + 1] = line:match("^function ([%a.:]+)") or line:match("^(sidle%.%a+) = ")
  end
end

return { functions = functions }
