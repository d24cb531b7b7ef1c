-- What the scenarios share.
local probe = {}

function probe.say(format, ...)
	print("probe: " .. format:format(...))
end

function probe.write(name, text)
	assert(core.safe_file_write(core.get_worldpath() .. "/" .. name, text))
end

function probe.equal(got, expected, what)
	if got ~= expected then
		error(("%s: got %s, expected %s"):format(what or "value", tostring(got), tostring(expected)), 2)
	end
end

function probe.contains(text, part)
	if not text:find(part, 1, true) then
		error(("'%s' lacks '%s'"):format(text, part), 2)
	end
end

function probe.wait_for(condition)
	while not condition() do
		coroutine.yield()
	end
end

---@return Position # the low corner of the mapchunk that holds the position
function probe.chunk_of(pos)
	return vector.apply(pos, function(value) return value - (value + 32) % 80 end)
end

---@return Position[] # the low corners of the mapchunks that meet the box
function probe.chunks_in(minp, maxp)
	local chunks, first = {}, probe.chunk_of(minp)
	for z = first.z, maxp.z, 80 do
		for x = first.x, maxp.x, 80 do
			for y = first.y, maxp.y, 80 do
				table.insert(chunks, vector.new(x, y, z))
			end
		end
	end
	return chunks
end

---Generates the mapchunks that hold the positions, in that order.
function probe.generate(positions)
	local left = #positions
	for _, pos in ipairs(positions) do
		core.emerge_area(pos, pos, function(_, action)
			assert(action ~= core.EMERGE_ERRORED and action ~= core.EMERGE_CANCELLED)
			left = left - 1
		end)
	end
	probe.wait_for(function() return left == 0 end)
end

function probe.shuffled(list, seed)
	local random = PcgRandom(seed)
	for i = #list, 2, -1 do
		local j = random:next(1, i)
		list[i], list[j] = list[j], list[i]
	end
	return list
end

---@return integer # how many nodes of the box the engine would light differently
function probe.count_wrong_light(minp, maxp)
	local before = VoxelManip(minp, maxp):get_light_data()
	core.fix_light(minp, maxp)
	local manipulator, wrong = VoxelManip(minp, maxp), 0
	local after, content = manipulator:get_light_data(), manipulator:get_data()
	for i, light in ipairs(before) do
		if light ~= after[i] then
			-- The engine counts a lamp's own light whether or not that is stored.
			local definition = core.registered_nodes[core.get_name_from_content_id(content[i])]
			wrong = wrong + (definition.light_source > 0 and 0 or 1)
		end
	end
	return wrong
end

---Nodes may change their neighbours as they are constructed: snow does so, and panes.
---@return table<integer, true> # the hashed positions that such callbacks set from now on
function probe.track_set_nodes()
	local positions = {}
	for _, name in ipairs({"set_node", "swap_node", "remove_node"}) do
		local original = core[name]
		core[name] = function(pos, node)
			if not debug.getinfo(2, "S").source:find("structvm/mapblocks.lua", 1, true) then
				positions[core.hash_node_position(pos)] = true
			end
			return original(pos, node)
		end
	end
	return positions
end

---Asks the probe's own copy, so that the mod has planned nothing yet.
---@return Position # the origin of the example pack's nearest city
function probe.find_city()
	return vector.new(assert(probe.use("library").world:locate("city", 0, 0, 20000)).origin)
end

return probe
