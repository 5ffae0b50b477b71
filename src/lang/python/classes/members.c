// Decides the attributes of each class and namespace. They keep C++'s names. Where two want one
// name, as a function and a struct may, what C++ code sees wins and the other gains an underscore.
#include "lang/python/classes/classes.h"

#include "pass/names.h"

typedef struct {
    Plan *plan;
    Arena *arena;
    ClassLayer *layer;
    PythonScope *scope;
} Namer;

const char *pyclass_escape(const Plan *plan, const char *name)
{
    if (!text_is_identifier(name))
        return names_escape(plan, name);
    // Python's own attributes and ours start and end with an underscore.
    bool is_special = *name == '_' && text_ends_with(name, "_");
    bool is_keyword = *name != '_' && python_is_reserved_word(name);
    return is_special || is_keyword ? CONCAT(plan->arena, name, "_") : name;
}

const char **pyclass_enumerator_names(const Plan *plan, const ApiEnum *enumeration)
{
    const char **names = ARENA_ARRAY(plan->arena, const char *, enumeration->enumerators.count);
    Map taken = {0};
    names_claim(plan, &taken, "mro", enumeration); // the enum module refuses it
    FOR_EACH (each, enumeration->enumerators)
        names[each_index] = names_claim(plan, &taken, pyclass_escape(plan, each.name), enumeration);
    return names;
}

const char **pyclass_param_names(const Plan *plan, ApiParams params)
{
    const char **names = ARENA_ARRAY(plan->arena, const char *, params.count);
    Map taken = {0};
    FOR_EACH (param, params)
        names[param_index] = names_claim(plan, &taken, pyclass_escape(plan, param.name), plan);
    return names;
}

static const struct {
    const char *token, *unary, *binary, *reflected;
} operators[] = {
    {"+", "__pos__", "__add__", "__radd__"},
    {"-", "__neg__", "__sub__", "__rsub__"},
    {"*", NULL, "__mul__", "__rmul__"},
    {"/", NULL, "__truediv__", "__rtruediv__"},
    {"%", NULL, "__mod__", "__rmod__"},
    {"^", NULL, "__xor__", "__rxor__"},
    {"&", NULL, "__and__", "__rand__"},
    {"|", NULL, "__or__", "__ror__"},
    {"<<", NULL, "__lshift__", "__rlshift__"},
    {">>", NULL, "__rshift__", "__rrshift__"},
    {"~", "__invert__", NULL, NULL},
    {"==", NULL, "__eq__", "__eq__"},
    {"!=", NULL, "__ne__", "__ne__"},
    {"<", NULL, "__lt__", "__gt__"},
    {">", NULL, "__gt__", "__lt__"},
    {"<=", NULL, "__le__", "__ge__"},
    {">=", NULL, "__ge__", "__le__"},
    {"+=", NULL, "__iadd__", NULL},
    {"-=", NULL, "__isub__", NULL},
    {"*=", NULL, "__imul__", NULL},
    {"/=", NULL, "__itruediv__", NULL},
    {"%=", NULL, "__imod__", NULL},
    {"^=", NULL, "__ixor__", NULL},
    {"&=", NULL, "__iand__", NULL},
    {"|=", NULL, "__ior__", NULL},
    {"<<=", NULL, "__ilshift__", NULL},
    {">>=", NULL, "__irshift__", NULL},
    {"[]", NULL, "__getitem__", NULL},
    {"[]=", NULL, "__setitem__", NULL},
    {"()", "__call__", "__call__", NULL},
    {"bool", "__bool__", NULL, NULL},
};

const char *pyclass_special_name(const char *token, size_t param_count, bool is_reflected)
{
    for (size_t i = 0; token && i < COUNT(operators); i++) {
        if (!text_equal(token, operators[i].token))
            continue;
        if (is_reflected)
            return operators[i].reflected;
        return param_count ? operators[i].binary : operators[i].unary;
    }
    return NULL;
}

// `operator double()` is `float(x)`.
static const char *conversion_name(const ApiCall *call)
{
    if (!call->operator_token || !is_word_char(*call->operator_token))
        return NULL;
    if (call->result->kind == API_STRING)
        return "__str__";
    if (call->result->kind != API_NUMBER)
        return NULL;
    return call->result->c_type->kind == TYPE_FLOAT ? "__float__" : "__int__";
}

bool pyclass_dispatches_to(const ApiCall *call, const ApiOverride *override)
{
    return call->has_self && call->params.count == override->callback.params.count &&
           text_equal(call->declaration, override->declaration);
}

