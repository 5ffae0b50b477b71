// --types-from lets libraries that are generated apart take their common types from one module.
#include "driver/steps.h"

// Whether it is identifiers joined by the separator, and so safe to write into code.
static bool is_module_path(Arena *arena, const char *module, const char *separator)
{
    Strings parts = strings_split(arena, module, separator);
    FOR_EACH (part, parts)
        if (!text_is_identifier(part))
            return false;
    const char *joined = strings_join(arena, parts, separator);
    return parts.count &&
           (text_equal(module, joined) || text_equal(module, CONCAT(arena, separator, joined)));
}

static bool check_module(const Run *run, const char *module, const Language *language)
{
    // A saved model keeps every type.
    if (!language)
        return true;
    const char *separator = language->module_separator;
    if (!separator)
        diag_usage(run->diags, "--types-from is for Rust and Python, not %s", language->title);
    else if (!is_module_path(run->arena, module, separator))
        diag_hint(diag_usage(run->diags, "--types-from names '%s', which is no module in %s",
                             module, language->title),
                  "write it as in: first%ssecond", separator);
    else
        return true;
    return false;
}

// What the profile alone selects of those libraries, read just as it was for the other module.
static const Model *read_other(Run *run, const char *libraries)
{
    Diags *diags = ARENA_NEW(run->arena, Diags);
    diags->arena = run->arena;
    Request *request = request_new(run->arena);
    strings_extend(run->arena, &request->clang_arguments, run->request->clang_arguments);
    request->target = run->has_named_target ? run->target.given : NULL;
    request->sdk = run->request->sdk;
    request->sdk.libraries = strings_split(run->arena, libraries, ",");
    request->settings.no_doc_comments = true;

    Run other = {.arena = run->arena, .diags = diags, .request = request};
    if (pipeline_load(&other, PURPOSE_READ)) {
        FOR_EACH (file, other.read.files)
            strings_add_once(run->arena, &run->read.files, file);
        return other.sources.items[0]->model;
    }
    // Its warnings would repeat the run's own, so only its errors are passed on.
    FOR_EACH (diag, diags->all)
        if (diag->severity == SEVERITY_ERROR)
            LIST_PUSH(run->arena, &run->diags->all, diag);
    run->diags->error_count += diags->error_count;
    run->diags->blames_usage |= diags->blames_usage;
    return NULL;
}

// NULL for anything but a selected type that has a name.
static const char *key_of(Arena *arena, const Decl *decl)
{
    if (!decl_is_type(decl) || !decl_is_selected(decl) || !decl_c_name(decl))
        return NULL;
    return CONCAT(arena, decl_kind_name(decl), decl_is_incomplete(decl) ? "? " : " ",
                  decl_c_name(decl));
}

static void mark(Arena *arena, Model *model, const Model *other, const char *module)
{
    Map defined = {0};
    FOR_EACH (decl, other->decls)
        if (key_of(arena, decl))
            map_put(arena, &defined, key_of(arena, decl), decl);
    FOR_EACH (decl, model->decls) {
        const Decl *named = decl;
        while (!decl_c_name(named) && named->parent)
            named = named->parent;
        const char *key = key_of(arena, named);
        if (key && map_get(&defined, key) && !decl->selection.imported_from)
            decl->selection.imported_from = module;
    }
}

bool mark_shared_types(Run *run)
{
    FOR_EACH (value, run->request->sdk.type_sources) {
        const char *sign = strchr(value, '=');
        if (!sign || sign == value) {
            diag_hint(
                diag_usage(run->diags, "--types-from '%s' names no library or no module", value),
                "write LIBS=MODULE, as in: runtime=crate::runtime");
            return false;
        }
        FOR_EACH (destination, run->destinations)
            if (!check_module(run, sign + 1, destination->language))
                return false;
        const Model *other =
            read_other(run, arena_strndup(run->arena, value, (size_t)(sign - value)));
        if (!other)
            return false;
        FOR_EACH (source, run->sources)
            mark(run->arena, source->model, other, sign + 1);
    }
    return true;
}
