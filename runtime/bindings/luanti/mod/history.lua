-- What a placement changed, and taking it back.
local use = ...
local doors, library, mapblocks = use("doors"), use("library"), use("mapblocks")

---@class Snapshot of one mapblock
---@field corner Position
---@field states integer[] content id * 256 + param2
---@field metadata table<integer, table> by index

---@class Change of one mapblock
---@field corner Position
---@field nodes table<integer, integer> by index: the state before * STATES + the state after
---@field metadata_before table<integer, table>
---@field metadata_after table<integer, table>

local history = {}

local STATES = 2 ^ 24

local param2 = {}

---@param corner Position
---@return Snapshot
function history.snapshot(corner)
	local manipulator = VoxelManip(corner, corner)
	local snapshot = {corner = corner, states = manipulator:get_data(), metadata = {}}
	manipulator:get_param2_data(param2)
	for index, id in ipairs(snapshot.states) do
		snapshot.states[index] = id * 256 + param2[index]
	end
	for _, pos in ipairs(core.find_nodes_with_meta(corner, mapblocks.far_corner(corner))) do
		local metadata = core.get_meta(pos):to_table()
		for _, list in pairs(metadata.inventory) do
			for slot, stack in ipairs(list) do
				list[slot] = stack:to_string()
			end
		end
		-- Merely looking at a node's inventory gives it empty metadata.
		if next(metadata.fields) or next(metadata.inventory) then
			snapshot.metadata[mapblocks.index(pos)] = metadata
		end
	end
	return snapshot
end

---@param a any
---@param b any
---@return boolean
local function are_equal(a, b)
	if type(a) ~= "table" or type(b) ~= "table" then
		return a == b
	end
	for key in pairs(b) do
		if a[key] == nil then
			return false
		end
	end
	for key, value in pairs(a) do
		if not are_equal(value, b[key]) then
			return false
		end
	end
	return true
end

---@param before Snapshot
---@return Change
function history.change_since(before)
	local after, changed = history.snapshot(before.corner), {}
	for index, old in ipairs(before.states) do
		local new = after.states[index]
		if old ~= new or not are_equal(before.metadata[index], after.metadata[index]) then
			changed[index] = old * STATES + new
		end
	end
	return {
		corner = before.corner, nodes = changed,
		metadata_before = before.metadata, metadata_after = after.metadata,
	}
end

---Lets the flows dry up that came from a liquid which has been taken away.
---@param pos Position
local function stir_around(pos)
	mapblocks.each_cube(vector.subtract(pos, 1), vector.add(pos, 1), 1, core.transforming_liquid_add)
end

---@param change Change
---@param world World
---@return integer restored, integer kept
local function revert_mapblock(change, world)
	local now, restored, kept = history.snapshot(change.corner), 0, 0
	for index, states in pairs(change.nodes) do
		local old = math.floor(states / STATES)
		if now.states[index] == states % STATES
			and are_equal(now.metadata[index], change.metadata_after[index]) then
			local pos = mapblocks.position(change.corner, index)
			local name = core.get_name_from_content_id(math.floor(now.states[index] / 256))
			if (core.registered_nodes[name] or {}).liquidtype == "source" then
				stir_around(pos)
			end
			world:set(pos, math.floor(old / 256), old % 256)
			if now.metadata[index] or change.metadata_before[index] then
				core.get_meta(pos):from_table(change.metadata_before[index])
			end
			restored = restored + 1
		elseif now.states[index] ~= old then
			kept = kept + 1
		end
	end
	world:commit()
	return restored, kept
end

---Puts back every node that is still as the placement left it.
---@param changes Change[]
---@param markers Marker[]
---@return integer restored, integer kept
function history.revert(changes, markers)
	-- Not the map's own world, which is needed to note the changes while they are being written.
	local world, restored, kept = assert(library.open({})), 0, 0
	for _, change in ipairs(changes) do
		local restored_here, kept_here = revert_mapblock(change, world)
		restored, kept = restored + restored_here, kept + kept_here
	end
	world:close()
	for _, marker in ipairs(markers) do
		if marker.kind == "door" then
			doors.forget(marker.pos)
		end
	end
	return restored, kept
end

return history
