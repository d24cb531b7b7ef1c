-- No plant is left in the air where the quarry takes a forest's ground, and the rest of it stands.
local probe = ...

local PLANTS = {"group:tree", "group:leaves", "group:leafdecay", "group:flora", "default:snow"}

return function()
	local minp, maxp = vector.new(-32, 9, -32), vector.new(127, 47, 127)
	local log_wall = {vector.new(47, 10, 5), vector.new(47, 10, 40)}
	probe.generate({minp})
	for z = log_wall[1].z, log_wall[2].z do
		core.set_node(vector.new(47, 10, z), {name = "default:tree"})
	end
	probe.generate(probe.shuffled(probe.chunks_in(minp, maxp), 1))
	local logs = core.find_nodes_in_area(log_wall[1], log_wall[2], "group:tree")
	probe.equal(#logs, 36, "a player's logs beside felled trees")
	core.bulk_set_node(logs, {name = "air"})
	-- The crowns of the trees that stand reach in from the edge.
	local floating = core.find_nodes_in_area(vector.new(5, 9, 5), vector.new(90, 47, 90), PLANTS)
	assert(#floating == 0, floating[1] and core.pos_to_string(floating[1]) .. " is in the air")
	local feet = core.find_nodes_in_area(minp, vector.new(-1, 9, 127), "group:tree")
	assert(#feet > 20, "the forest beside it is gone")
	for _, foot in ipairs(feet) do
		if core.get_node(foot:offset(0, 2, 0)).name == core.get_node(foot).name then
			local low, high = foot:offset(-2, 2, -2), foot:offset(2, 20, 2)
			assert(#core.find_nodes_in_area(low, high, "group:leaves") > 4, "a tree has lost its crown")
		end
	end
end
