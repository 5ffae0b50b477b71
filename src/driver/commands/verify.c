// sdkbind verify: checks what would be bound against the user's compiler and the libraries.
#include "verify/verify.h"
#include "base/path.h"
#include "base/text.h"
#include "driver/library_names.h"
#include "driver/steps.h"
#include "pass/plan.h"
#include "sdk/link_flags.h"

static const Model *model_of(const Run *run)
{
    return run->sources.items[0]->model;
}

static bool ask_compiler(const Run *run, Compiler compiler, const Questions *questions,
                         Findings *findings)
{
    if (run->sdk)
        compiler_take_arguments(&compiler, sdk_include_flags(run->arena, run->sdk));
    compiler_take_arguments(&compiler, run->request->clang_arguments);
    if (!probe_answer(&compiler, source_preamble(run, run->sources.items[0]), questions,
                      &model_of(run)->target))
        return false;
    findings_add_answers(findings, questions);
    return true;
}

static bool check_abi(const Run *run, Findings *findings, Buf *summary)
{
    Compiler compiler = compiler_from_environment(model_of(run)->is_cpp, run->diags);
    bool renames_symbols = run->sources.items[0]->request->settings.symbols.prefix != NULL;
    Questions questions = questions_of_model(run->arena, model_of(run), !renames_symbols);
    if (!ask_compiler(run, compiler, &questions, findings))
        return false;
    questions = questions_of_cpp_types(run->arena, model_of(run));
    if (questions.of_declarations.count > 1 &&
        !ask_compiler(run, compiler_from_environment(true, run->diags), &questions, findings))
        return false;
    buf_printf(summary,
               "%s: '%s' agrees on %zu of %zu facts about layouts, types, constants and symbols.\n",
               model_of(run)->origin.title, compiler.name, findings->agreed,
               findings->agreed + findings->mismatches.count + findings->macros.count);
    return true;
}

// A saved model holds all that is selected, so it counts as binding what any language could.
static bool is_bound(const Run *run, const Decl *decl)
{
    FOR_EACH (destination, run->destinations) {
        const Plan *plan = destination->language ? destination->versions.items[0].plan : NULL;
        if (plan ? plan->model == model_of(run) && plan_declares(plan, decl)
                 : decl_is_selected(decl) && !decl->problem.kind)
            return true;
    }
    return false;
}

// A program links without a weak one.
static Decls bound_symbols(const Run *run)
{
    Decls symbols = {0};
    FOR_EACH (decl, model_of(run)->decls)
        if (decl_symbol(decl) && !decl_linkage(decl)->is_weak && is_bound(run, decl))
            LIST_PUSH(run->arena, &symbols, decl);
    return symbols;
}

typedef struct {
    Strings inputs;   // for the linker
    Strings replaced; // the SDK's libraries that --library NAME=FILE stands in for
    Strings absent;   // those that need not be installed, and are not, such as a driver
} Libraries;

static void add_users_libraries(const Run *run, Libraries *libraries)
{
    Arena *arena = run->arena;
    FOR_EACH (choice, run->sources.items[0]->libraries) {
        if (choice.replaces)
            LIST_PUSH(arena, &libraries->replaced, choice.replaces);
        LIST_PUSH(arena, &libraries->inputs, library_linker_input(arena, choice.file));
    }
    Strings packages = linking_package_libraries(run, run->sources.items[0]);
    FOR_EACH (file, packages)
        LIST_PUSH(arena, &libraries->inputs, library_linker_input(arena, file));
    Strings folders = path_list_from(arena, "LD_LIBRARY_PATH");
    FOR_EACH (folder, folders)
        LIST_PUSH(arena, &libraries->inputs, CONCAT(arena, "-L", folder));
}

static bool add_sdk_libraries(const Run *run, Libraries *libraries)
{
    Sdk alone = *run->sdk;
    FOR_EACH (library, run->sdk->libraries) {
        if (strings_contain(libraries->replaced, library->name))
            continue;
        alone.libraries = (SdkLibraries){.items = &library, .count = 1};
        const LinkPlan *plan =
            link_plan_make(&alone, (LinkedLibraries){0}, &run->target, run->diags);
        if (!plan)
            return false;
        if (!plan->libraries.count)
            LIST_PUSH(run->arena, &libraries->absent, library->name);
        LinkPlan for_gcc = link_plan_for_gcc(run->arena, plan);
        FOR_EACH (linked, plan->libraries) {
            if (linked.path)
                LIST_PUSH(run->arena, &libraries->inputs, linked.path);
            else
                strings_extend(run->arena, &libraries->inputs,
                               link_library_flags(run->arena, &for_gcc, &linked));
        }
    }
    return true;
}

static Decls without_absent(const Run *run, Decls symbols, Strings absent)
{
    const Origin *origin = &model_of(run)->origin;
    Decls kept = {0};
    FOR_EACH (decl, symbols)
        if (decl_linkage(decl)->library >= origin->libraries.count ||
            !strings_contain(absent, origin->libraries.items[decl_linkage(decl)->library].name))
            LIST_PUSH(run->arena, &kept, decl);
    return kept;
}

static bool check_symbols(const Run *run, Decls bound, Findings *findings, Buf *summary)
{
    if (!bound.count)
        return true;
    if (!run->sdk && !run->request->libraries.count && !run->packages.libraries.count) {
        buf_puts(summary, "Symbols were not checked: name their library with --library.\n");
        return true;
    }
    Libraries libraries = {0};
    add_users_libraries(run, &libraries);
    if (run->sdk && !add_sdk_libraries(run, &libraries))
        return false;
    Compiler compiler = compiler_from_environment(false, run->diags);
    compiler_take_arguments(&compiler, run->request->clang_arguments);
    Decls symbols = without_absent(run, bound, libraries.absent), missing = {0};
    if (!exports_find_missing(&compiler, &model_of(run)->target, libraries.inputs, symbols,
                              &missing))
        return false;
    findings_add_unexported(findings, missing);
    buf_printf(summary, "The libraries export %zu of %zu bound functions and variables.\n",
               symbols.count - missing.count, symbols.count);
    if (symbols.count < bound.count)
        buf_printf(summary,
                   "%zu more were not checked, because their library is not installed: %s.\n",
                   bound.count - symbols.count, strings_join(run->arena, libraries.absent, ", "));
    return true;
}

static bool give_verdict(const Run *run, const Findings *findings)
{
    size_t listed = findings->macros.count + findings->unchecked.count + findings->unexported.count;
    if (findings->mismatches.count)
        diag_hint(diag_error(run->diags, NOWHERE, "the bindings do not have the compiler's ABI"),
                  "give clang the same flags after '--', or blocklist what differs");
    else if (listed && run->request->is_strict)
        diag_hint(diag_error(run->diags, NOWHERE, "--strict allows nothing that is listed"),
                  "blocklist those names, or leave out --strict");
    return !run->diags->error_count;
}

bool run_verify(Run *run)
{
    if (!pipeline_plan(run, PURPOSE_VERIFY))
        return false;
    Findings findings = {.arena = run->arena};
    Buf summary = buf_new(run->arena);
    if (!check_abi(run, &findings, &summary))
        return false;
    // What was found so far is worth seeing even if the link fails.
    bool has_linked = check_symbols(run, bound_symbols(run), &findings, &summary);
    Buf *out = outputs_add(&run->outputs, NULL);
    findings_write(out, &findings);
    buf_puts(out, buf_text(&summary));
    return run_write_outputs(run) && give_verdict(run, &findings) && has_linked;
}
