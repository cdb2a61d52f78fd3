---@meta _
-- The values of sidle.bump. Its functions are annotated in its source.

---@alias sidle.bump.Rect {x: number, y: number, w: number, h: number}
---@alias sidle.bump.Cell {x: integer, y: integer, itemCount: integer, items: table<any, true>}
---@alias sidle.bump.Vector {x: number, y: number}
---@alias sidle.bump.Filter fun(item: any, other: any): string|false|nil

---@class sidle.bump.Collision
---@field item? any
---@field other? any
---@field type? string What the filter returned.
---@field overlaps boolean Whether the item started inside the other.
---@field ti number How far along the way they met, from 0 to 1. Negative for an overlap.
---@field move sidle.bump.Vector From the start to the goal.
---@field normal sidle.bump.Vector
---@field touch sidle.bump.Vector Where the item was when they met.
---@field itemRect sidle.bump.Rect
---@field otherRect sidle.bump.Rect
---@field slide? sidle.bump.Vector Where the item went on to, for a slide.
---@field bounce? sidle.bump.Vector The same for a bounce.

---@alias sidle.bump.Response fun(world: sidle.bump.World, col: sidle.bump.Collision, x: number, y: number, w: number, h: number, goalX?: number, goalY?: number, filter?: sidle.bump.Filter): number, number, sidle.bump.Collision[], integer

---@class sidle.bump.SegmentInfo
---@field item any
---@field x1 number Where the segment enters it.
---@field y1 number
---@field x2 number Where it leaves.
---@field y2 number
---@field ti1 number The same, as fractions of the segment.
---@field ti2 number
