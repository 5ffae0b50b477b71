// Adds to the loader's libraries the one that a package compiles from the wrappers or a shim.
#include "base/text.h"
#include "pass/lower.h"

const char *built_library_file(Arena *arena, const char *name, const Target *target)
{
    if (target->os == OS_WINDOWS)
        return CONCAT(arena, name, ".dll");
    return CONCAT(arena, "lib", name, target->os == OS_MACOS ? ".dylib" : ".so");
}

LoadedLibrary lower_built_library(const Plan *plan, const char *name)
{
    Arena *arena = plan->arena;
    const char *file = built_library_file(arena, name, &plan->model->target);
    LoadedLibrary library = {
        .name = name, .is_built = true, .advice = "it is compiled when the package is built"};
    switch (plan->abilities.built_code) {
    case BUILT_BESIDE_MODULE:
        LIST_PUSH(arena, &library.system_names, CONCAT(arena, "$ORIGIN/", file));
        break;
    case BUILT_AND_SOUGHT:
        LIST_PUSH(arena, &library.system_names, file);
        LIST_PUSH(arena, &library.file_names, file);
        break;
    case BUILT_AND_LINKED:
    case BUILT_INTO_PROGRAM:
        break;
    }
    return library;
}

static bool is_built(const Plan *plan, const Callee *callee)
{
    return callee->via == VIA_WRAPPER || plan->model->api;
}

// Nothing says what a wrapped body calls. It is taken to call its own library, those that that
// falls through to, and the first, which is an SDK's runtime. A shim calls them all.
static bool may_be_called(const Plan *plan, size_t position)
{
    const LoadedLibrary *libraries = plan->loading.libraries.items;
    if (!libraries[position].system_names.count)
        return false;
    if (plan->model->api)
        return true;
    FOR_EACH (callee, plan->callees)
        if (callee->via == VIA_WRAPPER && callee->library == position)
            return true;
    if (!position)
        return !libraries[0].is_driver;
    return libraries[position - 1].falls_through && may_be_called(plan, position - 1);
}

void lower_wrapper_library(Plan *plan)
{
    bool is_needed = false;
    FOR_EACH (callee, plan->callees)
        is_needed |= is_built(plan, callee) && callee->is_looked_up;
    if (!is_needed || !plan->settings->wrapper_library)
        return;
    LoadedLibrary built = lower_built_library(plan, plan->settings->wrapper_library);
    FOR_EACH (library, plan->loading.libraries)
        if (may_be_called(plan, library_index))
            LIST_PUSH(plan->arena, &built.needs, library.name);
    FOR_EACH (callee, plan->callees)
        if (is_built(plan, callee))
            binding_of(plan, callee->decl)->callee.library = plan->loading.libraries.count;
    LIST_PUSH(plan->arena, &plan->loading.libraries, built);
}
