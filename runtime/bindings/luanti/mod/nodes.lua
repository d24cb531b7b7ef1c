-- The game's nodes: as block names, for the native module, and as a list for the compiler.
local use = ...
local plants = use("plants")

local nodes = {}

---@param definition table
---@return boolean
local function is_liquid(definition)
	return (definition.liquidtype or "none") ~= "none"
end

---@param block string such as "stairs:stair_wood[param2=3]"
---@return {name: string, param2: integer}? # nil unless the game has it
function nodes.parse(block)
	local name, param2 = block:match("^(.*)%[param2=(%d+)%]$")
	local definition = core.registered_nodes[name or block]
	param2 = tonumber(param2) or 0
	if definition and definition.name ~= "ignore" and param2 <= 255 then
		return {name = definition.name, param2 = param2}
	end
end

---@param node {name: string, param2: integer}
---@return NodeState
function nodes.state_of(node)
	local definition = core.registered_nodes[node.name]
	return {
		content = core.get_content_id(node.name), param2 = node.param2,
		wants_callback = definition.on_construct ~= nil or definition.liquidtype == "flowing",
		is_source = definition.liquidtype == "source",
		holds_liquid = not definition.floodable and not is_liquid(definition),
	}
end

---@return table<integer, ContentTraits> # by content id
function nodes.list_traits()
	local list = {}
	for name, definition in pairs(core.registered_nodes) do
		list[core.get_content_id(name)] = {
			plant = plants.kind_of(name), is_missing = name == "ignore",
			holds_light = definition.paramtype == "light", passes_sun = definition.sunlight_propagates,
			light_source = math.max(0, math.min(definition.light_source or 0, core.LIGHT_MAX)),
		}
	end
	return list
end

---Does for a node written in bulk what the engine does for one that is set.
---@param pos Position
function nodes.construct(pos)
	local definition = core.registered_nodes[core.get_node(pos).name] or {}
	if is_liquid(definition) then
		core.transforming_liquid_add(pos)
	end
	if definition.on_construct then
		definition.on_construct(vector.new(pos))
	end
end

---@return string? path nil if it could not be written
function nodes.write_list()
	local list = {}
	for name, definition in pairs(core.registered_nodes) do
		list[name] = {paramtype2 = definition.paramtype2 or "none"}
	end
	for alias, name in pairs(core.registered_aliases) do
		list[alias] = list[alias] or list[name]
	end
	local path = core.get_worldpath() .. "/structvm_nodes.json"
	return core.safe_file_write(path, core.write_json({nodes = list}, true)) and path or nil
end

return nodes
