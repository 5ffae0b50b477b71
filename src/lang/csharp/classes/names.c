// C++'s names, kept wherever C# allows. A name that cannot be kept gains an underscore.
#include "lang/csharp/classes/classes.h"

static void reserve(CsClasses *c, Map *taken, const char *words)
{
    Strings names = strings_split(c->arena, words, " ");
    FOR_EACH (name, names)
        map_put(c->arena, taken, name, name);
}

// Generated code has the names that start with two underscores to itself.
static const char *escaped(CsClasses *c, const char *name)
{
    return names_escape(c->e->plan, text_starts_with(name, "__") ? JOIN(c, name, "_") : name);
}

const char *cs_claim_member(CsClasses *c, Map *taken, const char *name)
{
    return cs_name(c->e, names_claim(c->e->plan, taken, escaped(c, name), name));
}

Map *cs_reserved_members(CsClasses *c, const ApiClass *class)
{
    Map *taken = ARENA_NEW(c->arena, Map);
    if (class)
        reserve(c, taken,
                "Adopt Disown Dispose DynamicCast FromAddress IsConst NativeAddress Subclass");
    if (class && class->is_plain)
        reserve(c, taken, "ElementAt");
    return taken;
}

static Map *reserved_in_root(CsClasses *c)
{
    Map *taken = cs_reserved_members(c, NULL);
    reserve(c, taken,
            "AddressOf CppBytes CppException CppString HasFunction HasLibrary LoadLibrary");
    FOR_EACH (decl, c->e->plan->model->decls)
        if (plan_declares(c->e->plan, decl))
            reserve(c, taken, name_of(c->e->plan, decl));
    return taken;
}

// C# forbids a member the name of its class.
static void name_types_in(CsClasses *c, const ApiScope *scope, const char *own_name)
{
    Map *taken = scope->parent ? cs_reserved_members(c, scope->class) : reserved_in_root(c);
    reserve(c, taken, own_name + (*own_name == '@'));
    reserve(c, taken, "dynamic var"); // a type of that name would change what the word means
    map_put_address(c->arena, &c->taken, scope, taken);
    FOR_EACH (enumeration, scope->enums)
        map_put_address(c->arena, &c->names, enumeration,
                        cs_claim_member(c, taken, enumeration->name));
    FOR_EACH (child, scope->children) {
        const char *name = cs_claim_member(c, taken, child->name);
        map_put_address(c->arena, &c->names, child, name);
        name_types_in(c, child, name);
    }
}

void cs_name_types(CsClasses *c)
{
    name_types_in(c, c->api->root, c->e->class_name);
    Map *taken = map_get_address(&c->taken, c->api->root);
    FOR_EACH (closure, c->api->closures)
        if (!cs_is_generic_delegate(closure))
            map_put_address(c->arena, &c->names, closure,
                            cs_claim_member(c, taken, closure->flat_name));
}

const char *cs_scope_type(const CsClasses *c, const ApiScope *scope)
{
    if (!scope->parent)
        return c->root;
    return JOIN(c, cs_scope_type(c, scope->parent), ".", map_get_address(&c->names, scope));
}

const char *cs_enum_type(const CsClasses *c, const ApiEnum *enumeration)
{
    return JOIN(c, cs_scope_type(c, enumeration->scope), ".",
                map_get_address(&c->names, enumeration));
}

const char *cs_descriptor(const CsClasses *c, const ApiClass *class)
{
    return JOIN(c, cs_scope_type(c, class->scope), ".__class");
}

const char *cs_shim_function(const CsClasses *c, const Decl *decl)
{
    return JOIN(c, "__Shim.", cs_name(c->e, name_of(c->e->plan, decl)));
}

Strings cs_parameter_names(CsClasses *c, ApiParams params)
{
    Map taken = {0};
    Strings names = {0};
    FOR_EACH (param, params)
        LIST_PUSH(c->arena, &names, cs_claim_member(c, &taken, param.name));
    return names;
}
