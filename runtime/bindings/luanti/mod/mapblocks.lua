-- Moves the overlay into the map. A VoxelManip for each mapblock costs far less than the arrays of
-- a whole mapchunk, and the engine relights it, shadows included.
local mapblocks = {}

-- Up to this many, nodes are set and lit one by one for less than a whole mapblock costs.
local FEW_NODES = 80

local DARKNESS = {}
for index = 1, 16 ^ 3 do
	DARKNESS[index] = 0
end

local content, param2, light_buffer = {}, {}, {}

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
---@param into_content integer[]
---@param into_param2 integer[]
---@return Manipulator manipulator
function mapblocks.read(corner, into_content, into_param2)
	local manipulator = VoxelManip(corner, corner)
	manipulator:get_data(into_content)
	manipulator:get_param2_data(into_param2)
	return manipulator
end

---@param manipulator Manipulator
---@param from_content integer[]
---@param from_param2 integer[]
---@param changed integer[] indices
---@param is_new boolean? whether the mapblock has just been generated
function mapblocks.write(manipulator, from_content, from_param2, changed, is_new)
	if #changed <= FEW_NODES then
		local corner, node = manipulator:get_emerged_area(), {}
		for _, index in ipairs(changed) do
			node.name, node.param2 = core.get_name_from_content_id(from_content[index]), from_param2[index]
			core.swap_node(mapblocks.position(corner, index), node)
		end
		return
	end
	-- Opaque nodes would keep the light of the air that they replace, and mapgens take it for sun.
	-- On old land, other opaque nodes may hold a mod's data in its place.
	local light = is_new and DARKNESS or manipulator:get_light_data(light_buffer)
	for _, index in ipairs(is_new and {} or changed) do
		light[index] = 0
	end
	manipulator:set_light_data(light)
	manipulator:set_data(from_content)
	manipulator:set_param2_data(from_param2)
	manipulator:write_to_map(true)
end

---@param world World
---@param corner Position
---@return integer[] # the indices at which the map is not as drawn
function mapblocks.differences(world, corner)
	mapblocks.read(corner, content, param2)
	return world:merge(corner, content, param2)
end

---@param world World
---@param corner Position
---@param is_new boolean?
---@param prepare (fun(content: integer[], param2: integer[]): integer[])? gives what it changed
function mapblocks.apply(world, corner, is_new, prepare)
	local manipulator = mapblocks.read(corner, content, param2)
	local prepared = prepare and prepare(content, param2) or {}
	local changed = world:merge(corner, content, param2)
	table.insert_all(changed, prepared)
	mapblocks.write(manipulator, content, param2, changed, is_new)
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
