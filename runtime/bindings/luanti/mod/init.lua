-- Loads the native module and the mod's parts. Neither the insecure environment nor the module
-- leaves them.
local insecure = core.request_insecure_environment()
if not insecure then
	error("structvm runs native code, so it must be trusted. Add the line "
		.. "'secure.trusted_mods = structvm' to minetest.conf (names are separated by commas) "
		.. "and start again.", 0)
end

if not insecure.jit then
	error("structvm needs a server that is built with LuaJIT, as Debian's is.", 0)
end

-- A mod that loaded earlier may have replaced the usual globals, to see what they are given.
local folder = insecure.string.match(insecure.debug.getinfo(1, "S").source, "^@(.*)[/\\]")
local open_native, problem = insecure.package.loadlib(folder .. "/structvm.so", "luaopen_structvm")
if not open_native then
	error("structvm cannot load its native module. Run 'make luanti-mod' on this machine and "
		.. "install build/luanti/structvm. (" .. problem .. ")", 0)
end

local parts = {native = open_native(), insecure = insecure}

---Each part is a file that receives this function and returns its own table.
---@param name string
---@return any
local function use(name)
	local path = folder .. "/" .. name .. ".lua"
	parts[name] = parts[name] or insecure.assert(insecure.loadfile(path))(use)
	return parts[name]
end

local doors, handlers, library = use("doors"), use("handlers"), use("library")
local nodes, placement, search = use("nodes"), use("placement"), use("search")

structvm = {
	add_folder = library.add_folder,
	reload = library.reload,
	set_height_function = use("terrain").set_height_function,

	register_on_marker = handlers.register_on_marker,
	register_on_zone = handlers.register_on_zone,
	register_loot = use("loot").register,
	find_doors = doors.find,
	set_door_shut = doors.set_shut,

	plan = placement.plan,
	place = placement.place,
	undo = placement.undo,

	list = search.list,
	locate = search.locate,
	why = search.why,
	find_structures = search.find,
	get_height = search.height,
}

use("furnishing")
use("generation")
use("commands")

core.register_on_mods_loaded(function()
	-- First, since the list helps to find what is wrong with the files.
	if core.settings:get_bool("structvm_write_nodes", false) then
		nodes.write_list()
	end
	-- Land generated without its structures would stay so for good, so a fault stops the server.
	local loaded, message = library.reload()
	if not loaded then
		error("structvm: " .. message, 0)
	end
	core.log("action", "[structvm] " .. message)
end)
