---@meta sidle.bump.index
-- Private to sidle.bump: api/bump_index.cpp. Its lists are flat, with item, x, y, w and h for each.

---@class sidle.bump.Index
---@field add fun(world: sidle.World, item: any, x: number, y: number, w: number, h: number)
---@field update fun(world: sidle.World, item: any, x: number, y: number, w: number, h: number)
---@field place fun(world: sidle.World, item: any, x: number, y: number) Unless it has been removed.
---@field getRect fun(world: sidle.World, item: any): number, number, number, number Nil if it is not there.
---@field moveIfClear fun(world: sidle.World, item: any, x: any, y: any): true? Moves it if nothing is near its way.
---@field near fun(world: sidle.World, except: any, left: number, top: number, right: number, bottom: number): any[] At least the items that touch the area, in the order added.
---@field along fun(world: sidle.World, x1: number, y1: number, x2: number, y2: number): any[] At least the items that touch the segment.
local index = {}

return index