const ApiCall *pyclass_dispatcher(const ApiClass *class, const ApiOverride *override)
{
    FOR_EACH (call, class->scope->calls)
        if (pyclass_dispatches_to(call, override))
            return call;
    FOR_EACH (ancestor, class->ancestors)
        FOR_EACH (call, ancestor->inherited_calls)
            if (pyclass_dispatches_to(call, override))
                return call;
    return NULL;
}

static ScopeMember *add_as(Namer *namer, const char *name, ScopeMember member)
{
    ScopeMember *added = ARENA_NEW(namer->arena, ScopeMember);
    *added = member;
    added->name = names_claim(namer->plan, &namer->scope->by_name, name, added);
    LIST_PUSH(namer->arena, &namer->scope->members, added);
    return added;
}

static const char *python_name(const Namer *namer, const char *cpp_name)
{
    const char *name = pyclass_escape(namer->plan, cpp_name);
    if (namer->scope->scope->parent)
        return name;
    // At the top, C++ reserves such names for its implementation, and the module for its own.
    if (*name == '_' && name == cpp_name)
        name = CONCAT(namer->arena, name, "_");
    return names_global(namer->plan, name);
}

static ScopeMember *add(Namer *namer, const char *cpp_name, ScopeMember member)
{
    return add_as(namer, python_name(namer, cpp_name), member);
}

// `sets` leads from C++'s names, and from special ones, to their overloads.
static void add_overload(Namer *namer, Map *sets, const char *name, ScopeMemberKind kind,
                         ApiCall *call, bool is_special)
{
    ScopeMember *member = map_get(sets, name);
    if (!member) {
        member =
            (is_special ? add_as : add)(namer, name, (ScopeMember){kind, .is_inherited = true});
        map_put(namer->arena, sets, name, member);
    }
    member->is_inherited &= call->scope != namer->scope->scope;
    LIST_PUSH(namer->arena, &member->calls, call);
}

static ScopeMemberKind kind_of_special(const ApiCall *call, const char *special)
{
    if (!call->params.count || is_one_of(*call->operator_token, "[("))
        return MEMBER_CALLS;
    return text_starts_with(special, "__i") ? MEMBER_IN_PLACE : MEMBER_OPERATOR;
}

// C++ rewrites a comparison that has no operator of its own.
static void add_orderings(Namer *namer, Map *specials, ApiCalls calls)
{
    static const char *const names[] = {"__lt__", "__le__", "__gt__", "__ge__"};
    for (size_t i = 0; i < COUNT(names); i++) {
        bool is_declared = map_get(specials, names[i]);
        FOR_EACH (call, calls)
            if (!is_declared && call->operator_token && text_equal(call->operator_token, "<=>") &&
                call->has_self && !call->is_reflected && call->result->kind == API_NUMBER)
                add_overload(namer, specials, names[i], MEMBER_ORDERING, call, true);
    }
}

static void add_overloads(Namer *namer, ApiCalls calls)
{
    Map sets = {0}, specials = {0};
    FOR_EACH (call, calls) {
        if (call->is_shadowed || call->kind == CALL_CONSTRUCTOR)
            continue;
        add_overload(namer, &sets, call->name, MEMBER_CALLS, call, false);
        const char *special =
            pyclass_special_name(call->operator_token, call->params.count, call->is_reflected);
        special = special ? special : conversion_name(call);
        if (special && call->has_self)
            add_overload(namer, &specials, special, kind_of_special(call, special), call, true);
    }
    add_orderings(namer, &specials, calls);
}

static void add_unique_names(Namer *namer, ApiCalls calls)
{
    FOR_EACH (call, calls) {
        const ScopeMember *same = map_get(&namer->scope->by_name, python_name(namer, call->name));
        bool is_named = text_equal(call->unique_name, call->name);
        if (is_named && (call->kind == CALL_CONSTRUCTOR || same))
            continue;
        ScopeMember member = {MEMBER_CALLS, .is_inherited = call->scope != namer->scope->scope};
        LIST_PUSH(namer->arena, &member.calls, call);
        add(namer, call->unique_name, member);
    }
}

// A protected method has no call but the one that `super()` needs.
static void add_protected_methods(Namer *namer, const ApiClass *class, ApiCalls *calls)
{
    FOR_EACH (override, class->implementation->overrides) {
        if (!override->base || pyclass_dispatcher(class, override))
            continue;
        ApiCall *base = ARENA_NEW(namer->arena, ApiCall);
        *base = *override->base;
        base->name = override->name;
        base->unique_name = override->unique_name;
        LIST_PUSH(namer->arena, calls, base);
    }
}

