-- Moves nodes between the map and the native module's copies of mapblocks. A VoxelManip for each
-- mapblock costs far less than the arrays of a whole mapchunk.
local use = ...
local insecure = use("insecure")
local unsafe_debug = insecure.debug

---@class Transfer the native module calls its methods
---@field manipulators Manipulator[] those that are open, by the module's numbers
local Transfer = {}
Transfer.__index = Transfer

local LAST_NODE = 16 ^ 3 - 1

-- Arrays pass through this one, so that no address is ever an argument that a mod could forge.
local staging = insecure.require("ffi").cast("uint16_t *", use("native").staging)

local GETTERS = {content = "get_data", param2 = "get_param2_data", light = "get_light_data"}
local SETTERS = {content = "set_data", param2 = "set_param2_data", light = "set_light_data"}

local buffer, pos, node = {}, {}, {}

---@type table<integer, string>
local name_of = setmetatable({}, {__index = function(names, content)
	names[content] = core.get_name_from_content_id(content)
	return names[content]
end})

---@return Transfer
function Transfer.new()
	return setmetatable({manipulators = {}}, Transfer)
end

---@param number integer
---@param corner Position
function Transfer:open(number, corner)
	self.manipulators[number] = VoxelManip(corner, corner)
end

---@param number integer
---@param name "content"|"param2"|"light"
function Transfer:read(number, name)
	local manipulator = self.manipulators[number]
	local values = manipulator[GETTERS[name]](manipulator, buffer)
	for i = 0, LAST_NODE do
		staging[i] = values[i + 1]
	end
end

---@param number integer
---@param name "content"|"param2"|"light"
function Transfer:write(number, name)
	local manipulator = self.manipulators[number]
	for i = 0, LAST_NODE do
		buffer[i + 1] = staging[i]
	end
	manipulator[SETTERS[name]](manipulator, buffer)
end

---@param number integer
---@param x integer
---@param y integer
---@param z integer
---@param content integer
---@param param1 integer
---@param param2 integer
function Transfer:set(number, x, y, z, content, param1, param2)
	pos.x, pos.y, pos.z = x, y, z
	node.name, node.param1, node.param2 = name_of[content], param1, param2
	self.manipulators[number]:set_node_at(pos, node)
end

---@param number integer
---@param changed boolean whether to write it to the map
function Transfer:close(number, changed)
	local manipulator = self.manipulators[number]
	self.manipulators[number] = nil
	if changed then
		manipulator:write_to_map(false)
	end
	-- The collector does not count the engine's memory, and would let very much of it pile up.
	unsafe_debug.getmetatable(manipulator).__gc(manipulator)
	unsafe_debug.setmetatable(manipulator, nil)
end

return Transfer
