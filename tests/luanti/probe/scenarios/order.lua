-- On land with caves, trees and snow, the structures' nodes are whole in the order of probe_order.
-- They go to found.txt, to be compared with another order's.
local probe = ...
local library, mapblocks = probe.use("library"), probe.use("mapblocks")

local set_later, generated, damage, markers = probe.track_set_nodes(), {}, 0, {}

---@return Position[] # where the mapblock is not as drawn
local function differences(corner)
	local found = {}
	library.world:draw(corner, mapblocks.far_corner(corner), "redraw")
	if #library.world:survey() == 0 then
		return found
	end
	local indices = library.world:differences(corner)
	library.world:commit()
	for _, index in ipairs(indices) do
		local pos = mapblocks.position(corner, index)
		if not set_later[core.hash_node_position(pos)] then
			table.insert(found, pos)
		end
	end
	return found
end

-- This runs before the mod mends anything, and so shows that there is something to mend.
core.register_on_generated(function(minp, maxp)
	mapblocks.each_cube(minp:subtract(16), maxp:add(16), 16, function(corner)
		if generated[core.hash_node_position(probe.chunk_of(corner))] then
			damage = damage + #differences(corner)
		end
	end)
	generated[core.hash_node_position(minp)] = true
end)

structvm.register_on_marker(nil, function(marker)
	table.insert(markers, ("%s %s %d"):format(marker.pos, marker.kind, marker.seed))
end)

---@return string # a digest of what the map has in the cells that structures drew
local function digest(corner)
	local manipulator = VoxelManip(corner, corner)
	local content, param2, found = manipulator:get_data(), manipulator:get_param2_data(), {}
	for index = 1, 4096 do
		local pos = mapblocks.position(corner, index)
		if library.world:is_drawn(pos) and not set_later[core.hash_node_position(pos)] then
			table.insert(found, index .. core.get_name_from_content_id(content[index]) .. param2[index])
		end
	end
	return core.sha1(table.concat(found, " "))
end

return function()
	local city = probe.find_city()
	local chunks = probe.chunks_in(city:offset(0, -40, 0), city:offset(160, 50, 160))
	local minp, maxp = chunks[1]:add(16), chunks[#chunks]:add(63)
	probe.generate(probe.shuffled(chunks, tonumber(core.settings:get("probe_order"))))
	local lines, total = {}, 0
	for _, low in ipairs(chunks) do
		mapblocks.each_cube(low, low:add(79), 16, function(corner)
			local wrong = differences(corner)[1]
			assert(not wrong, wrong and core.pos_to_string(wrong) .. " is " .. core.get_node(wrong).name)
			local count = select(3, library.world:survey())
			if count > 0 then
				table.insert(lines, core.pos_to_string(corner) .. " " .. digest(corner))
				total = total + count
			end
		end)
	end
	assert(total > 10000 and damage > 0, "the area has too little in it to tell")
	table.insert_all(lines, markers)
	table.sort(lines)
	probe.write("found.txt", table.concat(lines, "\n"))
	-- The mapgen lights some thousands of nodes wrongly by itself, at the borders of mapchunks.
	local mislit = probe.count_wrong_light(minp, maxp)
	assert(mislit < total / 100, mislit .. " nodes are lit wrongly")
	probe.say("v7: %d nodes are whole; later mapchunks had changed %d; %d are lit wrongly", total,
		damage, mislit)
end
