-- The mapgen plants trees and flowers before structures are drawn. Those whose ground a structure
-- takes would be left on its floors or in the air, so they are found here, to be removed.
local use = ...
local mapblocks = use("mapblocks")

---@class Cut of one mapblock
---@field corner Position
---@field spans integer[] pairs of the lowest and highest index of a part of a column

local felling = {}

-- A crown reaches this far from its trunk, and above it. Those of bushes reach one node.
local CROWN_RADIUS, CROWN_HEIGHT = 4, 6
local SHELTER_RADIUS, SHELL = 2, 16
local HASH_UP = 65536 -- what hash_node_position gains with y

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

---@class Tree
---@field key integer its column
---@field foot integer
---@field top integer of the plants that stand on its foot
---@field is_tall boolean

---@class Clearing the columns of a mapchunk and its shell, by `row * side + column`
---@field x integer of its corner
---@field z integer
---@field side integer
---@field low table<integer, integer> the lowest y to clear
---@field high table<integer, integer>
---@field taken table<integer, true> where a structure takes the ground

---@param clearing Clearing
---@param key integer
---@param low integer
---@param high integer
local function clear(clearing, key, low, high)
	clearing.low[key] = math.min(clearing.low[key] or low, low)
	clearing.high[key] = math.max(clearing.high[key] or high, high)
end

---@param clearing Clearing
---@param middle integer
---@param radius integer
---@return boolean
local function is_all_taken(clearing, middle, radius)
	for row = middle - radius * clearing.side, middle + radius * clearing.side, clearing.side do
		for key = row - radius, row + radius do
			if not clearing.taken[key] then
				return false
			end
		end
	end
	return true
end

---A tree stays if its ground is not taken. Three nodes of trunk tell it from a root or a branch.
---@param clearing Clearing
---@param tree Tree
---@param radius integer
---@return table<integer, true> # the columns under the crowns of trees that stay
local function find_shelter(clearing, tree, radius)
	local side, sheltered, trunks = clearing.side, {}, {}
	if is_all_taken(clearing, tree.key, radius) then
		return sheltered
	end
	local foot = vector.new(clearing.x + tree.key % side, tree.foot,
		clearing.z + math.floor(tree.key / side))
	local found = core.find_nodes_in_area(foot:offset(-radius, -2, -radius),
		foot:offset(radius, CROWN_HEIGHT + 2, radius), trunk_names)
	for _, pos in ipairs(found) do
		trunks[core.hash_node_position(pos)] = true
	end
	for _, pos in ipairs(found) do
		local key, hash = (pos.z - clearing.z) * side + pos.x - clearing.x, core.hash_node_position(pos)
		if not clearing.taken[key] and trunks[hash + HASH_UP] and trunks[hash + 2 * HASH_UP] then
			for row = key - SHELTER_RADIUS * side, key + SHELTER_RADIUS * side, side do
				for near = row - SHELTER_RADIUS, row + SHELTER_RADIUS do
					sheltered[near] = true
				end
			end
		end
	end
	return sheltered
end

---@param clearing Clearing
---@param tree Tree
local function clear_crown(clearing, tree)
	local radius, height = 1, 1
	if tree.is_tall then
		radius, height = CROWN_RADIUS, CROWN_HEIGHT
	end
	local sheltered = find_shelter(clearing, tree, radius + SHELTER_RADIUS)
	for row = -radius, radius do
		local middle = tree.key + row * clearing.side
		for key = middle - radius, middle + radius do
			if not sheltered[key] then
				clear(clearing, key, tree.foot, tree.top + height)
			end
		end
	end
end

---@param clearing Clearing
---@param ceiling integer
---@return table<integer, Cut> # by the hash of the mapblock's corner
local function group_by_mapblock(clearing, ceiling)
	local cuts = {}
	for key, low in pairs(clearing.low) do
		local side = clearing.side
		local pos = {x = clearing.x + key % side, y = low, z = clearing.z + math.floor(key / side)}
		local high = math.min(clearing.high[key], ceiling)
		for base = low - low % 16, high, 16 do
			pos.y = math.max(low, base)
			local corner = mapblocks.corner(pos)
			local hash, first = core.hash_node_position(corner), mapblocks.index(pos)
			cuts[hash] = cuts[hash] or {corner = corner, spans = {}}
			local spans = cuts[hash].spans
			spans[#spans + 1] = first
			spans[#spans + 1] = first + 16 * (math.min(high, base + 15) - pos.y)
		end
	end
	return cuts
end

---Call it while the mapchunk's structures are on the overlay, and not yet in the map.
---@param world World
---@param minp Position
---@param maxp Position
---@return table<integer, Cut> # by the hash of the mapblock's corner; some lie outside the mapchunk
function felling.find(world, minp, maxp)
	local heights, width, trees = core.get_mapgen_object("heightmap"), maxp.x - minp.x + 1, {}
	local clearing = {
		x = minp.x - SHELL, z = minp.z - SHELL, side = width + 2 * SHELL,
		low = {}, high = {}, taken = {},
	}
	for _, column in ipairs(heights and world:footings(minp, maxp, heights) or {}) do
		local x, z = minp.x + (column - 1) % width, minp.z + math.floor((column - 1) / width)
		local key, foot = (z - clearing.z) * clearing.side + x - clearing.x, heights[column] + 1
		local top, woody, trunks, kind = foot - 1, false, 0, kind_at(x, foot, z)
		while kind do
			top, trunks = top + 1, trunks + (kind == "trunk" and 1 or 0)
			woody = woody or kind == "trunk" or kind == "crown"
			kind = kind_at(x, top + 1, z)
		end
		clearing.taken[key] = true
		if top >= foot then
			clear(clearing, key, foot, top)
		end
		if woody then
			table.insert(trees, {key = key, foot = foot, top = top, is_tall = trunks > 1})
		end
	end
	-- A thick trunk goes whole, even if only a part of it is on taken ground.
	for _, tree in ipairs(trees) do
		for near = 0, tree.is_tall and 8 or -1 do
			clearing.taken[tree.key + (math.floor(near / 3) - 1) * clearing.side + near % 3 - 1] = true
		end
	end
	for _, tree in ipairs(trees) do
		clear_crown(clearing, tree)
	end
	return group_by_mapblock(clearing, maxp.y + SHELL)
end

---@param cut Cut
---@param content integer[]
---@param param2 integer[]
---@param is_new boolean? on older land, only trees go, and no leaves that someone placed
---@return integer[] # the indices that it changed
function felling.cut(cut, content, param2, is_new)
	local spans, changed, air = cut.spans, {}, core.CONTENT_AIR
	for i = 1, #spans, 2 do
		for index = spans[i], spans[i + 1], 16 do
			local kind = kind_of[content[index]]
			if kind and (is_new or kind ~= "low" and (kind ~= "crown" or param2[index] == 0)) then
				content[index], param2[index], changed[#changed + 1] = air, 0, index
			end
		end
	end
	return changed
end

return felling
