-- No plant is left in the air where the quarry takes a forest's ground, and the rest of it stands.
local probe = ...

local PLANTS = {"group:tree", "group:leaves", "group:leafdecay", "group:flora", "default:snow"}

local LOG = {name = "default:tree"}

local function build_by_hand(low, high)
	for z = low.z, high.z do
		core.set_node(vector.new(low.x, low.y, z), LOG)
	end
end

local function build_in_bulk(low, high)
	local manipulator = VoxelManip(low, high)
	for z = low.z, high.z do
		manipulator:set_node_at(vector.new(low.x, low.y, z), LOG)
	end
	manipulator:write_to_map()
end

-- Rows of logs at the edge of generated land: over a structure, and twice beside none.
local WALLS = {
	{from = 5, to = 40, build = build_by_hand},
	{from = 112, to = 159, build = build_by_hand},
	{from = 160, to = 207, build = build_in_bulk},
}

return function()
	local minp, maxp = vector.new(-32, 9, -32), vector.new(127, 47, 207)
	probe.generate(probe.chunks_in(minp, vector.new(47, 47, maxp.z)))
	for _, wall in ipairs(WALLS) do
		wall.low, wall.high = vector.new(47, 13, wall.from), vector.new(47, 13, wall.to)
		wall.build(wall.low, wall.high)
	end
	probe.generate(probe.shuffled(probe.chunks_in(minp, maxp), 1))
	for _, wall in ipairs(WALLS) do
		local gaps = core.find_nodes_in_area(wall.low, wall.high, "air")
		probe.equal(#gaps, 0, "gaps in a player's logs from z = " .. wall.from)
		core.bulk_set_node(core.find_nodes_in_area(wall.low, wall.high, "group:tree"), {name = "air"})
	end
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
