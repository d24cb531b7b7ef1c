-- A mapchunk's caves, trees and snow reach one mapblock into its neighbours. So each mapblock with
-- part of a structure is watched until the mapchunks beside it exist, and is mended after each.
-- Whatever else has changed it in the meantime is noted, node by node, and left as it is.
local use = ...
local library, mapblocks, store = use("library"), use("mapblocks"), use("store")

local borders = {}

---@class Watch
---@field fingerprint string of the structures that were drawn
---@field waiting integer how many mapchunks beside it are still to be generated
---@field changed table<string, true>? by index in the mapblock

---@param corner Position
---@return string
local function key_of(corner)
	return ("watch %d %d %d"):format(corner.x, corner.y, corner.z)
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

---@param value integer a mapblock's low corner along one axis
---@param low integer
---@param high integer
---@return integer, integer # the first and last mapchunk that reach it, where its own is 0
local function sides(value, low, high)
	return value == low and -1 or 0, value + 15 == high and 1 or 0
end

---Starts to watch those mapblocks of a new mapchunk that a later one can reach.
---@param corners Position[]
---@param minp Position
---@param maxp Position
function borders.watch(corners, minp, maxp)
	local is_missing = {[0] = false}
	for _, corner in ipairs(corners) do
		local waiting = 0
		local west, east = sides(corner.x, minp.x, maxp.x)
		local down, up = sides(corner.y, minp.y, maxp.y)
		local south, north = sides(corner.z, minp.z, maxp.z)
		for z = south, north do
			for y = down, up do
				for x = west, east do
					local side = x + 3 * y + 9 * z
					if is_missing[side] == nil then
						is_missing[side] = not is_generated(vector.offset(corner, 16 * x, 16 * y, 16 * z))
					end
					waiting = waiting + (is_missing[side] and 1 or 0)
				end
			end
		end
		if waiting > 0 then
			store.set(key_of(corner), {fingerprint = library.fingerprint, waiting = waiting})
		end
	end
end

---Draws the mapblock again, without what was changed on purpose.
---@param corner Position
---@param watch Watch
---@return boolean # false if other structures have been loaded since
local function redraw(corner, watch)
	if watch.fingerprint ~= library.fingerprint then
		return false
	end
	library.world:draw(corner, mapblocks.far_corner(corner), "redraw")
	for index in pairs(watch.changed or {}) do
		library.world:erase(mapblocks.position(corner, tonumber(index)))
	end
	return true
end

---Undoes what a new mapchunk has done to the structures around it.
---@param minp Position
---@param maxp Position
function borders.mend(minp, maxp)
	local low, high = library.world:reach(vector.subtract(minp, 16), vector.add(maxp, 16))
	if not low then
		return
	end
	local own = VoxelArea:new({MinEdge = minp, MaxEdge = maxp})
	mapblocks.each_cube(low, high, 16, function(corner)
		local key = key_of(corner)
		local watch = store.get(key)
		if watch and own:containsp(corner) then
			store.set(key, nil) -- it was deleted, and is new again
		elseif watch then
			if redraw(corner, watch) then
				mapblocks.apply(library.world, corner)
			end
			watch.waiting = watch.waiting - 1
			store.set(key, watch.waiting > 0 and watch or nil)
		end
	end)
end

---@param key string
---@param watch Watch
---@param index integer
local function note(key, watch, index)
	watch.changed = watch.changed or {}
	watch.changed[tostring(index)] = true
	store.set(key, watch)
end

---Notes that a node is being changed on purpose.
---@param pos Position
function borders.keep_node(pos)
	pos = vector.round(pos)
	local key = key_of(mapblocks.corner(pos))
	local watch = store.get(key)
	if watch then
		note(key, watch, mapblocks.index(pos))
	end
end

---Notes that all that is not as drawn in the box's mapblocks has been changed on purpose.
---@param minp Position
---@param maxp Position
function borders.keep_area(minp, maxp)
	mapblocks.each_cube(minp, maxp, 16, function(corner)
		local key = key_of(corner)
		local watch = store.get(key)
		if watch and redraw(corner, watch) then
			for _, index in ipairs(mapblocks.differences(library.world, corner)) do
				note(key, watch, index)
			end
		end
	end)
end

return borders
