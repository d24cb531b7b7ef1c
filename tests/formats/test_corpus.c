/* Other people's files in ../shared/corpus, against what independent readers found in them. */
#include <ftw.h>
#include <json-c/json.h>
#include <unistd.h>

#include "compiler/compile.h"
#include "compiler/formats/import.h"
#include "compiler/scene/sweep.h"
#include "tests/formats/grids.h"

#define CORPUS "../shared/corpus"
#define EXPECTED ".expected.json"

enum {
    GROUND = 0
};

static int checked_files;

static stvm_program *import_and_load(const char *path, bool verbatim) {
    workspace work = {0};
    buffer text = {0}, bytecode = {0};
    const char *name = "imported.struct";
    bool compiled = import_path(&work, path, verbatim, &text) &&
                    source_from_text(&work, name, text.items, text.count) &&
                    compile(&work, &(compile_options){&name, 1, .uncompressed = true}, &bytecode);
    if (!compiled) {
        print_diagnostics(&work, stderr);
        fail_msg("%s does not compile", path);
    }
    stvm_program *program;
    assert_int_equal(stvm_load(bytecode.items, bytecode.count, NULL, &program, NULL), STVM_OK);
    free(text.items);
    free(bytecode.items);
    workspace_free(&work);
    return program;
}

typedef struct {
    stvm_program *program;
    world host;
    stvm_generator *generator;
    stvm_instance *instance;
    scene view;
} placed;

static void place(placed *out, const char *path, bool verbatim, const char *structure) {
    terrain ground = terrain_default();
    ground.kind = TERRAIN_FLAT;
    ground.flat_height = structure ? 64 : GROUND;
    stvm_error error;
    out->program = import_and_load(path, verbatim);
    stvm_request request = {structure ? stvm_find_structure(out->program, structure) : 0, .x = 0};
    if (!world_open(&out->host, out->program, ground, &error) ||
        stvm_generator_new(out->program, &out->host.options, &out->generator, &error) ||
        stvm_plan(out->generator, &request, &out->instance, &error) ||
        !scene_of_instance(&out->host, out->instance, &out->view, &error))
        fail_msg("%s: %s", path, error.message);
    assert_string_equal(stvm_instance_report(out->instance)->reason, "");
}

static void release(placed *done) {
    scene_free(&done->view);
    stvm_instance_free(done->instance);
    stvm_generator_free(done->generator);
    world_close(&done->host);
    stvm_unload(done->program);
}

static int number_at(json_object *list, size_t index) {
    return json_object_get_int(json_object_array_get_idx(list, index));
}

static void check_census(const char *path, const scene *view, json_object *census) {
    uint64_t *counts = must_calloc(view->contents->block_count + 1, sizeof *counts), total = 0;
    for (size_t i = 0; i < view->sections.count; i++)
        for (int k = 0; k < SECTION_CELLS; k++)
            counts[view->sections.items[i]->cells[k]]++;
    json_object_object_foreach(census, name, expected) {
        uint64_t found = strcmp(name, "voxels") ? 0 : view->cell_count;
        for (uint32_t i = 0; i < view->contents->block_count; i++)
            found += strcmp(view->contents->blocks[i].name, name) ? 0 : counts[i + 1];
        if (found != json_object_get_uint64(expected))
            fail_msg("%s: %d of %s, not %d", path, (int)found, name, json_object_get_int(expected));
        total += found;
    }
    assert_int_equal(view->cell_count, total);
    free(counts);
}

static void check_probes(const scene *view, json_object *expected) {
    json_object *probes = json_object_object_get(expected, "probes");
    bool z_is_up = json_object_object_get(expected, "models");
    int depth = number_at(json_object_object_get(expected, "size"), 1);
    for (size_t i = 0; i < json_object_array_length(probes); i++) {
        json_object *probe = json_object_array_get_idx(probes, i);
        int x = number_at(probe, 0), y = number_at(probe, 1), z = number_at(probe, 2);
        scene_cell cell =
            scene_get(view, x, GROUND + (z_is_up ? z : y), z_is_up ? depth - 1 - y : z);
        assert_int_not_equal(cell, 0);
        assert_string_equal(view->contents->blocks[cell - 1].name,
                            json_object_get_string(json_object_array_get_idx(probe, 3)));
    }
}

static int check_file(const char *expected_path, const struct stat *status, int kind) {
    (void)status, (void)kind;
    const char *suffix = strstr(expected_path, EXPECTED);
    if (!suffix)
        return 0;
    char *path = strndup(expected_path, suffix - expected_path);
    json_object *expected = json_object_from_file(expected_path);
    placed build;
    place(&build, path, true, NULL);
    check_census(path, &build.view, json_object_object_get(expected, "census"));
    check_probes(&build.view, expected);
    assert_int_equal(build.view.markers.count,
                     json_object_get_int(json_object_object_get(expected, "block_entities")) +
                         json_object_get_int(json_object_object_get(expected, "entities")) +
                         json_object_get_int(json_object_object_get(
                             json_object_object_get(expected, "second_layer_census"),
                             "minecraft:water[liquid_depth=0]")));
    release(&build);
    stvm_unload(import_and_load(path, false));
    json_object_put(expected);
    free(path);
    checked_files++;
    return 0;
}

static void voxel_files_place_their_census(void **state) {
    (void)state;
    assert_int_equal(ftw(CORPUS, check_file, 16), 0);
    assert_true(checked_files >= 80);
}

static void packs_assemble(void **state) {
    (void)state;
    const struct {
        const char *path, *structure;
        size_t least_rooms;
        int least_height;
    } packs[] = {{CORPUS "/jigsaw/vampirism_crypt", "crypt", 8, 85},
                 {CORPUS "/jigsaw/tutorial_house", "json_only_house", 2, 8},
                 {CORPUS "/jigsaw/tutorial_sky_fan", "code_structure_sky_fan", 1, 5},
                 {CORPUS "/lostcities", "shopping", 0, 24}};
    for (size_t i = 0; i < COUNT_OF(packs); i++) {
        placed build;
        place(&build, packs[i].path, false, packs[i].structure);
        assert_in_range(build.view.rooms.count, packs[i].least_rooms, 1000);
        assert_in_range(box_length(build.view.bounds, 1), packs[i].least_height, 200);
        release(&build);
    }
}

int main(void) {
    if (access(CORPUS, R_OK)) {
        puts("skipped: there is no " CORPUS);
        return 0;
    }
    const struct CMUnitTest tests[] = {cmocka_unit_test(voxel_files_place_their_census),
                                       cmocka_unit_test(packs_assemble)};
    return cmocka_run_group_tests_name("corpus", tests, NULL, NULL);
}
