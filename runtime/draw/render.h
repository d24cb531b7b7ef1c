/* Draws a plan's operations into scratch layers, where passes can see and change them.
 *
 * A scope with passes gets a layer of its own, larger than what is wanted of it by the passes'
 * margins, so they read the same cells whichever chunk asks. */
#ifndef STVM_RENDER_H
#define STVM_RENDER_H

#include "runtime/draw/layer.h"

typedef struct {
    instance_view *view;
    hit_list near; /* all operations about the columns being drawn */
} drawing;

/* Cuts a part of the operation's box down to the heights that the ground gives it there. */
stvm_box true_box(instance_view *view, const operation *op, const stvm_box *box);
/* Gathers the operations in [first, end) that bear on the columns, with their true heights there.
 */
drawing drawing_near(instance_view *view, const stvm_box *columns, uint32_t first, uint32_t end);
/* Whether the operation writes cells of its own, as geometry, foundations and craters do. */
static inline bool is_source(const operation *op) {
    return is_geometry(op) || op->kind == OP_FOUNDATION || op->kind == OP_BLAST;
}
/* Draws geometry or a foundation, leaving conditional materials undecided. */
void draw_source(const drawing *around, const canvas *on, const operation *op, const stvm_box *box);
/* Opens a layer that is right within `wanted`. Close it even if this fails. */
bool render(const drawing *around, hit_list hits, const stvm_box *wanted, layer *out);
/* The same for the operations in [first, end). */
bool render_range(instance_view *view, uint32_t first, uint32_t end, const stvm_box *wanted,
                  layer *out);
/* The hits before `of` that lie in its scope. */
hit_list scope_hits(const plan *in, hit_list hits, const operation *of);

/* rewrite.c: replace, decay, ruin and overgrow, on the cells of `box`. */
void rewrite_layer(instance_view *view, layer *in, const operation *op, const stvm_box *box);
/* What a destroyed block leaves at that height. */
int32_t gone_material(const stvm_generator *generator, int32_t y, int32_t ground);

/* blast.c */
void draw_blast(instance_view *view, layer *on, const operation *blast, const stvm_box *box);

/* earthworks.c: foundations, and `level`, which is drawn before all else and is then terrain. */
stvm_box earthwork_box(instance_view *view, const operation *op, const stvm_box *box);
void draw_foundation(const drawing *around, const canvas *on, const operation *op,
                     const stvm_box *box);
void draw_level(instance_view *view, const canvas *on, const operation *op, const stvm_box *box);

#endif
