-- The doors of layouts: remembered when they are generated, for other mods to open and shut.
local use = ...
local mapblocks, nodes, store = use("mapblocks"), use("nodes"), use("store")

---@class Door
---@field structure string
---@field minp Position
---@field maxp Position
---@field dir Position
---@field shut boolean
---@field block string what shuts it, unless `taken` says otherwise
---@field open string
---@field taken table<string, table|false>? by position: what opening it removed

local doors = {}

local SECTOR_SIDE, MAX_SIDE = 64, 128

---@param pos Position
---@return string
local function key_of(pos)
	local sector = vector.floor(vector.divide(pos, SECTOR_SIDE))
	return ("doors %d %d %d"):format(sector.x, sector.y, sector.z)
end

---@param minp Position
---@return Door?
local function load(minp)
	return (store.get(key_of(minp)) or {})[core.pos_to_string(minp)]
end

---@param minp Position
---@param door Door?
local function save(minp, door)
	local sector = store.get(key_of(minp)) or {}
	sector[core.pos_to_string(minp)] = door
	store.set(key_of(minp), next(sector) and sector)
end

---@param data table
---@return boolean # false for a `mark "door"` of an author's own
local function describes_a_door(data)
	for axis = 1, 3 do
		local length = type(data.size) == "table" and data.size[axis]
		if type(length) ~= "number" or length < 1 or length > MAX_SIDE then
			return false
		end
	end
	return type(data.block) == "string" and type(data.open) == "string"
end

---@param marker Marker
function doors.remember(marker)
	local data, minp = marker.data, marker.pos
	if not describes_a_door(data) then
		return
	end
	save(minp, table.copy({
		structure = marker.structure, dir = marker.dir,
		minp = minp, maxp = vector.offset(minp, data.size[1] - 1, data.size[2] - 1, data.size[3] - 1),
		shut = data.shut, block = data.block, open = data.open,
	}))
end

---@param minp Position
function doors.forget(minp)
	save(minp, nil)
end

---Lists the doors generated so far whose low corner is in the box.
---@param minp Position
---@param maxp Position
---@return {structure: string, minp: Position, maxp: Position, dir: Position, shut: boolean}[]
function doors.find(minp, maxp)
	local area, found = VoxelArea:new({MinEdge = minp, MaxEdge = maxp}), {}
	mapblocks.each_cube(minp, maxp, SECTOR_SIDE, function(corner)
		for _, door in pairs(store.get(key_of(corner)) or {}) do
			if area:containsp(door.minp) then
				table.insert(found, {
					structure = door.structure, shut = door.shut, dir = door.dir and vector.new(door.dir),
					minp = vector.new(door.minp), maxp = vector.new(door.maxp),
				})
			end
		end
	end)
	table.sort(found, function(a, b)
		return core.hash_node_position(a.minp) < core.hash_node_position(b.minp)
	end)
	return found
end

---Nodes are swapped, so that they keep their metadata while they are away.
---@param door Door
---@param pos Position
---@param taken table<string, table|false>
local function open_cell(door, pos, taken)
	local key = core.pos_to_string(pos)
	local inventory = core.get_inventory({type = "node", pos = pos})
	local is_container = inventory and next(inventory:get_lists())
	if (door.taken or {})[key] ~= false and not is_container then
		taken[key] = core.get_node(pos)
		core.swap_node(pos, nodes.parse(door.open) or {name = "air"})
	end
end

---@param door Door
---@param pos Position
---@param taken table<string, table|false> gets false where something is in the way
local function shut_cell(door, pos, taken)
	local key, name = core.pos_to_string(pos), core.get_node(pos).name
	local before, block = (door.taken or {})[key], nodes.parse(door.block)
	local is_free = (core.registered_nodes[name] or {}).buildable_to
		or name == (nodes.parse(door.open) or {}).name
	if not is_free then
		taken[key] = false
	elseif before then
		core.swap_node(pos, before)
	elseif block then
		core.set_node(pos, block)
	end
end

---@param which {minp: Position}|Marker as `find` or a marker handler gave it
---@param shut boolean
---@return boolean # false if there is no such door, or part of it is not generated yet
function doors.set_shut(which, shut)
	local door = load(which.minp or which.pos)
	if not door then
		return false
	end
	core.load_area(door.minp, door.maxp)
	if #core.find_nodes_in_area(door.minp, door.maxp, "ignore") > 0 then
		return false
	end
	if door.shut ~= shut then
		local taken = {}
		mapblocks.each_cube(door.minp, door.maxp, 1, function(pos)
			(shut and shut_cell or open_cell)(door, pos, taken)
		end)
		door.shut, door.taken = shut, taken
		save(door.minp, door)
	end
	return true
end

return doors
