package.cpath = love.filesystem.getSourceBaseDirectory() .. "/?.so;" .. package.cpath

function love.conf(settings)
  settings.modules.audio = false
end

function love.errorhandler(message)
  io.stderr:write(debug.traceback(tostring(message)), "\n")
  os.exit(1)
end
