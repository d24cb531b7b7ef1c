-- Moves the overlay into the map. A VoxelManip for each mapblock costs far less than the arrays of
-- a whole mapchunk, and the engine relights it, shadows included.
local use = ...
local unsafe_debug = use("debug")

local mapblocks = {}

-- Up to this many, nodes are set and lit one by one for less than a whole mapblock costs.
local FEW_NODES = 60

local DARKNESS = {}
for index = 1, 16 ^ 3 do
	DARKNESS[index] = 0
end

---@class Mapblock
---@field corner Position
---@field manipulator Manipulator
---@field content integer[]

---@class Draft: Mapblock one that is being changed. The next draft takes over its arrays.
---@field param2 integer[]
---@field changed integer[] indices; the first `count` are valid
---@field count integer
---@field has_new_param2 boolean

local content, param2, changed, light_buffer = {}, {}, {}, {}

---@param pos Position
---@return Position # the low corner of its mapblock
function mapblocks.corner(pos)
	return {x = pos.x - pos.x % 16, y = pos.y - pos.y % 16, z = pos.z - pos.z % 16}
end

---@param corner Position
---@return Position
function mapblocks.far_corner(corner)
	return {x = corner.x + 15, y = corner.y + 15, z = corner.z + 15}
end

---@param corner Position
---@param index integer in the mapblock's arrays
---@return Position
function mapblocks.position(corner, index)
	local offset = index - 1
	return {
		x = corner.x + offset % 16,
		y = corner.y + math.floor(offset / 16) % 16,
		z = corner.z + math.floor(offset / 256),
	}
end

---@param pos Position
---@return integer # in its mapblock's arrays
function mapblocks.index(pos)
	return pos.z % 16 * 256 + pos.y % 16 * 16 + pos.x % 16 + 1
end

---Calls `visit` with the corner of each cube of that side, on a grid through 0, that meets the box.
---@param minp Position
---@param maxp Position
---@param side integer
---@param visit fun(corner: Position)
function mapblocks.each_cube(minp, maxp, side, visit)
	for y = maxp.y - maxp.y % side, minp.y - side + 1, -side do
		for z = minp.z - minp.z % side, maxp.z, side do
			for x = minp.x - minp.x % side, maxp.x, side do
				visit({x = x, y = y, z = z})
			end
		end
	end
end

---@param corner Position
---@param buffer integer[]? for its content; by default one that the next call takes over
---@return Mapblock # to be closed, or written
function mapblocks.read(corner, buffer)
	local manipulator = VoxelManip(corner, corner)
	local data = manipulator:get_data(buffer or content)
	return {corner = corner, manipulator = manipulator, content = data}
end

---Frees what the engine holds for it. Lua's collector does not count that, and would let hundreds
---of megabytes pile up.
---@param block Mapblock
function mapblocks.close(block)
	local finalise = unsafe_debug.getmetatable(block.manipulator).__gc
	finalise(block.manipulator)
	unsafe_debug.setmetatable(block.manipulator, nil)
end

---@param block Mapblock
---@return Draft
function mapblocks.draft(block)
	return {
		corner = block.corner, manipulator = block.manipulator, content = block.content,
		param2 = block.manipulator:get_param2_data(param2),
		changed = changed, count = 0, has_new_param2 = false,
	}
end

---@param draft Draft
---@param index integer
---@param new_content integer
---@param new_param2 integer
function mapblocks.set(draft, index, new_content, new_param2)
	draft.count = draft.count + 1
	draft.changed[draft.count] = index
	draft.has_new_param2 = draft.has_new_param2 or draft.param2[index] ~= new_param2
	draft.content[index], draft.param2[index] = new_content, new_param2
end

---@param draft Draft
local function write_singly(draft)
	local node = {}
	for i = 1, draft.count do
		local index = draft.changed[i]
		node.name = core.get_name_from_content_id(draft.content[index])
		node.param2 = draft.param2[index]
		core.swap_node(mapblocks.position(draft.corner, index), node)
	end
end

---@param draft Draft
---@param is_new boolean?
local function write_whole(draft, is_new)
	-- Opaque nodes would keep the light of the air that they replace, and mapgens take it for sun.
	-- On old land, other opaque nodes may hold a mod's data in its place.
	local manipulator, light = draft.manipulator, DARKNESS
	if not is_new then
		light = manipulator:get_light_data(light_buffer)
		for i = 1, draft.count do
			light[draft.changed[i]] = 0
		end
	end
	manipulator:set_light_data(light)
	manipulator:set_data(draft.content)
	if draft.has_new_param2 then
		manipulator:set_param2_data(draft.param2)
	end
	manipulator:write_to_map(true)
end

---Also closes it.
---@param draft Draft
---@param is_new boolean? whether the mapblock has just been generated
function mapblocks.write(draft, is_new)
	if draft.count <= FEW_NODES then
		write_singly(draft)
	else
		write_whole(draft, is_new)
	end
	mapblocks.close(draft)
end

---@param world World
---@param corner Position
---@return Draft # its changes are where the map is not as drawn
function mapblocks.compare(world, corner)
	local draft = mapblocks.draft(mapblocks.read(corner))
	world:merge(draft)
	return draft
end

---Removes the metadata of the nodes that the overlay is about to replace.
---@param world World
---@param corner Position
function mapblocks.clear_metadata(world, corner)
	for _, pos in ipairs(core.find_nodes_with_meta(corner, mapblocks.far_corner(corner))) do
		if world:is_drawn(pos) then
			core.get_meta(pos):from_table(nil)
		end
	end
end

return mapblocks
