/* hash best|portable|plain 16|32 FILE.sbc...
 * Prints a hash of the blocks and markers that each file puts in a fixed area of the world, and of
 * each of its structures at three columns. Hashes are sums over names and positions, so they do not
 * depend on the order of chunks or on how the compiler numbered the blocks. */
#include <string.h>

#include "tests/portability/host.h"

enum {
    SIDE = 32,
    WORLD_REACH = 96,
    INSTANCE_REACH = 48,
    MIN_Y = -64,
    MAX_Y = 191,
    SEA = 63,
    TERRAIN_IDS = 3
};

static const char *const terrain_names[TERRAIN_IDS] = {"AIR", "STONE", "WATER"};

typedef struct {
    stvm_program *program;
    stvm_generator *generator;
    int id_bits;
    uint32_t hash, blocks, markers;
    uint32_t data_hash; /* of the markers' fields */
} tally;

static uint32_t mix(uint32_t hash, uint32_t value) {
    hash = (hash ^ value) * 0x9e3779b1U;
    return hash ^ hash >> 15;
}

static uint32_t mix_text(uint32_t hash, const char *text) {
    while (*text)
        hash = mix(hash, (unsigned char)*text++);
    return mix(hash, 0);
}

static uint32_t hash_position(int32_t x, int32_t y, int32_t z) {
    return mix(mix(mix(1, (uint32_t)x), (uint32_t)y), (uint32_t)z);
}

static bool block_id(void *program, const stvm_block *block, uint32_t *id) {
    *id = TERRAIN_IDS + (uint32_t)(block - stvm_program_contents(program)->blocks);
    for (uint32_t i = 0; i < TERRAIN_IDS; i++)
        if (!strcmp(block->name, terrain_names[i]))
            *id = i;
    return true;
}

static bool claimed(void *user, const stvm_box *box) {
    (void)user;
    return box->min[0] <= 70 && box->max[0] >= 60 && box->min[2] <= -20 && box->max[2] >= -30;
}

static uint32_t terrain_at(int32_t y, int32_t height) {
    return y < height ? 1 : y < SEA ? 2 : 0;
}

static void add_marker(void *user, const stvm_marker *marker) {
    tally *sum = user;
    uint32_t hash = hash_position(marker->position[0], marker->position[1], marker->position[2]);
    hash = mix(mix_text(hash, marker->kind), marker->seed);
    sum->hash += hash;
    for (uint32_t i = 0; i < marker->field_count; i++) {
        const stvm_field *field = &marker->fields[i];
        hash = mix_text(hash, field->key);
        hash = field->type == STVM_FIELD_TEXT ? mix_text(hash, field->text)
                                              : mix(hash, (uint32_t)field->number);
    }
    sum->data_hash += hash;
    sum->markers++;
}

static void add_block(tally *sum, uint32_t id, int32_t x, int32_t y, int32_t z) {
    const stvm_block *blocks = stvm_program_contents(sum->program)->blocks;
    const char *name = id < TERRAIN_IDS ? terrain_names[id] : blocks[id - TERRAIN_IDS].name;
    sum->hash += mix_text(hash_position(x, y, z), name);
    sum->blocks++;
}

static stvm_box draw(const tally *sum, stvm_instance *instance, const stvm_chunk *chunk) {
    stvm_box touched;
    stvm_status status = instance ? stvm_instance_draw(instance, chunk, &touched)
                                  : stvm_generate(sum->generator, chunk, &touched);
    must(status == STVM_OK, "hash", "a chunk could not be drawn");
    return touched;
}

