/* Compiles, plans and draws for the tests. */
#include "tests/support/stage.h"

#include "compiler/support/files.h"
#include "tests/syntax/parsing.h"

enum {
    VALLEY_WIDTH = 64
};

terrain flat_terrain(int32_t height) {
    terrain ground = terrain_default();
    ground.kind = TERRAIN_FLAT;
    ground.flat_height = height;
    ground.sea_level = -10;
    return ground;
}

terrain valley_terrain(void) {
    static uint16_t heights[VALLEY_WIDTH];
    for (int x = 0; x < VALLEY_WIDTH; x++)
        heights[x] = smaller(x, VALLEY_WIDTH - x);
    terrain ground = flat_terrain(0);
    ground.kind = TERRAIN_IMAGE;
    ground.pixels = heights;
    ground.image_width = VALLEY_WIDTH;
    ground.image_depth = 1;
    return ground;
}

const char *stage_compile(stage *s, compile_options options) {
    options.files = (const char *[]){STAGE_FILE};
    options.file_count = 1;
    options.uncompressed = true;
    buffer bytes = {0};
    stvm_error error;
    if (compile(&s->work, &options, &bytes) &&
        stvm_load(bytes.items, bytes.count, NULL, &s->program, &error) != STVM_OK)
        fail_msg("the runtime refuses what the compiler wrote: %s", error.message);
    free(bytes.items);
    return printed_diagnostics(&s->work);
}

static bool is_claimed(void *host, const stvm_box *box) {
    const stage *s = (const stage *)((char *)host - offsetof(stage, host));
    return !box_is_empty(box_overlap(*box, *s->claimed));
}

static void drop_instance(stage *s) {
    stvm_instance_free(s->instance);
    s->instance = NULL;
    s->report = NULL;
    scene_free(&s->view);
    s->view = (scene){0};
}

void stage_stand(stage *s, terrain ground) {
    stvm_error error;
    assert_true(world_open(&s->host, s->program, ground, &error));
    if (s->claimed)
        s->host.options.claimed = is_claimed;
    if (stvm_generator_new(s->program, &s->host.options, &s->generator, &error) != STVM_OK)
        fail_msg("%s", error.message);
}

void stage_open(stage *s, const char *text, terrain ground) {
    *s = (stage){0};
    source_from_text(&s->work, STAGE_FILE, text, strlen(text));
    const char *printed = stage_compile(s, (compile_options){0});
    if (*printed) {
        fprintf(stderr, "%s\n%s", text, printed);
        fail();
    }
    stage_stand(s, ground);
}

void stage_open_sample(stage *s, const char *name, terrain ground) {
    char path[256];
    snprintf(path, sizeof path, "../shared/samples/%s", name);
    buffer text = {0};
    if (!read_file(path, 1 << 20, &text)) {
        free(text.items);
        print_message("skipped: there is no %s\n", path);
        skip();
        return;
    }
    stage_open(s, text.items, ground);
    free(text.items);
}

void stage_close(stage *s) {
    drop_instance(s);
    stvm_generator_free(s->generator);
    world_close(&s->host);
    stvm_unload(s->program);
    workspace_free(&s->work);
    *s = (stage){0};
}

void stage_choose(stage *s, const char *structure) {
    s->request.structure = stvm_find_structure(s->program, structure);
    if (s->request.structure < 0)
        fail_msg("there is no structure '%s'", structure);
}

void stage_seed(stage *s, uint64_t seed) {
    drop_instance(s);
    world_set_seed(&s->host, s->generator, seed);
}

const stvm_report *stage_plan(stage *s, uint64_t seed) {
    stage_seed(s, seed);
    stvm_error error;
    if (stvm_plan(s->generator, &s->request, &s->instance, &error) != STVM_OK)
        fail_msg("%s", error.message);
    return s->report = stvm_instance_report(s->instance);
}

const stvm_report *stage_build(stage *s, uint64_t seed) {
    if (!stage_plan(s, seed)->placed)
        fail_msg("seed %d is not placed: %s", (int)seed, s->report->reason);
    stage_draw(s, NULL);
    return s->report;
}

void stage_draw(stage *s, const stvm_box *area) {
    stvm_error error;
    if (!(area ? scene_of_area(&s->host, *area, &(sweep_options){0}, &s->view, &error)
               : scene_of_instance(&s->host, s->instance, &s->view, &error)))
        fail_msg("%s", error.message);
}

const char *stage_block(const stage *s, int32_t x, int32_t y, int32_t z) {
    scene_cell cell = scene_get(&s->view, x, y, z);
    return cell ? s->host.contents->blocks[cell - 1].name : "nothing";
}

bool stage_holds(const stage *s, const char *pattern, int32_t x, int32_t y, int32_t z) {
    const char *name = stage_block(s, x, y, z);
    if (!strcmp(pattern, "any"))
        return strcmp(name, "nothing") != 0;
    for (;;) {
        size_t length = strcspn(pattern, "|");
        if (!strncmp(name, pattern, length) && (!name[length] || name[length] == '['))
            return true;
        if (!pattern[length])
            return false;
        pattern += length + 1;
    }
}

int64_t stage_count(const stage *s, const char *pattern, stvm_box box) {
    int64_t count = 0;
    FOR_CELLS (box, x, y, z)
        count += stage_holds(s, pattern, x, y, z);
    return count;
}

bool stage_is_solid(const stage *s, int32_t x, int32_t y, int32_t z) {
    scene_cell cell = scene_get(&s->view, x, y, z);
    return cell && s->host.contents->blocks[cell - 1].solid;
}

int32_t stage_height(const stage *s, int32_t x, int32_t z) {
    int32_t height;
    terrain_row(&s->host.ground, x, z, 1, &height, NULL);
    return height;
}

int64_t volume_of(stvm_box box) {
    return box_length(box, 0) * box_length(box, 1) * box_length(box, 2);
}

bool box_holds(stvm_box outer, stvm_box inner) {
    return volume_of(box_overlap(outer, inner)) == volume_of(inner);
}

stvm_box box_grown(stvm_box box, int32_t margin) {
    for (int axis = 0; axis < 3; axis++) {
        box.min[axis] -= margin;
        box.max[axis] += margin;
    }
    return box;
}
