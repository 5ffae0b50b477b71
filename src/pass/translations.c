#include "pass/translations.h"

#include "base/text.h"
#include "pass/names.h"

static const Decl *original_of(const Decl *function)
{
    return function->alias_of ? function->alias_of : function;
}

const Body *translation_body(const Decl *function)
{
    return original_of(function)->function.body;
}

// Forwarding

// The one call that the body is, if it gives the parameters in order and returns what it gets.
static const Node *forwarding_call(const Body *body, const Signature *signature)
{
    Nodes statements = body->block->operands;
    const Node *first = statements.count ? statements.items[0] : body->block;
    bool is_only = statements.count == 1 || (statements.count == 2 && signature->is_noreturn);
    if (!is_only || (first->kind != NODE_RETURN && first->kind != NODE_EVALUATE) ||
        !first->operands.count)
        return NULL;
    const Node *call = node_operand(first, 0);
    if (call->kind != NODE_CALL || call->operands.count != signature->params.count ||
        (first->kind == NODE_EVALUATE && call->repr != REPR_VOID))
        return NULL;
    FOR_EACH (argument, call->operands)
        if (argument->kind != NODE_PARAMETER || argument->index != argument_index)
            return NULL;
    return call;
}

const Decl *translation_forwards_to(const Plan *plan, const Decl *function)
{
    enum { MOST_STEPS = 8 };
    function = original_of(function);
    if (function->is_macro || decl_symbol(function) || plan->abilities.lacks_translations ||
        plan->settings->wraps_static_functions)
        return NULL;
    for (int i = 0; i < MOST_STEPS && !decl_symbol(function); i++) {
        const Signature *signature = function->type->function;
        const Body *body = function->function.body;
        const Node *call = body ? forwarding_call(body, signature) : NULL;
        if (!call || call->decl->problem.kind || call->decl->type->function->is_variadic ||
            call->decl->type->function->convention != signature->convention)
            return NULL;
        function = call->decl;
    }
    return decl_symbol(function) ? function : NULL;
}

// What can be translated

typedef struct {
    const Plan *plan;
    Problem problem;
    const Type *result; // of the function whose body it is
} Search;

static bool is_refused_by_language(void *context, const Node *node)
{
    Search *search = context;
    const Language *language = search->plan->language;
    const char *construct = language->refuses_node(search->plan, node);
    if (!construct && node->kind == NODE_RETURN && node->operands.count && language->refuses_result)
        construct = language->refuses_result(search->plan, node_operand(node, 0), search->result);
    search->problem = construct ? PROBLEM_WITH(NOT_IN_LANGUAGE, construct) : PROBLEM(NONE);
    return construct != NULL;
}

Problem translation_problem(Plan *plan, const Decl *function)
{
    const Decl *original = original_of(function);
    const Body *body = translation_body(function);
    if (plan->abilities.lacks_translations ||
        (plan->abilities.keeps_macros && original->is_macro) ||
        (plan->settings->wraps_static_functions && !original->is_macro))
        return original->is_macro ? PROBLEM(TAKES_ARGUMENTS) : PROBLEM(NO_SYMBOL);
    if (!body)
        return original->function.untranslated.kind ? original->function.untranslated
                                                    : PROBLEM(NO_SYMBOL);
    Search search = {plan, .result = function->type->function->result};
    if (!translation_forwards_to(plan, function)) {
        if (!plan->language->refuses_node)
            return PROBLEM(NO_BODIES);
        node_any(body->block, is_refused_by_language, &search);
    }
    binding_of(plan, function)->is_translated = !search.problem.kind;
    return search.problem;
}

static bool names_unbound(void *context, const Node *node)
{
    Search *search = context;
    const Plan *plan = search->plan;
    if (node_forms[node->kind].payload != PAYLOAD_DECL)
        return false;
    // Such a symbol is a member of the user's handle, which a body does not have.
    bool needs_handle = plan->abilities.access == ACCESS_USERS_HANDLE &&
                        (decl_symbol(node->decl) || translation_forwards_to(plan, node->decl));
    if (needs_handle || !plan_declares(plan, node->decl))
        search->problem = PROBLEM_WITH(USES_UNBOUND, node->decl->name);
    return search->problem.kind;
}

static Problem problem_of_needs(const Plan *plan, const Decl *function)
{
    const Decl *target = translation_forwards_to(plan, function);
    if (target)
        return plan_declares(plan, target) ? PROBLEM(NONE)
                                           : PROBLEM_WITH(USES_UNBOUND, target->name);
    Search search = {plan, .result = function->type->function->result};
    node_any(translation_body(function)->block, names_unbound, &search);
    return search.problem;
}

