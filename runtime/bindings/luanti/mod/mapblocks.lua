-- Positions of mapblocks, and of the nodes in their arrays.
local mapblocks = {}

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
