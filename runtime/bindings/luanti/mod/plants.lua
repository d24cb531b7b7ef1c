-- Which of the game's nodes a mapgen stands on the ground, and so must go with it.

local plants = {}

-- As the native module's tables.h numbers them.
local TRUNK, CROWN, DUST, LOW = 1, 2, 3, 4

---@type table<string, integer> by node name
local kind_of = {}

core.register_on_mods_loaded(function()
	local scattered, dust = {}, {}
	for _, decoration in pairs(core.registered_decorations) do
		local names = decoration.decoration
		for _, name in ipairs(type(names) == "table" and names or {names}) do
			scattered[name] = true
		end
	end
	for _, biome in pairs(core.registered_biomes) do
		dust[biome.node_dust or ""] = true
	end
	for name, definition in pairs(core.registered_nodes) do
		local groups = definition.groups or {}
		local is_ground = definition.is_ground_content and definition.drawtype == "normal"
			or definition.drawtype == "plantlike_rooted"
		kind_of[name] = groups.tree and TRUNK or (groups.leaves or groups.leafdecay) and CROWN
			or dust[name] and not is_ground and DUST
			or (scattered[name] or definition.drawtype == "plantlike") and not is_ground and LOW or nil
	end
end)

---@param name string
---@return integer # 0 for no plant
function plants.kind_of(name)
	return kind_of[name] or 0
end

---@param name string
---@return boolean # whether it would go with a tree's crown on older land
function plants.goes_with_crown(name)
	local kind = kind_of[core.registered_aliases[name] or name]
	return kind ~= nil and kind ~= LOW
end

return plants
