-- Moves nodes between the map and the native module's copies of mapblocks. A VoxelManip for each
-- mapblock costs far less than the arrays of a whole mapchunk.
local use = ...
local ffi, unsafe_debug = use("ffi"), use("debug")

---@class Transfer the native module calls its methods
---@field manipulators Manipulator[] those that are open, by the module's numbers
local Transfer = {}
Transfer.__index = Transfer

local LAST_NODE = 16 ^ 3 - 1

local ARRAYS = {
	content = {get = "get_data", set = "set_data", pointer = ffi.typeof("uint16_t *")},
	param2 = {get = "get_param2_data", set = "set_param2_data", pointer = ffi.typeof("uint8_t *")},
	light = {get = "get_light_data", set = "set_light_data", pointer = ffi.typeof("uint8_t *")},
}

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
---@param address lightuserdata
function Transfer:read(number, name, address)
	local manipulator, array = self.manipulators[number], ARRAYS[name]
	local from, to = manipulator[array.get](manipulator, buffer), ffi.cast(array.pointer, address)
	for i = 0, LAST_NODE do
		to[i] = from[i + 1]
	end
end

---@param number integer
---@param name "content"|"param2"|"light"
---@param address lightuserdata
function Transfer:write(number, name, address)
	local manipulator, array = self.manipulators[number], ARRAYS[name]
	local from, to = ffi.cast(array.pointer, address), buffer
	for i = 0, LAST_NODE do
		to[i + 1] = from[i]
	end
	manipulator[array.set](manipulator, to)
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
