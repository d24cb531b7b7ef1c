-- The markers that the mod handles itself.
local use = ...
local handlers = use("handlers")

handlers.register_on_marker("loot", use("loot").fill)
handlers.register_on_marker("door", use("doors").remember)

-- A sapling grows when its timer runs out, which it does once a player is near.
handlers.register_on_marker("grow", function(marker)
	core.get_node_timer(marker.pos):set(1, 1)
end)

handlers.register_on_marker("text", function(marker)
	if marker.on_block and type(marker.data.text) == "string" then
		local meta = core.get_meta(marker.pos)
		meta:set_string("text", marker.data.text)
		meta:set_string("infotext", marker.data.text)
	end
end)

return {}
