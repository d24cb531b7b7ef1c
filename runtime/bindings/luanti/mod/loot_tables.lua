-- The loot that comes with the mod, in the items of Minetest Game.

---@param rolls integer[]
---@param rows table[] each a name, a weight and the most in a stack
---@return LootTable
local function loot(rolls, rows)
	local items = {}
	for i, row in ipairs(rows) do
		items[i] = {name = row[1], weight = row[2], count = {1, row[3]}}
	end
	return {rolls = rolls, items = items}
end

local supplies = loot({3, 6}, {
	{"default:torch", 6, 8}, {"default:stick", 5, 8}, {"default:coal_lump", 5, 6},
	{"default:apple", 4, 4}, {"farming:bread", 3, 2}, {"default:steel_ingot", 2, 3},
	{"default:pick_stone", 1, 1}, {"default:gold_ingot", 1, 2},
})

local food = loot({3, 6}, {
	{"farming:bread", 6, 4}, {"default:apple", 6, 6}, {"farming:wheat", 4, 8},
	{"default:blueberries", 3, 8}, {"flowers:mushroom_brown", 2, 4}, {"farming:flour", 2, 3},
})

local household = loot({3, 7}, {
	{"farming:bread", 6, 3}, {"default:apple", 6, 5}, {"farming:seed_wheat", 4, 8},
	{"farming:string", 3, 4}, {"default:paper", 3, 6}, {"default:book", 2, 2},
	{"vessels:glass_bottle", 2, 3}, {"wool:white", 2, 3}, {"bucket:bucket_empty", 1, 1},
})

local arms = loot({3, 6}, {
	{"default:steel_ingot", 6, 5}, {"default:bronze_ingot", 4, 4}, {"default:coal_lump", 4, 8},
	{"default:sword_steel", 3, 1}, {"default:axe_steel", 2, 1}, {"default:sword_bronze", 2, 1},
	{"default:pick_steel", 2, 1}, {"tnt:gunpowder", 1, 4},
})

local mining = loot({4, 7}, {
	{"default:coal_lump", 8, 12}, {"default:torch", 6, 12}, {"default:iron_lump", 5, 6},
	{"carts:rail", 4, 12}, {"default:copper_lump", 4, 6}, {"default:gold_lump", 2, 3},
	{"default:pick_steel", 2, 1}, {"default:mese_crystal", 1, 2},
})

local relics = loot({2, 5}, {
	{"default:flint", 5, 4}, {"default:obsidian_shard", 4, 5}, {"default:gold_ingot", 4, 3},
	{"default:book", 3, 1}, {"default:mese_crystal_fragment", 3, 6},
	{"default:sword_bronze", 1, 1}, {"default:diamond", 1, 1},
})

local treasure = loot({5, 9}, {
	{"default:gold_ingot", 8, 8}, {"default:steel_ingot", 5, 8}, {"default:mese_crystal", 4, 4},
	{"default:diamond", 3, 3}, {"default:obsidian", 2, 4}, {"default:pick_mese", 1, 1},
	{"default:sword_diamond", 1, 1},
})

return {
	default = supplies, supplies = supplies, city_cellar = supplies,
	food = food,
	home = household, city_home = household,
	armoury = arms, city_shop = arms,
	mine = mining, railway = mining,
	dungeon = relics, crypt = relics,
	treasure = treasure, boss = treasure, city_rich = treasure,
}
