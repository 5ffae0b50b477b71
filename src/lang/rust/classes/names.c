// Rust's names for a C++ interface. A namespace is a module. A struct cannot hold types, so those
// in a class go beside it: File::Mode is File_Mode. Of two names that clash, the one that C++ has
// keeps its spelling, and the other gains underscores.
#include "lang/rust/classes/classes.h"

typedef struct {
    Classes *c;
    const ApiScope *module;
    Map types;
    bool takes_made_up; // the second round
} Namer;

static Map *items_of(Classes *c, const ApiScope *scope)
{
    if (!map_get_address(&c->items, scope))
        map_put_address(c->arena, &c->items, scope, ARENA_NEW(c->arena, Map));
    return map_get_address(&c->items, scope);
}

// Two underscores start the names that generated code adds.
static const char *escape(const Classes *c, const char *name)
{
    name = names_escape(c->e->plan, name);
    return text_starts_with(name, "__") ? CONCAT(c->arena, name, "_") : name;
}

const char *classes_claim(Classes *c, const ApiScope *scope, const char *name)
{
    return names_claim(c->e->plan, items_of(c, scope), escape(c, name), scope);
}

const char **classes_distinct_names(const Classes *c, Strings wanted)
{
    const char **names = ARENA_ARRAY(c->arena, const char *, wanted.count);
    Map taken = {0};
    for (int are_escaped = 0; are_escaped <= 1; are_escaped++)
        FOR_EACH (name, wanted)
            if (are_escaped != text_equal(escape(c, name), name))
                names[name_index] = names_claim(c->e->plan, &taken, escape(c, name), c);
    return names;
}

// Returns whether the type was named in this round.
static bool name_type(Namer *n, const void *thing, const ApiScope *scope, const char *name)
{
    Classes *c = n->c;
    bool is_made_up = scope->class || !text_equal(escape(c, name), name);
    if (is_made_up != n->takes_made_up)
        return false;
    name = escape(c, scope->class ? CONCAT(c->arena, classes_name(c, scope), "_", name) : name);
    name = names_claim(c->e->plan, &n->types, name, thing);
    map_put_address(c->arena, &c->names, thing, name);
    map_put_address(c->arena, &c->homes, thing, n->module);
    map_put(c->arena, &c->types, name, thing);
    return true;
}

// An enum is a tuple struct, so its name is a value too.
static void reserve_constructor(Namer *n, const void *thing)
{
    const char *name = classes_name(n->c, thing);
    map_put(n->c->arena, items_of(n->c, n->module), name, thing);
    map_put(n->c->arena, &n->c->values, name, thing);
}

static void name_types(Namer *n, const ApiScope *scope)
{
    FOR_EACH (child, scope->children)
        name_type(n, child, scope, child->name);
    FOR_EACH (enumeration, scope->enums)
        if (name_type(n, enumeration, scope, enumeration->name))
            reserve_constructor(n, enumeration);
    FOR_EACH (alias, scope->aliases)
        if (name_type(n, alias, scope, alias->name) && alias->enumeration)
            reserve_constructor(n, alias);
    FOR_EACH (child, scope->children) {
        if (!child->class || !n->takes_made_up)
            continue;
        name_types(n, child);
        if (!child->class->implementation)
            continue;
        const char *trait = CONCAT(n->c->arena, classes_name(n->c, child), "Impl");
        trait = names_claim(n->c->e->plan, &n->types, trait, child);
        map_put_address(n->c->arena, &n->c->names, child->class->implementation, trait);
    }
}

static void name_exports(Namer *n)
{
    Classes *c = n->c;
    FOR_EACH (name, c->exported)
        map_put(c->arena, &c->exports, name, names_claim(c->e->plan, &n->types, name, c));
    map_put(c->arena, &c->exports, "raw", names_claim(c->e->plan, &n->types, "raw", c));
}

static void name_constant(Classes *c, const void *key, const ApiScope *scope, const char *name)
{
    name = classes_claim(c, scope, name);
    map_put_address(c->arena, &c->names, key, name);
    if (!scope->class)
        map_put(c->arena, &c->values, name, key);
}

static void name_enumerators(Classes *c, const ApiEnum *enumeration)
{
    Strings wanted = {0};
    FOR_EACH (enumerator, enumeration->enumerators)
        LIST_PUSH(c->arena, &wanted, enumerator.name);
    const char **names = classes_distinct_names(c, wanted);
    for (size_t i = 0; i < enumeration->enumerators.count; i++) {
        const ApiEnumerator *enumerator = &enumeration->enumerators.items[i];
        map_put_address(c->arena, &c->names, enumerator, names[i]);
        if (!enumeration->is_scoped)
            name_constant(c, &enumerator->value, enumeration->scope, enumerator->name);
    }
}

static void name_scope(Classes *c, const ApiScope *scope)
{
    if (!scope->class) {
        Namer n = {.c = c, .module = scope};
        name_types(&n, scope);
        n.takes_made_up = true;
        name_types(&n, scope);
        if (scope == c->api->root)
            name_exports(&n);
    }
    FOR_EACH (constant, scope->constants)
        name_constant(c, constant, scope, constant->name);
    FOR_EACH (enumeration, scope->enums)
        name_enumerators(c, enumeration);
    FOR_EACH (child, scope->children)
        name_scope(c, child);
}

void classes_choose_names(Classes *c)
{
    static const char *const variants[] = {"Some", "None", "Ok", "Err"};
    name_scope(c, c->api->root);
    for (size_t i = 0; i < COUNT(variants); i++)
        map_put(c->arena, &c->values, variants[i], c);
}

const char *classes_name(const Classes *c, const void *thing)
{
    return map_get_address(&c->names, thing);
}

const char *classes_outer_name(const Classes *c, const ApiEnumerator *enumerator)
{
    return classes_name(c, &enumerator->value);
}

const char *classes_trait_name(const Classes *c, const ApiClass *class)
{
    return classes_name(c, class->implementation);
}

static const char *full_path(const Classes *c, const void *thing)
{
    const ApiScope *home = map_get_address(&c->homes, thing);
    return home ? CONCAT(c->arena, full_path(c, home), "::", classes_name(c, thing)) : "__root";
}

static const char *path_of(const Classes *c, const void *thing)
{
    bool is_here = map_get_address(&c->homes, thing) == c->module;
    return is_here ? classes_name(c, thing) : full_path(c, thing);
}

const char *classes_path(const Classes *c, const ApiScope *scope)
{
    return path_of(c, scope);
}

const char *classes_enum_path(const Classes *c, const ApiEnum *enumeration)
{
    return path_of(c, enumeration);
}

const char *classes_known(const Classes *c, const char *name)
{
    return map_get(&c->types, name) ? CONCAT(c->arena, "__cpp::", name) : name;
}

const char **classes_param_names(const Classes *c, ApiParams params)
{
    const char **names = ARENA_ARRAY(c->arena, const char *, params.count);
    Map taken = {0};
    FOR_EACH (param, params) {
        const char *name = escape(c, param.name);
        while (map_get(&c->values, name) || map_get(&taken, name))
            name = CONCAT(c->arena, name, "_");
        map_put(c->arena, &taken, name, c);
        names[param_index] = name;
    }
    return names;
}

const char *classes_raw(const Classes *c, const ApiCall *call)
{
    return CONCAT(c->arena, "__raw::", name_of(c->e->plan, call->decl));
}
