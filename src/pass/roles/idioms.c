// Finds each parameter's role, and completes the function's shape from them.
//
// Of the rules that match a parameter, the last that fits its type decides, with the user's after
// the profile's. The header's annotation counts only if no rule fits.
#include "pass/roles/idioms.h"

#include "base/text.h"
#include "pass/abi/abi.h"

enum { MOST_MISFITS = 8 }; // that are listed for one rule

typedef struct {
    RoleMatcher patterns;
    bool has_matched, has_fitted;
    Strings misfits;
} Matcher;

typedef LIST(Matcher *) Matchers;

int idiom_find(const Idiom *idiom, Use use)
{
    for (size_t i = 0; i < idiom->function->type->function->params.count; i++)
        if (idiom->params[i].use == use)
            return (int)i;
    return NO_PARAM;
}

bool idiom_has_room(const Idiom *idiom)
{
    FOR_EACH_PART (part, idiom)
        if (idiom_takes_room(idiom, part) || part->use == USE_ROOM || part->use == USE_LENGTH)
            return true;
    return false;
}

static bool reads_alike(const IdiomStatus *a, const IdiomStatus *b)
{
    bool is_named = a->type->kind == TYPE_NAMED && b->type->kind == TYPE_NAMED;
    return (is_named ? a->type->named == b->type->named : a->type == b->type) &&
           a->message_function == b->message_function && a->library == b->library;
}

size_t idiom_status_position(Arena *arena, IdiomStatuses *known, const IdiomStatus *status)
{
    FOR_EACH (other, *known)
        if (reads_alike(other, status))
            return other_index;
    LIST_PUSH(arena, known, status);
    return known->count - 1;
}

// They come out with the strongest first.
static void add_matchers(const Plan *plan, bool of_user, Matchers *matchers)
{
    RoleRules rules = plan->settings->role_rules;
    for (size_t i = rules.count; i--;) {
        const RoleRule *rule = rules.items[i];
        if (rule->is_users != of_user)
            continue;
        Matcher *matcher = ARENA_NEW(plan->arena, Matcher);
        matcher->patterns = role_matcher(rule, plan->diags);
        LIST_PUSH(plan->arena, matchers, matcher);
    }
}

static bool matches_param(const Plan *plan, const Matcher *matcher, const Idiom *idiom,
                          int position)
{
    if (position == NO_PARAM)
        return role_matches_param(plan->arena, &matcher->patterns, ROLE_RESULT, NULL);
    const char *name = idiom->function->type->function->params.items[position].name;
    return role_matches_param(plan->arena, &matcher->patterns, position, name);
}

static bool try_rule(const Plan *plan, Matcher *matcher, Idiom *idiom, int position,
                     const Role *role)
{
    const char *fault = idiom_take_role(plan, idiom, position, role);
    matcher->has_fitted |= !fault;
    if (fault && (matcher->patterns.rule->is_users || !matcher->misfits.count)) {
        const char *name = position == NO_PARAM
                               ? "the result"
                               : idiom->function->type->function->params.items[position].name;
        LIST_PUSH(plan->arena, &matcher->misfits,
                  CONCAT(plan->arena, name ? name : "a parameter", " of ", idiom->function->name,
                         ": ", fault));
    }
    return !fault;
}

static bool is_only_optional(const Role *role)
{
    return text_equal(role->text, "optional");
}

static void take_annotation(const Plan *plan, Idiom *idiom, int position)
{
    const char *text = idiom->function->type->function->params.items[position].role;
    Role *role = text ? ARENA_NEW(plan->arena, Role) : NULL;
    if (!role || role_parse(plan->arena, text, role))
        return;
    role->source = "the header";
    idiom_take_role(plan, idiom, position, role);
}

static void choose_role(const Plan *plan, Matchers matchers, Idiom *idiom, int position)
{
    bool is_decided = position != NO_PARAM && idiom->params[position].use != USE_VALUE;
    Matcher *optional = NULL;
    FOR_EACH (matcher, matchers) {
        if (!matches_param(plan, matcher, idiom, position))
            continue;
        matcher->has_matched = true;
        if (is_decided)
            matcher->has_fitted = true; // it has lost, which is no fault
        else if (is_only_optional(&matcher->patterns.rule->role) && position != NO_PARAM)
            optional = matcher;
        else
            is_decided = try_rule(plan, matcher, idiom, position, &matcher->patterns.rule->role);
    }
    if (position == NO_PARAM)
        return;
    if (!is_decided)
        take_annotation(plan, idiom, position);
    // Alone, `optional` adds to another role. It does not say what a pointer points to.
    const Type *type = type_resolve(idiom->function->type->function->params.items[position].type);
    if (optional && type->kind == TYPE_POINTER) {
        optional->has_fitted = true;
        idiom->params[position].is_optional = true;
    } else if (optional) {
        try_rule(plan, optional, idiom, position, &optional->patterns.rule->role);
    }
}

