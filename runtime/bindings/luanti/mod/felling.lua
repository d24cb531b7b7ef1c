-- The mapgen plants trees and flowers before structures are drawn. Those whose ground a structure
-- takes would be left on its floors or in the air, so they are found here, to be removed.
local use = ...
local mapblocks, plants = use("mapblocks"), use("plants")

---@class Cut of one mapblock
---@field corner Position
---@field block Mapblock? if it has been read
---@field spans integer[] pairs of the lowest and highest index of a part of a column

local felling = {}

-- A crown reaches this far from its trunk, and above it. Those of bushes reach one node.
local CROWN_RADIUS, CROWN_HEIGHT = 4, 6
local SHELTER_RADIUS, SHELL = 2, 16

---@class Tree
---@field key integer its column
---@field foot integer
---@field top integer of the plants that stand on its foot
---@field is_tall boolean

local kind_of = plants.kind_of

-- The columns of one mapchunk and its shell, by `row * side + column`. The arrays are kept, since
-- growing new ones costs more than all else here.
local west, south, bottom, side = 0, 0, 0, 0
---@type integer[], integer[] the lowest and highest y to clear
local lows, highs = {}, {}
---@type boolean[], boolean[] where a structure takes the ground; under a tree that stays
local taken, sheltered = {}, {}
---@type (Mapblock|false)[], integer[][] those read, by block_key; buffers for their content
local blocks, buffers = {}, {}
local buffers_used = 0

---@param minp Position
---@param maxp Position
local function reset(minp, maxp)
	west, south, bottom = minp.x - SHELL, minp.z - SHELL, minp.y - SHELL
	side, buffers_used = maxp.x - minp.x + 1 + 2 * SHELL, 0
	for key = 0, side * side - 1 do
		lows[key], highs[key], taken[key], sheltered[key] = math.huge, -math.huge, false, false
	end
	for key = 0, (side / 16) ^ 3 - 1 do
		blocks[key] = false
	end
end

---@param x integer
---@param y integer
---@param z integer
---@return integer
local function block_key(x, y, z)
	local across = bit.rshift(side, 4)
	return (bit.rshift(y - bottom, 4) * across + bit.rshift(z - south, 4)) * across
		+ bit.rshift(x - west, 4)
end

---Reading whole mapblocks costs less than asking for nodes, and most are to be changed anyway.
---@param x integer within the shell
---@param y integer
---@param z integer likewise
---@return PlantKind?
local function kind_at(x, y, z)
	if y < bottom or y >= bottom + side then
		return nil
	end
	local key = block_key(x, y, z)
	local block = blocks[key]
	if not block then
		buffers_used = buffers_used + 1
		buffers[buffers_used] = buffers[buffers_used] or {}
		block = mapblocks.read(mapblocks.corner({x = x, y = y, z = z}), buffers[buffers_used])
		blocks[key] = block
	end
	return kind_of[block.content[bit.band(z, 15) * 256 + bit.band(y, 15) * 16 + bit.band(x, 15) + 1]]
end

---@param x integer
---@param y integer of a node of trunk
---@param z integer
---@return boolean # three on one another tell a trunk from a root or a branch
local function is_trunk(x, y, z)
	local below, above = kind_at(x, y - 1, z) == "trunk", kind_at(x, y + 1, z) == "trunk"
	return below and (above or kind_at(x, y - 2, z) == "trunk")
		or above and kind_at(x, y + 2, z) == "trunk"
end

---@param flags boolean[]
---@param middle integer
---@param radius integer
local function set_around(flags, middle, radius)
	for row = middle - radius * side, middle + radius * side, side do
		for key = row - radius, row + radius do
			flags[key] = true
		end
	end
end

---@param x integer
---@param z integer
---@param foot integer
---@return Tree?
local function take_ground(x, z, foot)
	local key, top, woody, trunks = (z - south) * side + x - west, foot - 1, false, 0
	local kind = kind_at(x, foot, z)
	while kind do
		top, trunks = top + 1, trunks + (kind == "trunk" and 1 or 0)
		woody = woody or kind == "trunk" or kind == "crown"
		kind = kind_at(x, top + 1, z)
	end
	taken[key] = true
	if top >= foot then
		lows[key], highs[key] = foot, top
	end
	return woody and {key = key, foot = foot, top = top, is_tall = trunks > 1} or nil
