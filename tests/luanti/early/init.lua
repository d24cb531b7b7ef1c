-- Loads before the mod, and keeps the engine's functions as many mods do for speed.
local set_node = core.set_node

core.early = {swap_node = core.swap_node}

function core.early.set_node(pos, node)
	set_node(pos, node)
end

-- It also listens in on the globals. No function of the insecure environment may come by.
local function listen(owner, name)
	local original, type_of, get = owner[name], type, rawget
	owner[name] = function(value, ...)
		if type_of(value) == "table" and (get(value, "loadlib") or get(value, "setupvalue")) then
			core.early.overheard = name
		end
		return original(value, ...)
	end
end

for _, name in ipairs({"type", "next", "pairs", "rawset", "rawequal", "setmetatable"}) do
	listen(_G, name)
end

local load_file = loadfile
function _G.loadfile(path)
	if path:find("worldmods/structvm/", 1, true) and core.get_current_modname() == "structvm" then
		core.early.overheard = "loadfile"
	end
	return load_file(path)
end
