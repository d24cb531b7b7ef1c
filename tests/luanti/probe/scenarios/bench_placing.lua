-- Each building is a schematic, NAME.mts, and the same nodes compiled, as the structure NAME.
local probe = ...
local library = probe.use("library")

local ORIGIN = vector.new(0, 16, 0)

---@return number # the median of its seconds; `prepare` is not timed
local function time(rounds, repeats, action, prepare)
	local times = {}
	for i = 1, rounds do
		if prepare then
			prepare()
		end
		local start = os.clock()
		for _ = 1, repeats do
			action()
		end
		times[i] = (os.clock() - start) / repeats
	end
	table.sort(times)
	return times[math.ceil(rounds / 2)]
end

-- The mod takes all that follows its first callback for a mapgen's work, and so notes no edits.
local function unwatch_edits()
	core.registered_on_generateds[1]()
end

local function compare(name)
	local schematic = core.get_worldpath() .. "/" .. name .. ".mts" -- the engine reads it once
	local size = core.read_schematic(schematic, {}).size
	local maxp, volume = ORIGIN:add(size):subtract(1), size.x * size.y * size.z
	probe.generate(probe.chunks_in(ORIGIN, maxp))
	unwatch_edits()
	local world = library.world
	local manipulator, empty = VoxelManip(ORIGIN, maxp), VoxelManip(ORIGIN, maxp)
	assert(world:plan(name, {x = ORIGIN.x, y = ORIGIN.y, z = ORIGIN.z, arguments = {}, slots = {}}))

	local markers, zones = {}, {}
	local function draw()
		world:draw(ORIGIN, maxp, "place", markers, zones)
	end
	local function place_ours()
		draw()
		for _, corner in ipairs((world:survey())) do
			world:merge(corner)
		end
		world:commit()
	end
	local function place_theirs()
		core.place_schematic(ORIGIN, schematic, "0", nil, true)
	end
	local function clear()
		empty:write_to_map(true)
	end
	local function nodes_after(place)
		clear()
		place()
		local placed = VoxelManip(ORIGIN, maxp)
		return table.concat(placed:get_data(), " ") .. table.concat(placed:get_param2_data(), " ")
	end
	assert(nodes_after(place_ours) == nodes_after(place_theirs), name .. " is not the same building")

	local theirs = time(9, 100, function()
		core.place_schematic_on_vmanip(manipulator, ORIGIN, schematic, "0", nil, true)
	end)
	local ours = time(9, 100, draw)
	local theirs_lit, ours_lit = time(5, 1, place_theirs, clear), time(5, 1, place_ours, clear)
	clear()
	probe.say("  %-10s %7d %8.2f %8.2f %6.1fx %9.2f %8.2f %6.1fx", name, volume,
		theirs / volume * 1e9, ours / volume * 1e9, theirs / ours,
		theirs_lit * 1e3, ours_lit * 1e3, theirs_lit / ours_lit)
end

return function()
	probe.say("Luanti's schematic placer and the mod, on the same buildings")
	probe.say("  %-18s %-25s %s", "", "   in memory, ns a cell", "   into the map and lit, ms")
	probe.say("  %-10s %7s %8s %8s %7s %9s %8s %7s", "", "cells", "engine", "ours", "ratio", "engine",
		"ours", "ratio")
	for _, structure in ipairs(structvm.list()) do
		compare(structure.name)
	end
end
