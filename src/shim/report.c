// Tells the user what the shim leaves out, and why.
#include "shim/shim.h"

#include "base/text.h"

// No problem, if it is bound.
static Problem why_unbound(const ApiMember *member)
{
    FOR_EACH (call, member->calls)
        if (api_call_is_bound(call))
            return PROBLEM(NONE);
    return member->calls.count ? member->calls.items[0]->origin->problem : member->problem;
}

// Why a call with all of its arguments is not bound, though a shorter one may be.
static Problem why_incomplete(const ApiMember *member)
{
    if (member->problem.kind || !member->calls.count)
        return member->problem;
    return member->calls.items[0]->origin->problem;
}

static void add_hint(Diag *diag, Problem problem, const ApiMember *member, Strings *given)
{
    const char *hint = problem_hint(diag->arena, problem, member->qualified_name);
    if (hint && !strings_contain(*given, hint))
        diag_hint(diag, "%s", hint);
    if (hint)
        strings_add_once(diag->arena, given, hint);
}

// A template's member is reported once, however many of its instances C++ rejects.
static void report_member(Diags *diags, const ApiMember *member, Map *places, Strings *hints)
{
    Arena *arena = diags->arena;
    Problem problem = why_unbound(member), lesser = why_incomplete(member);
    if (!problem.kind) {
        if (lesser.kind)
            diag_warn(diags, member->loc, "'%s' keeps some of its default arguments, because %s",
                      member->declaration, problem_text(arena, lesser, NULL));
        return;
    }
    const char *place =
        arena_printf(arena, "%s:%u:%u", member->loc.file, member->loc.line, member->loc.column);
    Diag *diag = member->is_in_instance ? map_get(places, place) : NULL;
    if (diag) {
        diag_detail(diag, "and '%s'", member->declaration);
        return;
    }
    diag = diag_warn(diags, member->loc, "skipped '%s', because %s", member->declaration,
                     problem_text(arena, problem, NULL));
    add_hint(diag, problem, member, hints);
    map_put(arena, places, place, diag);
}

void shim_report(const Api *api, Diags *diags)
{
    size_t function_count = 0, bound_count = 0, template_count = 0;
    Strings hints = {0};
    Map places = {0};
    FOR_EACH (member, api->members) {
        bool is_counted = member->is_function && !member->is_in_instance;
        function_count += is_counted;
        bound_count += is_counted && !why_unbound(member).kind;
        template_count += member->is_template;
        if (!member->is_template || diags->is_verbose)
            report_member(diags, member, &places, &hints);
    }
    if (bound_count < function_count || diags->is_verbose)
        diag_note(diags, NOWHERE, "the shim binds %zu of the %zu functions outside templates",
                  bound_count, function_count);
    if (template_count && !diags->is_verbose)
        diag_hint(
            diag_note(
                diags, NOWHERE,
                "function templates are bound only in the instances that are asked for (%zu here)",
                template_count),
            "--verbose names them, and --instantiate asks for one");
}

static bool is_named(Arena *arena, const ApiMember *member, const char *name)
{
    FOR_EACH (call, member->calls)
        if (text_equal(call->symbol, name) || text_equal(call->unique_name, name))
            return true;
    return text_equal(member->qualified_name, name) ||
           text_ends_with(member->qualified_name, CONCAT(arena, "::", name)) ||
           text_equal(cpp_flatten(arena, member->qualified_name), name);
}

static void write_refusal(Buf *out, Problem problem, const ApiMember *member)
{
    const char *hint = problem_hint(out->arena, problem, member->qualified_name);
    BUF_CAT(out, "skipped, because ", problem_text(out->arena, problem, NULL), "\n");
    if (hint)
        BUF_CAT(out, "    hint: ", hint, "\n");
}

static void explain_member(Buf *out, const ApiMember *member)
{
    buf_printf(out, "%s, at %s:%u:%u\n", member->declaration, member->loc.file, member->loc.line,
               member->loc.column);
    if (member->problem.kind) {
        buf_puts(out, member->calls.count ? "  with all its arguments: " : "  ");
        write_refusal(out, member->problem, member);
    }
    FOR_EACH (call, member->calls) {
        BUF_CAT(out, "  ", call->unique_name, ": ");
        if (!api_call_is_bound(call))
            write_refusal(out, call->origin->problem, member);
        else
            BUF_CAT(out, "bound through ", call->symbol, "\n");
    }
}

bool shim_explain(Buf *out, const Api *api, const char *name)
{
    size_t length_before = out->length;
    FOR_EACH (class, api->classes)
        if (text_equal(class->cpp, name) || text_equal(class->scope->name, name))
            BUF_CAT(out, class->cpp, ": a class, bound as ", class->scope->flat_name, "\n");
    const char *prefix = CONCAT(out->arena, name, "::");
    FOR_EACH (member, api->members)
        if (member->loc.file && (is_named(out->arena, member, name) ||
                                 text_starts_with(member->qualified_name, prefix)))
            explain_member(out, member);
    return out->length > length_before;
}
