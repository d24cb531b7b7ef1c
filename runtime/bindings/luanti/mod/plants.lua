-- Which of the game's nodes a mapgen stands on the ground, and so must go with it.

---@alias PlantKind "trunk"|"crown"|"dust"|"low"

local plants = {
	---@type table<string|integer, PlantKind> by name and by content id, once the mods have loaded
	kind_of = {},
}

core.register_on_mods_loaded(function()
	local kind_of, scattered, dust = plants.kind_of, {}, {}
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
		kind_of[name] = groups.tree and "trunk" or (groups.leaves or groups.leafdecay) and "crown"
			or dust[name] and not is_ground and "dust"
			or (scattered[name] or definition.drawtype == "plantlike") and not is_ground and "low" or nil
		kind_of[core.get_content_id(name)] = kind_of[name]
	end
end)

return plants
