/* libstructvm: places compiled structures in a voxel engine's chunks.
 *
 * What a box of the world receives is a pure function of the bytecode, the seed and the bare
 * terrain: not of chunk shape, order, threads, cache or processor.
 *
 * A program is immutable and may be shared by threads. A generator belongs to one thread at a
 * time: make one for each. Callbacks must not throw, nor call into the generator that called them.
 * x runs east, y up and z south. Boxes include both corners. */
#ifndef STRUCTVM_H
#define STRUCTVM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#ifndef STVM_API
#if defined(__GNUC__) && !defined(_WIN32)
#define STVM_API __attribute__((visibility("default")))
#else
#define STVM_API
#endif
#endif

#define STVM_VERSION "0.1.0"
#define STVM_MAX_COORDINATE 1000000000 /* of x and z, either sign */
#define STVM_MAX_Y 32767               /* either sign */
#define STVM_UNKNOWN_HEIGHT INT32_MIN
#define STVM_OTHER_BIOME (-1)
#define STVM_PERCENT 10000 /* the integer that stands for 1% */

typedef struct stvm_program stvm_program;
typedef struct stvm_generator stvm_generator;
typedef struct stvm_instance stvm_instance;

typedef enum {
    STVM_OK,
    STVM_NOT_FOUND, /* nothing stands there, or the instance could not be planned */
    STVM_ERROR_MEMORY,
    STVM_ERROR_BYTECODE, /* damaged, malformed or of a newer format */
    STVM_ERROR_ARGUMENT,
    STVM_ERROR_MISSING_BLOCKS
} stvm_status;

/* For the functions that give no message of their own. */
STVM_API const char *stvm_status_text(stvm_status status);

/* Wherever a function takes one, NULL is allowed. */
typedef struct {
    char message[1024];
} stvm_error;

/* Empty when min exceeds max on any axis. */
typedef struct {
    int32_t min[3], max[3];
} stvm_box;

typedef enum {
    STVM_NORTH,
    STVM_EAST,
    STVM_SOUTH,
    STVM_WEST,
    STVM_UP,
    STVM_DOWN,
    STVM_NO_SIDE
} stvm_side;

/* `resize` acts as realloc, and frees when size is 0. Generators call it from their threads. */
typedef struct {
    void *(*resize)(void *user, void *memory, size_t size);
    void *user;
} stvm_allocator;

/* ---- Programs ---- */

typedef struct {
    const char *name;     /* as the target spells it, state keys sorted: "mod:stairs[half=top]" */
    const char *portable; /* the portable block that it is, with states, or is like; or "" */
    const char *shape;    /* for previews: "cube", "stairs", "slab", "none" for air, ... */
    uint32_t color;       /* 0xRRGGBB */
    bool solid;
    bool attaches; /* needs a solid neighbour, as torches and ladders do */
} stvm_block;

typedef struct {
    const char *name;
    int32_t spacing; /* 0: placed only on request */
    int32_t separation;
    int32_t chance; /* in STVM_PERCENT */
    int32_t priority;
    int32_t reach; /* no block lies further from the origin in x or z */
    bool overlap;
} stvm_structure;

/* Valid until the program is unloaded. */
typedef struct {
    const char *target; /* "" when portable names were kept */
    bool left_handed;
    const stvm_block *blocks; /* every turned state is here */
    uint32_t block_count;
    const stvm_structure *structures; /* sorted by name */
    uint32_t structure_count;
    const char *const *biomes; /* the engine's names that the program tells apart */
    uint32_t biome_count;
} stvm_contents;

/* Verifies and copies the bytes, which need not be trusted. A NULL allocator means malloc. */
STVM_API stvm_status stvm_load(const void *bytes, size_t size, const stvm_allocator *allocator,
                               stvm_program **program, stvm_error *error);
/* Free its generators first. NULL is allowed, as in the other functions that free. */
STVM_API void stvm_unload(stvm_program *program);
STVM_API const stvm_contents *stvm_program_contents(const stvm_program *program);
/* An index into the contents' structures, or -1. */
STVM_API int32_t stvm_find_structure(const stvm_program *program, const char *name);
/* What the `biomes` callback should report for a biome of the engine; may be STVM_OTHER_BIOME. */
STVM_API int32_t stvm_biome_id(const stvm_program *program, const char *name);

/* ---- Generators ---- */

/* Fills out[(z - z0) * width + (x - x0)]. Must be pure: the bare terrain, before structures. */
typedef void stvm_columns_fn(void *user, int32_t x0, int32_t z0, int32_t width, int32_t depth,
                             int32_t *out);

typedef enum {
    STVM_PATH_BEST,     /* AVX2 where the processor has it, else STVM_PATH_PORTABLE */
    STVM_PATH_PORTABLE, /* 128-bit vectors: SSE2, NEON, WebAssembly SIMD */
    STVM_PATH_PLAIN     /* a cell at a time */
} stvm_path;

