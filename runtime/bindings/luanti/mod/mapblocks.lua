-- Moves the overlay into the map. A VoxelManip for each mapblock costs far less than the arrays of
-- a whole mapchunk, and the engine relights it, shadows included.
local mapblocks = {}

local content, param2 = {}, {}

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
---@return userdata manipulator
function mapblocks.read(corner, into_content, into_param2)
	local manipulator = VoxelManip(corner, corner)
	manipulator:get_data(into_content)
	manipulator:get_param2_data(into_param2)
	return manipulator
end

---@param manipulator userdata
---@param from_content integer[]
---@param from_param2 integer[]
---@param changed integer[] indices
function mapblocks.write(manipulator, from_content, from_param2, changed)
	-- Opaque nodes would keep the light of the air that they replace, and mapgens take it for sun.
	local light = manipulator:get_light_data()
	for _, index in ipairs(changed) do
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
	return world:merge(corner, mapblocks.far_corner(corner), content, param2)
end

---@param world World
---@param corner Position
function mapblocks.apply(world, corner)
	local manipulator = mapblocks.read(corner, content, param2)
	local changed = world:merge(corner, mapblocks.far_corner(corner), content, param2)
	if #changed > 0 then
		mapblocks.write(manipulator, content, param2, changed)
	end
end

---As `apply`, and removes the metadata of the nodes that are replaced.
---@param world World
---@param corner Position
function mapblocks.replace(world, corner)
	for _, pos in ipairs(core.find_nodes_with_meta(corner, mapblocks.far_corner(corner))) do
		if world:is_drawn(pos) then
			core.get_meta(pos):from_table(nil)
		end
	end
	mapblocks.apply(world, corner)
end

return mapblocks
