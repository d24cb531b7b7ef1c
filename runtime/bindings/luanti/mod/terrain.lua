-- What can be known of the bare terrain before it is generated.
local terrain = {}

local MAP_LIMIT = 31007

-- The engine's defaults, which it does not tell while a world's map_meta.txt lacks them: that is,
-- when a mod has just chosen the mapgen. A noise is offset, scale, spread, seed, octaves and
-- persistence; `tall` is the y spread of a 3D one.
local DEFAULTS = {
	v7 = {
		flags = {mountains = true, ridges = true},
		numbers = {mount_zero_level = 0},
		noises = {
			terrain_base = {4, 70, 600, 82341, 5, 0.6},
			terrain_alt = {4, 25, 600, 5934, 5, 0.6},
			terrain_persist = {0.6, 0.1, 2000, 539, 3, 0.6},
			height_select = {-8, 16, 500, 4213, 6, 0.7},
			mount_height = {256, 112, 1000, 72449, 3, 0.6},
			ridge_uwater = {0, 1, 1000, 85039, 5, 0.6},
			mountain = {-0.6, 1, 250, 5333, 5, 0.63, tall = 350},
			ridge = {0, 1, 100, 6467, 4, 0.75, tall = 100},
		},
	},
	flat = {
		flags = {hills = false, lakes = false},
		numbers = {
			ground_level = 8,
			hill_threshold = 0.45, hill_steepness = 64,
			lake_threshold = -0.45, lake_steepness = 48,
		},
		noises = {terrain = {0, 1, 600, 7244, 5, 0.6}},
	},
}

-- How far get_spawn_level lies above the first node over the ground.
local SPAWN_LIFT = {v5 = 2, v6 = 0, valleys = 2, carpathian = 2, fractal = 1}

---@type (fun(x: integer, z: integer): integer?)?
local custom_height

---For mapgens written in Lua. Call it while mods load.
---@param height fun(x: integer, z: integer): integer? the first y above the ground; must be pure
function terrain.set_height_function(height)
	custom_height = height
end

---@param text string? such as "mountains, noridges"
---@param flag string
---@param default boolean
---@return boolean
local function flag_in(text, flag, default)
	for word in (text or ""):lower():gmatch("[%w_]+") do
		if word == flag or word == "no" .. flag then
			default = word == flag
		end
	end
	return default
end

---@param name string
---@param default table
---@return table
local function read_noise(name, default)
	local offset, scale, spread, seed, octaves, persistence = unpack(default)
	local noise = core.get_mapgen_setting_noiseparams(name) or {
		offset = offset, scale = scale, seed = seed, octaves = octaves, persistence = persistence,
		spread = vector.new(spread, default.tall or spread, spread),
		lacunarity = 2, flags = "defaults",
	}
	noise.absolute = flag_in(noise.flags, "absvalue", false)
	noise.eased = flag_in(noise.flags, "eased", false)
		or not default.tall and flag_in(noise.flags, "defaults", false)
	return noise
end

---@param mapgen "v7"|"flat"
---@return table
local function read_settings(mapgen)
	local prefix, defaults, settings = "mg" .. mapgen .. "_", DEFAULTS[mapgen], {}
	local configured = core.settings:get_flags(prefix .. "spflags") or {}
	for flag, default in pairs(defaults.flags) do
		if configured[flag] ~= nil then
			default = configured[flag]
		end
		settings[flag] = flag_in(core.get_mapgen_setting(prefix .. "spflags"), flag, default)
	end
	for name, default in pairs(defaults.numbers) do
		settings[name] = tonumber(core.get_mapgen_setting(prefix .. name)) or default
	end
	for name, default in pairs(defaults.noises) do
		settings[name] = read_noise(prefix .. "np_" .. name, default)
	end
	return settings
end

---@param lift integer?
---@return fun(x: integer, z: integer): integer?
local function height_from_spawn_level(lift)
	return function(x, z)
		local level = lift and core.get_spawn_level(x, z)
		return level and level - lift
	end
end

---@param x integer
---@param y integer
---@param z integer
---@return string?
local function biome_name(x, y, z)
	local data = core.get_biome_data({x = x, y = y, z = z})
	return data and core.get_biome_name(data.biome)
end

---@param name string of a setting that every mapgen has
---@return number
local function number_setting(name)
	return (assert(tonumber(core.get_mapgen_setting(name)), name .. " is not a number"))
end

---@return number # no coordinate of a generated node is further from 0
function terrain.limit()
	return math.min(number_setting("mapgen_limit"), MAP_LIMIT)
end

---@return table # the terrain's part of the options of native.open
function terrain.describe()
	local mapgen, limit = core.get_mapgen_setting("mg_name"), terrain.limit()
	local options = {
		map_seed = core.get_mapgen_setting("seed"),
		chunk_size = math.max(1, math.min(number_setting("chunksize"), 10)),
		water_level = number_setting("water_level"),
		min_y = math.max(tonumber(core.settings:get("structvm_min_y")) or -limit, -limit),
		max_y = math.min(tonumber(core.settings:get("structvm_max_y")) or limit, limit),
		height = custom_height or height_from_spawn_level(SPAWN_LIFT[mapgen]),
		biome = biome_name,
	}
	if DEFAULTS[mapgen] and not custom_height then
		options[mapgen] = read_settings(mapgen)
	end
	return options
end

return terrain
