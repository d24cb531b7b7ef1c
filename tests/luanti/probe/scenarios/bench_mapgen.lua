-- What the mod adds to the processor time of generating v7, mapchunk by mapchunk.
local probe = ...

---@type {low: Position, engine: number, mod: number}[]
local samples, last = {}, 0

-- The mod's last callback does all of its work on a mapchunk, and calls the markers' handlers.
local function time_the_mod()
	local callbacks = core.registered_on_generateds
	local finish = callbacks[#callbacks]
	assert(core.callback_origins[finish].mod == "structvm")
	callbacks[#callbacks] = function(minp, ...)
		local began = os.clock()
		finish(minp, ...)
		local ended = os.clock()
		table.insert(samples, {low = minp, engine = began - last, mod = ended - began})
		last = ended
	end
	core.callback_origins[callbacks[#callbacks]] = core.callback_origins[finish]
end

local function generate(chunks)
	samples, last = {}, os.clock()
	probe.generate(chunks)
end

local function report(label, counts)
	local count, engine, mod, shares = 0, 0, 0, {}
	for _, sample in ipairs(samples) do
		if not counts or counts(sample.low) then
			count, engine, mod = count + 1, engine + sample.engine, mod + sample.mod
			shares[count] = sample.mod / sample.engine
		end
	end
	table.sort(shares)
	probe.say("  %-40s %4d %8.2f %8.2f %7.2f%% %7.2f%%", label, count, engine / count * 1000,
		(engine + mod) / count * 1000, mod / engine * 100, shares[math.ceil(count / 2)] * 100)
end

local function is_first(low)
	return low == samples[1].low
end

---A mapchunk plans the structures above and below it too, since only that tells their height.
local function is_empty(low, margin_in_y)
	local world = probe.use("library").world
	return not is_first(low)
		and not world:reach(low:offset(-16, -margin_in_y, -16), low:offset(95, 79 + margin_in_y, 95))
end

local function chunks_around(middle, reach)
	return probe.chunks_in(vector.new(middle.x - reach, -112, middle.z - reach),
		vector.new(middle.x + reach, 127, middle.z + reach))
end

return function()
	time_the_mod()
	probe.say("Luanti's mapgen v7 with the example pack, y -112 to 127: processor ms a mapchunk")
	probe.say("  %-40s %4s %8s %8s %8s %8s", "", "n", "without", "with", "more", "median")
	local city = probe.find_city()
	generate(chunks_around(city, 440))
	report("960 by 960 nodes with a city")
	report("  the first, which plans the long roads", is_first)
	report("  the others with no structure", function(low) return is_empty(low, 16) end)
	report("    and none above or below", function(low) return is_empty(low, 400) end)
	report("  the city's streets", function(low)
		return low.y == -32 and vector.distance(low:add(40), city) < 200
	end)

	local scattered, random = {}, PcgRandom(1)
	for _ = 1, 4 do
		local middle = vector.new(random:next(-20000, 20000), 0, random:next(-20000, 20000))
		table.insert_all(scattered, chunks_around(middle, 80))
	end
	generate(scattered)
	report("240 by 240 nodes after each of 4 jumps")
end
