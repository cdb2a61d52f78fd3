-- A library cannot be loaded from inside a .love, so look beside the game: sidle.so, or sidle.dll on Windows.
local beside = love.filesystem.getSourceBaseDirectory()
package.cpath = beside .. "/?.so;" .. beside .. "/?.dll;" .. package.cpath

---@param settings table
function love.conf(settings)
  settings.window.title = "Crates"
  settings.window.width, settings.window.height = 768, 576
  settings.modules.audio, settings.modules.physics = false, false
end
