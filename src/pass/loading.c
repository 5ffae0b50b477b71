// Decides what every loader does, as docs/loading.md describes it.
#include "pass/lower.h"

#include "base/path.h"
#include "base/text.h"
#include "pass/statuses.h"
#include "pass/translations.h"

static bool is_opaque(const Type *type)
{
    return type->kind == TYPE_NAMED &&
           (type->named->selection.opaque_by || (type->resolved && is_opaque(type->named->type)));
}

bool lower_is_status(const LoadedLibrary *library, const Type *type)
{
    const Decl *status = library->status_type;
    if (!status || is_opaque(type))
        return false;
    // Every name of an enum means the same codes, but not every int is a status.
    if (status->kind == DECL_TYPEDEF && type_enum(status->type))
        status = type_enum(status->type);
    while (type->kind == TYPE_NAMED && type->named != status && type->resolved)
        type = type->named->type;
    return type->kind == TYPE_NAMED && type->named == status;
}

// NULL for what is not a pointer.
static const Type *pointee(const Type *type)
{
    return type && type_resolve(type)->kind == TYPE_POINTER ? type_resolve(type)->inner : NULL;
}

static bool is_constant_text(const Type *type)
{
    const Type *unit = pointee(type);
    return unit && unit->is_const && type_resolve(unit)->kind == TYPE_INT &&
           type_resolve(unit)->integer.rank == INT_PLAIN_CHAR;
}

// Recognises the two forms of function that give the text of a status. Any other simply fails.
static WhenMissing message_form(const LoadedLibrary *library, const Decl *function)
{
    const Signature *signature = function->type->function;
    const Param *params = signature->params.items;
    size_t count = signature->params.count;
    if (!count || signature->is_variadic || !lower_is_status(library, params[0].type))
        return MISSING_FAILS;
    if (count == 1 && is_constant_text(signature->result))
        return MISSING_RETURNS_MESSAGE;
    if (count == 2 && lower_is_status(library, signature->result) &&
        is_constant_text(pointee(params[1].type)))
        return MISSING_STORES_MESSAGE;
    return MISSING_FAILS;
}

static bool is_named(const Decl *decl, const char *name)
{
    return name && decl->name && text_equal(decl->name, name);
}

// The value of the macro or enumerator with this name, if the declaration holds it.
static const Integer *constant_in(const Decl *decl, const char *name)
{
    if (decl->kind == DECL_ENUM && name)
        FOR_EACH (enumerator, decl->enumeration.enumerators)
            if (text_equal(enumerator->name, name))
                return &enumerator->value;
    const Value *value = decl->kind == DECL_CONSTANT ? decl->constant.value : NULL;
    return value && value->kind == VALUE_INTEGER && is_named(decl, name) ? &value->integer : NULL;
}

static void find_status(const Plan *plan, StatusRule rule, LoadedLibrary *library)
{
    const Decl *message_function = NULL;
    FOR_EACH (decl, plan->model->decls) {
        if (decl_is_type(decl) && decl->type && is_named(decl, rule.type) &&
            type_integer(decl->type))
            library->status_type = decl;
        if (decl->kind == DECL_FUNCTION && is_named(decl, rule.message_function) &&
            plan_declares(plan, decl))
            message_function = decl;
        if (!library->not_found)
            library->not_found = constant_in(decl, rule.not_found);
    }
    const Decl *status = library->status_type;
    if (status)
        library->status_enum = status->kind == DECL_ENUM ? status : type_enum(status->type);
    WhenMissing form = message_function ? message_form(library, message_function) : MISSING_FAILS;
    library->message_function = form == MISSING_FAILS ? NULL : message_function;
    library->stores_message = form == MISSING_STORES_MESSAGE;
}

static void add_file_name(const Plan *plan, LoadedLibrary *library, const char *name)
{
    // Given a bare name, the loader of macOS would look in the current folder.
    static const char *const macos_folders[] = {"@rpath", "/usr/local/lib", "/opt/homebrew/lib",
                                                "/usr/lib"};
    Arena *arena = plan->arena;
    bool is_path = strpbrk(name, "/\\");
    if (!is_path && plan->model->target.os == OS_MACOS)
        for (size_t i = 0; i < COUNT(macos_folders); i++)
            LIST_PUSH(arena, &library->system_names, path_join(arena, macos_folders[i], name));
    else
        LIST_PUSH(arena, &library->system_names, name);
    if (!is_path && !library->is_driver)
        LIST_PUSH(arena, &library->file_names, name);
}

