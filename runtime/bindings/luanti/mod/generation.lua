-- Draws the structures of each new mapchunk.
local use = ...
local borders, edits, handlers = use("borders"), use("edits"), use("handlers")
local library, mapblocks = use("library"), use("mapblocks")

local function begin_mapchunk()
	edits.generating = true
end

---@param minp Position
---@param maxp Position
local function finish_mapchunk(minp, maxp)
	local world, markers, zones = library.world, {}, {}
	world:draw(minp, maxp, "generate", markers, zones)
	local corners, callbacks = world:survey()
	local heights = corners[1] and core.get_mapgen_object("heightmap")
	if heights then
		world:fell(heights, borders.planted_in)
	end
	for _, corner in ipairs(corners) do
		mapblocks.clear_metadata(world, corner)
		world:merge(corner)
	end
	borders.mend(minp, maxp, corners)
	world:commit()
	edits.generating = false
	handlers.deliver(callbacks, markers, zones)
end

core.register_on_generated(begin_mapchunk)
core.register_on_generated(finish_mapchunk)

-- Other mods' callbacks go between the two: they shape the terrain, and their writing of the
-- mapgen's VoxelManip would erase what was drawn before it.
local function surround_others()
	local callbacks = core.registered_on_generateds
	table.insert(callbacks, 1, table.remove(callbacks, table.indexof(callbacks, begin_mapchunk)))
	local last = table.remove(callbacks, table.indexof(callbacks, finish_mapchunk))
	table.insert(callbacks, last)
end

core.register_on_mods_loaded(surround_others)
core.after(0, surround_others)

return {}
