/* Calls of the author's functions, and the arguments of pieces. */
#include "compiler/check/checker.h"

static void report_unknown_parameter(checker *c, const node *parameters, const node *call,
                                     const node *argument) {
    diagnostic *error = fail(c, "arguments", argument->where, "'%s' has no parameter '%s'",
                             call->text, argument->text);
    suggestion nearest = {.word = argument->text};
    for (const node *each = parameters ? parameters->child : NULL; each; each = each->next)
        suggestion_offer(&nearest, each->text);
    report_suggestion(c->work, error, &nearest);
}

/* The parameter that an argument is for, by name or else the `place`th; NULL after an error. */
static const node *parameter_for(checker *c, const node *declared, const node *call,
                                 const node *argument, uint32_t *place) {
    const node *parameters = tree_child(declared, NODE_PARAMETERS);
    uint32_t index = 0;
    for (const node *each = parameters ? parameters->child : NULL; each;
         each = each->next, index++) {
        if (argument->kind == NODE_PAIR ? each->text == argument->text : index == *place) {
            *place = index;
            return each;
        }
    }
    if (argument->kind == NODE_PAIR) {
        report_unknown_parameter(c, parameters, call, argument);
    } else {
        diagnostic *error = fail(c, "arguments", argument->where, "'%s' takes %u argument%s",
                                 call->text, index, index == 1 ? "" : "s");
        report_note(c->work, error, parameters ? parameters->where : declared->child->where,
                    "it is declared here");
    }
    return NULL;
}

/* A literal default shows what the parameter is for, so a wrong argument is named where it stands.
 */
static const value *checked_argument(checker *c, const node *parameter, given argument) {
    value_kind kind = typical_value(argument.value)->kind;
    if (parameter->child && parameter->child->kind == NODE_NUMBER && kind != VALUE_INTEGER &&
        kind != VALUE_RANGE && kind != VALUE_ROLE && kind != VALUE_NONE)
        return mismatch(c, argument.where, "a number", argument.value);
    return argument.value;
}

/* A VALUE_PIECE with an item for each parameter, starting from those that `earlier` has. */
static value *gather_arguments(checker *c, const scope *in, const node *call, const node *declared,
                               const value *earlier) {
    const node *parameters = tree_child(declared, NODE_PARAMETERS);
    value *made = new_value(&c->values, VALUE_PIECE, parameters ? tree_child_count(parameters) : 0);
    bool *taken = ARENA_ARRAY(&c->values, bool, made->count);
    spend(c, (int64_t)made->count * made->count / 8, call->where);
    for (uint32_t i = 0; earlier && i < earlier->count; i++)
        made->items[i] = earlier->items[i];
    uint32_t position = 0;
    FOR_CHILDREN (argument, call) {
        uint32_t place = position;
        position += argument->kind != NODE_PAIR;
        const node *parameter = parameter_for(c, declared, call, argument, &place);
        if (!parameter)
            return NULL;
        if (taken[place])
            fail(c, "arguments", argument->where, "'%s' is given twice", parameter->text);
        taken[place] = true;
        made->items[place] = checked_argument(
            c, parameter, give(c, in, argument->kind == NODE_PAIR ? argument->child : argument));
    }
    return made;
}

static bool does_arithmetic(const node *on) {
    return on->kind == NODE_RANGE || (on->kind == NODE_UNARY && on->op == OPERATOR_NEGATE) ||
           (on->kind == NODE_BINARY &&
            (on->op >= OPERATOR_ADD ||
             (on->op >= OPERATOR_LESS && on->op <= OPERATOR_GREATER_EQUAL)));
}

static bool is_used_as_number(const node *within, const char *name) {
    FOR_CHILDREN (child, within) {
        if ((child->kind == NODE_NAME && child->text == name && does_arithmetic(within)) ||
            is_used_as_number(child, name))
            return true;
    }
    return false;
}

