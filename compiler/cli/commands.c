/* Every command and option, once. */
#include "compiler/cli/commands.h"

#include <string.h>

static const option source_options[] = {
    {"--target", NULL, "NAME|FILE",
     "map portable blocks to an engine's: minecraft, luanti, or a target of your own"},
    {"-I", NULL, "DIR", "also look there for imports; may be repeated"},
    {0},
};

static const option build_options[] = {
    {"--output", "-o", "OUT.sbc", "by default beside the first file"},
    {"-MD", NULL, NULL, "also write OUT.d, which tells make the sources"},
    {"--no-compress", NULL, NULL, "for a runtime that was built without zlib"},
    {0},
};

static const option ground_options[] = {
    {"--seed", NULL, "N", "any 64-bit integer (0)"},
    {"--terrain", NULL, "TERRAIN", "hills (the default), flat:H, or a grey FILE.png"},
    {"--sea", NULL, "Y", "the first cell above the sea (63)"},
    {"--biome", NULL, "NAME", "the biome of every column"},
    {"--world-y", NULL, "MIN..MAX", "the world's limits (-64..319)"},
    {0},
};

static const option site_options[] = {
    {"--structure", NULL, "NAME", "by default the only one, or the one named like the file"},
    {"--at", NULL, "X,Z", "the column (0,0)"},
    {0},
};

static const option instance_options[] = {
    {"--slot", NULL, "NAME=PIECE", "make a slot draw that piece, or none; may be repeated"},
    {"--arg", NULL, "NAME=VALUE", "set a parameter of the structure; may be repeated"},
    {"--seeds", NULL, "A..B", "one instance for each of these seeds"},
    {0},
};

static const option output_options[] = {
    {"--output", "-o", "OUT",
     "its extension chooses the format; by default text goes to standard output"},
    {"--view", NULL, "iso|top", "for pictures: from the side or from above"},
    {"--angle", NULL, "DEGREES", "turn the picture's land clockwise"},
    {"--scale", NULL, "PIXELS", "to a block; by default suited to the size"},
    {"--no-terrain", NULL, NULL, "show only what structures wrote"},
    {"--cut", NULL, "Y", "remove everything above that y from the picture"},
    {0},
};

static const option place_options[] = {
    {"--slice", NULL, "N", "cut N blocks above the structure's origin"},
    {0},
};

static const option world_options[] = {
    {"--area", NULL, "X0,Z0,X1,Z1", "two corners, both included; required"},
    {"--chunk", NULL, "WxHxD", "the size of a chunk (16x384x16)"},
    {"--order", NULL, "raster|random", "in which chunks are generated"},
    {"--threads", NULL, "N", "each has a generator of its own (1)"},
    {"--id-bits", NULL, "16|32", "the size of a chunk's cells"},
    {0},
};

static const option view_options[] = {
    {"--port", NULL, "N", "of 127.0.0.1; 0 is any (7878 if it is free, else any)"},
    {"--area", NULL, "X0,Z0,X1,Z1", "start with this part of the world"},
    {0},
};

static const option runtime_options[] = {
    {"--path", NULL, "best|portable|plain", "the runtime's vector instructions"},
    {"--cache", NULL, "BYTES", "the cap on a generator's cached plans (32 MB)"},
    {0},
};

static const option plan_options[] = {
    {"--output", "-o", "OUT", ".txt, .json, or .png for a floor plan"},
    {"--scale", NULL, "PIXELS", "to a block of the floor plan"},
    {0},
};

static const option locate_options[] = {
    {"--radius", NULL, "BLOCKS",
     "how far to search (16384, or 200 times the spacing if that is more)"},
    {0},
};

static const option bench_options[] = {
    {"--area", NULL, "X0,Z0,X1,Z1", "by default 64 by 64 chunks about an instance"},
    {0},
};

static const option json_options[] = {
    {"--json", NULL, NULL, "print JSON"},
    {0},
};

