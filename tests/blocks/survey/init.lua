-- Writes what the engine and its game know about every node to survey.json, then stops the server.

local ORIGIN = vector.new(0, 0, 0)

local function node_after(action, node)
    action(node)
    local result = core.get_node(ORIGIN)
    return {name = result.name, param2 = result.param2}
end

local function turn(node)
    local cell = {name = node.name, param2 = node.param2, prob = 255}
    core.place_schematic(ORIGIN, {size = vector.new(1, 1, 1), data = {cell}}, "270", nil, true)
end

-- Like a generated door, this one has no metadata.
local function use_door(node)
    core.set_node(ORIGIN, node)
    doors.door_toggle(ORIGIN)
end

local function describe(name, definition)
    local box = definition.node_box or definition.collision_box
    local boxes = box and box.type == "fixed" and box.fixed or nil
    local facts = {
        kind = definition.paramtype2,
        drawtype = definition.drawtype,
        boxes = boxes and type(boxes[1]) == "number" and {boxes} or boxes,
        turned = {},
    }
    local last = ({facedir = 23, wallmounted = 5})[facts.kind] or 4
    for param2 = 0, last do
        facts.turned[param2 + 1] = node_after(turn, {name = name, param2 = param2}).param2
    end
    if definition.door then
        facts.used = {}
        for param2 = 0, 3 do
            facts.used[param2 + 1] = node_after(use_door, {name = name, param2 = param2})
        end
    end
    return facts
end

local function survey()
    local found = {nodes = {}, biomes = {}, backs = {}, walls = {}}
    for name, definition in pairs(core.registered_nodes) do
        found.nodes[name] = describe(name, definition)
    end
    for name in pairs(core.registered_biomes) do
        table.insert(found.biomes, name)
    end
    for param2 = 0, 23 do
        found.backs[param2 + 1] = core.facedir_to_dir(param2)
    end
    for param2 = 0, 5 do
        found.walls[param2 + 1] = core.wallmounted_to_dir(param2)
    end
    core.safe_file_write(core.get_worldpath() .. "/survey.json", core.write_json(found))
    core.request_shutdown()
end

core.after(0, core.emerge_area, ORIGIN, ORIGIN, function()
    core.after(0, survey)
end)
