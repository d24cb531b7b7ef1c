-- Mods often keep the engine's functions in locals and tables of their own, where wrapping `core`
-- does not reach those that loaded earlier.
local use = ...
local unsafe_debug = use("debug")

local references = {}

---@param holder table|function
---@param convert fun(value: any): any
local function convert_values(holder, convert)
	if type(holder) == "table" then
		convert(unsafe_debug.getmetatable(holder))
		for key, value in next, holder do
			convert(key)
			rawset(holder, key, convert(value))
		end
		return
	end
	for index = 1, math.huge do
		local name, value = unsafe_debug.getupvalue(holder, index)
		if not name then
			return
		elseif not rawequal(convert(value), value) then
			unsafe_debug.setupvalue(holder, index, convert(value))
		end
	end
end

---Makes every table field and captured local that holds one of the functions hold its wrapper.
---@param wrapper_of table<function, function> the wrappers themselves keep their originals
function references.redirect(wrapper_of)
	local seen, waiting = {[wrapper_of] = true}, {}
	for _, wrapper in pairs(wrapper_of) do
		seen[wrapper] = true
	end
	local function convert(value)
		if (type(value) == "table" or type(value) == "function") and not seen[value] then
			seen[value], waiting[#waiting + 1] = true, value
		end
		return wrapper_of[value] or value
	end
	convert(_G)
	while #waiting > 0 do
		convert_values(table.remove(waiting), convert)
	end
end

return references
