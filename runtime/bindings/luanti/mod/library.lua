-- Finds and checks the .sbc files, and opens worlds with them.
local use = ...
local native = use("native") ---@type Native
local nodes, palettes = use("nodes"), use("palettes")
local terrain, Transfer = use("terrain"), use("transfer")

---@class Pack
---@field blocks string[]
---@field spacings table<string, integer>
---@field path string
---@field bytes string

local library = {
	---@type World with the map's seed
	world = nil,
	---@type table<string, Pack> by structure name
	pack_of = {},
	---Changes with anything that could change what is drawn.
	fingerprint = "",
	---In mapblocks.
	chunk_size = 5,
}

local folders = {
	core.get_worldpath() .. "/structures",
	core.get_modpath("structvm") .. "/structures",
}

---Lets a mod bring structures of its own. Call it while mods load.
---@param path string
function library.add_folder(path)
	table.insert(folders, path)
end

---@param contents Contents
---@return string? # what the game lacks, and what to do
local function check_nodes(contents)
	local missing = {}
	for _, block in ipairs(contents.blocks) do
		local name = block:gsub("%[param2=1?%d?%d%]$", "")
		if not nodes.parse(block) and table.indexof(missing, name) < 0 then
			table.insert(missing, name)
		end
	end
	if #missing == 0 then
		return nil
	end
	table.sort(missing)
	local shown = math.min(#missing, 20)
	local advice = "Enable the mods that have them, give them aliases, or compile it with a target "
		.. "that maps them to other nodes."
	if contents.target == "" or contents.target == "minecraft" then
		advice = "Compile it again with '--target luanti', or enable the mods that have them."
	end
	return ("needs nodes that this game lacks: %s%s. %s"):format(
		table.concat(missing, ", ", 1, shown),
		#missing > shown and (" and %d more"):format(#missing - shown) or "", advice)
end

---@param path string
---@return Pack?, string?
local function read_pack(path)
	local file = io.open(path, "rb")
	if not file then
		return nil, "cannot be read. Check its permissions."
	end
	local bytes = file:read("*a") or ""
	file:close()
	local contents, problem = native.contents(bytes)
	if not contents then
		return nil, ("cannot be loaded (%s). Copy it again, or compile it again with "
			.. "'structc build FILE.struct --target luanti'."):format(problem)
	end
	local lack = check_nodes(contents)
	if lack then
		return nil, lack
	end
	return {path = path, bytes = bytes, blocks = contents.blocks, spacings = contents.spacings}
end

---@return string[] # ordered by file name, so that neither folders nor the order of mods matter
local function find_files()
	local files = {}
	for _, folder in ipairs(folders) do
		for _, name in ipairs(core.get_dir_list(folder, false)) do
			if name:lower():match("^[^.].*%.sbc$") then
				table.insert(files, name .. "\0" .. folder .. "/" .. name)
			elseif name:lower():match("%.struct$") then
				core.log("warning", ("[structvm] %s/%s is not loaded: only the .sbc that "
					.. "'structc build --target luanti' makes of it is."):format(folder, name))
			end
		end
	end
	table.sort(files)
	for i, file in ipairs(files) do
		files[i] = file:match("%z(.*)")
	end
	return files
end

---@type table<integer, ContentTraits>? listed once, since every placement opens a world
local traits

---@param packs Pack[]
---@param seed string? in decimal; by default the map's
---@return World?, string?
function library.open(packs, seed)
	local options, palette = terrain.describe(), palettes.of(packs)
	if #palette.states > palettes.MAX_STATES then
		return nil, ("The files use over %d different nodes, counting each param2. Remove some."):format(
			palettes.MAX_STATES)
	end
	options.seed, options.palette = seed or options.map_seed, palette.states
	options.node_id, options.transfer = palette.id_at, Transfer.new()
	traits = traits or nodes.list_traits()
	options.traits, options.air = traits, core.CONTENT_AIR
	local world = native.open(options)
	for _, pack in ipairs(packs) do
		local added, problem = world:add(pack.bytes, palette.ids)
		if not added then
			return nil, ("%s cannot be used: %s"):format(pack.path, problem)
		end
	end
	return world
end

---Reads the files. If any is at fault, what was loaded before stays.
---@return boolean, string? message
function library.reload()
	local packs, pack_of, problems, digests, count = {}, {}, {}, {}, 0
	for _, path in ipairs(find_files()) do
		local pack, problem = read_pack(path)
		for name in pairs(pack and pack.spacings or {}) do
			if pack_of[name] then
				problem = ("has a structure '%s', and so has %s. Remove one file, or rename "
					.. "the structure."):format(name, pack_of[name].path)
			end
			pack_of[name], count = pack, count + 1
		end
		if problem then
			table.insert(problems, path .. " " .. problem)
		elseif pack then
			table.insert(packs, pack)
			table.insert(digests, core.sha1(pack.bytes))
		end
	end
	if #problems > 0 then
		return false, table.concat(problems, "\n")
	end
	local world, problem = library.open(packs)
	if not world then
		return false, problem
	end
	if library.world then
		library.world:close()
	end
	local map = terrain.describe()
	library.world, library.pack_of, library.chunk_size = world, pack_of, map.chunk_size
	library.fingerprint = core.sha1(table.concat(digests) .. map.min_y .. map.max_y):sub(1, 12)
	if #packs == 0 then
		return true, "There are no structures. Put .sbc files in " .. folders[1]
	end
	return true, ("Structures loaded: %d. Files: %d."):format(count, #packs)
end

---@param name string
---@return Pack?, string?
function library.find(name)
	if not library.pack_of[name] then
		return nil, ("There is no structure '%s'. /structvm list shows them."):format(name)
	end
	return library.pack_of[name]
end

return library
