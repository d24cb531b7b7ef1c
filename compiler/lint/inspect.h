/* Draws one instance on its terrain, and looks at it as a builder would. */
#ifndef LINT_INSPECT_H
#define LINT_INSPECT_H

#include "compiler/lint/program.h"
#include "compiler/scene/terrain.h"

typedef struct {
    rule_id rule;
    const char *piece;   /* of the room at fault; NULL for the structure */
    const char *subject; /* tells flaws of one rule and piece apart; may be "" */
    const char *message;
} flaw;

/* One for each thread. Ids are those of compiler/scene/world.h. */
typedef struct {
    const stvm_contents *contents;
    const terrain *ground;
    const uint32_t *ground_ids; /* by ground_kind */
    const lint_job *intents;
    uint16_t *traits; /* by id; made on first use */

    VECTOR(flaw) flaws; /* of the last instance */
    bool saw_footing;   /* of that one: it was on its own ground, and was drawn whole */
    arena messages;
} inspector;

/* Adds to the flaws. `on_its_ground` is false where the place was not the structure's own choice.
 */
stvm_status inspect_instance(inspector *eye, stvm_instance *instance, bool on_its_ground);
void add_flaw(inspector *eye, rule_id rule, const char *piece, const char *subject,
              const char *format, ...) PRINTF_LIKE(5);
void forget_flaws(inspector *eye);
void inspector_free(inspector *eye);

/* Never NULL. */
const intent *intent_named(const map *by_name, const char *name);

#endif
