// Applies the two roles that C++'s types cannot express: `owned` and `retained`.
#include "shim/shim.h"

#include "base/text.h"

// Types are shared between a function's calls, so each gets a copy. NULL if the role does not fit.
static const ApiType *as_owned(Arena *arena, const ApiType *type)
{
    bool is_raw = type->kind == API_OBJECT && type->is_pointer;
    const ApiType *item = is_raw || !type->item ? NULL : as_owned(arena, type->item);
    if (!is_raw && !item)
        return NULL;
    ApiType *copy = ARENA_NEW(arena, ApiType);
    *copy = *type;
    if (is_raw)
        copy->hold = HOLD_OWNED;
    else
        copy->item = item;
    return copy;
}

static bool is_address(const ApiType *type)
{
    return type->kind == API_POINTER || shim_views_in(type) ||
           (type->kind == API_OBJECT && type->hold == HOLD_BORROWED);
}

// `param` is NULL for the result.
static bool apply(Arena *arena, const Role *role, const ApiType **type, ApiParam *param)
{
    if (role->has[ROLE_RETAINED] && param && is_address(*type))
        return param->is_retained = true;
    const ApiType *owned = role->has[ROLE_OWNED] ? as_owned(arena, *type) : NULL;
    *type = owned ? owned : *type;
    return owned != NULL;
}

static bool matches_function(Arena *arena, const RoleMatcher *matcher, const ApiCall *call)
{
    const char *name = call->origin->member ? call->origin->member->qualified_name : NULL;
    return name && (patterns_match(&matcher->functions, name) ||
                    patterns_match(&matcher->functions, cpp_flatten(arena, name)));
}

static void apply_rule(const Shim *shim, const RoleRule *rule, ApiCalls calls, Diags *diags)
{
    Arena *arena = shim->arena;
    RoleMatcher matcher = role_matcher(rule, diags);
    bool has_matched = false, has_fitted = false;
    FOR_EACH (call, calls) {
        if (!matches_function(arena, &matcher, call))
            continue;
        if (role_matches_param(arena, &matcher, ROLE_RESULT, NULL)) {
            has_matched = true;
            has_fitted |= apply(arena, &rule->role, &call->result, NULL);
        }
        for (size_t i = 0; i < call->params.count; i++) {
            ApiParam *param = &call->params.items[i];
            if (!role_matches_param(arena, &matcher, (int)i, param->name))
                continue;
            has_matched = true;
            has_fitted |= apply(arena, &rule->role, &param->type, param);
        }
    }
    if (!rule->is_users && !diags->is_verbose)
        return;
    if (!has_matched)
        diag_hint(
            diag_warn(diags, NOWHERE, "--role '%s' matches nothing", rule->text),
            "name the function with its namespaces and class, as in 'db::Table::open:return=owned'");
    else if (!has_fitted)
        diag_hint(
            diag_warn(diags, NOWHERE, "--role '%s' does not fit", rule->text),
            "a shim takes 'owned' for a pointer to an object, and 'retained' for a pointer, a reference or a view that is passed");
}

void shim_apply_roles(const Shim *shim, RoleRules rules, Diags *diags)
{
    ApiCalls calls = shim_all_calls(shim);
    FOR_EACH (rule, rules)
        apply_rule(shim, rule, calls, diags);
}
