/* A program compiled in-process and stood on a terrain, for tests of what the language means.
 * Including this includes cmocka. Whatever goes wrong unexpectedly fails the running test. */
#ifndef TESTS_SUPPORT_STAGE_H
#define TESTS_SUPPORT_STAGE_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

#include <stdlib.h>
#include <string.h>

#include "compiler/compile.h"
#include "compiler/scene/sweep.h"

#define STAGE_FILE "script.struct"

/* A zeroed stage is ready. It must not move. */
typedef struct {
    workspace work;
    stvm_program *program;
    world host;
    stvm_generator *generator;
    stvm_request request;      /* for stage_plan */
    const stvm_box *claimed;   /* the engine's own ground; set it before stage_stand */
    stvm_instance *instance;   /* the last one planned */
    const stvm_report *report; /* likewise */
    scene view;                /* what was last drawn */
} stage;

#define FOR_CELLS(box, x, y, z)                                                                    \
    for (int32_t y = (box).min[1]; (y) <= (box).max[1]; (y)++)                                     \
        for (int32_t z = (box).min[2]; (z) <= (box).max[2]; (z)++)                                 \
            for (int32_t x = (box).min[0]; (x) <= (box).max[0]; (x)++)

#define BOX(x0, x1, y0, y1, z0, z1) ((stvm_box){{x0, y0, z0}, {x1, y1, z1}})

/* HEIGHT is `height` everywhere, and the sea is at -10. */
terrain flat_terrain(int32_t height);
/* HEIGHT is |x| for x in -32..32, repeating, and the sea is at -10. */
terrain valley_terrain(void);

/* Compiles the workspace's STAGE_FILE. Returns the printed diagnostics; `program` stays NULL if
 * there are errors among them. */
const char *stage_compile(stage *s, compile_options options);
void stage_stand(stage *s, terrain ground);
/* Both of those, for a program that must compile without a word. */
void stage_open(stage *s, const char *text, terrain ground);
/* Likewise for a file of ../shared/samples; skips the test if that is absent. */
void stage_open_sample(stage *s, const char *name, terrain ground);
void stage_close(stage *s);

void stage_choose(stage *s, const char *structure);
void stage_seed(stage *s, uint64_t seed);
const stvm_report *stage_plan(stage *s, uint64_t seed);
/* Plans an instance, which must be placed, and draws it. */
const stvm_report *stage_build(stage *s, uint64_t seed);
/* Draws the instance that was last planned or, unless it is NULL, an area. */
void stage_draw(stage *s, const stvm_box *area);

/* "nothing" where no structure wrote. */
const char *stage_block(const stage *s, int32_t x, int32_t y, int32_t z);
/* The pattern is blocks joined by '|'. One with no brackets has any states; "any" is any block. */
bool stage_holds(const stage *s, const char *pattern, int32_t x, int32_t y, int32_t z);
int64_t stage_count(const stage *s, const char *pattern, stvm_box box);
bool stage_is_solid(const stage *s, int32_t x, int32_t y, int32_t z);
int32_t stage_height(const stage *s, int32_t x, int32_t z);

int64_t volume_of(stvm_box box);
bool box_holds(stvm_box outer, stvm_box inner);
stvm_box box_grown(stvm_box box, int32_t margin);

#endif
