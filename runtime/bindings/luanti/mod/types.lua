---@meta
-- The native module and the tables that it makes, for the language server. Never run.

---@class Position
---@field x integer
---@field y integer
---@field z integer

-- What the mod uses of the engine's objects and of its additions to Lua.
---@alias Manipulator table<string, function>
---@alias Random table<string, function>

---@class tablelib
---@field copy fun(original: table): table
---@field indexof fun(list: table, value: any): integer
---@field insert_all fun(list: table, more: table)

---@class stringlib
---@field split fun(text: string, ...): table

---@class Marker
---@field kind string
---@field structure string
---@field pos Position
---@field dir Position? where it faces
---@field seed integer
---@field on_block boolean
---@field data table<string, any> percentages are fractions of 1

---@class Zone
---@field name string
---@field tags table<string, true>
---@field minp Position
---@field maxp Position

---@class Site
---@field structure string
---@field origin Position
---@field minp Position
---@field maxp Position

---@class Report: Site
---@field placed boolean
---@field reason string
---@field rooms integer
---@field rules {cond: integer, text: string, values: string, passed: boolean}[]
---@field nodes integer? how many it writes; set by plan and place
---@field markers integer? likewise

---@class Request
---@field x integer
---@field y integer?
---@field z integer
---@field natural boolean?
---@field arguments table<string, string|integer|boolean>
---@field slots table<string, string>

---@class Contents
---@field target string
---@field blocks string[]
---@field spacings table<string, integer> by structure; 0 for those placed only on request

---@class NodeState
---@field content integer
---@field param2 integer
---@field wants_callback boolean
---@field is_source boolean
---@field holds_liquid boolean

---@class ContentTraits
---@field plant integer
---@field light_source integer
---@field holds_light boolean
---@field passes_sun boolean?
---@field is_missing boolean

---@class Native
---@field staging userdata room for a 16-bit value for each node of a mapblock
---@field contents fun(bytes: string): Contents?, string?
---@field open fun(options: table): World library.open makes the options

---`draw` fills the overlay, of whole mapblocks, that the methods after it work on. To "redraw"
---leaves out markers, zones and blocks that depend on the terrain; to "place" draws the instance
---last planned.
---The last six work on copies of mapblocks. `commit` lights and writes those, and must follow
---before anything else changes the map.
---@class World
---@field add fun(self, bytes: string, ids: table<string, integer>): true?, string?
---@field close fun(self)
---@field height fun(self, x: integer, z: integer): integer?
---@field locate fun(self, name: string, x: integer, z: integer, radius: integer): Site?
---@field sites fun(self, minp: Position, maxp: Position): Site[]
---@field plan fun(self, name: string, request: Request): Report?, string?
---@field reach fun(self, minp: Position, maxp: Position, planned: boolean?): Position?, Position?
---@field draw fun(self, minp, maxp, mode: string, markers: Marker[]?, zones: Zone[]?)
---@field survey fun(self): Position[], Position[], integer mapblocks, callbacks, count of nodes
---@field is_drawn fun(self, pos: Position): boolean
---@field erase fun(self, pos: Position)
---@field fell fun(self, heightmap: integer[], planted_in: fun(corner: Position): Planted)
---@field merge fun(self, corner: Position)
---@field set fun(self, pos: Position, content: integer, param2: integer)
---@field differences fun(self, corner: Position): integer[] where the map is not as drawn
---@field check_sun fun(self, corner: Position) in a mapblock that may not have changed
---@field commit fun(self)
