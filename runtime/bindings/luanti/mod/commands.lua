-- The chat command /structvm.
local use = ...
local library, nodes = use("library"), use("nodes")
local placement, search = use("placement"), use("search")

---@class Call
---@field player string
---@field structure string?
---@field pos {x: number, y: number?, z: number}?
---@field seed string?
---@field dry boolean?
---@field arguments table<string, string|integer|boolean>

---@param report Report
---@return string
local function describe(report)
	return ("%s at %s: %d nodes and %d markers, from %s to %s."):format(report.structure,
		core.pos_to_string(report.origin), report.nodes, report.markers,
		core.pos_to_string(report.minp), core.pos_to_string(report.maxp))
end

---@param call Call
---@return boolean, string?
local function place(call)
	local options = {seed = call.seed, arguments = call.arguments, owner = call.player}
	if call.dry then
		local report, problem = placement.plan(call.structure, call.pos, options)
		return report ~= nil, report and "Would place " .. describe(report) or problem
	end
	local report, problem = placement.place(call.structure, call.pos, options, function(built)
		core.log("action", ("[structvm] %s placed %s"):format(call.player, describe(built)))
		core.chat_send_player(call.player,
			"Placed " .. describe(built) .. " /structvm undo takes it back.")
	end)
	return report ~= nil, problem or "Preparing the land..."
end

---@param call Call
---@return boolean, string
local function undo(call)
	local undone = placement.undo(call.player)
	if not undone then
		return false, "You have placed nothing since the server started or you last undid."
	end
	return true, ("Took back %s. Nodes restored: %d. Changed since, and kept: %d."):format(
		undone.structure, undone.restored, undone.kept)
end

---@param call Call
---@return boolean, string?
local function locate(call)
	local site, problem = search.locate(call.structure, vector.new(call.pos.x, 0, call.pos.z))
	if not site then
		return false, problem
	end
	local distance = math.sqrt((site.origin.x - call.pos.x) ^ 2 + (site.origin.z - call.pos.z) ^ 2)
	return true, ("The nearest %s is at %s, %.0f nodes away."):format(site.structure,
		core.pos_to_string(site.origin), distance)
end

---@param call Call
---@return boolean, string?
local function why(call)
	local report, problem = search.why(call.structure, vector.new(call.pos.x, 0, call.pos.z))
	if not report then
		return false, problem
	end
	local origin = report.origin
	local lines = {("%s, the candidate at column %d,%d:"):format(call.structure, origin.x, origin.z)}
	for _, rule in ipairs(report.rules) do
		table.insert(lines, ("  %s  %s%s%s"):format(rule.passed and "passed" or "FAILED",
			rule.cond > 0 and ("COND %d: "):format(rule.cond) or "", rule.text,
			rule.values ~= "" and " (" .. rule.values .. ")" or ""))
	end
	table.insert(lines, report.placed and "placed at " .. core.pos_to_string(origin)
		or "not placed: " .. report.reason)
	return true, table.concat(lines, "\n")
end

---@return boolean, string
local function list()
	local names = {}
	for i, structure in ipairs(search.list()) do
		names[i] = structure.name .. (structure.spacing and "" or " (on request)")
	end
	return true, #names > 0 and table.concat(names, ", ") or "No structures are loaded."
end

---@return boolean, string?
local function reload()
	local loaded, message = library.reload()
	return loaded, loaded and message or message .. "\nThe structures loaded before stay in use."
end

---@return boolean, string
local function write_nodes()
	local path = nodes.write_list()
	return path ~= nil, path and "Wrote " .. path or "The world's folder cannot be written to."
end

local COMMANDS = {
	{
		name = "place", run = place,
		takes = "<structure> [<x,z>|<x,y,z>] [seed=<n>] [dry] [<name>=<value>]",
	},
	{name = "undo", run = undo},
	{name = "locate", run = locate, takes = "<structure> [<x,z>]"},
	{name = "why", run = why, takes = "<structure> [<x,z>]"},
	{name = "list", run = list},
	{name = "reload", run = reload},
	{name = "nodes", run = write_nodes},
}

---@param word string such as "10,-4" or "(10,8,-4)"
---@return {x: number, y: number?, z: number}?
local function parse_position(word)
	local numbers = string.split(word:match("^%((.*)%)$") or word, ",", true)
	for i, text in ipairs(numbers) do
		numbers[i] = text:match("^%-?%d+%.?%d*$") and tonumber(text)
		if not numbers[i] or math.abs(numbers[i]) > 32767 then
			return nil
		end
	end
	if #numbers == 2 or #numbers == 3 then
		return {x = numbers[1], y = numbers[3] and numbers[2], z = numbers[#numbers]}
	end
end

---@param text string
---@return string|integer|boolean
local function parse_value(text)
	if text == "true" or text == "false" then
		return text == "true"
	end
	local number = text:match("^%-?%d+$") and tonumber(text)
	return number and math.abs(number) < 2 ^ 31 and number or text:match('^"(.*)"$') or text
end

---@param command table
---@param player string
---@param words string[] those after the command's name
---@return Call?, string?
local function parse_call(command, player, words)
	local call = {player = player, structure = words[1], arguments = {}}
	if (command.takes == nil) ~= (#words == 0) then
		return nil, command.takes and "Name a structure." or "Nothing goes after " .. command.name .. "."
	end
	for i = 2, #words do
		local word = words[i]
		local key, value = word:match("^([%a_][%w_]*)=(.+)$")
		if parse_position(word) then
			call.pos = parse_position(word)
		elseif command.run ~= place or not key and word ~= "dry" then
			return nil, ("'%s' is neither a position on the map nor an option."):format(word)
		elseif key == "seed" then
			call.seed = value
		elseif key then
			call.arguments[key] = parse_value(value)
		else
			call.dry = true
		end
	end
	local object = core.get_player_by_name(player)
	call.pos = call.pos or object and {x = object:get_pos().x, z = object:get_pos().z}
	if command.takes and not call.pos then
		return nil, "You are not in the world, so give a position."
	end
	return call
end

local usages = {}
for i, command in ipairs(COMMANDS) do
	usages[i] = command.name .. (command.takes and " " .. command.takes or "")
end

core.register_privilege("structvm", {
	description = "Can place, find and reload structures",
	give_to_singleplayer = false,
	give_to_admin = true,
})

core.register_chatcommand("structvm", {
	params = "(" .. table.concat(usages, ") | (") .. ")",
	description = "Place, find and reload structures",
	privs = {structvm = true},
	func = function(player, text)
		local words = text:gsub("%s*,%s*", ","):split("%s", false, -1, true)
		local name = table.remove(words, 1)
		for i, command in ipairs(COMMANDS) do
			if command.name == name then
				local call, problem = parse_call(command, player, words)
				if not call then
					return false, problem .. " Usage: /structvm " .. usages[i]
				end
				return command.run(call)
			end
		end
		return false, "Usage:\n/structvm " .. table.concat(usages, "\n/structvm ")
	end,
})

return {}
