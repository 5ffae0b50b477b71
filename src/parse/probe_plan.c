// Chooses the macros to probe, and the cheapest probe that answers for each.
#include "parse/steps.h"

#include "base/tokens.h"
#include "parse/macro_screen.h"
#include "parse/renames.h"

#include <stdlib.h>

static const char *declared_type(const ParseRequest *request, const Macro *macro)
{
    FOR_EACH (typed, request->macro_types)
        if (text_equal(typed.initializer, macro->name))
            return typed.type;
    return NULL;
}

Problem probe_objection(ParseSession *session, Macro *macro)
{
    Problem objection = macro_objection(&session->macros, macro);
    bool is_safe = !(macro->summary.traits & (TRAIT_UNSAFE | TRAIT_PLACE)) && !macro->breaks_probes;
    return objection.kind && is_safe && declared_type(session->request, macro) ? PROBLEM(NONE)
                                                                               : objection;
}

static bool is_allowed_as_constant(const ParseSession *session, const Macro *macro)
{
    const Filter *filter = session->request->filter;
    for (const MacroDefinition *each = macro->definitions; each; each = each->next)
        if (!filter || filter_allows_constant(session->arena, filter, macro->name, each->file))
            return true;
    return false;
}

bool probe_is_pointless(ParseSession *session, Macro *macro)
{
    return session->request->wants_only_arithmetic && !probe_objection(session, macro).kind &&
           macro->summary.sure_traits & TRAIT_NAME;
}

bool probe_is_deserved(ParseSession *session, Macro *macro)
{
    // An alias is also allowed under the name of its target, which only the probe can tell.
    return !probe_objection(session, macro).kind && !probe_is_pointless(session, macro) &&
           (macro_may_be_alias(macro) || is_allowed_as_constant(session, macro));
}

static const char *typed_expression(Arena *arena, const char *type, const char *initializer)
{
    return CONCAT(arena, "(", type, ")", initializer);
}

// The body of a macro that can only ever be one expression of integer literals, or NULL.
static const char *literal_body(const MacroTable *table, const Macro *macro)
{
    bool is_literal = !macro->definitions->next && macro->detail == DETAIL_NONE &&
                      (macro->summary.traits & ~(unsigned)TRAIT_OPERATOR) == TRAIT_LITERAL;
    if (!is_literal || macro->summary.depth > 0 || table->has_missed_text ||
        map_get(&table->undefined, macro->name) || map_get(&table->restored, macro->name))
        return NULL;
    return token_peek(macro->definitions->body).text.start;
}

static bool is_simple_string(const char *body)
{
    const char *at = body + strspn(body, "( ");
    if (*at++ != '"')
        return false;
    at += strcspn(at, "\"\\");
    return *at == '"' && at[1 + strspn(at + 1, ") ")] == '\0';
}

// Whether the count is one number that suits even a 16-bit int. shifts.c must see any other.
static bool is_safe_count(const char *at)
{
    char *end;
    unsigned long long count = strtoull(at, &end, 0);
    char after = end[strspn(end, "uUlL ")];
    return end > at && count < 16 && !is_one_of(after, "+-*");
}

static bool is_simple_arithmetic(const char *at)
{
    enum { MOST_DIGITS = 18 };
    for (;;) {
        const char *number = at + strspn(at, "(-~ ");
        char *end;
        strtoull(number, &end, 0);
        if (!is_digit(*number) || end - number > MOST_DIGITS)
            return false;
        at = end + strspn(end, "uUlL");
        at += strspn(at, ") ");
        if (!is_one_of(*at, "+-*|&<"))
            return *at == '\0';
        bool is_shift = text_starts_with(at, "<<");
        at += is_shift ? 2 : 1;
        if (is_shift && !is_safe_count(at))
            return false;
    }
}

// Most macros are small numbers, so most have the same body as another. Those share one probe.
static Probe *shared_probe(Unit *unit, Map *by_body, const char *body)
{
    Probe *probe = map_get(by_body, body);
    if (!probe) {
        // One error would lose the whole batch, so it takes only what clang is all but sure of.
        bool joins_batch = !unit->session->has_bad_literal &&
                           (is_simple_arithmetic(body) || is_simple_string(body));
        probe = probes_add(unit->session->arena, joins_batch ? &unit->literals : &unit->probes,
                           body, NULL);
        map_put(unit->session->arena, by_body, body, probe);
    }
    return probe;
}

static Probe *plan_probe(Unit *unit, Map *by_body, Macro *macro)
{
    Arena *arena = unit->session->arena;
    const char *type = declared_type(unit->session->request, macro);
    if (type)
        return probes_add(arena, &unit->probes, typed_expression(arena, type, macro->name), macro);
    const char *body = literal_body(&unit->session->macros, macro);
    if (body)
        return shared_probe(unit, by_body, body);
    if (!unit->is_cpp && !unit->session->has_bad_literal && rename_is_likely(macro))
        return rename_add_probe(arena, &unit->literals, macro);
    Probe *probe = probes_add(arena, &unit->probes, macro->name, macro);
    // <float.h> and <math.h> have long doubles, and should not cost a second parse.
    bool may_be_long_double = macro->detail == DETAIL_NONE && macro->summary.traits & TRAIT_FLOAT;
    probe->detail = may_be_long_double ? DETAIL_FITS_DOUBLE : macro->detail;
    return probe;
}

void probes_plan(Unit *unit)
{
    ParseSession *session = unit->session;
    Arena *arena = session->arena;
    FOR_EACH (typed, session->request->record_defaults) {
        const char *expression = typed_expression(arena, typed.type, typed.initializer);
        Probe *probe = probes_add(arena, &unit->probes, expression, NULL);
        LIST_PUSH(arena, &unit->default_probes, probe);
    }
    Map by_body = {0};
    FOR_EACH (macro, session->macros.all) {
        bool may_exist = macro->settled || !session->macros.settled.count;
        macro->probe = may_exist && probe_is_deserved(session, macro)
                           ? plan_probe(unit, &by_body, macro)
                           : NULL;
    }
    if (unit->literals.count)
        unit->batch = probes_add_batch(arena, &unit->probes, unit->literals);
}