static ApiCalls calls_of(Namer *namer, const ApiScope *scope)
{
    ApiCalls calls = {0};
    FOR_EACH (call, scope->calls)
        LIST_PUSH(namer->arena, &calls, call);
    if (!scope->class)
        return calls;
    FOR_EACH (ancestor, scope->class->ancestors)
        FOR_EACH (call, ancestor->inherited_calls)
            LIST_PUSH(namer->arena, &calls, call);
    if (scope->class->implementation)
        add_protected_methods(namer, scope->class, &calls);
    return calls;
}

static void add_values(Namer *namer, const ApiScope *scope)
{
    FOR_EACH (field, scope->fields)
        add(namer, field->name, (ScopeMember){MEMBER_FIELD, .field = field});
    if (scope->class)
        FOR_EACH (ancestor, scope->class->ancestors)
            FOR_EACH (field, ancestor->inherited_fields)
                add(namer, field->name,
                    (ScopeMember){MEMBER_FIELD, .is_inherited = true, .field = field});
    FOR_EACH (constant, scope->constants)
        add(namer, constant->name, (ScopeMember){MEMBER_CONSTANT, .constant = constant});
    FOR_EACH (enumeration, scope->enums)
        FOR_EACH (each, enumeration->enumerators)
            if (!enumeration->is_scoped)
                add(namer, each.name,
                    (ScopeMember){MEMBER_ENUMERATOR, .enumeration = enumeration,
                                  .enumerator = each_index});
}

static void record_path(Namer *namer, const void *type, const char *name)
{
    const char *outer = map_get_address(&namer->layer->paths, namer->scope->scope);
    map_put_address(namer->arena, &namer->layer->paths, type,
                    outer ? CONCAT(namer->arena, outer, ".", name) : name);
}

static void add_types(Namer *namer, const ApiScope *scope)
{
    FOR_EACH (child, scope->children)
        record_path(namer, child,
                    add(namer, child->name, (ScopeMember){MEMBER_SCOPE, .scope = child})->name);
    FOR_EACH (each, scope->enums) {
        record_path(namer, each,
                    add(namer, each->name, (ScopeMember){MEMBER_ENUM, .enumeration = each})->name);
        LIST_PUSH(namer->arena, &namer->layer->enums, each);
    }
    FOR_EACH (alias, scope->aliases)
        add(namer, alias->name,
            (ScopeMember){alias->scope ? MEMBER_SCOPE : MEMBER_ENUM, .is_alias = true,
                          .enumeration = alias->enumeration, .scope = alias->scope});
}

static void add_own_methods(Namer *namer, const ApiClass *class)
{
    ScopeMember *init = add_as(namer, "__init__", (ScopeMember){.kind = MEMBER_INIT});
    FOR_EACH (call, class->scope->calls)
        if (call->kind == CALL_CONSTRUCTOR && !call->is_shadowed)
            LIST_PUSH(namer->arena, &init->calls, call);
    // A subclass would take over a name that it must implement.
    if (class->implementation)
        FOR_EACH (override, class->implementation->overrides)
            if (!map_get(&namer->scope->by_name, override->name))
                map_put(namer->arena, &namer->scope->by_name, override->name, init);
    add_as(namer, "close", (ScopeMember){.kind = MEMBER_CLOSE});
}

static void name_scope(Namer namer, const ApiScope *scope)
{
    namer.scope = ARENA_NEW(namer.arena, PythonScope);
    namer.scope->scope = scope;
    LIST_PUSH(namer.arena, &namer.layer->scopes, namer.scope);
    map_put_address(namer.arena, &namer.layer->scopes_by_address, scope, namer.scope);
    ApiCalls calls = calls_of(&namer, scope);
    add_overloads(&namer, calls);
    add_values(&namer, scope);
    add_types(&namer, scope);
    add_unique_names(&namer, calls);
    if (scope->class)
        add_own_methods(&namer, scope->class);
    FOR_EACH (child, scope->children)
        name_scope(namer, child);
}

ClassLayer *pyclass_name_members(Plan *plan)
{
    ClassLayer *layer = ARENA_NEW(plan->arena, ClassLayer);
    layer->api = plan->model->api;
    name_scope((Namer){plan, plan->arena, .layer = layer}, layer->api->root);
    // The module's helpers give way to these.
    FOR_EACH (member, layer->scopes.items[0]->members)
        map_put(plan->arena, &plan->values, member->name, layer->api->value);
    return layer;
}
