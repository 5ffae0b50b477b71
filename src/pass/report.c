#include "pass/report.h"

#include "pass/abi/abi.h"
#include "pass/abi/flatten.h"
#include "pass/layout.h"
#include "pass/tables.h"
#include "pass/translations.h"

const char *report_text(const Plan *plan, Problem problem)
{
    return problem_text(plan->arena, problem, plan->language->title);
}

// Why the type, as written, is bound only in part. A named type answers for itself.
static const char *limit_of(const Plan *plan, const Type *type)
{
    const char *limit = NULL;
    switch (type->kind) {
    case TYPE_INT:
        return type->size > sizeof(uint64_t) ? plan->abilities.int128_caveat : NULL;
    case TYPE_FLOAT:
    case TYPE_FOREIGN:
        if (!layout_is_bytes(plan, type))
            return NULL;
        return CONCAT(plan->arena, "is bound as bytes: ", plan->language->title, " has no ",
                      type->kind == TYPE_FLOAT ? type_keywords(type) : type->foreign);
    case TYPE_POINTER:
        if (type->inner->kind == TYPE_FUNCTION &&
            flatten_differs_by_platform(plan, type->inner->function))
            return "is bound with an untyped pointer: the targets pass its arguments differently";
        return limit_of(plan, type->inner);
    case TYPE_COMPLEX:
    case TYPE_ATOMIC:
        return limit_of(plan, type->inner);
    case TYPE_ARRAY:
        return limit_of(plan, type->array.of);
    case TYPE_FUNCTION:
        if (abi_problem(plan, type->function).kind)
            return CONCAT(plan->arena, "is bound with an untyped pointer: ",
                          report_text(plan, abi_problem(plan, type->function)));
        FOR_EACH (param, type->function->params)
            if ((limit = limit_of(plan, param.type)))
                return limit;
        return limit_of(plan, type->function->result);
    default:
        return NULL;
    }
}

static const char *why_bytes(const Plan *plan, const Decl *decl)
{
    if (decl->generic.is_dependent)
        return CONCAT(plan->arena, "is opaque: ", report_text(plan, PROBLEM(CPP_DEPENDENT)));
    return binding_of(plan, decl)->is_placeholder
               ? "is bound as bytes: it is needed, but not selected"
               : "is bound as bytes: its members overlap";
}

static bool lacks_a_base(const Decl *class)
{
    FOR_EACH (base, class->record.cpp.bases)
        if (!class->generic.is_dependent && !base->is_placed && !base->is_virtual &&
            !type_record(base->type)->record.cpp.is_empty)
            return true;
    return false;
}

Strings report_limits(const Plan *plan, const Decl *decl)
{
    Arena *arena = plan->arena;
    const Binding *binding = binding_of(plan, decl);
    Strings limits = {0};
    const char *limit =
        decl->type && decl->kind != DECL_CONSTANT ? limit_of(plan, decl->type) : NULL;
    if (decl->kind == DECL_ENUM && decl->problem.kind)
        limit = CONCAT(arena, "is bound without its constants: ", report_text(plan, decl->problem));
    if (decl->kind == DECL_RECORD && binding->record.default_problem.kind)
        limit =
            CONCAT(arena, "has no default: ", report_text(plan, binding->record.default_problem));
    if (decl->kind == DECL_RECORD && binding->layout && decl->record.size % decl->record.align != 0)
        limit = "is bound with less alignment than C's, which is more than its size";
    if (decl->kind == DECL_RECORD && decl->problem.kind)
        limit = CONCAT(arena, "is opaque: ", report_text(plan, decl->problem));
    else if (binding->layout && binding->layout->is_opaque && !binding->layout->has_accessors)
        limit = why_bytes(plan, decl);
    else if (decl->kind == DECL_RECORD && lacks_a_base(decl))
        limit = "has padding in the place of a base, whose offset is not certain";
    if (limit && !decl->selection.opaque_by)
        LIST_PUSH(arena, &limits, CONCAT(arena, "'", decl_describe(arena, decl), "' ", limit));
    if (decl->kind != DECL_RECORD || !binding->layout || binding->layout->is_opaque)
        return limits;
    FOR_EACH (field, decl->record.fields)
        if (field->name && (limit = limit_of(plan, field->type)))
            LIST_PUSH(
                arena, &limits,
                CONCAT(arena, "'", decl_describe(arena, decl), ".", field->name, "' ", limit));
    return limits;
}

// Returns false if the message has been said before.
static bool remember(Report *report, const char *message)
{
    if (map_get(&report->said, message))
        return false;
    map_put(report->diags->arena, &report->said, message, message);
    return true;
}

static void report_skip(Report *report, const Plan *plan, const Decl *decl)
{
    Problem problem = decl->kind == DECL_MACRO ? decl->problem : binding_of(plan, decl)->skipped;
    const char *message = CONCAT(plan->arena, "skipped '", decl_describe(plan->arena, decl),
                                 "': ", report_text(plan, problem));
    const char *hint = problem_hint(plan->arena, problem, decl->name);
    if (remember(report, message))
        diag_hint(diag_warn(report->diags, decl->loc, "%s", message), "%s",
                  hint ? hint : "blocklist it to silence this warning");
}

