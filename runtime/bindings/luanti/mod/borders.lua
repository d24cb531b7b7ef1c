-- Mends the structures beside each new mapchunk. Whatever else has changed them in the meantime is
-- noted, node by node, and left as it is. So are trees and logs, which felling would take.
local use = ...
local library, mapblocks = use("library"), use("mapblocks")
local plants, watches = use("plants"), use("watches")

local borders = {}

---@alias Planted table<string, true>|true what felling must spare, by index in a mapblock; or all

---Draws the mapblock again, without what was changed on purpose.
---@param watch Watch
---@return boolean # false if it has no structure, or others have been loaded since
local function redraw(watch)
	if watch.fingerprint ~= library.fingerprint then
		return false
	end
	library.world:draw(watch, watch, "redraw")
	for index in pairs(watch.changed or {}) do
		library.world:erase(mapblocks.position(watch, tonumber(index)))
	end
	return true
end

---Undoes what a new mapchunk has done to the structures around it, and starts to watch its own.
---The world is still to commit that.
---@param minp Position
---@param maxp Position
---@param corners Position[] of its mapblocks that were drawn on
function borders.mend(minp, maxp, corners)
	watches.note_generated(minp)
	watches.each(vector.subtract(minp, 16), vector.add(maxp, 16), function(watch)
		if redraw(watch) then
			library.world:merge(watch)
		end
		-- A mapgen that opens the sky brings the sun only one node into the mapchunk below.
		if watch.y < minp.y then
			library.world:check_sun(watch)
		end
		watch.waiting = watch.waiting - 1
	end)
	watches.start(corners, library.fingerprint)
end

---@param watch Watch
---@param index integer
local function note(watch, index)
	watch.changed = watch.changed or {}
	watch.changed[tostring(index)] = true
end

---Notes that a node has been changed on purpose.
---@param pos Position
---@param node {name: string}? what was put there
function borders.keep_node(pos, node)
	local cell = vector.round(pos)
	if node and plants.goes_with_crown(node.name) and core.get_node_or_nil(cell) then
		watches.start({mapblocks.corner(cell)})
	end
	local watch = watches.find(cell)
	if watch then
		note(watch, mapblocks.index(cell))
		watches.save(watch)
	end
end

---Notes that all that is not as drawn in the box's mapblocks has been changed on purpose.
---@param minp Position
---@param maxp Position
function borders.keep_area(minp, maxp)
	local loaded = {}
	mapblocks.each_cube(minp, maxp, 16, function(corner)
		local node = core.get_node_or_nil(corner)
		loaded[#loaded + 1] = node and node.name ~= "ignore" and corner or nil
	end)
	watches.start(loaded)
	watches.each(minp, maxp, function(watch)
		for _, index in ipairs(redraw(watch) and library.world:differences(watch) or {}) do
			note(watch, index)
		end
		watch.rebuilt = true
		library.world:commit()
	end)
end

---@param corner Position
---@return Planted
function borders.planted_in(corner)
	local watch = watches.find(corner) or {}
	return watch.rebuilt or watch.changed or {}
end

return borders
