-- Questions that are answered without generating or drawing anything.
local use = ...
local library, terrain = use("library"), use("terrain")

local search = {}

-- The server stands still during a search, so it covers at most this many cells each way.
local MAX_CELLS = 48

---@return {name: string, spacing: integer?}[] # by name; no spacing means only on request
function search.list()
	local list = {}
	for name, pack in pairs(library.pack_of) do
		local spacing = pack.spacings[name]
		table.insert(list, {name = name, spacing = spacing > 0 and spacing or nil})
	end
	table.sort(list, function(a, b) return a.name < b.name end)
	return list
end

---@param name string
---@return integer?, string?
local function spacing_of(name)
	local pack, problem = library.find(name)
	if pack and pack.spacings[name] == 0 then
		return nil, ("'%s' has no spacing: it is placed only on request."):format(name)
	end
	return pack and pack.spacings[name], problem
end

---@param name string
---@param pos Position
---@param radius integer? by default 48 times the structure's spacing
---@return Site?, string?
function search.locate(name, pos, radius)
	local spacing, problem = spacing_of(name)
	if not spacing then
		return nil, problem
	end
	local limit, column = terrain.limit(), vector.round(pos)
	radius = math.min(radius or MAX_CELLS * spacing, 3 * limit)
	local site = library.world:locate(name, column.x, column.z, radius)
	if not site then
		return nil, ("There is no %s within %d nodes. /structvm why tells what stops the "
			.. "nearest candidate."):format(name, radius)
	elseif math.max(math.abs(site.origin.x), math.abs(site.origin.z)) > limit then
		return nil, ("The nearest %s would be past the edge of the map."):format(name)
	end
	return site
end

---@param name string
---@param pos Position
---@return Report?, string? # on the candidate of the cell that holds the position
function search.why(name, pos)
	local spacing, problem = spacing_of(name)
	if not spacing then
		return nil, problem
	end
	local column = vector.round(pos)
	return library.world:plan(name,
		{x = column.x, z = column.z, natural = true, arguments = {}, slots = {}})
end

---@param minp Position
---@param maxp Position? by default the same
---@return Site[] # those with a piece or room in the box, generated or not
function search.find(minp, maxp)
	return library.world:sites(vector.sort(vector.round(minp), vector.round(maxp or minp)))
end

---@param x integer
---@param z integer
---@return integer? # HEIGHT, as structures see it
function search.height(x, z)
	return (library.world:height(math.floor(x + 0.5), math.floor(z + 0.5)))
end

return search
