-- Hands what was drawn to the nodes' own callbacks and to other mods.
local use = ...
local nodes = use("nodes")

local handlers = {}

local marker_handlers, zone_handlers = {}, {}

---@param kind string? nil for every kind
---@param handler fun(marker: Marker)
function handlers.register_on_marker(kind, handler)
	assert(type(handler) == "function", "structvm.register_on_marker takes a kind and a function")
	table.insert(marker_handlers, {kind = kind, run = handler})
end

---@param handler fun(zone: Zone)
function handlers.register_on_zone(handler)
	assert(type(handler) == "function", "structvm.register_on_zone takes a function")
	table.insert(zone_handlers, handler)
end

---Call it once the nodes are in the map.
---@param callbacks Position[] of the nodes that want one
---@param markers Marker[]
---@param zones Zone[]
function handlers.deliver(callbacks, markers, zones)
	for _, pos in ipairs(callbacks) do
		nodes.construct(pos)
	end
	for _, marker in ipairs(markers) do
		marker.pos, marker.dir = vector.new(marker.pos), marker.dir and vector.new(marker.dir)
		for _, handler in ipairs(marker_handlers) do
			if not handler.kind or handler.kind == marker.kind then
				handler.run(marker)
			end
		end
	end
	for _, zone in ipairs(zones) do
		for _, handler in ipairs(zone_handlers) do
			handler(zone)
		end
	end
end

return handlers