static const option lint_options[] = {
    {"--seeds", NULL, "N", "also run each structure in the worlds of seeds 0 to N - 1"},
    {"--stats", NULL, NULL, "show how often structures, rooms and pieces appear (20 seeds)"},
    {"--blocks", NULL, "FILE", "the engine's blocks: Minecraft's blocks.json, or Luanti's nodes"},
    {"--format", NULL, "text|json|sarif|github", "all but text go to standard output"},
    {"--deny-warnings", NULL, NULL, "fail on warnings too"},
    {"--allow", NULL, "RULE", "turn a rule off; may be repeated"},
    {"--threads", NULL, "N", "for the seeds (one for each processor)"},
    {0},
};

static const option fmt_options[] = {
    {"--check", NULL, NULL, "change nothing; fail if a file is not formatted"},
    {0},
};

static const option import_options[] = {
    {"--output", "-o", "OUT", "the source to write, or - (NAME.struct in this folder)"},
    {"--verbatim", NULL, NULL, "place every stored cell as it is, and interpret nothing"},
    {"--force", NULL, NULL, "replace the output if it exists"},
    {0},
};

static const option export_options[] = {
    {"--datapack", NULL, NULL, "write a data pack for unmodded Minecraft 1.21"},
    {"--output", "-o", "DIR", "the pack's folder (NAME_datapack)"},
    {"--seeds", NULL, "N", "how many instances to bake (8), or which, as A..B"},
    {"--structure", NULL, "NAME", "only this structure"},
    {"--namespace", NULL, "NAME", "of the pack's ids (the file's name)"},
    {"--target", NULL, "NAME", "a target's name or file (minecraft)"},
    {"-I", NULL, "DIR", "also look for imports here"},
    {0},
};

const command commands[] = {
    {"build",
     "FILE...",
     "Compile source to bytecode",
     command_build,
     {build_options, source_options}},
    {"place",
     "FILE...",
     "Build one instance, as text, a picture or an editor's file",
     command_place,
     {site_options, instance_options, ground_options, output_options, place_options, source_options,
      runtime_options}},
    {"world",
     "FILE...",
     "Generate an area chunk by chunk, as an engine would",
     command_world,
     {world_options, ground_options, output_options, source_options, runtime_options}},
    {"view",
     "FILE...",
     "Show structures and pieces in a browser, and redraw them on save",
     command_view,
     {view_options, site_options, ground_options, source_options}},
    {"plan",
     "FILE...",
     "List the rooms, slots and zones that place would build",
     command_plan,
     {site_options, instance_options, json_options, plan_options, ground_options, source_options}},
    {"locate",
     "FILE...",
     "Find the nearest instance of a structure",
     command_locate,
     {site_options, locate_options, json_options, ground_options, source_options}},
    {"why",
     "FILE...",
     "Show the rules that a cell's candidate passed or failed",
     command_why,
     {site_options, json_options, ground_options, source_options}},
    {"bench",
     "FILE...",
     "Time what the structures cost an engine",
     command_bench,
     {bench_options, json_options, ground_options, source_options, runtime_options}},
    {"dump",
     "FILE",
     "Show the sections, blocks and code of bytecode",
     command_dump,
     {source_options}},
    {"lint",
     "PATH...",
     "Find mistakes in files and folders, from their source and by running them",
     command_lint,
     {lint_options, ground_options + 1 /* but --seed */, source_options}},
    {"fmt",
     "PATH...",
     "Format files and folders, or - for standard input",
     command_fmt,
     {fmt_options}},
    {"import",
     "FILE|DIR",
     "Turn voxel files and data packs into source",
     command_import,
     {import_options}},
    {"export",
     "FILE",
     "Bake structures into a Minecraft data pack",
     command_export,
     {export_options}},
    {"lsp", "", "Serve an editor as its language server", command_lsp, {source_options}},
    {"help", "[COMMAND]", "Show a command's options", command_help, {0}},
    {0},
};

const command *find_command(const char *name) {
    for (const command *row = commands; row->name; row++)
        if (!strcmp(row->name, name))
            return row;
    return NULL;
}

suggestion suggest_command(const char *word) {
    suggestion nearest = {.word = word};
    for (const command *row = commands; row->name; row++)
        suggestion_offer(&nearest, row->name);
    return nearest;
}

const option *command_option(const command *owner, size_t index) {
    for (size_t list = 0; list < MAX_OPTION_LISTS && owner->options[list]; list++)
        for (const option *row = owner->options[list]; row->name; row++)
            if (!index--)
                return row;
    return NULL;
}
