-- Draws the structures of each new mapchunk.
local use = ...
local borders, edits, handlers = use("borders"), use("edits"), use("handlers")
local library, mapblocks = use("library"), use("mapblocks")

local function begin_mapchunk()
	edits.generating = true
end

---@class Task what is to be done to one mapblock
---@field corner Position
---@field block Mapblock? if it has been read
---@field has_plants boolean? to be removed
---@field is_drawn boolean?

local buffers = {}

---@param corners Position[] of the mapblocks that are drawn on
---@return Task[] # from the top down, so that no light is spread only to be taken back
local function list_tasks(corners)
	local tasks, task_of, read_count = {}, {}, 0
	local function task_at(corner)
		local hash = core.hash_node_position(corner)
		if not task_of[hash] then
			task_of[hash] = {corner = corner}
			table.insert(tasks, task_of[hash])
		end
		return task_of[hash]
	end
	local function read(corner)
		read_count = read_count + 1
		buffers[read_count] = buffers[read_count] or {}
		task_at(corner).block = mapblocks.read(corner, buffers[read_count])
		return buffers[read_count]
	end
	local heights = core.get_mapgen_object("heightmap")
	for _, corner in ipairs(heights and library.world:find_plants(heights, read) or {}) do
		task_at(corner).has_plants = true
	end
	for _, corner in ipairs(corners) do
		task_at(corner).is_drawn = true
	end
	table.sort(tasks, function(a, b) return a.corner.y > b.corner.y end)
	return tasks
end

---@param task Task
---@param is_new boolean
local function carry_out(task, is_new)
	local world = library.world
	local draft = mapblocks.draft(task.block or mapblocks.read(task.corner))
	if task.has_plants then
		world:remove_plants(draft, not is_new and borders.planted_in(task.corner) or nil)
	end
	if task.is_drawn then
		mapblocks.clear_metadata(world, task.corner)
		world:merge(draft)
	end
	mapblocks.write(draft, is_new)
end

---@param minp Position
---@param maxp Position
local function finish_mapchunk(minp, maxp)
	local world, markers, zones = library.world, {}, {}
	world:draw(minp, maxp, "generate", markers, zones)
	local corners, callbacks = world:survey()
	if #corners > 0 then
		local own = VoxelArea:new({MinEdge = minp, MaxEdge = maxp})
		for _, task in ipairs(list_tasks(corners)) do
			if task.has_plants or task.is_drawn then
				carry_out(task, own:containsp(task.corner))
			else
				mapblocks.close(task.block)
			end
		end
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
