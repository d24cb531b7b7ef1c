-- Mods often keep the engine's functions in locals and tables of their own, where wrapping `core`
-- does not reach those that loaded earlier.
local use = ...
-- This sees other mods' secrets, so it calls nothing that a mod could have replaced.
local insecure = use("insecure")
local next, rawequal, rawset = insecure.next, insecure.rawequal, insecure.rawset
local type, unsafe_debug = insecure.type, insecure.debug

local MAX_UPVALUES = 255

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
	for index = 1, MAX_UPVALUES do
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
	for _, wrapper in next, wrapper_of do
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
		local holder = waiting[#waiting]
		waiting[#waiting] = nil
		convert_values(holder, convert)
	end
end

return references
