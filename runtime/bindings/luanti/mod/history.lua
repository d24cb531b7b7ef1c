-- What a placement changed, and taking it back.
local use = ...
local doors, mapblocks = use("doors"), use("mapblocks")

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

---@param draft Draft
---@return Snapshot
local function snapshot_of(draft)
	local corner = draft.corner
	local snapshot = {corner = corner, states = draft.manipulator:get_data(), metadata = {}}
	for index, id in ipairs(draft.content) do
		snapshot.states[index] = id * 256 + draft.param2[index]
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

---@param corner Position
---@return Snapshot
function history.snapshot(corner)
	local draft = mapblocks.draft(mapblocks.read(corner))
	local snapshot = snapshot_of(draft)
	mapblocks.close(draft)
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

---@param change Change
---@return integer restored, integer kept
local function revert_mapblock(change)
	local draft = mapblocks.draft(mapblocks.read(change.corner))
	local now, kept = snapshot_of(draft), 0
	for index, states in pairs(change.nodes) do
		local old = math.floor(states / STATES)
		if now.states[index] == states % STATES
			and are_equal(now.metadata[index], change.metadata_after[index]) then
			mapblocks.set(draft, index, math.floor(old / 256), old % 256)
			if now.metadata[index] or change.metadata_before[index] then
				local meta = core.get_meta(mapblocks.position(change.corner, index))
				meta:from_table(change.metadata_before[index])
			end
		elseif now.states[index] ~= old then
			kept = kept + 1
		end
	end
	mapblocks.write(draft)
	return draft.count, kept
end

---Puts back every node that is still as the placement left it.
---@param changes Change[]
---@param markers Marker[]
---@return integer restored, integer kept
function history.revert(changes, markers)
	local restored, kept = 0, 0
	for _, change in ipairs(changes) do
		local restored_here, kept_here = revert_mapblock(change)
		restored, kept = restored + restored_here, kept + kept_here
	end
	for _, marker in ipairs(markers) do
		if marker.kind == "door" then
			doors.forget(marker.pos)
		end
	end
	return restored, kept
end

return history
