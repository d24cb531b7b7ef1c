-- Loads before the mod, and keeps the engine's functions as many mods do for speed.
local set_node = core.set_node

core.early = {swap_node = core.swap_node}

function core.early.set_node(pos, node)
	set_node(pos, node)
end