void translations_settle(Plan *plan)
{
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        FOR_EACH (decl, plan->model->decls) {
            Binding *binding = binding_of(plan, decl);
            Problem problem = binding->is_translated ? problem_of_needs(plan, decl) : PROBLEM(NONE);
            if (!problem.kind)
                continue;
            binding->is_translated = false;
            if (!plan->settings->wraps_static_functions)
                binding->skipped = problem;
            has_changed = true;
        }
    }
}

// The C library

static bool was_asked_for(const Decl *decl)
{
    const Pattern *rule = decl->selection.rule;
    return rule && rule->is_users && !text_equal(rule->option, "from") &&
           !text_equal(rule->option, "allowlist-file");
}

// A symbol that the user asks for, or that their headers declare too, may be their library's own.
static bool belongs_to_c_library(const Decl *decl)
{
    return decl_symbol(decl) && decl_header(decl) && !decl->is_librarys_too && !was_asked_for(decl);
}

static bool mark_c_library_symbol(void *context, const Node *node)
{
    bool *is_marked = context;
    if (node_forms[node->kind].payload == PAYLOAD_DECL && belongs_to_c_library(node->decl))
        is_marked[node->decl->index] = true;
    return false;
}

const bool *translations_c_library_symbols(const Plan *plan)
{
    bool *is_marked = ARENA_ARRAY(plan->arena, bool, plan->model->decls.count);
    FOR_EACH (callee, plan->translations)
        node_any(callee->body->block, mark_c_library_symbol, is_marked);
    FOR_EACH (callee, plan->callees) {
        const Decl *decl = callee->decl;
        const Decl *target =
            binding_of(plan, decl)->is_translated ? translation_forwards_to(plan, decl) : NULL;
        if (target && belongs_to_c_library(target))
            is_marked[decl->index] = is_marked[target->index] = true;
    }
    return is_marked;
}

// Names

BodyNames translation_names(const Plan *plan, const Callee *callee)
{
    const Signature *signature = callee->decl->type->function;
    BodyNames names = {names_of_params(plan, signature, true),
                       ARENA_ARRAY(plan->arena, const char *, callee->body->locals.count)};
    Map taken = {0};
    for (size_t i = 0; i < signature->params.count; i++)
        map_put(plan->arena, &taken, names.params[i], callee);
    FOR_EACH (local, callee->body->locals) {
        // Python and Go keep names with underscores in front for themselves.
        const char *own = local.name ? local.name + strspn(local.name, "_") : "";
        const char *name = is_letter(*own) ? names_local(plan, names_escape(plan, own)) : NULL;
        for (size_t number = local_index; !name || map_get(&taken, name); number++)
            name = names_local(plan, arena_printf(plan->arena, "v%zu", number));
        map_put(plan->arena, &taken, name, callee);
        names.locals[local_index] = name;
    }
    return names;
}

// Reporting

bool translation_was_tried(const Decl *macro)
{
    return macro->kind == DECL_MACRO && macro->macro.is_function_like &&
           macro->problem.kind != PROBLEM_TAKES_ARGUMENTS;
}

bool translation_summarize(Report *report, const Plan *plan, const Decl *decl)
{
    enum { MOST_NAMED = 3 };
    bool is_function = decl->kind == DECL_FUNCTION && !decl_symbol(decl) && !decl->problem.kind;
    if (plan->abilities.lacks_translations)
        return is_function && original_of(decl)->is_macro;
    if (!(is_function || translation_was_tried(decl)) || was_asked_for(decl) ||
        (is_function && plan->settings->wraps_static_functions) || report->diags->is_verbose)
        return false;
    Arena *arena = report->diags->arena;
    if (map_get(&report->untranslated, decl->name))
        return true;
    map_put(arena, &report->untranslated, decl->name, decl);
    if (report->first_untranslated.count < MOST_NAMED)
        LIST_PUSH(arena, &report->first_untranslated, decl->name);
    if (!report->untranslated_note)
        report->untranslated_note = diag_note(report->diags, NOWHERE, "%s", "");
    size_t count = report->untranslated.count;
    report->untranslated_note->message = arena_printf(
        arena, "%zu %s left out (%s%s); --verbose says why", count,
        count == 1 ? "macro or inline function was" : "macros or inline functions were",
        strings_join(arena, report->first_untranslated, ", "), count > MOST_NAMED ? ", ..." : "");
    return true;
}
