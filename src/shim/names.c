// Names overloads by their parameters' types, so that adding one never renames another, and gives
// everything a name for C.
//
//     int pick(int);  int pick(long);          pick_int, pick_long
//     int scale(int value, int factor = 3);    scale, and scale_int without the factor
//     int get();  int get() const;             get, get_const
#include "shim/shim.h"

#include "base/text.h"

typedef struct {
    Arena *arena;
    const Api *api;
    Map taken; // every flat name; C has one namespace for them
} Namer;

static const char *claim(Arena *arena, Map *taken, const char *name)
{
    while (map_get(taken, name))
        name = CONCAT(arena, name, "_");
    map_put(arena, taken, name, name);
    return name;
}

static const char *joined(Arena *arena, const char *first, const char *second)
{
    return *first && *second ? CONCAT(arena, first, "_", second) : CONCAT(arena, first, second);
}

static const char *words_of(Arena *arena, ApiParams params, bool is_exact)
{
    const char *words = "";
    FOR_EACH (param, params)
        words = joined(arena, words, is_exact ? param.type->exact_word : param.type->word);
    return words;
}

// Types and constants

static const char *claim_in(Namer *namer, const ApiScope *scope, const char *name)
{
    return claim(namer->arena, &namer->taken, joined(namer->arena, scope->flat_name, name));
}

// Not every language has aliases, so an instance is named by its first one.
static void name_instance_by_alias(ApiAlias *alias, const ApiScope *home, Map *renamed,
                                   Arena *arena)
{
    ApiScope *target = (ApiScope *)alias->scope;
    if (!target || target->parent != home || !target->class ||
        !text_ends_with(target->class->cpp, ">") || map_get_address(renamed, target))
        return;
    map_put_address(arena, renamed, target, target);
    const char *name = target->name;
    target->name = alias->name;
    alias->name = name;
}

static void name_types(Namer *namer, ApiScope *scope)
{
    Map local = {0}, renamed = {0};
    FOR_EACH (alias, scope->aliases)
        name_instance_by_alias(alias, scope, &renamed, namer->arena);
    FOR_EACH (child, scope->children) {
        child->name = claim(namer->arena, &local, child->name);
        child->flat_name = claim_in(namer, scope, child->name);
    }
    FOR_EACH (enumeration, scope->enums) {
        enumeration->flat_name = claim_in(namer, scope, enumeration->name);
        for (size_t i = 0; i < enumeration->enumerators.count; i++) {
            ApiEnumerator *enumerator = &enumeration->enumerators.items[i];
            const char *prefix = enumeration->is_scoped ? enumeration->name : "";
            enumerator->flat_name =
                claim_in(namer, scope, joined(namer->arena, prefix, enumerator->name));
        }
    }
    FOR_EACH (constant, scope->constants)
        constant->flat_name = claim_in(namer, scope, constant->name);
    FOR_EACH (alias, scope->aliases) {
        alias->name = claim(namer->arena, &local, alias->name);
        alias->flat_name = claim_in(namer, scope, alias->name);
    }
    FOR_EACH (child, scope->children)
        name_types(namer, child);
}

// Overloads

// The calls of one scope, or of one implementation, that have the same name.
typedef struct {
    ApiCalls calls;
    Strings signatures; // each list of parameters that is declared, whether or not it is bound
} Overloads;

static Overloads *overloads_named(Arena *arena, Map *sets, const char *name)
{
    Overloads *set = map_get(sets, name);
    if (!set) {
        set = ARENA_NEW(arena, Overloads);
        map_put(arena, sets, name, set);
    }
    return set;
}

static const char *qualifier_word(Arena *arena, const ApiCall *call, const Overloads *set)
{
    const char *own = words_of(arena, call->params, true);
    bool has_twin = false;
    FOR_EACH (other, set->calls)
        has_twin |= (other->is_const != call->is_const ||
                     other->origin->self_reference != call->origin->self_reference) &&
                    text_equal(words_of(arena, other->params, true), own);
    if (!has_twin)
        return "";
    return joined(arena, call->is_const ? "const" : "",
                  call->origin->self_reference == REFERENCE_RVALUE ? "rvalue" : "");
}

static const char *overload_name(Arena *arena, const ApiCall *call, const Overloads *set,
                                 bool is_exact)
{
    if (call->origin->fixed_name)
        return call->origin->fixed_name;
    bool is_overloaded = set->signatures.count > 1;
    const char *words = words_of(arena, call->params, is_exact);
    if (!is_overloaded && call->origin->is_whole)
        words = "";
    else if (!is_overloaded && !*words)
        words = "void";
    return joined(arena, joined(arena, call->name, words), qualifier_word(arena, call, set));
}

static void count_name(Arena *arena, Map *counts, const char *name)
{
    map_put(arena, counts, name, map_get(counts, name) ? "several" : "one");
}

static bool is_contested(const Map *counts, const char *name)
{
    return text_equal(map_get(counts, name), "several");
}

