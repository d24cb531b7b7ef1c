/* Any folder is a pack or an error, and the source that is written for one parses. The input is
 * files: each starts with "\xff\xff" and a letter, from a, that chooses its path. */
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "compiler/formats/import.h"
#include "tests/fuzz/fuzzer.h"

static const char *const paths[] = {
    "data/m/worldgen/structure/s.json",
    "data/m/worldgen/structure_set/s.json",
    "data/m/worldgen/template_pool/start.json",
    "data/m/worldgen/template_pool/halls.json",
    "data/m/worldgen/template_pool/ends.json",
    "data/m/worldgen/processor_list/age.json",
    "data/m/tags/worldgen/biome/homes.json",
    "data/m/tags/block/soft.json",
    "data/m/structure/hall.nbt",
    "data/m/structure/end.nbt",
    "data/lostcities/lostcities/palettes/common.json",
    "data/lostcities/lostcities/palettes/red.json",
    "data/lostcities/lostcities/variants/rock.json",
    "data/lostcities/lostcities/conditions/loot.json",
    "data/lostcities/lostcities/styles/standard.json",
    "data/lostcities/lostcities/parts/storey.json",
    "data/lostcities/lostcities/parts/roof.json",
    "data/lostcities/lostcities/buildings/tower.json",
    "data/lostcities/lostcities/multibuildings/pair.json",
    "data/lostcities/lostcities/scattered/alone.json",
    "dungeon.yml",
    "templates/hall/structure.nbt",
    "templates/hall/blueprint.yml",
    "templates/end/structure.nbt",
};

static char root[] = "/tmp/fuzz-packs-XXXXXX";
static char path[200];

static void set_path(size_t index) {
    snprintf(path, sizeof path, "%s/%s", root, paths[index]);
}

static void remove_all(void) {
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        set_path(i);
        for (char *end = path + strlen(path); end >= path + strlen(root);
             end = strrchr(path, '/')) {
            *end = '\0';
            remove(path);
        }
    }
}

static void write_part(size_t index, const uint8_t *bytes, size_t size) {
    set_path(index);
    for (char *slash = path + strlen(root); (slash = strchr(slash + 1, '/')); *slash = '/') {
        *slash = '\0';
        mkdir(path, 0700);
    }
    FILE *file = fopen(path, "wb");
    if (!file || fwrite(bytes, 1, size, file) != size || fclose(file))
        abort();
}

static void write_files(const uint8_t *data, size_t size) {
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        set_path(i);
        unlink(path);
    }
    for (size_t end = size, at = size; at-- > 0;) {
        if (at + 3 <= end && data[at] == 255 && data[at + 1] == 255) {
            write_part((uint8_t)(data[at + 2] - 'a') % COUNT_OF(paths), data + at + 3,
                       end - at - 3);
            end = at;
        }
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (!*path && (!mkdtemp(root) || atexit(remove_all)))
        abort();
    write_files(data, size);
    workspace work = {0};
    buffer text = {0};
    import_path(&work, root, false, &text);
    for (size_t i = 0; i < work.diagnostics.count; i++) {
        const char *rule = work.diagnostics.items[i]->rule;
        if (strcmp(rule, "not-imported") != 0 && strcmp(rule, "unreadable-file") != 0) {
            print_diagnostics(&work, stderr);
            abort();
        }
    }
    free(text.items);
    workspace_free(&work);
    return 0;
}
