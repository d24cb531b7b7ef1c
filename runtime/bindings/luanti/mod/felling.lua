-- The mapgen plants trees and flowers before structures are drawn. Those whose ground a structure
-- takes would be left on its floors or in the air, so they are found here, to be removed.

---@class Cut of one mapblock
---@field corner Position
---@field spans integer[] pairs of the lowest and highest index of a part of a column

local felling = {}

-- A crown reaches this far from its trunk, and above it. Those of bushes reach one node.
local CROWN_RADIUS, CROWN_HEIGHT = 4, 6
local SHELTER_RADIUS, SHELL = 2, 16

---@type table<string|integer, "trunk"|"crown"|"dust"|"low"> by name and by content id
local kind_of = {}
local trunk_names = {}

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
		kind_of[name] = groups.tree and "trunk" or (groups.leaves or groups.leafdecay) and "crown"
			or dust[name] and not is_ground and "dust"
			or (scattered[name] or definition.drawtype == "plantlike") and not is_ground and "low" or nil
		kind_of[core.get_content_id(name)] = kind_of[name]
		trunk_names[#trunk_names + 1] = groups.tree and name
	end
end)

local probe = {}

---@param x integer
---@param y integer
---@param z integer
---@return string?
local function kind_at(x, y, z)
	probe.x, probe.y, probe.z = x, y, z
	return kind_of[core.get_node(probe).name]
end

---@param pos Position of a node of trunk
---@return integer # how many stand on one another there, counted up to two each way
local function trunk_length(pos)
	local length = 1
	for step = -1, 1, 2 do
		for y = pos.y + step, pos.y + 2 * step, step do
			if kind_at(pos.x, y, pos.z) ~= "trunk" then
				break
			end
			length = length + 1
		end
	end
	return length
end

---@class Tree
---@field key integer its column
---@field foot integer
---@field top integer of the plants that stand on its foot
---@field is_tall boolean

-- The columns of one mapchunk and its shell, by `row * side + column`. The arrays are kept, since
-- growing new ones costs more than all else here.
local west, south, side = 0, 0, 0
---@type integer[], integer[] the lowest and highest y to clear
local lows, highs = {}, {}
---@type boolean[], boolean[] where a structure takes the ground; under a tree that stays
local taken, sheltered = {}, {}

---@param minp Position
---@param maxp Position
local function reset(minp, maxp)
	west, south, side = minp.x - SHELL, minp.z - SHELL, maxp.x - minp.x + 1 + 2 * SHELL
	for key = 0, side * side - 1 do
		lows[key], highs[key], taken[key], sheltered[key] = math.huge, -math.huge, false, false
	end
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

---Trees stay where the ground is not taken. Three nodes of trunk tell one from a root or a branch.
---@param tree Tree
---@param radius integer
local function shelter_neighbours(tree, radius)
	local low, high = {x = math.huge, z = math.huge}, {x = -math.huge, z = -math.huge}
	local x, z = west + tree.key % side, south + math.floor(tree.key / side)
	for row = -radius, radius do
		for column = -radius, radius do
			if not taken[tree.key + row * side + column] then
				low.x, high.x = math.min(low.x, x + column), math.max(high.x, x + column)
				low.z, high.z = math.min(low.z, z + row), z + row
			end
		end
	end
	if low.x > high.x then
		return
	end
	-- A trunk of three nodes has one in every third layer.
	for y = tree.foot, tree.foot + CROWN_HEIGHT, 3 do
		low.y, high.y = y, y
		for _, pos in ipairs(core.find_nodes_in_area(low, high, trunk_names)) do
			local key = (pos.z - south) * side + pos.x - west
			if not taken[key] and trunk_length(pos) >= 3 then
				set_around(sheltered, key, SHELTER_RADIUS)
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
		cuts[core.hash_node_position(corner)] = {corner = corner, spans = spans}
	end
end

---Call it while the mapchunk's structures are on the overlay, and not yet in the map.
---@param world World
---@param minp Position
---@param maxp Position
---@return table<integer, Cut> # by the hash of the mapblock's corner; some lie outside the mapchunk
function felling.find(world, minp, maxp)
	local heights, width = core.get_mapgen_object("heightmap"), maxp.x - minp.x + 1
	local footings, trees, cuts = heights and world:footings(minp, maxp, heights) or {}, {}, {}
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
---@param content integer[]
---@param param2 integer[]
---@param spared table<string, true>? by index; nil for a mapblock that has just been generated
---@return integer[] # the indices that it changed
function felling.cut(cut, content, param2, spared)
	local spans, changed, air = cut.spans, {}, core.CONTENT_AIR
	for i = 1, #spans, 2 do
		for index = spans[i], spans[i + 1], 16 do
			local kind = kind_of[content[index]]
			-- On older land only trees go. Leaves with a param2 are those that someone placed.
			local stays = spared and kind and (kind == "low" or kind == "crown" and param2[index] > 0
				or spared[tostring(index)])
			if kind and not stays then
				content[index], param2[index], changed[#changed + 1] = air, 0, index
			end
		end
	end
	return changed
end

return felling
