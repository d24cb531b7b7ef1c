-- A mod brings its own terrain and its own structures.
local probe = ...

structvm.add_folder(core.get_modpath("probe"))
structvm.set_height_function(function(x, z)
	assert(x < 1000, "the mod's own mistake")
	return z < 32 and 20 or nil
end)

return function()
	probe.generate({vector.zero(), vector.new(0, 0, 64)})
	probe.equal(core.get_node(vector.new(30, 20, 0)).name, "default:goldblock")
	probe.equal(#structvm.find_structures(vector.new(0, -100, 60), vector.new(47, 100, 70)), 0,
		"sheds where the height is unknown")
	probe.contains(select(2, pcall(structvm.get_height, 1000, 0)), "the mod's own mistake")
end