// A count is taken from its arrays, unless it also counts bytes, or may count what was left out.
static void take_counts_from_arrays(Idiom *idiom, size_t count)
{
    for (size_t at = 0; at < count; at++) {
        bool counts_needed = false, counts_optional = false, counts_out = false,
             counts_bytes = false;
        for (size_t i = 0; i < count; i++) {
            const IdiomParam *param = &idiom->params[i];
            if (param->count != (int)at)
                continue;
            counts_needed |= param->use == USE_ARRAY && !param->is_optional && !param->fewer;
            counts_optional |= param->use == USE_ARRAY && param->is_optional;
            counts_out |= param->use == USE_OUT_ARRAY;
            counts_bytes |= param->use == USE_BYTES;
        }
        if (!counts_bytes && (counts_needed || (counts_optional && !counts_out)))
            idiom->params[at].use = USE_COUNT;
    }
}

static LengthSource length_source(const Idiom *idiom, const IdiomParam *param)
{
    if (!use_is_slice(param->use) && param->use != USE_OUT_ARRAY)
        return LENGTH_NONE;
    if (param->fixed)
        return LENGTH_FIXED;
    if (idiom_takes_room(idiom, param))
        return LENGTH_ROOM;
    return idiom->params[param->count].use == USE_COUNT ? LENGTH_COUNTED : LENGTH_GIVEN;
}

static void complete_param(const Plan *plan, Idiom *idiom, int position)
{
    IdiomParam *param = &idiom->params[position];
    param->position = position;
    // A value that may be absent cannot be a result, so the caller lends a variable, or none.
    if (param->use == USE_INOUT && param->is_optional)
        param->use = USE_REFERENCE;
    param->type = idiom->function->type->function->params.items[position].type;
    param->length = length_source(idiom, param);
    param->counter = param->count == NO_PARAM ? NULL : &idiom->params[param->count];
    param->is_cut = param->length == LENGTH_ROOM && idiom->stored_length;
    const Signature *callback = param->use == USE_CALLBACK ? type_signature(param->type) : NULL;
    param->takes_closure = callback && !callback->is_variadic && !abi_problem(plan, callback).kind;
    idiom->adds_terminator |= idiom->size_function && param->is_text;
    idiom->checks_lengths |= use_is_slice(param->use) || idiom_checks_count(param);
}

static void list_results(Arena *arena, Idiom *idiom)
{
    if (idiom_returns_status(idiom)) {
        IdiomParam *status = ARENA_NEW(arena, IdiomParam);
        *status = (IdiomParam){USE_STATUS, idiom->status.type, .position = NO_PARAM};
        LIST_PUSH(arena, &idiom->results, status);
    }
    idiom->result.use = idiom->returns == RETURN_STRING ? USE_OUT_STRING : USE_OUT;
    idiom->result.element = idiom->function->type->function->result;
    idiom->result.position = NO_PARAM;
    if (idiom->returns == RETURN_VALUE || idiom->returns == RETURN_STRING)
        LIST_PUSH(arena, &idiom->results, &idiom->result);
    FOR_EACH_PART (part, idiom)
        if (use_is_result(part->use))
            LIST_PUSH(arena, &idiom->results, part);
}

// Returns whether the function's shape differs from C's.
static bool complete(const Plan *plan, Idiom *idiom)
{
    const Signature *signature = idiom->function->type->function;
    take_counts_from_arrays(idiom, signature->params.count);
    const Type *status = idiom->status.type;
    if (idiom->too_short && status) {
        Integer *narrow = ARENA_NEW(plan->arena, Integer);
        *narrow =
            integer_truncate(*idiom->too_short, (unsigned)status->size * 8, type_is_signed(status));
        idiom->too_short = narrow;
    } else {
        idiom->too_short = NULL;
    }
    int length = idiom_find(idiom, USE_LENGTH);
    idiom->stored_length = length == NO_PARAM ? NULL : &idiom->params[length];
    if (idiom->size_function)
        idiom->size_pointer =
            idiom->size_function->type->function->params.items[signature->params.count - 1].type;
    bool differs = status || idiom->returns == RETURN_STRING;
    for (int i = 0; i < (int)signature->params.count; i++) {
        complete_param(plan, idiom, i);
        differs |= idiom->params[i].use != USE_VALUE;
    }
    list_results(plan->arena, idiom);
    idiom->is_safe = patterns_match(&plan->settings->safe_functions, idiom->function->name);
    return !signature->is_variadic && !signature->is_noreturn && (differs || idiom->is_safe);
}

