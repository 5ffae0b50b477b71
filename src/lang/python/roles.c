// What a profile can tell Python of a library's types and functions, and the headers cannot.
#include "lang/python/emitter.h"

#include <stddef.h>

#define PATTERNS(name, field, text)                                                                \
    {name, "REGEX", OPTION_PATTERNS, offsetof(PythonSettings, field), .help = (text)}

static const Option options[] = {
    PATTERNS("device-pointer-type", device_pointers,
             "these typedefs hold an address on a device, and take its arrays"),
    PATTERNS("stream-type", streams, "these handles also take other libraries' streams"),
    PATTERNS("never-blocks", never_blocking,
             "with --compiled, keep the GIL in these functions, which makes a call faster"),
    {0},
};

static const OptionGroup group = {"Python", options, .is_for_profiles = true,
                                  .is_for_models = true};

const OptionGroup *const python_option_groups[] = {&group, NULL};

static void choose_typedef_roles(const PythonSettings *settings, const Decl *decl, Roles *roles)
{
    const Type *type = type_resolve(decl->type);
    const Type *target = type->kind == TYPE_POINTER ? type->inner : NULL;
    if (target || type->kind == TYPE_INT)
        roles[decl->index].is_device_pointer =
            patterns_match(&settings->device_pointers, decl->name);
    const Decl *record = target ? type_record(target) : NULL;
    if (record && decl_is_incomplete(record) && patterns_match(&settings->streams, decl->name))
        roles[record->index].is_stream = true;
}

void python_choose_roles(Plan *plan)
{
    const PythonSettings *settings = plan->own_settings;
    Roles *roles = ARENA_ARRAY(plan->arena, Roles, plan->model->decls.count);
    PythonBindings *bindings = ARENA_NEW(plan->arena, PythonBindings);
    bindings->roles = roles;
    plan->own_bindings = bindings;
    FOR_EACH (decl, plan->model->decls) {
        if (decl->kind == DECL_TYPEDEF && decl->type)
            choose_typedef_roles(settings, decl, roles);
        if (decl->kind == DECL_FUNCTION && plan->settings->is_compiled)
            roles[decl->index].never_blocks = patterns_match(&settings->never_blocking, decl->name);
    }
    patterns_report(&settings->device_pointers, plan->diags);
    patterns_report(&settings->streams, plan->diags);
    if (plan->settings->is_compiled)
        patterns_report(&settings->never_blocking, plan->diags);
}

bool python_is_device_pointer(const Emitter *e, const Type *type)
{
    for (; type->resolved; type = type->named->type)
        if (python_roles(e, type->named).is_device_pointer)
            return true;
    return false;
}
