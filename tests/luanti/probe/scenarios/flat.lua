-- On bare flat land, every node and marker is what `structc world` wrote to expected.txt.
local probe = ...
local nodes = probe.use("nodes")

local minp = core.string_to_pos(core.settings:get("probe_minp"))
local maxp = core.string_to_pos(core.settings:get("probe_maxp"))
local area = VoxelArea:new({MinEdge = minp, MaxEdge = maxp})
local HEIGHT = 9

local set_later, markers = probe.track_set_nodes(), {}
structvm.register_on_marker(nil, function(marker)
	local pos = marker.pos
	table.insert(markers, ("%d %d %d %s"):format(pos.x, pos.y, pos.z, marker.kind))
end)

local function read_expected()
	local states, state_of, expected_markers, count = {}, {}, {}, 0
	for line in io.lines(core.get_worldpath() .. "/expected.txt") do
		local mark, x, y, z, name = line:match("^(%l*) ?(%S+) (%S+) (%S+) (%S+)")
		x, y, z = tonumber(x), tonumber(y), tonumber(z)
		if mark == "mark" and area:contains(x, y, z) then
			table.insert(expected_markers, ("%d %d %d %s"):format(x, y, z, name))
		elseif area:contains(x, y, z) then
			if not state_of[name] then
				local node = nodes.parse(name)
				state_of[name] = core.get_content_id(node.name) * 256 + node.param2
			end
			states[area:index(x, y, z)], count = state_of[name], count + 1
		end
	end
	return states, expected_markers, count
end

local content, param2 = {}, {}

local function compare_chunk(low, states)
	local manipulator = VoxelManip(low, low:add(79))
	manipulator:get_data(content)
	manipulator:get_param2_data(param2)
	local i, stone = 0, core.get_content_id("default:stone")
	for z = low.z, low.z + 79 do
		for y = low.y, low.y + 79 do
			local bare, row = (y < HEIGHT and stone or core.CONTENT_AIR) * 256, area:index(0, y, z)
			for x = low.x, low.x + 79 do
				i = i + 1
				local expected = states[row + x] or bare
				if content[i] * 256 + param2[i] ~= expected then
					assert(set_later[core.hash_node_position(vector.new(x, y, z))],
						("(%d,%d,%d) is %s, not %s with param2 %d"):format(x, y, z,
							dump(core.get_node(vector.new(x, y, z)), ""),
							core.get_name_from_content_id(math.floor(expected / 256)), expected % 256))
				end
			end
		end
	end
end

return function()
	local chunks = probe.shuffled(probe.chunks_in(minp, maxp), 1)
	probe.generate(chunks)
	local states, expected_markers, count = read_expected()
	assert(count > 10000 and #expected_markers > 0, "the area has too little in it to tell")
	for _, low in ipairs(chunks) do
		compare_chunk(low, states)
	end
	table.sort(markers)
	table.sort(expected_markers)
	probe.equal(table.concat(markers, "\n"), table.concat(expected_markers, "\n"), "markers")
	probe.equal(probe.count_wrong_light(minp:add(16), maxp:subtract(16)), 0, "wrongly lit nodes")
	probe.say("flat: %d nodes and %d markers are as structc world has them", count, #markers)
end
