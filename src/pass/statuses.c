#include "pass/statuses.h"

#include "base/text.h"

// Headers write a status as -1 or as 0xffffffff, so values are compared in the status's own type.
static void add_once(Arena *arena, const Statuses *statuses, NamedIntegers *list,
                     NamedInteger status)
{
    const Type *type = &statuses->type;
    status.value = integer_truncate(status.value, (unsigned)type->size * 8, type_is_signed(type));
    FOR_EACH (other, *list)
        if (integer_equal(other.value, status.value))
            return;
    LIST_PUSH(arena, list, status);
}

static NamedIntegers matching(const Plan *plan, const Statuses *statuses, NamedIntegers constants,
                              Strings regexes)
{
    Patterns patterns = lookup_patterns(regexes, plan->diags);
    NamedIntegers found = {0};
    FOR_EACH (constant, constants)
        if (patterns_match(&patterns, constant.name))
            add_once(plan->arena, statuses, &found, constant);
    return found;
}

static Type type_named(const Decl *decl)
{
    return (Type){TYPE_NAMED, .size = decl->type->size, .align = decl->type->align,
                  .resolved = decl->kind == DECL_TYPEDEF ? type_resolve(decl->type) : NULL,
                  .named = decl};
}

static void add_statuses(Plan *plan, Loadable loadable)
{
    Arena *arena = plan->arena;
    LoadedLibrary library = lower_library(plan, loadable);
    const Decl *decl = library.status_type;
    if (!decl || !decl_is_selected(decl) || decl->selection.opaque_by ||
        decl->type->size > sizeof(uint64_t) || !text_is_identifier(loadable.name))
        return;
    Statuses *statuses = ARENA_NEW(arena, Statuses);
    *statuses = (Statuses){.library = loadable.name, .type = type_named(decl)};
    NamedIntegers constants = lookup_integers(arena, plan->model);
    NamedIntegers enumerators = {0};
    if (library.status_enum)
        lookup_enumerators(arena, library.status_enum, &enumerators);
    statuses->successes = matching(plan, statuses, library.status_enum ? enumerators : constants,
                                   loadable.status.successes);
    statuses->names = matching(plan, statuses, constants, loadable.status.names);
    FOR_EACH (enumerator, enumerators)
        add_once(arena, statuses, &statuses->names, enumerator);
    if (!statuses->successes.count)
        LIST_PUSH(arena, &statuses->successes, (NamedInteger){.name = "0"});
    LIST_PUSH(arena, &plan->statuses, statuses);
}

void lower_statuses(Plan *plan)
{
    FOR_EACH (library, plan->model->origin.libraries)
        if (plan->abilities.has_tables &&
            (library.status.successes.count || library.status.names.count))
            add_statuses(plan, library);
}

const Statuses *statuses_of(const Plan *plan, const char *library)
{
    FOR_EACH (statuses, plan->statuses)
        if (text_equal(statuses->library, library))
            return statuses;
    return NULL;
}