/* Counts the cells that differ from the terrain, in the layers that can be touched. */
static void add_chunk(tally *sum, stvm_instance *instance, int32_t x, int32_t z) {
    static union {
        uint16_t narrow[(MAX_Y - MIN_Y + 1) * SIDE * SIDE];
        uint32_t wide[(MAX_Y - MIN_Y + 1) * SIDE * SIDE];
    } cells;
    stvm_chunk chunk = stvm_chunk_at(x, MIN_Y, z, SIDE, MAX_Y - MIN_Y + 1, SIDE, NULL, 0);
    stvm_box reached = draw(sum, instance, &chunk);
    if (reached.min[1] > reached.max[1])
        return;
    int32_t low = reached.min[1], layers = reached.max[1] - low + 1, heights[SIDE * SIDE];
    hill_heights(NULL, x, z, SIDE, SIDE, heights);
    for (int32_t i = 0; i < layers * SIDE * SIDE; i++) {
        uint32_t id = terrain_at(low + i / (SIDE * SIDE), heights[i % (SIDE * SIDE)]);
        if (sum->id_bits == 16)
            cells.narrow[i] = (uint16_t)id;
        else
            cells.wide[i] = id;
    }
    chunk = stvm_chunk_at(x, low, z, SIDE, layers, SIDE, &cells, sum->id_bits);
    chunk.user = sum;
    chunk.on_marker = add_marker;
    draw(sum, instance, &chunk);
    for (int32_t i = 0; i < layers * SIDE * SIDE; i++) {
        uint32_t id = sum->id_bits == 16 ? cells.narrow[i] : cells.wide[i];
        int32_t y = low + i / (SIDE * SIDE);
        if (id != terrain_at(y, heights[i % (SIDE * SIDE)]))
            add_block(sum, id, x + i % SIDE, y, z + i / SIDE % SIDE);
    }
}

static void add_area(tally *sum, stvm_instance *instance, int32_t x, int32_t z, int32_t reach) {
    for (int32_t dz = -reach; dz < reach; dz += SIDE)
        for (int32_t dx = -reach; dx < reach; dx += SIDE)
            add_chunk(sum, instance, x + dx, z + dz);
}

static void add_structure(tally *sum, int32_t structure) {
    static const int32_t columns[][2] = {{3, -5}, {-1177, 700}, {29999900, -29999900}};
    for (size_t i = 0; i < sizeof columns / sizeof *columns; i++) {
        stvm_request request = {.structure = structure, .x = columns[i][0], .z = columns[i][1]};
        stvm_instance *instance;
        stvm_error error;
        must(stvm_plan(sum->generator, &request, &instance, &error) == STVM_OK, "hash",
             error.message);
        add_area(sum, instance, request.x, request.z, INSTANCE_REACH);
        stvm_instance_free(instance);
    }
}

static void print_and_clear(tally *sum, const char *path, const char *subject) {
    const char *slash = strrchr(path, '/');
    printf("%s %s %08x %u blocks %u markers %08x\n", slash ? slash + 1 : path, subject,
           (unsigned)sum->hash, (unsigned)sum->blocks, (unsigned)sum->markers,
           (unsigned)sum->data_hash);
    sum->hash = sum->blocks = sum->markers = sum->data_hash = 0;
}

static void hash_file(const char *file, stvm_path path, int id_bits) {
    tally sum = {.program = load_file(file), .id_bits = id_bits};
    stvm_options options = stvm_default_options();
    options.seed = 0xfedcba9876543210U;
    options.sea_level = SEA;
    options.min_y = MIN_Y;
    options.max_y = MAX_Y;
    options.user = sum.program;
    options.block_id = block_id;
    options.heights = hill_heights;
    options.biomes = hill_biomes;
    options.claimed = claimed;
    options.path = path;
    stvm_error error;
    must(stvm_generator_new(sum.program, &options, &sum.generator, &error) == STVM_OK, file,
         error.message);

    add_area(&sum, NULL, 0, 0, WORLD_REACH);
    print_and_clear(&sum, file, "(world)");
    const stvm_contents *contents = stvm_program_contents(sum.program);
    for (uint32_t i = 0; i < contents->structure_count; i++) {
        add_structure(&sum, (int32_t)i);
        print_and_clear(&sum, file, contents->structures[i].name);
    }
    stvm_generator_free(sum.generator);
    stvm_unload(sum.program);
}

int main(int argc, char **argv) {
    must(argc > 3, "usage", "hash best|portable|plain 16|32 FILE.sbc...");
    stvm_path path = !strcmp(argv[1], "plain")      ? STVM_PATH_PLAIN
                     : !strcmp(argv[1], "portable") ? STVM_PATH_PORTABLE
                                                    : STVM_PATH_BEST;
    for (int i = 3; i < argc; i++)
        hash_file(argv[i], path, !strcmp(argv[2], "16") ? 16 : 32);
    return EXIT_SUCCESS;
}
