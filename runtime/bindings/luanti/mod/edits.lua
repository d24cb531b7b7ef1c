-- Tells `borders` of every change that Lua makes to the map, players' digging and building among
-- them. The engine has no callback that tells these from a mapgen's, so its functions are wrapped.
local use = ...
local borders, references = use("borders"), use("references")

-- Of a registered schematic, whose size the engine does not tell.
local ASSUMED_SCHEMATIC_SIDE = 128

local edits = {
	---Set while a mapchunk's on_generated callbacks run: their changes are part of the terrain.
	generating = false,
}

local wrapper_of = {}

---@param owner table
---@param name string
---@param notice function gets the arguments, once the function has accepted them
local function after(owner, name, notice)
	local original = owner[name]
	if not original then
		return
	end
	owner[name] = function(...)
		local result = original(...)
		if not edits.generating then
			notice(...)
		end
		return result
	end
	wrapper_of[original] = owner[name]
end

---@param pos Position
---@param reach integer
local function keep_around(pos, reach)
	pos = vector.round(pos)
	borders.keep_area(vector.subtract(pos, reach), vector.add(pos, reach))
end

for _, name in ipairs({"set_node", "add_node", "swap_node", "remove_node"}) do
	after(core, name, borders.keep_node)
end

for _, name in ipairs({"bulk_set_node", "bulk_swap_node"}) do
	after(core, name, function(positions, node)
		for _, pos in ipairs(positions) do
			borders.keep_node(pos, node)
		end
	end)
end

---@param path string
---@return integer # the longest side of an .mts file
local function read_longest_side(path)
	local file = assert(io.open(path, "rb"))
	local x, x_low, y, y_low, z, z_low = file:read(12):byte(7, 12)
	file:close()
	return math.max(x * 256 + x_low, y * 256 + y_low, z * 256 + z_low)
end

local longest_side_of = {}

---core.read_schematic is of no use: in 5.6 it crashes on a schematic that has been placed.
---@param schematic table|string|integer
---@return integer
local function longest_side(schematic)
	if type(schematic) == "table" then
		return math.max(schematic.size.x, schematic.size.y, schematic.size.z)
	end
	if not longest_side_of[schematic] then
		local is_file, side = pcall(read_longest_side, schematic)
		longest_side_of[schematic] = is_file and side or ASSUMED_SCHEMATIC_SIDE
	end
	return longest_side_of[schematic]
end

after(core, "place_schematic", function(pos, schematic)
	keep_around(pos, longest_side(schematic))
end)

-- The engine writes an L-system tree into at most three mapblocks above its foot.
after(core, "spawn_tree", function(pos)
	keep_around(pos, 48)
end)

references.redirect(wrapper_of)

-- A flow may start at a player's bucket.
core.register_on_liquid_transformed(function(positions)
	for _, pos in ipairs(positions) do
		borders.keep_node(pos)
	end
end)

-- The methods are reached through a VoxelManip, and none can be made until the map exists.
core.after(0, function()
	after(getmetatable(VoxelManip()), "write_to_map", function(manipulator)
		borders.keep_area(manipulator:get_emerged_area())
	end)
end)

return edits
