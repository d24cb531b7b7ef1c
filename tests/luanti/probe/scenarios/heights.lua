-- HEIGHT is the node above the highest stone of the bare terrain: on the highest land in reach, the
-- lowest, and far from the origin. With probe_partial, only where it is known.
local probe = ...

local partial = core.settings:get_bool("probe_partial")
local stone, content = core.get_content_id("default:stone"), {}

---@return integer[] # by column
local function generated_heights(low, bottom, top)
	local chunks = probe.chunks_in(vector.new(low.x, bottom, low.z), vector.new(low.x, top, low.z))
	probe.generate(chunks)
	local heights = {}
	for _, chunk in ipairs(chunks) do
		VoxelManip(chunk, chunk:add(79)):get_data(content)
		for i = 0, 80 ^ 3 - 1 do
			if content[i + 1] == stone then
				heights[math.floor(i / 6400) * 80 + i % 80] = chunk.y + math.floor(i / 80) % 80 + 1
			end
		end
	end
	return heights
end

---@return Position[]
local function choose_sites()
	local samples = {}
	for z = -3000, 3000, 100 do
		for x = -3000, 3000, 100 do
			table.insert(samples, vector.new(x, structvm.get_height(x, z) or 0, z))
		end
	end
	table.sort(samples, function(a, b) return a.y > b.y end)
	if partial then
		return {samples[100]}
	end
	return {samples[1], samples[#samples], vector.new(29000, 0, -30000), vector.zero()}
end

return function()
	local checked, lowest, highest = 0, math.huge, -math.huge
	for _, site in ipairs(choose_sites()) do
		local low, told, bottom, top = probe.chunk_of(site), {}, math.huge, -math.huge
		for column = 0, 6399 do
			local height = structvm.get_height(low.x + column % 80, low.z + math.floor(column / 80))
			assert(height or partial)
			told[column] = height
			bottom, top = math.min(bottom, height or bottom), math.max(top, height or top)
		end
		local heights = generated_heights(low, bottom - 1, top + 80)
		for column, height in pairs(told) do
			probe.equal(height, heights[column], ("column %d of %s"):format(column, low))
			checked = checked + 1
		end
		lowest, highest = math.min(lowest, bottom), math.max(highest, top)
	end
	assert(checked > 0)
	probe.say("%s: %d heights from %d to %d are right", core.get_mapgen_setting("mg_name"), checked,
		lowest, highest)
end