/* Where one number or string is wanted, a range or a choice is drawn once for the whole body. */
static const value *settled_argument(checker *c, const node *declared, const node *parameter,
                                     given argument) {
    const value *typical = typical_value(argument.value);
    bool literal_default = parameter->child && parameter->child->kind <= NODE_PERCENT;
    if (typical->kind == VALUE_RANGE &&
        (literal_default || is_used_as_number(declared, parameter->text)))
        return as_quantity(c, argument);
    return is_scalar(typical) ? decide(c, argument) : argument.value;
}

scope with_parameters(checker *c, scope in, const node *declared, const value *arguments,
                      const char *name, span used_at) {
    const node *parameters = tree_child(declared, NODE_PARAMETERS);
    uint32_t index = 0;
    for (const node *each = parameters ? parameters->child : NULL; each;
         each = each->next, index++) {
        const value *argument = index < arguments->count ? arguments->items[index] : NULL;
        if (!argument && each->child)
            argument = evaluate(c, &in, each->child);
        if (!argument) {
            diagnostic *error = report(c->work, SEVERITY_ERROR, "arguments", used_at,
                                       "'%s' needs an argument for '%s'", name, each->text);
            report_note(c->work, error, each->where, "it is declared here");
            argument = &error_value;
        }
        in = with_value(
            c, in, each->text,
            settled_argument(c, declared, each, (given){argument, in.seed, each->site, used_at}));
    }
    return in;
}

static const value *call_function(checker *c, const scope *caller, const node *call,
                                  const node *let, scope inside) {
    if (let->child->kind != NODE_PARAMETERS)
        return NULL;
    const value *arguments = gather_arguments(c, caller, call, let, NULL), *result = &error_value;
    activity calling;
    if (arguments && enter_activity(c, &calling, call->text, call->where)) {
        inside.seed = draw_key(c, caller->seed, call->site);
        inside.at_top = caller->at_top;
        inside.in_cond = caller->in_cond;
        inside = with_parameters(c, inside, let, arguments, call->text, call->where);
        result = evaluate(c, &inside, let->child->next);
        leave_activity(c);
    }
    return result;
}

static const value *bind_piece(checker *c, const scope *in, const node *call, const value *piece) {
    piece = resolve_role(c, piece);
    if (piece->terms) {
        value *copy = arena_copy(&c->values, piece, sizeof *piece);
        copy->items = ARENA_ARRAY(&c->values, const value *, piece->count);
        for (uint32_t i = 0; i < piece->count; i++)
            copy->items[i] = bind_piece(c, in, call, piece->items[i]);
        return copy;
    }
    if (piece->kind == VALUE_NONE)
        return piece;
    if (piece->kind != VALUE_PIECE)
        return mismatch(c, call->where, "a piece or a function", piece);
    value *bound =
        gather_arguments(c, in, call, ((const declaration *)piece->subject)->tree, piece);
    if (!bound)
        return &error_value;
    bound->subject = piece->subject;
    return bound;
}

const value *evaluate_call(checker *c, const scope *in, const node *call) {
    const binding *local = find_binding(in, call->text);
    declaration *declared =
        local ? NULL : find_declaration(&c->files, in->home, call->text, call->where);
    const value *result = NULL;
    if (local && local->tree)
        result = call_function(c, in, call, local->tree, (scope){.home = in->home, .names = local});
    else if (declared && declared->tree->kind == NODE_LET)
        result = call_function(c, in, call, declared->tree, top_scope(c, declared));
    if (result)
        return result;
    bool built_in = find_builtin(builtin_functions, call->text);
    node name = {.kind = NODE_NAME, .where = call->where, .text = call->text};
    const value *callee = local || declared || !built_in ? evaluate(c, in, &name) : NULL;
    /* A number called `height` does not hide the function height(). */
    if (built_in && (!callee || typical_value(callee)->kind != VALUE_PIECE))
        return builtin_call(c, in, call);
    return callee ? bind_piece(c, in, call, callee) : &error_value;
}