static const Idiom *make_idiom(const Plan *plan, Matchers all, const Decl *function)
{
    const Signature *signature = function->type->function;
    Idiom *idiom = ARENA_NEW(plan->arena, Idiom);
    idiom->function = function;
    idiom->params = ARENA_ARRAY(plan->arena, IdiomParam, signature->params.count + 1);
    for (size_t i = 0; i < signature->params.count; i++)
        idiom->params[i].count = NO_PARAM;
    idiom_take_library_status(plan, idiom, signature->result);
    if (type_resolve(signature->result)->kind != TYPE_VOID)
        idiom->returns = idiom->status.type ? RETURN_STATUS : RETURN_VALUE;
    Matchers matchers = {0};
    FOR_EACH (matcher, all)
        if (patterns_match(&matcher->patterns.functions, function->name))
            LIST_PUSH(plan->arena, &matchers, matcher);
    for (int position = NO_PARAM; position < (int)signature->params.count; position++)
        choose_role(plan, matchers, idiom, position);
    return complete(plan, idiom) ? idiom : NULL;
}

// Each output has a plan of its own. Returns NULL if an earlier one has said this.
static Diag *warn_once(const Plan *plan, const char *message)
{
    FOR_EACH (diag, plan->diags->all)
        if (text_equal(diag->message, message))
            return NULL;
    return diag_warn(plan->diags, NOWHERE, "%s", message);
}

// A regex for several parameters is meant for those that it fits. A profile covers many versions
// and selections, so its rules are reported only if that is asked for.
static void report_rule(const Plan *plan, const Matcher *matcher)
{
    const RoleRule *rule = matcher->patterns.rule;
    bool is_exact = text_is_identifier(rule->function) && text_is_identifier(rule->parameter);
    patterns_report(&matcher->patterns.functions, plan->diags);
    patterns_report(&matcher->patterns.parameters, plan->diags);
    const char *start = CONCAT(plan->arena, "--role '", rule->text, "' ");
    if (!matcher->has_matched && (rule->is_users || plan->diags->is_verbose)) {
        Diag *diag = warn_once(plan, CONCAT(plan->arena, start, "matches nothing"));
        if (diag)
            diag_hint(
                diag,
                "both regexes must match whole names; write @1 for a first parameter with none");
    }
    bool is_named = rule->is_users && text_is_identifier(rule->parameter);
    if (!matcher->misfits.count || (matcher->has_fitted && !is_named) ||
        !(rule->is_users || is_exact || plan->diags->is_verbose))
        return;
    Diag *diag = warn_once(plan, CONCAT(plan->arena, start, "does not fit"));
    FOR_EACH (misfit, matcher->misfits)
        if (diag && misfit_index < MOST_MISFITS)
            diag_detail(diag, "%s", misfit);
}

void lower_idioms(Plan *plan)
{
    const Settings *settings = plan->settings;
    if (settings->is_idiomatic && plan->abilities.passing == PASS_AS_C) {
        diag_warn(plan->diags, NOWHERE, "--idiomatic changes nothing in %s", plan->language->title);
        return;
    }
    if (settings->is_idiomatic && !plan->abilities.has_idioms) {
        diag_hint(diag_usage(plan->diags, "--idiomatic is not available for this %s output",
                             plan->language->title),
                  "write that output in a run of its own, without it");
        return;
    }
    Matchers matchers = {0};
    add_matchers(plan, true, &matchers);
    if (!settings->is_idiomatic && !settings->explains_roles && !matchers.count)
        return;
    if (!settings->is_idiomatic && !settings->explains_roles)
        warn_once(plan, "--role shapes these bindings only together with --idiomatic");
    add_matchers(plan, false, &matchers);
    plan->known_idioms = ARENA_ARRAY(plan->arena, const Idiom *, plan->model->decls.count);
    FOR_EACH (decl, plan->model->decls)
        if (decl->kind == DECL_FUNCTION && plan_declares(plan, decl))
            plan->known_idioms[decl->index] = make_idiom(plan, matchers, decl);
    FOR_EACH (matcher, matchers)
        report_rule(plan, matcher);
    patterns_report(&settings->safe_functions, plan->diags);
    plan->idioms = settings->is_idiomatic ? plan->known_idioms : NULL;
}