static const char *advice_for(const Plan *plan, const LoadedLibrary *library)
{
    Strings variables = plan->model->origin.variables;
    if (plan->model->api)
        return "compile the shim into that library, or give its path to load_library";
    if (library->is_driver)
        return "it comes with the device's driver; check that one is installed";
    if (!variables.count || !library->file_names.count)
        return "install it, or give its path to load_library";
    return CONCAT(plan->arena, "set ", variables.items[0],
                  " to the folder where it is installed, or give its path to load_library");
}

LoadedLibrary lower_library(const Plan *plan, Loadable loadable)
{
    LoadedLibrary library = {.name = loadable.name, .is_driver = loadable.is_driver};
    library.falls_through = loadable.falls_through;
    // A shim is built for the bindings, so it is likeliest to be beside them.
    if (plan->model->api && plan->abilities.built_code == BUILT_BESIDE_MODULE)
        library.system_names = lower_built_library(plan, loadable.name).system_names;
    FOR_EACH (name, loadable.file_names)
        add_file_name(plan, &library, name);
    library.opens = loadable.opens;
    library.advice = advice_for(plan, &library);
    if (loadable.status.type)
        find_status(plan, loadable.status, &library);
    return library;
}

static void decide_when_missing(const LoadedLibrary *library, Callee *callee)
{
    WhenMissing form = message_form(library, callee->decl);
    if (lower_is_status(library, callee->decl->type->function->result))
        callee->not_found = library->not_found;
    if (form == MISSING_RETURNS_MESSAGE || (form == MISSING_STORES_MESSAGE && callee->not_found))
        callee->when_missing = form;
    else
        callee->when_missing = callee->not_found ? MISSING_RETURNS_STATUS : MISSING_FAILS;
}

static const char *as_identifier(Arena *arena, const char *text)
{
    char *name = CONCAT(arena, is_letter(*text) ? "" : "lib", text);
    for (char *at = name; *at; at++)
        if (!is_word_char(*at))
            *at = '_';
    return name;
}

// The running program stands for the C library, whatever its file is called. A program need not
// have loaded the mathematical functions, which are a file of their own except on macOS.
static void add_c_library(const Plan *plan, Loading *loading)
{
    Arena *arena = plan->arena;
    TargetOs os = plan->model->target.os;
    LoadedLibrary library = {.name = "C library",
                             .is_c_library = true,
                             .falls_through = os != OS_MACOS,
                             .advice = "it comes with the system"};
    LIST_PUSH(arena, &loading->libraries, library);
    if (!library.falls_through)
        return;
    LoadedLibrary math = {.name = "C math library", .is_c_library = true, .advice = library.advice};
    if (os == OS_LINUX)
        LIST_PUSH(arena, &math.system_names, "libm.so.6");
    LIST_PUSH(arena, &math.system_names, "libm.so");
    LIST_PUSH(arena, &loading->libraries, math);
}

// In C, an inline function that calls strlen gets it from the program's C library. The user's
// library need not depend on that, so a translation cannot look for strlen there.
static void assign_to_c_library(const Plan *plan, Loading *loading)
{
    // Windows has several C runtimes with separate heaps, and the model does not say which it is.
    if (plan->abilities.access != ACCESS_LOADER || plan->model->target.os == OS_WINDOWS)
        return;
    const bool *is_in_c_library = translations_c_library_symbols(plan);
    size_t position = loading->libraries.count;
    FOR_EACH (callee, plan->callees) {
        if (!callee->is_looked_up || !is_in_c_library[callee->decl->index])
            continue;
        if (loading->libraries.count == position)
            add_c_library(plan, loading);
        binding_of(plan, callee->decl)->callee.library = position;
    }
}

void lower_loading(Plan *plan)
{
    Arena *arena = plan->arena;
    const Origin *origin = &plan->model->origin;
    Loading loading = {0};
    FOR_EACH (loadable, origin->libraries)
        LIST_PUSH(arena, &loading.libraries, lower_library(plan, loadable));
    if (!loading.libraries.count) {
        Loadable program = {.name =
                                arena_strndup(arena, origin->title, strcspn(origin->title, ".,"))};
        LIST_PUSH(arena, &loading.libraries, lower_library(plan, program));
    }
    // A saved model may say otherwise.
    loading.libraries.items[loading.libraries.count - 1].falls_through = false;
    assign_to_c_library(plan, &loading);
    loading.prefix =
        as_identifier(arena, origin->sdk ? origin->sdk : loading.libraries.items[0].name);
    plan->loading = loading;
    FOR_EACH (callee, plan->callees)
        if (callee->decl->kind == DECL_FUNCTION)
            decide_when_missing(&loading.libraries.items[callee->library],
                                &binding_of(plan, callee->decl)->callee);
}
