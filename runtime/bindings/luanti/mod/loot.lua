-- Fills containers from named tables of loot.
local use = ...

---@class LootItem
---@field name string an item string; left out if the game lacks it
---@field weight integer? 1
---@field count integer[]? the least and the most; {1, 1}

---@class LootTable
---@field rolls integer[] the least and the most stacks
---@field items LootItem[]

local loot = {}

---@type table<string, LootTable>
local tables = use("loot_tables")

---@param name string "default" serves the names that have no table
---@param definition LootTable
function loot.register(name, definition)
	assert(type(definition.rolls) == "table" and type(definition.items) == "table",
		"structvm.register_loot takes a name and {rolls = {least, most}, items = {...}}")
	tables[name] = definition
end

---@type table<string, boolean> by item string
local is_known = setmetatable({}, {__index = function(known, item)
	known[item] = ItemStack(item):is_known()
	return known[item]
end})

---@param items LootItem[]
---@param random Random
---@return userdata? stack
local function roll(items, random)
	local chosen, total = nil, 0
	for _, item in ipairs(items) do
		local weight = is_known[item.name] and (item.weight or 1) or 0
		if weight > 0 then
			total = total + weight
			chosen = random:next(1, total) <= weight and item or chosen
		end
	end
	if not chosen then
		return nil
	end
	local stack = ItemStack(chosen.name)
	if chosen.count then
		stack:set_count(math.min(random:next(unpack(chosen.count)), stack:get_stack_max()))
	end
	return stack
end

---@param marker Marker
function loot.fill(marker)
	local definition = tables[marker.data.loot] or tables.default
	local inventory, random = core.get_meta(marker.pos):get_inventory(), PcgRandom(marker.seed)
	local free = {}
	local is_empty = inventory:is_empty("main")
	for slot = 1, inventory:get_size("main") do
		if is_empty or inventory:get_stack("main", slot):is_empty() then
			table.insert(free, slot)
		end
	end
	for _ = 1, math.min(random:next(unpack(definition.rolls)), #free) do
		local slot = table.remove(free, random:next(1, #free))
		inventory:set_stack("main", slot, roll(definition.items, random))
	end
end

return loot
