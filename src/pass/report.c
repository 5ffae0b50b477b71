#include "pass/report.h"

#include "pass/abi.h"
#include "pass/incidental.h"
#include "pass/layout.h"

// Why the type, as written, is bound only in part. A named type answers for itself.
static const char *limit_of(const Plan *plan, const Type *type)
{
    const char *limit = NULL;
    switch (type->kind) {
    case TYPE_INT:
        if (type->size <= sizeof(uint64_t) || !plan->language->has_bindgen_names ||
            rust_is_at_least(&plan->settings->rust, 78))
            return NULL;
        return "has a 128-bit integer, which Rust aligns and passes as C does only from 1.78";
    case TYPE_FLOAT:
    case TYPE_FOREIGN:
        if (!layout_is_bytes(plan, type))
            return NULL;
        return CONCAT(plan->arena, "is bound as bytes: ", plan->language->title, " has no ",
                      type->kind == TYPE_FLOAT ? type_keywords(type) : type->foreign);
    case TYPE_POINTER:
    case TYPE_COMPLEX:
    case TYPE_ATOMIC:
        return limit_of(plan, type->inner);
    case TYPE_ARRAY:
        return limit_of(plan, type->array.of);
    case TYPE_FUNCTION:
        if ((limit = abi_problem(plan, type->function)))
            return CONCAT(plan->arena, "is bound with an untyped pointer: ", limit);
        FOR_EACH (param, type->function->params)
            if ((limit = limit_of(plan, param.type)))
                return limit;
        return limit_of(plan, type->function->result);
    default:
        return NULL;
    }
}

Strings report_limits(const Plan *plan, const Decl *decl)
{
    Arena *arena = plan->arena;
    const Binding *binding = binding_of(plan, decl);
    Strings limits = {0};
    const char *limit =
        decl->type && decl->kind != DECL_CONSTANT ? limit_of(plan, decl->type) : NULL;
    if (decl->kind == DECL_ENUM && decl->problem)
        limit = CONCAT(arena, "is bound without its constants: ", decl->problem);
    if (binding->default_problem && plan->settings->derives_default)
        limit = CONCAT(arena, "has no default: ", binding->default_problem);
    if (decl->kind == DECL_RECORD && binding->layout && decl->record.size % decl->record.align != 0)
        limit = "is bound with less alignment than C's, which is more than its size";
    if (decl->kind == DECL_RECORD && decl->problem)
        limit = CONCAT(arena, "is opaque: ", decl->problem);
    else if (binding->layout && binding->layout->is_opaque && binding->union_style != UNION_WRAPPER)
        limit = binding->is_placeholder ? "is bound as bytes: it is needed, but not selected"
                                        : "is bound as bytes: its members overlap";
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

static bool is_news(Report *report, const char *message)
{
    if (map_get(&report->said, message))
        return false;
    map_put(report->diags->arena, &report->said, message, message);
    return true;
}

static void report_annotation(Report *report, const Plan *plan, const Decl *decl)
{
    const char *comment = decl->notes.comment;
    if (plan->language->has_bindgen_names && comment && strstr(comment, "<div rustbindgen"))
        diag_hint(diag_warn(report->diags, decl->loc, "the bindgen annotation of '%s' is not read",
                            decl_describe(plan->arena, decl)),
                  "say the same with an option, such as --opaque-type, --no-copy or a blocklist");
}

static void report_skip(Report *report, const Plan *plan, const Decl *decl)
{
    const Binding *binding = binding_of(plan, decl);
    const char *message =
        CONCAT(plan->arena, "skipped '", decl_describe(plan->arena, decl), "': ", binding->skipped);
    if (is_news(report, message))
        diag_hint(diag_warn(report->diags, decl->loc, "%s", message), "%s",
                  binding->hint ? binding->hint : "blocklist it to silence this warning");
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

void report_plan(Report *report, const Plan *plan)
{
    Incidentals incidentals = {.arena = plan->arena, .model = plan->model};
    FOR_EACH (decl, plan->model->decls) {
        bool is_skipped = binding_of(plan, decl)->skipped;
        Strings limits = {0};
        if (!is_skipped && plan_declares(plan, decl)) {
            report_annotation(report, plan, decl);
            limits = report_limits(plan, decl);
        }
        if (!is_skipped && !limits.count)
            continue;
        if (!report->diags->is_verbose && is_incidental(&incidentals, decl))
            map_put(report->diags->arena, &report->incidental, decl_describe(plan->arena, decl),
                    decl);
        else if (is_skipped)
            report_skip(report, plan, decl);
        else
            FOR_EACH (limit, limits)
                if (is_news(report, limit))
                    diag_note(report->diags, decl->loc, "%s", limit);
    }
    report_incidental(report);
}

void report_macros(Diags *diags, const Model *model)
{
    bool is_verbose = diags->is_verbose;
    size_t count = 0;
    FOR_EACH (decl, model->decls) {
        if (decl->kind != DECL_MACRO || !decl_is_selected(decl))
            continue;
        count += decl->problem != NULL;
        if (is_verbose)
            diag_note(diags, decl->loc, "skipped the macro '%s': %s", decl->name,
                      decl->problem ? decl->problem : "it is empty");
    }
    if (count == 1 && !is_verbose)
        diag_note(diags, NOWHERE, "1 macro is not a value and was left out; --verbose names it");
    else if (count && !is_verbose)
        diag_note(diags, NOWHERE,
                  "%zu macros are not values and were left out; --verbose lists them", count);
}
