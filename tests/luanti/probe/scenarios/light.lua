-- After random changes the mod's light is the engine's, for every way that a node can treat light.
local probe = ...

local KINDS = {
	glass = {paramtype = "light", sunlight_propagates = true},
	leaves = {paramtype = "light"},
	candle = {paramtype = "light", sunlight_propagates = true, light_source = 6},
	lamp = {paramtype = "light", light_source = 14},
	furnace = {light_source = 9},
	grating = {sunlight_propagates = true},
}
for name, definition in pairs(KINDS) do
	core.register_node("probe:" .. name, definition)
end

local BULK = {"air", "air", "default:stone", "default:stone", "probe:glass", "probe:leaves"}
local SINGLE = {"air", "probe:candle", "probe:lamp", "probe:furnace", "probe:grating"}

local random = PcgRandom(1)

---A box near the corner of eight mapblocks, half of them under the ground.
local function set_box(world, names, largest)
	local low = vector.new(random:next(-8, 5), random:next(0, 22), random:next(-8, 5))
	local size = low:apply(function() return random:next(1, largest) end)
	local content = core.get_content_id(names[random:next(1, #names)])
	probe.use("mapblocks").each_cube(low, low:add(size):subtract(1), 1, function(pos)
		world:set(pos, content, 0)
	end)
end

local function sun_after(world, name, ...)
	for _, y in ipairs({...}) do
		world:set(vector.new(200, y, 0), core.get_content_id(name), 0)
	end
	world:commit()
	return core.get_node_light(vector.new(200, 9, 0), 0.5) == 15
end

---The mapchunk above, from y = 48, is not generated: trees reach into it.
local function check_long_shadows(world)
	probe.generate({vector.new(200, 0, 0)})
	assert(sun_after(world, "probe:grating", 15, 16, 31, 32))
	assert(not sun_after(world, "default:stone", 40), "a shadow stops at a grating")
	assert(sun_after(world, "air", 40), "the sun stops at a grating")
	assert(not sun_after(world, "probe:leaves", 51, 54), "a crown casts no shadow")
	assert(not sun_after(world, "air", 51), "half a crown casts no shadow")
	assert(sun_after(world, "air", 54), "a felled crown's shadow stays")
end

return function()
	local world = probe.use("library").world
	check_long_shadows(world)
	local minp, maxp = vector.new(-32, -16, -32), vector.new(31, 47, 31)
	probe.generate(probe.chunks_in(minp:subtract(1), maxp:add(1)))
	for round = 1, 40 do
		for _ = 1, random:next(1, 6) do
			set_box(world, BULK, 12)
			set_box(world, SINGLE, 2)
		end
		world:commit()
		probe.equal(probe.count_wrong_light(minp, maxp), 0, "wrongly lit nodes in round " .. round)
	end
end
