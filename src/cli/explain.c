// sdkbind explain: says why a name is in the bindings, out of them, or renamed.
#include "base/text.h"
#include "cli/commands.h"
#include "cli/destinations.h"
#include "cli/source.h"
#include "cli/source_saved.h"
#include "pass/report.h"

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
    BUF_CAT(out, verb, " by --", rule->option, " '", rule->text, "'",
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

static const char *bound_name(const Plan *plan, Subject subject)
{
    const Binding *binding = binding_of(plan, subject.decl);
    if (!subject.enumerator)
        return binding->name;
    const char *variant = binding->variants[subject.position].name;
    return variant ? CONCAT(plan->arena, binding->name, "::", variant)
                   : binding->member_names[subject.position];
}

static void write_binding(Buf *out, const Plan *plan, Subject subject)
{
    const Decl *decl = subject.decl;
    const Binding *binding = binding_of(plan, decl);
    const char *name = bound_name(plan, subject);
    BUF_CAT(out, "  ", plan->language->title, ": ");
    if (binding->skipped)
        BUF_CAT(out, "skipped, because ", binding->skipped, "\n");
    else if (name)
        BUF_CAT(out, "bound as ", name, binding->symbol ? ", which links to " : "",
                binding->symbol ? binding->symbol : "", "\n");
    else if (subject.enumerator)
        buf_puts(out,
                 decl->selection.opaque_by ? "left out\n" : "bound as the macro of this name\n");
    else
        buf_puts(out, "spelled as the language's own integer type\n");
    if (binding->hint)
        BUF_CAT(out, "    hint: ", binding->hint, "\n");
    Strings limits = plan_declares(plan, decl) ? report_limits(plan, decl) : (Strings){0};
    FOR_EACH (limit, limits)
        BUF_CAT(out, "    ", limit, "\n");
}

static bool is_called(Subject subject, const char *c_name, const char *wanted, Plans plans)
{
    FOR_EACH (plan, plans)
        if (bound_name(plan, subject) && text_equal(bound_name(plan, subject), wanted))
            return true;
    return c_name && text_equal(c_name, wanted);
}

// Takes a C name or a bound one. Collects the C names too, to suggest one if none matches.
static Subjects find_subjects(const Run *run, const char *wanted, Plans plans, Strings *names)
{
    Subjects found = {0};
    FOR_EACH (decl, run->model->decls) {
        Subject subject = {.decl = decl};
        if (decl->name)
            LIST_PUSH(run->arena, names, decl->name);
        if (is_called(subject, decl->name, wanted, plans) && !decl->named_by)
            LIST_PUSH(run->arena, &found, subject);
        for (size_t i = 0; decl->kind == DECL_ENUM && i < decl->enumerators.count; i++) {
            subject = (Subject){decl, decl->enumerators.items[i], i};
            LIST_PUSH(run->arena, names, subject.enumerator->name);
            if (is_called(subject, subject.enumerator->name, wanted, plans))
                LIST_PUSH(run->arena, &found, subject);
        }
    }
    return found;
}

static void write_unbound_macro(Buf *out, const Decl *decl)
{
    const char *problem = decl->problem ? decl->problem : "it is empty";
    BUF_CAT(out, "  not bound, because ", problem, "\n");
    if (text_ends_with(problem, "initialiser with no type"))
        BUF_CAT(out, "    hint: give its type in a profile, for --sdk: \"initializers\": {\"",
                decl->name, "\": \"TYPE\"}\n");
}

static void write_subject(Buf *out, Subject subject, Plans plans)
{
    const Decl *decl = subject.decl;
    write_heading(out, subject);
    write_selection(out, decl);
    if (decl->kind == DECL_MACRO)
        write_unbound_macro(out, decl);
    else if (decl_is_selected(decl))
        FOR_EACH (plan, plans)
            write_binding(out, plan, subject);
}

static bool explain(Run *run)
{
    Strings *operands = &run->config->operands;
    if (!operands->count) {
        diag_usage(run->diags, "explain needs the name to explain");
        return false;
    }
    const char *wanted = operands->items[0];
    *operands = (Strings){.items = operands->items + 1, .count = operands->count - 1};
    wanted = strrchr(wanted, ' ') ? strrchr(wanted, ' ') + 1 : wanted; // "struct x"
    Destinations destinations;
    if (!destinations_choose(run, &destinations) || !source_load(run, READ_EVERYTHING))
        return false;
    Plans plans = {0};
    FOR_EACH (destination, destinations)
        LIST_PUSH(run->arena, &plans,
                  plan_make(run->arena, run->model, &run->config->settings, destination.language));

    Strings names = {0};
    Subjects subjects = find_subjects(run, wanted, plans, &names);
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
        write_subject(out, subject, plans);
    return run_write_outputs(run);
}

static const OptionGroup *const groups[] = {GENERATE_OPTION_GROUPS, NULL};

const Command explain_command = {
    .name = "explain",
    .usage = "SYMBOL [HEADER...] [OPTIONS] [-- CLANG_ARGUMENTS]",
    .summary = "Say why a name is bound, left out or renamed.",
    .example = "sdkbind explain foo_open foo.h --allowlist-function 'foo_.*'",
    .options = groups,
    .run = explain,
};
