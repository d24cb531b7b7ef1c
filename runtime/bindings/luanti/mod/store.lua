-- Tables kept in the mod's storage. Changes are written once a server step.
local store = {}

local MAX_CACHED = 50000

local storage = core.get_mod_storage()
local cache, cached, unsaved = {}, 0, {}

---@param key string
---@return table? # after changing it, `set` it again
function store.get(key)
	if cache[key] == nil then
		local text = storage:get(key)
		cache[key], cached = text and core.parse_json(text) or false, cached + 1
	end
	return cache[key] or nil
end

---@param key string
---@param value table? nil removes it. Empty tables within it come back as nil.
function store.set(key, value)
	cache[key], cached, unsaved[key] = value or false, cached + 1, true
end

local function save()
	for key in pairs(unsaved) do
		storage:set_string(key, cache[key] and core.write_json(cache[key]) or "")
		unsaved[key] = nil
	end
	if cached > MAX_CACHED then
		cache, cached = {}, 0
	end
end

core.register_globalstep(save)
core.register_on_shutdown(save)

return store
