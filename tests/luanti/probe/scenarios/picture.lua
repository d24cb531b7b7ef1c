-- Generates the land around a city, and says which part to draw.
local probe = ...

return function()
	local city = probe.find_city()
	local minp, maxp = vector.new(city.x - 320, -32, city.z - 240), city:offset(319, 120, 239)
	probe.generate(probe.chunks_in(minp, maxp))
	probe.say("%d:%d+640+480", minp.x, minp.z)
end
