-- A mapchunk's caves, trees and snow reach one mapblock into its neighbours. A mapblock that must
-- be guarded from them is watched until the mapchunks beside it exist, across restarts.
local use = ...
local library, mapblocks, store = use("library"), use("mapblocks"), use("store")

local watches = {}

---@class Watch: Position the mapblock's low corner
---@field waiting integer how many of the mapchunks that reach it are still to be generated
---@field fingerprint string? of the structures that were drawn in it
---@field changed table<string, true>? the nodes changed on purpose, by index in the mapblock
---@field rebuilt boolean? it has been written in bulk

---@param coordinate integer
---@return integer # the mapchunk that holds it, along that axis
local function chunk_of(coordinate)
	local size = library.chunk_size
	return math.floor((coordinate + 16 * math.floor(size / 2)) / (16 * size))
end

---@param x integer a mapchunk
---@param y integer
---@param z integer
---@return string
local function key_of(x, y, z)
	return ("border %d %d %d"):format(x, y, z)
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
---@param is_missing table<string, boolean> what is known of mapchunks, by key
---@return integer
local function count_missing_neighbours(corner, is_missing)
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

---@param list Watch[]
---@param corner Position
---@return boolean
local function has(list, corner)
	for _, watch in ipairs(list) do
		if meets(watch, corner, corner) then
			return true
		end
	end
	return false
end

---Watches those of the mapblocks that a later mapchunk can reach, unless they are watched already.
---@param corners Position[]
---@param fingerprint string?
function watches.start(corners, fingerprint)
	local is_missing = {}
	for _, corner in ipairs(corners) do
		local waiting = count_missing_neighbours(corner, is_missing)
		local key = waiting > 0 and key_at(corner)
		local list = key and store.get(key) or {}
		if key and not has(list, corner) then
			table.insert(list, {
				x = corner.x, y = corner.y, z = corner.z, waiting = waiting, fingerprint = fingerprint,
			})
			store.set(key, list)
		end
	end
end

---For a mapchunk that is generated again, after it was deleted.
---@param minp Position
function watches.forget(minp)
	if store.get(key_at(minp)) then
		store.set(key_at(minp), nil)
	end
end

return watches
