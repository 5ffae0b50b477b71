// sdkbind explain: says why a name is in the bindings, out of them, or renamed.
#include "base/text.h"
#include "driver/steps.h"
#include "lang/c/declarator.h"
#include "pass/report.h"
#include "pass/roles/idioms.h"
#include "shim/shim.h"

// A declaration, or one of its enumerators.
typedef struct {
    const Decl *decl;
    const Enumerator *enumerator;
    size_t position;
} Subject;

typedef LIST(Subject) Subjects;

static void write_heading(Buf *out, Subject subject)
{
    const Decl *decl = subject.decl;
    const char *name = decl_describe(out->arena, decl);
    if (subject.enumerator)
        BUF_CAT(out, subject.enumerator->name, ": a constant of ", name);
    else if (decl->is_macro && decl->alias_of)
        BUF_CAT(out, name, ": a macro for ", decl_describe(out->arena, decl->alias_of));
    else if (decl->is_macro && decl->kind == DECL_CONSTANT && decl->constant.enumerator)
        BUF_CAT(out, name, ": a macro for ", decl->constant.enumerator);
    else
        BUF_CAT(out, name, decl->kind == DECL_ENUM ? ": an " : ": a ",
                decl->is_macro ? "macro" : decl_kind_name(decl));
    if (decl->loc.file)
        buf_printf(out, ", at %s:%u:%u", decl->loc.file, decl->loc.line, decl->loc.column);
    buf_putc(out, '\n');
}

static void write_rule(Buf *out, const char *verb, const Pattern *rule)
{
    BUF_CAT(out, verb, " by ", pattern_origin(out->arena, rule),
            rule->is_users ? "\n" : " from the profile\n");
}

static void write_selection(Buf *out, const Decl *decl)
{
    if (decl->selection.opaque_by)
        write_rule(out, "  made opaque", decl->selection.opaque_by);
    if (decl->selection.state == SELECTION_UNMATCHED) {
        buf_puts(out, "  not selected: no allowlist matches it, and nothing selected needs it\n");
        return;
    }
    buf_puts(out, "  ");
    for (; decl->selection.needed_by; decl = decl->selection.needed_by)
        BUF_CAT(out, "needed by ", decl_describe(out->arena, decl->selection.needed_by),
                ",\n  which is ");
    if (decl->selection.rule)
        write_rule(out, decl_is_selected(decl) ? "selected" : "left out", decl->selection.rule);
    else
        buf_puts(out, "selected, because there is no allowlist\n");
}

// A language that has edited the model has a copy of it, in the same order.
static const Decl *as_seen_by(const Plan *plan, Subject subject)
{
    return plan->model->decls.items[subject.decl->index];
}

static const char *bound_name(const Plan *plan, Subject subject)
{
    const Decl *decl = as_seen_by(plan, subject);
    if (!subject.enumerator)
        return name_of(plan, decl);
    const char *inner =
        plan->naming.inner_name ? plan->naming.inner_name(plan, decl, subject.position) : NULL;
    return inner ? inner : binding_of(plan, decl)->enumeration.enumerator_names[subject.position];
}

static void write_hint(Buf *out, Problem problem, const Decl *decl)
{
    const char *hint = problem_hint(out->arena, problem, decl->name);
    if (hint)
        BUF_CAT(out, "    hint: ", hint, "\n");
}

static void write_binding(Buf *out, const Plan *plan, Subject subject)
{
    const Decl *decl = as_seen_by(plan, subject);
    Problem skipped = binding_of(plan, decl)->skipped;
    const char *name = bound_name(plan, subject), *module = decl->selection.imported_from;
    const char *symbol = decl_linkage(decl) ? callee_of(plan, decl)->symbol : NULL;
    BUF_CAT(out, "  ", plan->language->title, ": ");
    if (binding_of(plan, decl)->is_kept) {
        buf_puts(out, "kept as a macro\n");
        return;
    }
    if (decl->kind == DECL_FUNCTION && !skipped.kind && callee_of(plan, decl)->via == VIA_BODY)
        BUF_CAT(out, "translated as ", name, "\n");
    else if (skipped.kind == PROBLEM_IN_TABLE)
        BUF_CAT(out, "bound as a method of the table ", skipped.detail, "\n");
    else if (skipped.kind)
        BUF_CAT(out, "skipped, because ", report_text(plan, skipped), "\n");
    else if (name && module)
        BUF_CAT(out, "imported from ", module, " as ", name, "\n");
    else if (name)
        BUF_CAT(out, "bound as ", name, symbol ? ", which links to " : "", symbol ? symbol : "",
                "\n");
    else if (subject.enumerator)
        buf_puts(out,
                 decl->selection.opaque_by ? "left out\n" : "bound as the macro of this name\n");
    else
        buf_puts(out, "spelled as the language's own integer type\n");
    write_hint(out, skipped, decl);
    Strings limits = plan_declares(plan, decl) ? report_limits(plan, decl) : (Strings){0};
    FOR_EACH (limit, limits)
        BUF_CAT(out, "    ", limit, "\n");
    Strings roles = idiom_explanation(plan, decl);
    FOR_EACH (role, roles)
        BUF_CAT(out, "    ", role, "\n");
}

