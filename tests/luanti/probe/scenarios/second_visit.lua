-- After a restart, generates the rest of the hall. The first visit's changes stay.
local probe = ...

local spawns, constructed = 0, {}
structvm.register_on_marker("spawn", function() spawns = spawns + 1 end)

local construct_chest = core.registered_nodes["default:chest"].on_construct
core.override_item("default:chest", {on_construct = function(pos)
	table.insert(constructed, pos.x)
	construct_chest(pos)
end})

-- As a mapgen in Lua would, this cuts a cave through the first mapchunk's part of the wall.
core.register_on_generated(function(minp)
	if minp == vector.new(48, -32, -32) then
		local manipulator = core.get_mapgen_object("voxelmanip")
		for x = 42, 52 do
			manipulator:set_node_at(vector.new(x, 12, 0), {name = "air"})
			manipulator:set_node_at(vector.new(x, 12, 1), {name = "default:leaves"})
		end
		manipulator:calc_lighting()
		manipulator:write_to_map()
	end
end)

local function name_at(x, y, z)
	return core.get_node(vector.new(x, y, z)).name
end

local function light_at(x, y, z)
	return core.get_node_light(vector.new(x, y, z), 0.5)
end

return function()
	probe.generate({vector.new(48, 0, 0), vector.new(0, 48, 0), vector.new(48, 48, 0)})
	core.load_area(vector.new(16, -16, -16), vector.new(79, 79, 31))
	for x = 42, 52 do
		probe.equal(name_at(x, 12, 0), "default:stone", "the wall")
		probe.equal(name_at(x, 12, 1), "air", "the room")
	end
	probe.equal(name_at(44, 8, 2), "air", "written in bulk")
	probe.equal(name_at(44, 8, 3), "air", "dug")
	probe.equal(name_at(44, 9, 4), "default:tree", "set")
	probe.equal(name_at(44, 9, 5), "default:leaves", "swapped")
	probe.equal(name_at(44, 9, 6), "default:dirt", "set in bulk")
	probe.equal(name_at(44, 9, 7), "default:snow", "from a schematic")
	probe.equal(name_at(41, 9, 5), "default:bush_stem", "from a schematic's file")
	probe.equal(name_at(45, 20, 4), "default:glass", "set through a local")
	probe.equal(name_at(45, 21, 4), "default:glass", "swapped through a table")
	probe.equal(name_at(45, 17, 6), "default:water_flowing", "flowed")
	assert(core.get_meta(vector.new(47, 9, 1)):get_inventory():is_empty("main"), "looted once")
	probe.equal(spawns, 0, "markers sent again")
	probe.equal(table.concat(constructed, " "), "48 49", "chests constructed")
	probe.equal(name_at(60, 8, 0), "default:stone_with_gold", "over stone")
	probe.equal(name_at(60, 9, 0), "air", "over air")

	probe.equal(light_at(40, 30, 4), 0, "under a roof that came later")
	probe.equal(light_at(56, 9, 4), 13, "beside the lamp")
	probe.equal(light_at(47, 9, 4), 4, "across the border from the lamp")
	probe.equal(light_at(47, 54, 4), 15, "on the roof")
	probe.equal(probe.count_wrong_light(vector.new(32, 0, 0), vector.new(63, 63, 15)), 0)
end
