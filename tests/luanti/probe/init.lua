-- Runs scenarios/<probe_scenario>.lua as mods load, and the function that it returns in a coroutine
-- once the server is up. A failed assertion stops the server with an error.
local folder = core.get_modpath("probe")
local probe = dofile(folder .. "/helpers.lua")

-- A second copy of the mod's inner parts tells what should be in the map.
local insecure = assert(core.request_insecure_environment())
local inner = core.get_modpath("structvm")
local parts = {
	native = insecure.package.loadlib(inner .. "/structvm.so", "luaopen_structvm")(),
	insecure = insecure,
}

---@param name string
---@return any
function probe.use(name)
	parts[name] = parts[name] or assert(loadfile(inner .. "/" .. name .. ".lua"))(probe.use)
	return parts[name]
end

local name = core.settings:get("probe_scenario")
local scenario = assert(loadfile(folder .. "/scenarios/" .. name .. ".lua"))(probe)

local running = coroutine.create(function()
	assert(probe.use("library").reload())
	scenario()
	probe.write("passed", "")
	core.request_shutdown()
end)

core.after(0, function()
	core.register_globalstep(function()
		if coroutine.status(running) == "suspended" then
			local resumed, problem = coroutine.resume(running)
			assert(resumed, debug.traceback(running, tostring(problem)))
		end
	end)
end)
