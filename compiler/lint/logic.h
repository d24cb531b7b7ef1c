/* Decides whether comparisons of terms can all hold at once. */
#ifndef LINT_LOGIC_H
#define LINT_LOGIC_H

#include "compiler/emit/term.h"

/* Whether the boolean term may be true. It is false only where that is proved. */
bool may_hold(term_pool *pool, const term *condition);

#endif
