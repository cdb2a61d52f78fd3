---@meta _

---@class sidle.World
local World = {}

---@class sidle.QueryOptions
---@field mask? integer Only bodies with one of these layers.
---@field ignore? any Not this item.
---@field sensors? boolean Sensors too.
---@field accept? fun(item: any): any Only items for which this is true. It may not change the world.

---@alias sidle.Filter sidle.QueryOptions|fun(item: any): any

--- The topmost item whose cursor shape has this point.
---@param x number
---@param y number
---@param filter? sidle.Filter
---@return any
function World:pick(x, y, filter) end

---@param x number
---@param y number
---@param filter? sidle.Filter
---@param out? any[]
---@return any[] items Topmost first.
---@return integer count
function World:pickAll(x, y, filter, out) end

---@param x number
---@param y number
---@param filter? sidle.Filter
---@return boolean
function World:isSolid(x, y, filter) end

--- The border counts.
---@param x number
---@param y number
---@param filter? sidle.Filter
---@param out? any[]
---@return any[] items, integer count
function World:queryPoint(x, y, filter, out) end

--- Touching is not overlapping.
---@param x number
---@param y number
---@param width number
---@param height number
---@param filter? sidle.Filter
---@param out? any[]
---@return any[] items, integer count
function World:queryBox(x, y, width, height, filter, out) end

---@param shape sidle.Shape
---@param x number
---@param y number
---@param filter? sidle.Filter
---@param out? any[]
---@return any[] items, integer count
function World:queryShape(shape, x, y, filter, out) end

---@class sidle.Hit
---@field item any
---@field x number
---@field y number
---@field normalX number Out of the body. Zero if the ray or shape began inside it.
---@field normalY number
---@field fraction number Of the way along.

--- The first hit, or nil.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param filter? sidle.Filter
---@return any item, number x, number y, number normalX, number normalY, number fraction
function World:castRay(x1, y1, x2, y2, filter) end

---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param filter? sidle.Filter
---@param out? sidle.Hit[]
---@return sidle.Hit[] hits The first on each body, nearest first.
---@return integer count
function World:castRayAll(x1, y1, x2, y2, filter, out) end

--- The first hit of a swept shape, or nil.
---@param shape sidle.Shape
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param filter? sidle.Filter
---@return any item, number x, number y, number normalX, number normalY, number fraction
function World:castShape(shape, x1, y1, x2, y2, filter) end

---@param shape sidle.Shape
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param filter? sidle.Filter
---@param out? sidle.Hit[]
---@return sidle.Hit[] hits, integer count
function World:castShapeAll(shape, x1, y1, x2, y2, filter, out) end

---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param filter? sidle.Filter
---@return boolean
function World:lineOfSight(x1, y1, x2, y2, filter) end

--- Whether a ray between the middles of two bodies' bounds hits no other body.
---@param item any
---@param target any
---@param filter? sidle.Filter
---@return boolean
function World:canSee(item, target, filter) end

--- The nearest item and its nearest point, or nil.
---@param x number
---@param y number
---@param maxDistance? number
---@param filter? sidle.Filter
---@return any item, number x, number y, number distance
function World:getNearest(x, y, maxDistance, filter) end

---@class sidle.Overlap
---@field other any
---@field pushX number The shortest vector that frees the item from `other`.
---@field pushY number

---@param item any
---@param filter? sidle.Filter
---@param out? sidle.Overlap[]
---@return sidle.Overlap[] overlaps, integer count
function World:getOverlaps(item, filter, out) end

---@class sidle.Pair
---@field first any The one added earlier.
---@field second any

---@param filter? sidle.Filter
---@param out? sidle.Pair[]
---@return sidle.Pair[] pairs, integer count
function World:getOverlappingPairs(filter, out) end