end

---Trees stay where the ground is not taken.
---@param tree Tree
---@param radius integer
local function shelter_neighbours(tree, radius)
	local middle_x, middle_z = west + tree.key % side, south + math.floor(tree.key / side)
	for row = -radius, radius do
		for column = -radius, radius do
			local key, x, z = tree.key + row * side + column, middle_x + column, middle_z + row
			-- A trunk of three nodes has one in every third layer.
			for y = tree.foot, taken[key] and -math.huge or tree.foot + CROWN_HEIGHT, 3 do
				if kind_at(x, y, z) == "trunk" and is_trunk(x, y, z) then
					set_around(sheltered, key, SHELTER_RADIUS)
				end
			end
		end
	end
end

---@param tree Tree
local function clear_crown(tree)
	local radius, top = 1, tree.top + 1
	if tree.is_tall then
		radius, top = CROWN_RADIUS, tree.top + CROWN_HEIGHT
	end
	shelter_neighbours(tree, radius + SHELTER_RADIUS)
	for row = tree.key - radius * side, tree.key + radius * side, side do
		for key = row - radius, row + radius do
			if not sheltered[key] then
				lows[key], highs[key] = math.min(lows[key], tree.foot), math.max(highs[key], top)
			end
		end
	end
end

---@param x integer the mapblocks' low corner
---@param z integer
---@param ceiling integer
---@param cuts table<integer, Cut>
local function add_cuts(x, z, ceiling, cuts)
	local spans_at = {}
	for column = 0, 255 do
		local row = math.floor(column / 16)
		local key = (z + row - south) * side + x + column % 16 - west
		local y, high = lows[key], math.min(highs[key], ceiling)
		while y <= high do
			local base = y - y % 16
			local spans, floor = spans_at[base] or {}, row * 256 + column % 16 + 1 - 16 * base
			spans_at[base] = spans
			spans[#spans + 1] = floor + 16 * y
			spans[#spans + 1] = floor + 16 * math.min(high, base + 15)
			y = base + 16
		end
	end
	for y, spans in pairs(spans_at) do
		local corner = {x = x, y = y, z = z}
		cuts[core.hash_node_position(corner)] = {
			corner = corner, spans = spans, block = blocks[block_key(x, y, z)] or nil,
		}
	end
end

---Call it while the mapchunk's structures are on the overlay, and not yet in the map.
---@param world World
---@param minp Position
---@param maxp Position
---@return table<integer, Cut> # by the hash of the mapblock's corner; some lie outside the mapchunk
function felling.find(world, minp, maxp)
	local heights, width = core.get_mapgen_object("heightmap"), maxp.x - minp.x + 1
	local footings, trees, cuts = heights and world:footings(heights) or {}, {}, {}
	if #footings == 0 then
		return cuts
	end
	reset(minp, maxp)
	for _, column in ipairs(footings) do
		trees[#trees + 1] = take_ground(minp.x + (column - 1) % width,
			minp.z + math.floor((column - 1) / width), heights[column] + 1)
	end
	-- A thick trunk goes whole, even if only a part of it is on taken ground.
	for _, tree in ipairs(trees) do
		set_around(taken, tree.key, tree.is_tall and 1 or 0)
	end
	for _, tree in ipairs(trees) do
		clear_crown(tree)
	end
	for z = south, south + side - 1, 16 do
		for x = west, west + side - 1, 16 do
			add_cuts(x, z, maxp.y + SHELL, cuts)
		end
	end
	return cuts
end

---@param cut Cut
---@param draft Draft
---@param planted Planted? nil for a mapblock that has just been generated
function felling.cut(cut, draft, planted)
	local spans, content, param2 = cut.spans, draft.content, draft.param2
	for i = 1, planted ~= true and #spans or 0, 2 do
		for index = spans[i], spans[i + 1], 16 do
			local kind = kind_of[content[index]]
			-- On older land only trees go. Leaves with a param2 are those that someone placed.
			local stays = planted and kind and (kind == "low" or kind == "crown" and param2[index] > 0
				or planted[tostring(index)])
			if kind and not stays then
				mapblocks.set(draft, index, core.CONTENT_AIR, 0)
			end
		end
	end
end

return felling