typedef struct {
    uint64_t seed;
    int32_t sea_level;    /* SEA: the first cell above the sea (63) */
    int32_t min_y, max_y; /* the world's limits (-64, 319) */

    void *user; /* handed to the four callbacks */
    /* The engine's id for a block; false if it has none. Called only while the generator is
     * made. NULL: the id is the block's index. */
    bool (*block_id)(void *user, const stvm_block *block, uint32_t *id);
    /* The first cell above the ground, or STVM_UNKNOWN_HEIGHT. NULL: flat at sea level. */
    stvm_columns_fn *heights;
    /* Values from stvm_biome_id. NULL: STVM_OTHER_BIOME everywhere. */
    stvm_columns_fn *biomes;
    /* Whether the engine has something of its own in the box. Must be pure. NULL: never. */
    bool (*claimed)(void *user, const stvm_box *box);

    size_t cache_bytes; /* cap on cached plans, and another on turned stamps (32 MB) */
    /* An instance that passes a budget is not placed. They count work, never time. Where
     * structures are so thick that hundreds of candidates reach a chunk, each gets only a share of
     * the first two. */
    uint64_t max_steps;      /* planning */
    uint64_t max_work;       /* drawing: cells times expression length */
    uint64_t max_plan_bytes; /* one plan */
    stvm_path path;          /* all paths give the same cells */
} stvm_options;

STVM_API stvm_options stvm_default_options(void);
/* With STVM_ERROR_MISSING_BLOCKS, the message lists the blocks that the engine lacks. */
STVM_API stvm_status stvm_generator_new(const stvm_program *program, const stvm_options *options,
                                        stvm_generator **generator, stvm_error *error);
STVM_API void stvm_generator_free(stvm_generator *generator);
/* Starts another world: forgets plans and heights. Free this generator's instances first. */
STVM_API void stvm_set_seed(stvm_generator *generator, uint64_t seed);

/* ---- Drawing ---- */

typedef enum {
    STVM_FIELD_INTEGER,
    STVM_FIELD_PERCENT, /* `number` is in STVM_PERCENT */
    STVM_FIELD_BOOLEAN,
    STVM_FIELD_TEXT,
    STVM_FIELD_LIST,  /* its `number` items follow it, each with its own items, keys "" */
    STVM_FIELD_RECORD /* likewise, with keys */
} stvm_field_type;

typedef struct {
    const char *key;
    stvm_field_type type;
    int32_t number;
    const char *text;
} stvm_field;

/* Valid during the callback. Its strings live as long as the program. */
typedef struct {
    const char *kind;
    const char *structure;
    int32_t position[3];
    stvm_side facing; /* turned with its piece; also the text field "facing" */
    uint32_t seed;
    bool on_block; /* made by `with`: it belongs to the block in its cell */
    const stvm_field *fields;
    uint32_t field_count; /* nested items included */
} stvm_marker;

typedef struct {
    const char *name;
    const char *const *tags;
    uint32_t tag_count;
    stvm_box bounds;
} stvm_zone;

/* A box of the engine's cells. Cell (x, y, z) is element
 * (x - min[0]) * stride[0] + (y - min[1]) * stride[1] + (z - min[2]) * stride[2] of `cells`.
 * Cells inside the box may be rewritten with their own value; none outside it is touched. */
typedef struct {
    stvm_box box;
    void *cells;
    int id_bits;         /* 16 or 32 */
    ptrdiff_t stride[3]; /* in cells; fastest when one of them is 1 */

    void *user; /* handed to the three callbacks, each of which may be NULL */
    /* Each marker arrives once, from the box that holds its cell, after the box is drawn. */
    void (*on_marker)(void *user, const stvm_marker *marker);
    /* Each zone arrives once from every box that it touches. */
    void (*on_zone)(void *user, const stvm_zone *zone);
    /* For engines that hand over a blank overlay in place of their terrain: where `over` meets a
     * cell that holds `blank_id`, it asks this for the id of the terrain there. */
    uint32_t (*terrain_id)(void *user, int32_t x, int32_t y, int32_t z);
    uint32_t blank_id;
} stvm_chunk;

/* A chunk of the given size with x fastest, then z, then y, and no callbacks. */
static inline stvm_chunk stvm_chunk_at(int32_t x, int32_t y, int32_t z, int32_t width,
                                       int32_t height, int32_t depth, void *cells, int id_bits) {
    stvm_chunk chunk = {{{x, y, z}, {x + width - 1, y + height - 1, z + depth - 1}},
                        cells,
                        id_bits,
                        {1, (ptrdiff_t)width * depth, width},
                        NULL,
                        NULL,
                        NULL,
                        NULL,
                        0};
    return chunk;
}
/* Draws every structure that reaches the chunk. `touched`, unless NULL, receives a box around all
 * written cells and markers. After STVM_ERROR_MEMORY the chunk is partly drawn; the generator stays
 * usable. With `cells` NULL nothing is drawn or reported, and `touched` is a box around what would
 * be, zones included. */
