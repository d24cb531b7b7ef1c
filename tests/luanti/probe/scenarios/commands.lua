-- The chat commands, doors, and files that change while the server runs.
local probe = ...

local command, told = core.registered_chatcommands.structvm, {}
function core.chat_send_player(_, message)
	table.insert(told, message)
end

local function run(text, succeeds, part)
	local succeeded, message = command.func("owner", text)
	probe.contains(message, part)
	probe.equal(succeeded, succeeds, text)
end

local function place(text)
	local before = #told
	run("place " .. text, true, "Preparing")
	probe.wait_for(function() return #told > before end)
	probe.contains(told[#told], "Placed")
end

local function nodes_in(minp, maxp)
	local manipulator = VoxelManip(minp, maxp)
	return table.concat(manipulator:get_data(), " ")
		.. table.concat(manipulator:get_param2_data(), " ")
end

local function check_searches()
	run("list", true, "hall, jail (on request), lighthouse, orchard (on request), pillar")
	run("locate hall 30, 40", true, "at (0,9,0), 50 nodes away")
	run("locate lighthouse 0,0", false, "There is no lighthouse within")
	run("locate jail 0,0", false, "only on request")
	run("why lighthouse (0,0,0)", true, "FAILED  COND 1: HEIGHT > 100 (HEIGHT = 9)")
	run("why hall 0,0", true, "placed at (0,9,0)")
	run("why shed 0,0", true, "not placed")
	probe.equal(structvm.find_structures(vector.new(40, 10, 4))[1].structure, "hall")
	probe.equal(#structvm.find_structures(vector.new(40, 10, 20)), 0)
end

local function check_mistakes()
	assert(command.privs.structvm and core.registered_privileges.structvm)
	run("", false, "Usage:")
	run("place", false, "Name a structure")
	run("place castle 0,0", false, "There is no structure 'castle'")
	run("place pillar", false, "give a position")
	run("place pillar 1,two", false, "'1,two' is neither")
	run("place pillar 32000,0", false, "outside the map")
	run("place pillar 0,0 seed=18446744073709551616", false, "fits 64 bits")
	run("place pillar 0,0 width=2", false, "width")
	run("place slab 0,0", false, "too many to place at once")
	run("undo", false, "You have placed nothing")
end

local function check_placing()
	local minp, maxp, chest = vector.new(0, 0, 0), vector.new(31, 15, 15), vector.new(15, 9, 1)
	core.set_node(chest, {name = "default:chest", param2 = 1})
	core.get_meta(chest):get_inventory():add_item("main", "default:apple 7")
	local before = nodes_in(minp, maxp)
	run("place pillar 14,0 dry height=5", true, "pillar at (14,9,0): 82 nodes and 2 markers")
	probe.equal(nodes_in(minp, maxp), before, "a dry run")

	local built = {}
	for i, seed in ipairs({"7", "18446744073709551615", "7"}) do
		place("pillar 14,0 seed=" .. seed)
		built[i] = nodes_in(minp, maxp)
		assert(core.get_meta(chest):get_inventory():get_size("main") == 0, "old metadata goes")
		assert(not core.get_meta(vector.new(14, 12, 0)):get_inventory():is_empty("main"))
		run("undo", true, "Nodes restored: 50. Changed since, and kept: 0.")
		assert(nodes_in(minp, maxp) == before, "undo restores the nodes")
		assert(core.get_meta(chest):get_inventory():contains_item("main", "default:apple 7"))
		probe.equal(core.get_meta(vector.new(14, 12, 0)):get("infotext"), nil, "the new chest's text")
	end
	assert(built[1] == built[3] and built[1] ~= built[2], "the seed decides")

	place("pillar 4,20,4")
	core.set_node(vector.new(4, 20, 4), {name = "default:glass"})
	core.get_meta(vector.new(4, 23, 4)):get_inventory():add_item("main", "default:mese")
	run("undo", true, "Nodes restored: 48. Changed since, and kept: 2.")
	probe.equal(core.get_node(vector.new(4, 20, 4)).name, "default:glass")
	probe.equal(core.get_node(vector.new(4, 23, 4)).name, "default:chest")
end

local function check_undone_water()
	local stir, stirred = core.transforming_liquid_add, {}
	place("hall -70,30")
	probe.equal(core.get_node(vector.new(-26, 9, 43)).name, "default:water_source")
	function core.transforming_liquid_add(pos)
		stirred[core.pos_to_string(pos)] = true
	end
	run("undo", true, "Took back hall")
	core.transforming_liquid_add = stir
	assert(stirred["(-26,9,44)"], "the flow from the basin's gap would never dry up")
end

local function check_saplings()
	place("orchard 20,20")
	local timer = core.get_node_timer(vector.new(20, 9, 20))
	assert(timer:is_started() and timer:get_elapsed() >= timer:get_timeout())
end

local function check_doors()
	local low, high = vector.new(-32, 0, -32), vector.new(0, 31, 0)
	place("jail -16,-16")
	local doors = structvm.find_doors(low, high)
	probe.equal(#doors, 1, "doors")
	local door = doors[1]
	local function count(names)
		return #core.find_nodes_in_area(door.minp, door.maxp, names)
	end
	assert(door.shut and count("group:wood") == 6)
	local shut = nodes_in(low, high)
	assert(structvm.set_door_shut(door, false) and count("air") == 6)
	assert(not structvm.find_doors(low, high)[1].shut)
	assert(structvm.set_door_shut(door, true) and nodes_in(low, high) == shut)

	assert(structvm.set_door_shut(door, false))
	core.set_node(door.minp, {name = "default:glass"})
	assert(structvm.set_door_shut(door, true) and count("group:wood") == 5)
	assert(structvm.set_door_shut(door, false) and count("default:glass") == 1)
	run("undo", true, "Took back jail")
	assert(not structvm.set_door_shut(door, true))
end

local function check_files()
	probe.write("structures/rival.sbc", "not bytecode")
	run("reload", false, "rival.sbc cannot be loaded")
	run("list", true, "shed")
	os.remove(core.get_worldpath() .. "/structures/rival.sbc")
	run("reload", true, "Structures loaded: 6. Files: 1.")
	run("locate shed 0,0", false, "There is no structure 'shed'")

	run("nodes", true, "structvm_nodes.json")
	local list = core.parse_json(io.open(core.get_worldpath() .. "/structvm_nodes.json"):read("*a"))
	probe.equal(list.nodes["default:stone"].paramtype2, "none")
	probe.equal(list.nodes["default:torch"].paramtype2, "wallmounted")
end

return function()
	probe.generate({vector.zero()})
	check_searches()
	check_mistakes()
	check_placing()
	check_undone_water()
	check_saplings()
	check_doors()
	check_files()
end
