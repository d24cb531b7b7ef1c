-- Tells `borders` of every change that Lua makes to the map, players' digging and building among
-- them. The engine has no callback that tells these from a mapgen's, so its functions are wrapped.
local use = ...
local borders = use("borders")

local edits = {
	---Set while a mapchunk's on_generated callbacks run: their changes are part of the terrain.
	generating = false,
}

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
	after(core, name, function(positions)
		for _, pos in ipairs(positions) do
			borders.keep_node(pos)
		end
	end)
end

local schematic_reach = setmetatable({}, {__mode = "k"})

after(core, "place_schematic", function(pos, schematic)
	if not schematic_reach[schematic] then
		local read = type(schematic) == "table" and schematic or core.read_schematic(schematic, {})
		schematic_reach[schematic] = read and math.max(read.size.x, read.size.y, read.size.z)
	end
	keep_around(pos, schematic_reach[schematic] or 0)
end)

-- The engine writes an L-system tree into at most three mapblocks above its foot.
after(core, "spawn_tree", function(pos)
	keep_around(pos, 48)
end)

-- The methods are reached through a VoxelManip, and none can be made until the map exists.
core.after(0, function()
	after(getmetatable(VoxelManip()), "write_to_map", function(manipulator)
		borders.keep_area(manipulator:get_emerged_area())
	end)
end)

return edits