static void report_hidden(Report *report, const Plan *plan, const Decl *decl)
{
    if (decl->kind != DECL_FUNCTION || !decl->function.is_hidden ||
        !plan->abilities.lacks_translations || !plan_declares(plan, decl))
        return;
    const char *message = CONCAT(plan->arena, "'", decl->name,
                                 "' is bound as the function, but C calls the macro of that name");
    if (remember(report, message))
        diag_hint(diag_warn(report->diags, decl->loc, "%s", message),
                  "without --bindgen-compatible, the macro takes the name");
}

static void report_partial(Report *report, const Decl *decl, Strings limits)
{
    FOR_EACH (limit, limits)
        if (remember(report, limit))
            diag_note(report->diags, decl->loc, "%s", limit);
}

static void report_missing_library(Report *report, const Plan *plan)
{
    static const char message[] =
        "no library is named, so functions are looked up in the running program";
    if (plan->abilities.access != ACCESS_LOADER || plan->model->origin.libraries.count)
        return;
    bool has_own_function = false;
    FOR_EACH (callee, plan->callees)
        has_own_function |= callee->decl->kind == DECL_FUNCTION && !callee->decl->standard_header &&
                            callee->via != VIA_HEADER;
    if (has_own_function && remember(report, message))
        diag_hint(diag_note(report->diags, NOWHERE, "%s", message),
                  "pass --library, or call load_library with a path");
}

// One note serves all the languages, so a later one rewrites it.
static void report_incidental(Report *report)
{
    size_t count = report->incidental.count;
    if (!count)
        return;
    if (!report->incidental_note)
        report->incidental_note = diag_note(report->diags, NOWHERE, "%s", "");
    report->incidental_note->message = arena_printf(
        report->diags->arena,
        "%zu unused %s of the standard library %s left out or bound in part; --verbose %s", count,
        count == 1 ? "item" : "items", count == 1 ? "was" : "were",
        count == 1 ? "names it" : "lists them");
}

static void report_tables(Report *report, const Plan *plan)
{
    FOR_EACH (table, plan->tables)
        FOR_EACH (message, table->left_out)
            if (remember(report, message))
                diag_warn(report->diags, NOWHERE, "%s", message);
}

// A class has many members that no binding was likely to reach, so those are only counted.
static bool is_routine_member(const Decl *decl)
{
    static const ProblemKind kinds[] = {
        PROBLEM_CPP_FUNCTION, PROBLEM_CPP_TEMPLATE, PROBLEM_CPP_INLINE, PROBLEM_CPP_PRIVATE,
        PROBLEM_CPP_OPERATOR, PROBLEM_CPP_PURE,     PROBLEM_UNAVAILABLE};
    for (size_t i = 0; decl->owner && i < COUNT(kinds); i++)
        if (decl->problem.kind == kinds[i])
            return true;
    return false;
}

static void report_members(Report *report, const Plan *plan, size_t count)
{
    const char *message =
        arena_printf(report->diags->arena, "%zu %s left out of %s; --verbose %s", count,
                     count == 1 ? "member of a C++ class was" : "members of C++ classes were",
                     plan->language->title, count == 1 ? "names it" : "lists them");
    if (count && remember(report, message))
        diag_note(report->diags, NOWHERE, "%s", message);
}

void report_plan(Report *report, const Plan *plan)
{
    report_tables(report, plan);
    Incidentals incidentals = {.arena = plan->arena, .model = plan->model};
    size_t member_count = 0;
    FOR_EACH (decl, plan->model->decls) {
        ProblemKind problem = binding_of(plan, decl)->skipped.kind;
        bool is_skipped = (problem && problem != PROBLEM_IN_TABLE) ||
                          (translation_was_tried(decl) && decl_is_selected(decl));
        is_skipped &= !binding_of(plan, decl)->is_kept;
        // The tag has been reported under the same name.
        is_skipped &=
            !((problem == PROBLEM_NEEDS_DIFFERING || binding_of(plan, decl)->has_unknown_size) &&
              typedef_repeated_tag(decl));
        report_hidden(report, plan, decl);
        Strings limits = {0};
        if (!is_skipped && plan_declares(plan, decl))
            limits = report_limits(plan, decl);
        if (!is_skipped && !limits.count)
            continue;
        if (!report->diags->is_verbose && is_incidental(&incidentals, decl))
            map_put(report->diags->arena, &report->incidental, decl_describe(plan->arena, decl),
                    decl);
        else if (!is_skipped)
            report_partial(report, decl, limits);
        else if (!report->diags->is_verbose && is_routine_member(decl))
            member_count++;
        else if (!translation_summarize(report, plan, decl))
            report_skip(report, plan, decl);
    }
    report_members(report, plan, member_count);
    report_incidental(report);
    report_missing_library(report, plan);
}

void report_macros(Diags *diags, const Model *model)
{
    bool is_verbose = diags->is_verbose;
    size_t count = 0;
    FOR_EACH (decl, model->decls) {
        if (decl->kind != DECL_MACRO || !decl_is_selected(decl) || translation_was_tried(decl))
            continue;
        // An include guard or a switch is not worth counting.
        count += decl->problem.kind != PROBLEM_EMPTY_MACRO;
        if (is_verbose)
            diag_note(diags, decl->loc, "skipped the macro '%s': %s", decl->name,
                      problem_text(diags->arena, decl->problem, NULL));
    }
    if (count == 1 && !is_verbose)
        diag_note(diags, NOWHERE, "1 macro is not a value and was left out; --verbose names it");
    else if (count && !is_verbose)
        diag_note(diags, NOWHERE,
                  "%zu macros are not values and were left out; --verbose lists them", count);
}
