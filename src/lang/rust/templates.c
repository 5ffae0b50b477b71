// Spells generic types: their parameters where they are declared, and their arguments elsewhere.
#include "lang/rust/emitter.h"

static Strings parameter_names(const Emitter *e, const Decl *decl)
{
    Strings names = {0};
    FOR_EACH (parameter, decl->generic.parameters)
        if (parameter->decl && parameter_index < MOST_TYPE_PARAMETERS &&
            style_of(e->plan, decl)->parameters >> parameter_index & 1)
            LIST_PUSH(e->arena, &names, names_escape(e->plan, parameter->decl->name));
    return names;
}

const char *rust_parameters(const Emitter *e, const Decl *decl, const char *bound)
{
    Strings names = parameter_names(e, decl);
    if (!names.count)
        return "";
    const char *list = strings_join(e->arena, names, CONCAT(e->arena, bound, ", "));
    return CONCAT(e->arena, "<", list, bound, ">");
}

const char *rust_impl_heading(const Emitter *e, const Decl *decl, const char *trait)
{
    const char *parameters = rust_parameters(e, decl, "");
    return CONCAT(e->arena, "impl", parameters, " ", trait ? trait : "", trait ? " for " : "",
                  name_of(e->plan, decl), parameters);
}

// C++ may change a `T` through a shared reference, so the type must not be covariant in it.
void rust_phantom_fields(Emitter *e, const Decl *decl)
{
    Strings names = parameter_names(e, decl);
    FOR_EACH (name, names)
        LINE(e, arena_printf(e->arena, "pub _phantom_%zu: ", name_index), e->std,
             "::marker::PhantomData<", e->std, "::cell::UnsafeCell<", name, ">>,");
}

void rust_write_instance(Emitter *e, const Decl *instance)
{
    const Decl *template = instance->generic.instance_of;
    uint64_t used = style_of(e->plan, template)->parameters;
    e->names_users_items |= plan_leaves_to_user(e->plan, template);
    buf_puts(e->out, rust_path(e, template));
    const char *separator = "<";
    for (size_t i = 0; i < MOST_TYPE_PARAMETERS; i++) {
        if (!(used >> i & 1))
            continue;
        buf_puts(e->out, separator);
        separator = ", ";
        if (rust_argument(instance, i))
            rust_type(e, rust_argument(instance, i));
        else
            buf_puts(e->out, rust_std(e, STD_C_VOID));
    }
    buf_puts(e->out, used ? ">" : "");
}

bool rust_write_generic(Emitter *e, const Decl *decl)
{
    if (decl->generic.is_parameter)
        buf_puts(e->out, names_escape(e->plan, decl->name));
    else if (rust_is_unspellable(e->plan, decl))
        buf_puts(e->out, rust_std(e, STD_C_VOID));
    else if (rust_is_generic_instance(e->plan, decl))
        rust_write_instance(e, decl);
    else
        return false;
    return true;
}

// Its flat name is not one of bindgen's, unless a typedef has that name too.
void rust_instance_alias(Emitter *e, const Decl *decl)
{
    if (e->rust->is_compatible && !style_of(e->plan, decl)->has_typedef)
        return;
    ITEM_START(e, "pub type ", name_of(e->plan, decl), " = ");
    rust_write_instance(e, decl);
    buf_puts(e->out, ";\n");
    rust_end_item(e);
}