STVM_API stvm_status stvm_generate(stvm_generator *generator, const stvm_chunk *chunk,
                                   stvm_box *touched);

/* ---- Single instances ---- */

typedef struct {
    const char *name;
    const char *text; /* NULL for a number or a boolean */
    int32_t number;
} stvm_argument;

/* Zero is the default of every member. */
typedef struct {
    int32_t structure; /* index */
    int32_t x, z;
    /* false: build at this very column, ignoring spacing, chance and neighbours, by the first
     * COND that holds, else the first. true: the world's own candidate in the cell of (x, z). */
    bool natural;
    bool alone; /* with `natural`: as if no other instance or claimed ground were in its way */
    bool has_y; /* `y` replaces POS */
    int32_t y;
    const stvm_argument *arguments; /* for the structure's parameters */
    uint32_t argument_count;
    const stvm_argument *slots; /* slot name, and as text the piece that it must draw, or "none" */
    uint32_t slot_count;
} stvm_request;

typedef enum {
    STVM_JOINED,
    STVM_SEALED,
    STVM_OPEN
} stvm_connector_state;

typedef struct {
    stvm_side side;
    stvm_box bounds;
    const char *type;
    stvm_connector_state state;
    int32_t to; /* a room's index, or -1 */
} stvm_connector;

typedef struct {
    const char *piece;
    const char *layout;
    bool cap;
    bool ground; /* docks and collides in x and z only */
    bool mirrored;
    int32_t turn; /* degrees */
    int32_t depth;
    int32_t parent; /* a room's index, or -1 */
    stvm_box bounds;
    const stvm_connector *connectors; /* one for each opening */
    uint32_t connector_count;
} stvm_room;

typedef struct {
    const char *name;
    const char *piece; /* NULL when it stayed empty */
    int32_t position[3];
} stvm_slot;

/* One thing that had to hold for the candidate to stand. */
typedef struct {
    int32_t cond;       /* counted from 1; 0 for chance, planning, claimed ground and overlap */
    const char *text;   /* "SLOPE <= 3" */
    const char *values; /* "SLOPE = 7" */
    bool passed;
} stvm_rule;

/* In world coordinates; valid until the instance is freed. */
typedef struct {
    const char *structure;
    bool placed;
    const char *reason; /* why not; "" when placed */
    int32_t origin[3];
    int32_t turn;
    bool mirrored;
    stvm_box bounds; /* of what it draws and of its rooms, without foundations */
    stvm_box extent; /* no cell is written outside it */
    const stvm_rule *rules;
    const stvm_room *rooms;
    const stvm_slot *slots;
    const stvm_zone *zones;
    const stvm_box *boxes; /* of each stamp and fill, in drawing order */
    uint32_t rule_count, room_count, slot_count, zone_count, box_count;
    uint64_t steps, work; /* spent of the budgets */
    size_t plan_bytes;    /* what the plan takes in the cache */
} stvm_report;

/* Plans one instance and says why it stands or not. One that is not placed still gives STVM_OK
 * and an instance, whose report has the reason. */
STVM_API stvm_status stvm_plan(stvm_generator *generator, const stvm_request *request,
                               stvm_instance **instance, stvm_error *error);
STVM_API const stvm_report *stvm_instance_report(const stvm_instance *instance);
/* As stvm_generate, for this instance alone. It uses the generator that planned it. */
STVM_API stvm_status stvm_instance_draw(stvm_instance *instance, const stvm_chunk *chunk,
                                        stvm_box *touched);
/* Free it before its generator. */
STVM_API void stvm_instance_free(stvm_instance *instance);

/* ---- Searching, without drawing ---- */

typedef struct {
    int32_t structure;
    int32_t origin[3];
    stvm_box bounds;
} stvm_site;

/* The instance whose origin is nearest to the column and at most `radius` blocks from it, or
 * STVM_NOT_FOUND. It also gives up after STVM_LOCATE_CELLS cells of the structure's spacing, or
 * when planning has taken 256 times max_steps. */
#define STVM_LOCATE_CELLS 4000000
STVM_API stvm_status stvm_locate(stvm_generator *generator, int32_t structure, int32_t x, int32_t z,
                                 int32_t radius, stvm_site *site);
/* Calls `found` once for each instance that has a piece or room in the box, which may be one cell.
 */
STVM_API stvm_status stvm_sites_in(stvm_generator *generator, const stvm_box *box,
                                   void (*found)(void *user, const stvm_site *site), void *user);

/* For hosts to which calls are dear. Of the 8 by 8 squares of 16 columns, aligned to 128, among
 * which (x, z) lies, bit 8 * row + column is clear if no structure reaches that square at any
 * height; rows run along x. It plans nothing, so more bits clear as chunks are generated. */
STVM_API uint64_t stvm_occupancy(stvm_generator *generator, int32_t x, int32_t z);

#ifdef __cplusplus
}
#endif

#endif
