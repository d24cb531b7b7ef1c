/* Lets a tool such as the linter watch a compilation. Any function may be NULL. A piece is seen
 * once for each version of it, and what is passed is valid only during the call. */
#ifndef CHECK_OBSERVER_H
#define CHECK_OBSERVER_H

#include "compiler/check/value.h"
#include "compiler/syntax/tree.h"

struct checker;
struct layout_draft;
struct placement;
struct summary;
struct term_box;

typedef struct observer {
    void (*choice)(void *user, struct checker *, const node *choice, const value *made);
    void (*entry)(void *user, struct checker *, const node *entry, const struct term_box *,
                  const term *paint, const term *condition);
    /* POS is drawn from low..high, and every one of the rules must hold. `test` may be NULL. */
    void (*cond)(void *user, struct checker *, const node *test, const term *low, const term *high,
                 const term *const *rules, size_t rule_count);
    void (*connector)(void *user, struct checker *, const node *verb, const struct term_box *);
    /* Once for each piece among a slot's options. */
    void (*slot_option)(void *user, struct checker *, const node *slot, const value *piece,
                        bool cyclic);
    void (*placed)(void *user, struct checker *, const value *piece, const struct placement *,
                   const struct summary *);
    /* The function's summary is final, and it is still the one being written. */
    void (*function_end)(void *user, struct checker *);
    void (*layout)(void *user, struct checker *, struct layout_draft *);
    /* Once all is lowered, unless an error stopped the compiler before that. */
    void (*finished)(void *user, struct checker *);
    void *user;
} observer;

#define OBSERVE(c, event, ...)                                                                     \
    do {                                                                                           \
        const observer *watching = (c)->files.options->observer;                                   \
        if (watching && watching->event)                                                           \
            watching->event(watching->user, __VA_ARGS__);                                          \
    } while (0)

#endif