static bool is_called(Subject subject, const char *c_name, const char *wanted, Plans plans)
{
    FOR_EACH (plan, plans)
        if (bound_name(plan, subject) && text_equal(bound_name(plan, subject), wanted))
            return true;
    return c_name && text_equal(c_name, wanted);
}

// Takes a C name or a bound one. Collects the C names too, to suggest one if none matches.
static Subjects find_subjects(const Run *run, const char *wanted, Strings *names)
{
    Subjects found = {0};
    FOR_EACH (decl, run->sources.items[0]->model->decls) {
        Subject subject = {.decl = decl};
        if (decl->name)
            LIST_PUSH(run->arena, names, decl->name);
        bool is_qualified =
            decl->own_name && text_equal(decl_qualified_name(run->arena, decl), wanted);
        if ((is_qualified || is_called(subject, decl->name, wanted, run->plans)) && !decl->named_by)
            LIST_PUSH(run->arena, &found, subject);
        for (size_t i = 0; decl->kind == DECL_ENUM && i < decl->enumeration.enumerators.count;
             i++) {
            subject = (Subject){decl, decl->enumeration.enumerators.items[i], i};
            LIST_PUSH(run->arena, names, subject.enumerator->name);
            if (is_called(subject, subject.enumerator->name, wanted, run->plans))
                LIST_PUSH(run->arena, &found, subject);
        }
    }
    return found;
}

// In the form that --macro takes.
static void write_signature(Buf *out, const Decl *macro)
{
    const Signature *signature = macro->type->function;
    Strings names = {0};
    FOR_EACH (param, signature->params)
        LIST_PUSH(out->arena, &names, param.name ? param.name : "");
    BUF_CAT(out, "  typed as ",
            c_function_declaration(out->arena, signature, macro->name, names.items), "\n");
}

static void write_subject(Buf *out, const Run *run, Subject subject)
{
    const Decl *decl = subject.decl;
    write_heading(out, subject);
    if (decl->kind == DECL_FUNCTION && decl->is_macro && !decl->alias_of)
        write_signature(out, decl);
    if (decl->kind == DECL_FUNCTION && decl->function.is_hidden)
        buf_puts(out, "  hidden by the macro of this name\n");
    write_selection(out, decl);
    if (decl->kind == DECL_MACRO) {
        BUF_CAT(out, "  not bound, because ", problem_text(out->arena, decl->problem, NULL), "\n");
        write_hint(out, decl->problem, decl);
        return;
    }
    FOR_EACH (destination, run->destinations) {
        const Plan *plan = destination->language ? destination->versions.items[0].plan : NULL;
        if (plan && decl_is_selected(as_seen_by(plan, subject)))
            write_binding(out, plan, subject);
        else if (!plan && decl_is_selected(decl))
            buf_puts(out, "  JSON: saved in the model\n");
    }
}

bool run_explain(Run *run)
{
    const char *wanted = run->request->name_to_explain;
    wanted = strrchr(wanted, ' ') ? strrchr(wanted, ' ') + 1 : wanted; // as in "struct x"
    if (!pipeline_plan(run, PURPOSE_EXPLAIN))
        return false;

    const Api *api = run->sources.items[0]->model->api;
    if (api && shim_explain(outputs_add(&run->outputs, NULL), api, run->request->name_to_explain))
        return run_write_outputs(run);

    Strings names = {0};
    Subjects subjects = find_subjects(run, wanted, &names);
    if (!subjects.count) {
        Diag *diag = diag_error(run->diags, NOWHERE, "the headers do not declare '%s'", wanted);
        const char *nearest = text_nearest(run->arena, wanted, names);
        if (nearest)
            diag_hint(diag, "did you mean '%s'?", nearest);
        diag_hint(diag, "it may be in another header or library, under an #if, or #undef'd");
        return false;
    }
    Buf *out = outputs_add(&run->outputs, NULL);
    FOR_EACH (subject, subjects)
        write_subject(out, run, subject);
    return run_write_outputs(run);
}
