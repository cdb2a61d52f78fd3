---@meta _

---@class sidle.World
local World = {}

--- A list of rows, each a list of numbers or a string in which "#" is solid; or, given `columns`, one flat list.
---@alias sidle.Cells (number[]|string)[]|number[]

---@class sidle.TerrainDef
---@field x? number Of the top-left corner.
---@field y? number
---@field cellSize? number|sidle.Vector Default 1.
---@field enclose? boolean Everything outside is solid. Default false for tiles, true for walkmaps.
---@field layers? integer
---@field mask? integer

---@class sidle.Tile
---@field shape? sidle.Shape From the cell's top-left corner. By default it fills the cell.
---@field oneWay? boolean|sidle.Vector

---@class sidle.TileGridDef: sidle.TerrainDef
---@field cells? sidle.Cells 0 is free. Any other value is a block, unless `tiles` says otherwise.
---@field columns? integer
---@field rows? integer
---@field tiles? table<integer, sidle.Tile> By cell value.

---@class sidle.WalkmapDef: sidle.TerrainDef
---@field image? sidle.Image|string An image or its path, in place of `cells`.
---@field walkable? string "black" (the default), "white", "opaque", "transparent", "not-black" or "#rrggbb".
---@field tolerance? number How many pixels the outline may move. Default 1.5.
---@field cells? sidle.Cells
---@field columns? integer
---@field rows? integer

---@class sidle.RoomDef: sidle.TerrainDef
---@field masks (sidle.Image|string)[] The masks, all of one size.
---@field walkable? string
---@field tolerance? number

---@generic Item
---@param item Item
---@param def sidle.TileGridDef
---@return Item
function World:addTileGrid(item, def) end

---@generic Item
---@param item Item
---@param def sidle.WalkmapDef
---@return Item
function World:addWalkmap(item, def) end

---@param item any
---@param def sidle.RoomDef
---@return sidle.Room
function World:addRoom(item, def) end

--- Makes everything outside the area solid.
---@generic Item
---@param item Item
---@param x number
---@param y number
---@param width number
---@param height number
---@return Item
function World:addBounds(item, x, y, width, height) end

---@param terrain any
---@param column integer From 1.
---@param row integer
---@return integer
function World:getCell(terrain, column, row) end

---@param terrain any
---@param column integer
---@param row integer
---@param value integer
function World:setCell(terrain, column, row, value) end

--- On a walkmap this is much cheaper than one by one.
---@param terrain any
---@param cells integer[] Flat: `{column1, row1, column2, row2}`.
---@param value integer
function World:setCells(terrain, cells, value) end

---@class sidle.LevelOptions
---@field solid? string|string[] Selectors, such as "layer:Walls", "property:solid" or "class:Rock".
---@field oneWay? string|string[]
---@field sensors? string|string[]
---@field movers? string|string[]
---@field name? string LDtk: which level.
---@field walkable? string Images: as in `sidle.WalkmapDef`.
---@field tolerance? number
---@field masks? string|string[] Images: the paths of further masks of the room.
---@field enclose? boolean Default true.
---@field allowEmpty? boolean
---@field readFile? fun(path: string): string? In place of love.filesystem or the disk.
---@field folder? string For a map given as a table: where its file was.

---@alias sidle.Properties table<string, boolean|number|string>

--- A Tiled object or an LDtk entity. If it became a body, this table is its item.
---@class sidle.LevelObject
---@field id string
---@field name string
---@field class string
---@field layer string
---@field x number
---@field y number
---@field rotation number `shape` is already turned.
---@field shape sidle.Shape
---@field properties sidle.Properties

---@class sidle.Level
---@field x number
---@field y number
---@field width number
---@field height number
---@field cellWidth number
---@field cellHeight number
---@field items table[] Everything added. Remove them to unload the level.
---@field terrain table<string, {layer: string}> The item of each tile layer, by name. An image's is "".
---@field objects sidle.LevelObject[] All of them, solid or not.
---@field properties sidle.Properties
---@field room? sidle.Room Given `masks`.
---@field summary string For a person: what is solid and why.
---@field warnings string[]

--- Adds a Tiled map, an LDtk level, a walkmap or a Moving AI map.
---@param level string|table A path, or the table of a Tiled Lua export.
---@param options? sidle.LevelOptions
---@return sidle.Level
function World:loadLevel(level, options) end

--- One walkmap made of masks, counted from 1. The floor is wherever an enabled mask has floor.
---@class sidle.Room
local Room = {}

---@return any item
function Room:getTerrain() end

---@return integer
function Room:getMaskCount() end

---@param mask integer
---@return boolean
function Room:isEnabled(mask) end

---@param mask integer
---@param enabled boolean
function Room:setEnabled(mask, enabled) end
