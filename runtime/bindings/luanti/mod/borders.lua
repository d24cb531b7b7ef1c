-- A mapchunk's caves, trees and snow reach one mapblock into its neighbours. So each mapblock with
-- part of a structure is watched until the mapchunks beside it exist, and is mended after each.
-- Whatever else has changed it in the meantime is noted, node by node, and left as it is.
local use = ...
local library, mapblocks, store = use("library"), use("mapblocks"), use("store")

local borders = {}

---@class Watch: Position the mapblock's low corner
---@field waiting integer how many of the mapchunks that reach it are still to be generated
---@field changed table<string, true>? by index in the mapblock

---@class Border what is watched of one mapchunk
---@field fingerprint string of the structures that were drawn
---@field watches Watch[]

---@param pos Position
---@return integer, integer, integer # the mapchunk that holds it
local function chunk_of(pos)
	local side, shift = 16 * library.chunk_size, 16 * math.floor(library.chunk_size / 2)
	return math.floor((pos.x + shift) / side), math.floor((pos.y + shift) / side),
		math.floor((pos.z + shift) / side)
end

---@param x integer
---@param y integer
---@param z integer
---@return string
local function key_of(x, y, z)
	return ("border %d %d %d"):format(x, y, z)
end

---A neighbour may have put a few nodes in a mapblock that is not generated, but not in all corners.
---@param corner Position
---@return boolean
local function is_generated(corner)
	for _, index in ipairs({1, 16, 241, 256, 3841, 3856, 4081, 4096}) do
		if core.get_node(mapblocks.position(corner, index)).name == "ignore" then
			return false
		end
	end
	return true
end

---@param corner Position
---@param minp Position of its mapchunk
---@param maxp Position
---@param is_missing table<integer, boolean> what is known of the mapchunks around
---@return integer
local function count_missing_neighbours(corner, minp, maxp, is_missing)
	local count = 0
	for z = corner.z == minp.z and -1 or 0, corner.z + 15 == maxp.z and 1 or 0 do
		for y = corner.y == minp.y and -1 or 0, corner.y + 15 == maxp.y and 1 or 0 do
			for x = corner.x == minp.x and -1 or 0, corner.x + 15 == maxp.x and 1 or 0 do
				local side = x + 3 * y + 9 * z
				if is_missing[side] == nil then
					is_missing[side] = not is_generated(vector.offset(corner, 16 * x, 16 * y, 16 * z))
				end
				count = count + (is_missing[side] and 1 or 0)
			end
		end
	end
	return count
end

---Starts to watch those mapblocks of a new mapchunk that a later one can reach.
---@param corners Position[]
---@param minp Position
---@param maxp Position
function borders.watch(corners, minp, maxp)
	local key, watches, is_missing = key_of(chunk_of(minp)), {}, {[0] = false}
	for _, corner in ipairs(corners) do
		local waiting = count_missing_neighbours(corner, minp, maxp, is_missing)
		if waiting > 0 then
			table.insert(watches, {x = corner.x, y = corner.y, z = corner.z, waiting = waiting})
		end
	end
	-- There is an old record if the mapchunk was deleted.
	if #watches > 0 or store.get(key) then
		store.set(key, watches[1] and {fingerprint = library.fingerprint, watches = watches})
	end
end

---@param watch Watch
---@param minp Position
---@param maxp Position
---@return boolean
local function meets(watch, minp, maxp)
	return watch.x <= maxp.x and watch.y <= maxp.y and watch.z <= maxp.z
		and watch.x + 15 >= minp.x and watch.y + 15 >= minp.y and watch.z + 15 >= minp.z
end

---Draws the mapblock again, without what was changed on purpose.
---@param border Border
---@param watch Watch
---@return boolean # false if other structures have been loaded since
local function redraw(border, watch)
	if border.fingerprint ~= library.fingerprint then
		return false
	end
	library.world:draw(watch, mapblocks.far_corner(watch), "redraw")
	for index in pairs(watch.changed or {}) do
		library.world:erase(mapblocks.position(watch, tonumber(index)))
	end
	return true
end

---Calls `visit` for each watched mapblock that meets the box, and saves what it changes.
---@param minp Position
---@param maxp Position
---@param visit fun(border: Border, watch: Watch)
local function each_watch(minp, maxp, visit)
	mapblocks.each_cube(vector.new(chunk_of(minp)), vector.new(chunk_of(maxp)), 1, function(chunk)
		local key = key_of(chunk.x, chunk.y, chunk.z)
		local border = store.get(key)
		for i = border and #border.watches or 0, 1, -1 do
			local watch = border.watches[i]
			if meets(watch, minp, maxp) then
				visit(border, watch)
				if watch.waiting == 0 then
					table.remove(border.watches, i)
				end
				store.set(key, border.watches[1] and border)
			end
		end
	end)
end

---Undoes what a new mapchunk has done to the structures around it.
---@param minp Position
---@param maxp Position
function borders.mend(minp, maxp)
	each_watch(vector.subtract(minp, 16), vector.add(maxp, 16), function(border, watch)
		if not meets(watch, minp, maxp) and redraw(border, watch) then
			mapblocks.apply(library.world, watch)
		end
		watch.waiting = watch.waiting - 1
	end)
end

---@param watch Watch
---@param index integer
local function note(watch, index)
	watch.changed = watch.changed or {}
	watch.changed[tostring(index)] = true
end

---Notes that a node is being changed on purpose.
---@param pos Position
function borders.keep_node(pos)
	local node = vector.round(pos)
	if store.get(key_of(chunk_of(node))) then
		each_watch(node, node, function(_, watch)
			note(watch, mapblocks.index(node))
		end)
	end
end

---@param corner Position
---@return table<string, true> # the indices in the mapblock that are known to be changed on purpose
function borders.changed_in(corner)
	local changed = {}
	each_watch(corner, corner, function(_, watch)
		changed = watch.changed or changed
	end)
	return changed
end

---Notes that all that is not as drawn in the box's mapblocks has been changed on purpose.
---@param minp Position
---@param maxp Position
function borders.keep_area(minp, maxp)
	each_watch(minp, maxp, function(border, watch)
		if redraw(border, watch) then
			for _, index in ipairs(mapblocks.differences(library.world, watch)) do
				note(watch, index)
			end
		end
	end)
end

return borders
