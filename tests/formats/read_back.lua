-- A mod that lists the world's a.mts as the engine reads it, and stops the server.
local folder = minetest.get_worldpath()
local schematic = assert(minetest.read_schematic(folder .. "/a.mts", {}))
local lines, index = {}, 0
for z = 0, schematic.size.z - 1 do
    for y = 0, schematic.size.y - 1 do
        for x = 0, schematic.size.x - 1 do
            index = index + 1
            local node = schematic.data[index]
            if node.prob > 0 then
                assert(node.prob >= 254 and node.force_place)
                local states = node.param2 > 0 and "[param2=" .. node.param2 .. "]" or ""
                lines[#lines + 1] = table.concat({ x, y, z, node.name .. states }, " ") .. "\n"
            end
        end
    end
end
minetest.safe_file_write(folder .. "/seen.txt", table.concat(lines))
minetest.after(0, minetest.request_shutdown)
