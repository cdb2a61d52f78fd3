---@meta _

---@class sidle.World
local World = {}

--- The world's state, with its items. What is inside the items is the game's to save.
---@param out? sidle.Snapshot One to overwrite.
---@return sidle.Snapshot
function World:save(out) end

--- Takes a snapshot of any world. Items removed since are back, and those added since are gone.
---@param snapshot sidle.Snapshot
function World:restore(snapshot) end

--- Of all that a snapshot holds but the items. It is the same on every platform.
---@return string # 16 hexadecimal digits.
function World:hash() end

---@class sidle.RecordingOptions
---@field maxBytes? integer How long the script may grow before its older half goes: up to 64 MiB, by default 16.

--- From now on, keeps the calls made on this world. It replaces any earlier recording.
---@param options? sidle.RecordingOptions
function World:startRecording(options) end

--- The text of a scene file that `sidle run` replays. The recording goes on.
---@return string
function World:getRecordedScene() end

--- Discards the recording, if there is one.
function World:stopRecording() end

---@class sidle.Snapshot
local Snapshot = {}

--- For saved games: `sidle.snapshotFromBytes` reads them. They do not include the items.
---@return string
function Snapshot:toBytes() end

--- Frees the snapshot now, not when it is collected.
function Snapshot:release() end
