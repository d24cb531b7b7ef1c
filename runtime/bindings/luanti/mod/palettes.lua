-- Numbers the nodes that packs use, since the overlay holds 16 bits a cell.
local use = ...
local nodes = use("nodes")

---@class Palette
---@field states NodeState[] by id
---@field ids table<string, integer> by block name; aliases of one node share an id
---@field id_at fun(x: integer, y: integer, z: integer): integer? of the map's node, for `over`

local palettes = {MAX_STATES = 65535}

---@param packs Pack[] whose nodes the game has
---@return Palette
function palettes.of(packs)
	local states, ids, variants_of, pos = {}, {}, {}, {}
	for _, pack in ipairs(packs) do
		for _, block in ipairs(pack.blocks) do
			local node = assert(nodes.parse(block))
			local variants = variants_of[node.name] or {other = #states + 1}
			if not variants[node.param2] then
				table.insert(states, nodes.state_of(node))
				variants[node.param2] = #states
			end
			ids[block], variants_of[node.name] = variants[node.param2], variants
		end
	end
	-- A node that the packs know only with other values of param2 counts as one of those.
	local function id_at(x, y, z)
		pos.x, pos.y, pos.z = x, y, z
		local node = core.get_node(pos)
		local variants = variants_of[node.name]
		return variants and (variants[node.param2] or variants.other)
	end
	return {states = states, ids = ids, id_at = id_at}
end

return palettes
