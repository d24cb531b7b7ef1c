-- Single structures, placed on request.
local use = ...
local handlers, history, library = use("handlers"), use("history"), use("library")
local mapblocks, terrain = use("mapblocks"), use("terrain")

---@class PlaceOptions
---@field seed string|integer? by default the map's; beyond 2^53, as decimal text
---@field arguments table<string, string|integer|boolean>? for the structure's parameters
---@field slots table<string, string>? the piece that each slot must draw, or "none"
---@field owner string? whose last placement it becomes, for undo

local placement = {}

local TILE_SIDE, MAX_MAPBLOCKS = 80, 32768

---@type table<string, {structure: string, changes: Change[], markers: Marker[]}>
local last_of = {}

---@param seed string|integer?
---@return string?, string?
local function seed_text(seed)
	local text = type(seed) == "number" and ("%.0f"):format(seed) or seed and tostring(seed)
	local sign, digits = (text or "0"):match("^(%-?)0*(%d+)$")
	local largest = sign == "-" and "9223372036854775808" or "18446744073709551615"
	if not digits or #digits > #largest or #digits == #largest and digits > largest then
		return nil, ("The seed must be a whole number that fits 64 bits, not '%s'."):format(text)
	end
	return text
end

---@class Planned
---@field world World its own, so that it keeps its instance while the land is generated
---@field report Report
---@field parts Position[][] boxes that hold all that it writes, from the top down
---@field mapblock_count integer of the parts

---@param world World
---@param limit number
---@return Position[][] parts, integer mapblock_count
local function find_parts(world, limit)
	local everywhere, parts, count = vector.new(limit, limit, limit), {}, 0
	local minp, maxp = world:reach(everywhere:multiply(-1), everywhere, true)
	if not minp then
		return parts, count
	end
	mapblocks.each_cube(minp, maxp, TILE_SIDE, function(tile)
		local low, high = world:reach(tile, vector.add(tile, TILE_SIDE - 1), true)
		if low then
			local size = vector.subtract(mapblocks.corner(high), mapblocks.corner(low)):divide(16):add(1)
			table.insert(parts, {low, high})
			count = count + size.x * size.y * size.z
		end
	end)
	return parts, count
end

---@param name string
---@param pos {x: number, y: number?, z: number}
---@param options PlaceOptions
---@return Planned?, string?
local function plan(name, pos, options)
	local pack, unknown = library.find(name)
	local seed, bad_seed = seed_text(options.seed)
	local limit, at = terrain.limit(), vector.round({x = pos.x, y = pos.y or 0, z = pos.z})
	if unknown or bad_seed then
		return nil, unknown or bad_seed
	elseif math.max(math.abs(at.x), math.abs(at.y), math.abs(at.z)) > limit then
		return nil, "That position is outside the map."
	end
	local world = assert(library.open({pack}, seed))
	local report, problem = world:plan(name, {
		x = at.x, y = pos.y and at.y, z = at.z,
		arguments = options.arguments or {}, slots = options.slots or {},
	})
	if not report or not report.placed then
		world:close()
		return nil, ("%s cannot be placed there: %s"):format(name, problem or report.reason)
	end
	local parts, mapblock_count = find_parts(world, limit)
	return {world = world, report = report, parts = parts, mapblock_count = mapblock_count}
end

---Draws the instance a part at a time, and completes its report.
---@param planned Planned
---@param write fun(corner: Position) gets each mapblock while it is on the overlay
---@return Position[] callbacks, Marker[], Zone[]
local function draw(planned, write)
	local world, report = planned.world, planned.report
	local all_callbacks, markers, zones = {}, {}, {}
	report.nodes = 0
	for _, part in ipairs(planned.parts) do
		world:draw(part[1], part[2], "place", markers, zones)
		local corners, callbacks, count = world:survey()
		for _, corner in ipairs(corners) do
			write(corner)
		end
		world:commit()
		report.nodes = report.nodes + count
		table.insert_all(all_callbacks, callbacks)
	end
	report.markers = #markers
	world:close()
	return all_callbacks, markers, zones
end

---The dry run of `place`.
---@param name string
---@param pos {x: number, y: number?, z: number} with no y, the structure's COND chooses it
---@param options PlaceOptions?
---@return Report?, string?
function placement.plan(name, pos, options)
	local planned, problem = plan(name, pos, options or {})
	if planned then
		draw(planned, function() end)
	end
	return planned and planned.report, problem
end

---@param planned Planned
---@param owner string?
local function build(planned, owner)
	local snapshots = {}
	for _, part in ipairs(planned.parts) do
		core.load_area(part[1], part[2])
	end
	local callbacks, markers, zones = draw(planned, function(corner)
		snapshots[#snapshots + 1] = owner and history.snapshot(corner)
		mapblocks.clear_metadata(planned.world, corner)
		planned.world:merge(corner)
	end)
	handlers.deliver(callbacks, markers, zones)
	if owner then
		local changes = {}
		for i, snapshot in ipairs(snapshots) do
			changes[i], snapshots[i] = history.change_since(snapshot), false
		end
		last_of[owner] = {structure = planned.report.structure, changes = changes, markers = markers}
	end
end

---Generates the land, and all that could later reach into it, then builds there.
---@param name string
---@param pos {x: number, y: number?, z: number} with no y, the structure's COND chooses it
---@param options PlaceOptions?
---@param done fun(report: Report)? called once it stands
---@return Report?, string?
function placement.place(name, pos, options, done)
	options, done = options or {}, done or function() end
	local planned, problem = plan(name, pos, options)
	if not planned then
		return nil, problem
	end
	if planned.mapblock_count > MAX_MAPBLOCKS then
		planned.world:close()
		return nil, ("%s spans over %d mapblocks: too many to place at once."):format(name,
			MAX_MAPBLOCKS)
	end
	local waiting = #planned.parts + 1
	local function count_down()
		waiting = waiting - 1
		if waiting == 0 then
			build(planned, options.owner)
			done(planned.report)
		end
	end
	for _, part in ipairs(planned.parts) do
		core.emerge_area(vector.subtract(part[1], 16), vector.add(part[2], 16), function(_, _, left)
			if left == 0 then
				core.after(0, count_down)
			end
		end)
	end
	core.after(0, count_down)
	return planned.report
end

---@param owner string
---@return {structure: string, restored: integer, kept: integer}? # nil with nothing to undo
function placement.undo(owner)
	local last = last_of[owner]
	if not last then
		return nil
	end
	last_of[owner] = nil
	local restored, kept = history.revert(last.changes, last.markers)
	return {structure = last.structure, restored = restored, kept = kept}
end

return placement
