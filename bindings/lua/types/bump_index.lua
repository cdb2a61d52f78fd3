---@meta sidle.bump.index
-- Private to sidle.bump: api/bump_index.cpp.

---@class sidle.bump.Index
---@field add fun(world: sidle.World, item: any, x: number, y: number, w: number, h: number)
---@field update fun(world: sidle.World, item: any, x: number, y: number, w: number, h: number)
---@field getRect fun(world: sidle.World, item: any): number, number, number, number Nil if it is not there.
---@field moveIfClear fun(world: sidle.World, item: any, x: any, y: any): true? Moves it if nothing is near its way.
---@field near fun(world: sidle.World, except: any, left: number, top: number, right: number, bottom: number): any[], integer At least the items that touch the area, in the order added.
---@field along fun(world: sidle.World, x1: number, y1: number, x2: number, y2: number): any[], integer At least the items that touch the segment.
local index = {}

return index
