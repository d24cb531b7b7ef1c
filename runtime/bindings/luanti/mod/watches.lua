-- A mapchunk's caves, trees and snow reach one mapblock into its neighbours. A mapblock that must
-- be guarded from them is watched until the mapchunks beside it exist, across restarts.
local use = ...
local library, mapblocks, store = use("library"), use("mapblocks"), use("store")

local watches = {}

local NONE = {}

---@class Watch: Position the mapblock's low corner
---@field waiting integer how many of the mapchunks that reach it are still to be generated
---@field fingerprint string? of the structures that were drawn in it
---@field changed table<string, true>? the nodes changed on purpose, by index in the mapblock
---@field rebuilt boolean? it has been written in bulk

---@type table<string, boolean> by key: what has been found since the last mapchunk was generated
local is_missing = {}

---@param coordinate integer
---@return integer # the mapchunk that holds it, along that axis
local function chunk_of(coordinate)
	local size = library.chunk_size
	return math.floor((coordinate + 16 * math.floor(size / 2)) / (16 * size))
end

-- Every node that is set asks for a key, and most for the same one as the node before.
local last = {}

---@param x integer a mapchunk
---@param y integer
---@param z integer
---@return string
local function key_of(x, y, z)
	if x ~= last.x or y ~= last.y or z ~= last.z then
		last.x, last.y, last.z, last.key = x, y, z, ("border %d %d %d"):format(x, y, z)
	end
	return last.key
end

---@param pos Position
---@return string
local function key_at(pos)
	return key_of(chunk_of(pos.x), chunk_of(pos.y), chunk_of(pos.z))
end

---A neighbour may have put a few nodes in a mapblock that is not generated, but not in all corners.
---@param corner Position
---@return boolean
local function is_generated(corner)
	if not core.get_node_or_nil(corner) then
		core.load_area(corner)
	end
	for _, index in ipairs({1, 16, 241, 256, 3841, 3856, 4081, 4096}) do
		if core.get_node(mapblocks.position(corner, index)).name == "ignore" then
			return false
		end
	end
	return true
end

---@param coordinate integer of a mapblock's low corner
---@return integer, integer # the steps along that axis, from and to, to the mapchunks that reach it
local function steps_to_neighbours(coordinate)
	local own = chunk_of(coordinate)
	return chunk_of(coordinate - 16) - own, chunk_of(coordinate + 16) - own
end

---@param corner Position
---@return integer
local function count_missing_neighbours(corner)
	local count = 0
	local west, east = steps_to_neighbours(corner.x)
	local down, up = steps_to_neighbours(corner.y)
	local south, north = steps_to_neighbours(corner.z)
	for z = south, north do
		for y = down, up do
			for x = west, east do
				if x ~= 0 or y ~= 0 or z ~= 0 then
					local beside = {x = corner.x + 16 * x, y = corner.y + 16 * y, z = corner.z + 16 * z}
					local key = key_at(beside)
					if is_missing[key] == nil then
						is_missing[key] = not is_generated(beside)
					end
					count = count + (is_missing[key] and 1 or 0)
				end
			end
		end
	end
	return count
end

---@param watch Watch
---@param minp Position
---@param maxp Position
---@return boolean
local function meets(watch, minp, maxp)
	return watch.x <= maxp.x and watch.y <= maxp.y and watch.z <= maxp.z
		and watch.x + 15 >= minp.x and watch.y + 15 >= minp.y and watch.z + 15 >= minp.z
end

---Calls `visit` for each watched mapblock that meets the box, and saves what it changes.
---@param minp Position
---@param maxp Position
---@param visit fun(watch: Watch)
function watches.each(minp, maxp, visit)
	for z = chunk_of(minp.z), chunk_of(maxp.z) do
		for y = chunk_of(minp.y), chunk_of(maxp.y) do
			for x = chunk_of(minp.x), chunk_of(maxp.x) do
				local key = key_of(x, y, z)
				local list = store.get(key)
				for i = list and #list or 0, 1, -1 do
					if meets(list[i], minp, maxp) then
						visit(list[i])
						if list[i].waiting == 0 then
							table.remove(list, i)
						end
						store.set(key, list[1] and list)
					end
				end
			end
		end
	end
end

---@param pos Position
---@return Watch? # of its mapblock. After changing it, `save` it.
function watches.find(pos)
	for _, watch in ipairs(store.get(key_at(pos)) or NONE) do
		if meets(watch, pos, pos) then
			return watch
		end
	end
end

---@param watch Watch
function watches.save(watch)
	store.set(key_at(watch), store.get(key_at(watch)))
end

---Watches those of the mapblocks that a later mapchunk can reach, unless they are watched already.
---@param corners Position[]
---@param fingerprint string?
function watches.start(corners, fingerprint)
	for _, corner in ipairs(corners) do
		local waiting = count_missing_neighbours(corner)
		if waiting > 0 and not watches.find(corner) then
			local key = key_at(corner)
			local list = store.get(key) or {}
			table.insert(list, {
				x = corner.x, y = corner.y, z = corner.z, waiting = waiting, fingerprint = fingerprint,
			})
			store.set(key, list)
		end
	end
end

---@param minp Position of a new mapchunk
function watches.note_generated(minp)
	is_missing = {}
	-- It has old watches if it was deleted, or if a neighbour's edge was written in bulk.
	if store.get(key_at(minp)) then
		store.set(key_at(minp), nil)
	end
end

return watches
