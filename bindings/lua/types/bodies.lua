---@meta _

--- Bodies, each known by an item: any value of the game's but nil, false and NaN.
---@class sidle.World
local World = {}

---@class sidle.Platformer
---@field maxSlope? number Degrees, default 45. A steeper slope is a wall.
---@field snap? number On a floor and not moving up, it is pulled down by up to this much.
---@field stepUp? number The highest ledge that it climbs.
---@field up? sidle.Vector Default `{0, -1}`.

---@class sidle.BodyDef
---@field shape? sidle.Shape By default a point.
---@field x? number
---@field y? number
---@field kind? "mover"|"fixed"|"driven"
---@field strength? number A mover pushes movers of lower strength.
---@field layers? integer 32 bits, default 1.
---@field mask? integer Two bodies meet when each one's mask has a bit of the other's layers.
---@field sensor? boolean Blocks nothing, and reports what enters and leaves.
---@field blocksPaths? boolean Default true.
---@field rotation? number Degrees, clockwise on screen.
---@field scale? number
---@field pickShape? sidle.Shape|false What the cursor hits, if not `shape`.
---@field z? number The highest is picked, then the last added.
---@field oneWay? boolean|sidle.Vector Solid only from this side. True is `{0, -1}`, the top.
---@field platformer? boolean|sidle.Platformer
---@field unstoppable? boolean A driven body goes on into a mover that it cannot push aside.
---@field cornerNudge? number The most that a move may shift it sideways to clear a corner.
---@field weight? number
---@field pushLimit? number The most weight, in total, that it can push at once.

---@generic Item
---@param item Item
---@param def sidle.BodyDef
---@return Item
function World:add(item, def) end

---@param item any
function World:remove(item) end

---@param item any
---@return boolean
function World:has(item) end

---@param out? any[]
---@return any[] items In the order added.
---@return integer count
function World:getItems(out) end

---@param item any
---@return number x, number y
function World:getPosition(item) end

---@param item any
---@return number x, number y, number width, number height
function World:getBounds(item) end

---@param item any
---@return sidle.BodyDef
function World:getDefinition(item) end

--- Places the body with no collision. It remembers where it stood, for `resolve`.
---@param item any
---@param x number
---@param y number
function World:setPosition(item, x, y) end

--- Places the body with no collision, and forgets where it stood.
---@param item any
---@param x number
---@param y number
function World:teleport(item, x, y) end

---@param item any
---@param shape sidle.Shape
function World:setShape(item, shape) end

--- Changes the given fields and keeps the rest.
---@param item any
---@param changes sidle.BodyDef
function World:redefine(item, changes) end

--- Frees the world now, not when it is collected.
function World:release() end

---@alias sidle.Response "slide"|"stop"|"bounce"|"cross"|"ignore"
---@alias sidle.MoveFilter fun(moving: any, other: any): sidle.Response|false|nil

---@class sidle.MoveOptions
---@field response? sidle.Response Default "slide".
---@field filter? sidle.MoveFilter Chooses the response pair by pair. It may not change the world.
---@field dryRun? boolean Work out the result and leave the world as it is.
---@field dropThrough? boolean Pass through one-way bodies and cells.

---@class sidle.Contact
---@field other any
---@field normalX number Of unit length, pointing at the mover.
---@field normalY number
---@field pointX number Where they touched.
---@field pointY number
---@field x number Where the mover was then.
---@field y number
---@field response sidle.Response

---@class sidle.Pushed
---@field item any
---@field x number Where it ended.
---@field y number

--- Sweeps the body, pushing what is weaker. It fills the lists that are given.
---@param item any
---@param dx number
---@param dy number
---@param options? sidle.Response|sidle.MoveFilter|sidle.MoveOptions
---@param contacts? sidle.Contact[]
---@param pushed? sidle.Pushed[]
---@param crushed? any[]
---@return number x
---@return number y
---@return integer contactCount
---@return boolean onFloor For a platformer.
---@return boolean onWall
---@return boolean onCeiling
---@return number reboundX The motion asked for, as its bounces have turned it.
---@return number reboundY
function World:move(item, dx, dy, options, contacts, pushed, crushed) end

--- What a platformer's last move left it on or against.
---@param item any
---@return boolean onFloor, boolean onWall, boolean onCeiling, any floor, number normalX, number normalY
function World:getFooting(item) end

--- Separates every overlap.
---@param stuck? any[] Gets the movers that could not be freed.
---@return boolean allFreed
function World:resolve(stuck) end

---@class sidle.DrawOptions
---@field shapes? boolean Default true.
---@field paths? boolean What is left of each walker's path. Default true.
---@field meshOf? any Draw the navigation mesh that this item's paths use.
---@field area? number[] Leave out what lies outside `{x, y, width, height}`.

---@param options? sidle.DrawOptions
---@param canvas? sidle.Canvas By default LÖVE's screen.
function World:draw(options, canvas) end
