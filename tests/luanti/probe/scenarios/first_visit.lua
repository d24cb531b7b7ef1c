-- Generates one end of the hall, and changes it in every way that players and mods can.
local probe = ...

structvm.register_loot("probe", {rolls = {3, 3}, items = {
	{name = "default:diamond", count = {2, 2}}, {name = "absent:item", weight = 100},
}})

local markers, zones = {}, {}
structvm.register_on_marker("spawn", function(marker) table.insert(markers, marker) end)
structvm.register_on_zone(function(zone) table.insert(zones, zone) end)

local stirred, stir = {}, core.transforming_liquid_add
function core.transforming_liquid_add(pos)
	table.insert(stirred, core.pos_to_string(pos))
	stir(pos)
end

local function wait_for_flow(x, y, z)
	probe.wait_for(function()
		return core.get_node(vector.new(x, y, z)).name == "default:water_flowing"
	end)
end

local function inventory_at(x)
	return core.get_meta(vector.new(x, 9, 1)):get_inventory()
end

local function check_furniture()
	assert(inventory_at(46):contains_item("main", "default:diamond 6"))
	assert(not inventory_at(46):contains_item("main", "default:diamond 7"))
	probe.equal(inventory_at(46):get_size("main"), 32, "a chest's size")
	assert(not inventory_at(38):is_empty("main"), "unknown names get the default loot")
	probe.equal(inventory_at(39):get_size("fuel"), 1, "a furnace's fuel slots")
	probe.equal(core.get_meta(vector.new(40, 10, 1)):get_string("text"), "Keep out")
	probe.equal(core.facedir_to_dir(core.get_node(vector.new(46, 9, 1)).param2).z, -1, "its back")
end

local function check_markers()
	probe.equal(#markers, 1, "markers")
	local marker = markers[1]
	probe.equal(marker.pos, vector.new(47, 9, 4))
	probe.equal(marker.dir, vector.new(1, 0, 0))
	probe.equal(marker.structure, "hall")
	local data = {facing = "east", mob = "lich", odds = 0.25, tame = false, drops = {1, {"a", 2}}}
	probe.equal(core.write_json(marker.data), core.write_json(data))
	probe.equal(#zones, 1, "zones")
	assert(zones[1].name == "nave" and zones[1].tags.holy and zones[1].maxp.x == 58)
end

return function()
	probe.equal(core.early.overheard, nil, "the global through which a mod got out of its sandbox")
	probe.generate({vector.zero()})
	check_furniture()
	check_markers()
	probe.equal(table.concat(stirred, " "), "(44,9,13)", "water that can flow")
	wait_for_flow(44, 9, 14)
	probe.equal(core.get_node(vector.new(30, 9, 0)).name, "air", "the second file's shed")
	assert(#structvm.find_structures(vector.new(30, 9, 64)) == 1, "its other shed stands")

	core.dig_node(vector.new(44, 8, 3))
	core.set_node(vector.new(44, 9, 4), {name = "default:tree"})
	core.swap_node(vector.new(44, 9, 5), {name = "default:leaves"})
	core.bulk_set_node({vector.new(44, 9, 6)}, {name = "default:dirt"})
	core.place_schematic(vector.new(44, 9, 7),
		{size = vector.new(1, 1, 1), data = {{name = "default:snow"}}})
	default.grow_bush(vector.new(41, 9, 5))
	local manipulator = VoxelManip(vector.new(44, 8, 2), vector.new(44, 8, 2))
	manipulator:set_node_at(vector.new(44, 8, 2), {name = "air"})
	manipulator:write_to_map()
	inventory_at(47):set_list("main", {})
	core.early.set_node(vector.new(45, 20, 4), {name = "default:glass"})
	core.early.swap_node(vector.new(45, 21, 4), {name = "default:glass"})

	-- A bucket is emptied in a gutter.
	for x = 42, 46 do
		for z = 5, 7 do
			core.set_node(vector.new(x, 16, z), {name = "default:glass"})
			if z ~= 6 or x == 42 or x == 46 then
				core.set_node(vector.new(x, 17, z), {name = "default:glass"})
			end
		end
	end
	core.set_node(vector.new(43, 17, 6), {name = "default:water_source"})
	wait_for_flow(45, 17, 6)
end