// `sets` has the signatures already.
static void name_overloads(Arena *arena, ApiCalls calls, Map *sets, Map *taken)
{
    Map counts = {0};
    FOR_EACH (call, calls)
        LIST_PUSH(arena, &overloads_named(arena, sets, call->name)->calls, call);
    FOR_EACH (call, calls) {
        call->unique_name = overload_name(arena, call, map_get(sets, call->name), false);
        count_name(arena, &counts, call->unique_name);
    }
    // A name that the header wrote comes before one that is made up.
    FOR_EACH (call, calls)
        if (text_equal(call->unique_name, call->name))
            call->unique_name = claim(arena, taken, call->name);
        else
            call->unique_name = is_contested(&counts, call->unique_name) ? NULL : "";
    FOR_EACH (call, calls)
        if (!call->unique_name || !*call->unique_name)
            call->unique_name =
                claim(arena, taken,
                      overload_name(arena, call, map_get(sets, call->name), !call->unique_name));
}

static void add_own_signatures(Arena *arena, ApiCalls calls, Map *sets)
{
    FOR_EACH (call, calls)
        if (call->origin->is_whole)
            strings_add_once(arena, &overloads_named(arena, sets, call->name)->signatures,
                             words_of(arena, call->params, true));
}

static void name_implementation(Namer *namer, ApiClass *class, Map *taken)
{
    Arena *arena = namer->arena;
    ApiImplementation *implementation = class->implementation;
    Map sets = {0}, method_names = {0};
    add_own_signatures(arena, implementation->constructors, &sets);
    name_overloads(arena, implementation->constructors, &sets, taken);

    ApiCalls methods = {0};
    FOR_EACH (override, implementation->overrides)
        LIST_PUSH(arena, &methods, (ApiCall *) override->method);
    sets = (Map){0};
    add_own_signatures(arena, methods, &sets);
    name_overloads(arena, methods, &sets, &method_names);
    FOR_EACH (override, implementation->overrides) {
        override->unique_name = override->method->unique_name;
        override->callback.flat_name =
            claim_in(namer, class->scope, joined(arena, override->unique_name, "fn"));
        if (override->base)
            override->base->unique_name =
                claim(arena, taken, joined(arena, "base", override->unique_name));
    }
    implementation->flat_name = claim_in(namer, class->scope, "methods");
}

static bool has_fixed_name(const ApiMember *member)
{
    return member->calls.count && member->calls.items[0]->origin->fixed_name;
}

static void name_calls(Namer *namer, ApiScope *scope, Map *taken_by_scope)
{
    Arena *arena = namer->arena;
    Map sets = {0}, *taken = ARENA_NEW(arena, Map);
    map_put_address(arena, taken_by_scope, scope, taken);
    FOR_EACH (member, scope->members)
        if (member->is_function && !has_fixed_name(member))
            strings_add_once(arena, &overloads_named(arena, &sets, member->name)->signatures,
                             member->parameters);
    FOR_EACH (call, scope->calls)
        if (!call->origin->member && !call->origin->fixed_name && !call->params.count)
            strings_add_once(arena, &overloads_named(arena, &sets, call->name)->signatures, "");
    name_overloads(arena, scope->calls, &sets, taken);
    if (scope->class && scope->class->implementation)
        name_implementation(namer, scope->class, taken);
    FOR_EACH (child, scope->children)
        name_calls(namer, child, taken_by_scope);
}

// Symbols

static const char *flat_name_of(Arena *arena, const ApiCall *call)
{
    return joined(arena, call->scope->flat_name, call->unique_name);
}

// `sdk::io::open` and `sdk::io_open` are told apart as overloads are.
static void name_symbols(Namer *namer, ApiCalls calls)
{
    Arena *arena = namer->arena;
    Map counts = {0};
    FOR_EACH (call, calls)
        count_name(arena, &counts, flat_name_of(arena, call));
    FOR_EACH (call, calls) {
        const char *name = flat_name_of(arena, call);
        if (is_contested(&counts, name) && !call->field)
            name = joined(arena, name, words_of(arena, call->params, false));
        call->symbol = joined(arena, namer->api->name, claim(arena, &namer->taken, name));
    }
}

static void name_closure(Namer *namer, ApiCallback *callback)
{
    const char *words = joined(namer->arena, callback->result->word,
                               words_of(namer->arena, callback->params, false));
    callback->flat_name = claim_in(namer, namer->api->root, joined(namer->arena, words, "fn"));
}

void shim_choose_names(const Shim *shim)
{
    Arena *arena = shim->arena;
    Namer namer = {.arena = arena, .api = shim->api};
    Strings own = strings_split(arena, "value release decline detach put", " ");
    FOR_EACH (name, own)
        claim(arena, &namer.taken, name);
    shim->api->root->flat_name = "";
    name_types(&namer, shim->api->root);
    Map taken_by_scope = {0};
    name_calls(&namer, shim->api->root, &taken_by_scope);
    ApiCalls calls = shim_all_calls(shim);
    FOR_EACH (call, calls) {
        if (call->kind == CALL_UPCAST || call->kind == CALL_DOWNCAST)
            call->name = joined(arena, "as", call->result->class->scope->name);
        if (!call->unique_name)
            call->unique_name =
                claim(arena, map_get_address(&taken_by_scope, call->scope), call->name);
        FOR_EACH (param, call->params)
            if (param.type->callback && !param.type->callback->flat_name)
                name_closure(&namer, (ApiCallback *)param.type->callback);
    }
    name_symbols(&namer, calls);
}
