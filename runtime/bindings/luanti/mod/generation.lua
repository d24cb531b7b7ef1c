-- Draws the structures of each new mapchunk.
local use = ...
local borders, edits, handlers = use("borders"), use("edits"), use("handlers")
local felling, library, mapblocks = use("felling"), use("library"), use("mapblocks")

local function begin_mapchunk()
	edits.generating = true
end

---@param corners Position[] of the mapblocks that are drawn on
---@param minp Position
---@param maxp Position
local function write_mapblocks(corners, minp, maxp)
	local world, own = library.world, VoxelArea:new({MinEdge = minp, MaxEdge = maxp})
	local cuts, all = felling.find(world, minp, maxp), {}
	for _, corner in ipairs(corners) do
		mapblocks.clear_metadata(world, corner)
		local hash = core.hash_node_position(corner)
		cuts[hash] = cuts[hash] or {corner = corner, spans = {}}
	end
	for _, cut in pairs(cuts) do
		table.insert(all, cut)
	end
	-- From the top down, so that no light is spread only to be taken back.
	table.sort(all, function(a, b) return a.corner.y > b.corner.y end)
	for _, cut in ipairs(all) do
		local is_new = own:containsp(cut.corner)
		local draft = mapblocks.draft(cut.block or mapblocks.read(cut.corner))
		felling.cut(cut, draft, not is_new and borders.planted_in(cut.corner) or nil)
		world:merge(draft)
		mapblocks.write(draft, is_new)
	end
end

---@param minp Position
---@param maxp Position
local function finish_mapchunk(minp, maxp)
	local world, markers, zones = library.world, {}, {}
	world:draw(minp, maxp, "generate", markers, zones)
	local corners, callbacks = world:survey()
	if #corners > 0 then
		write_mapblocks(corners, minp, maxp)
	end
	borders.mend(minp, maxp, corners)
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
