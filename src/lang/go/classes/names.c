// Names everything in the class layer. Go raises a name's first letter, so two may clash; the one
// that had a capital already keeps its spelling, and the other gains an underscore.
#include "lang/go/classes/classes.h"

#include "pass/names.h"

typedef struct {
    const char *wanted;
    const char **name;
} NameRequest;

typedef LIST(NameRequest) NameRequests;

GoClass *go_class(const Emitter *e, const ApiClass *class)
{
    GoClass *found = map_get_address(&e->classes->classes, class);
    if (!found) {
        found = ARENA_NEW(e->arena, GoClass);
        map_put_address(e->arena, &e->classes->classes, class, found);
    }
    return found;
}

const char *go_api_name(const Emitter *e, const void *item)
{
    return *(const char **)map_get_address(&e->classes->names, item);
}

const char *go_shim_function(const Emitter *e, const Decl *decl)
{
    return go_raw_name(e, name_of(e->plan, decl));
}

static void request(const Emitter *e, NameRequests *requests, const void *item, const char *wanted)
{
    const char **name = ARENA_NEW(e->arena, const char *);
    map_put_address(e->arena, &e->classes->names, item, (const void *)name);
    LIST_PUSH(e->arena, requests, ((NameRequest){wanted, name}));
}

static const char *claim(const Emitter *e, Map *taken, const char *wanted)
{
    return names_claim(e->plan, taken, names_public(e->plan, wanted), taken);
}

static void assign_names(const Emitter *e, NameRequests requests, Map *taken)
{
    FOR_EACH (each, requests)
        if (text_equal(each.wanted, names_public(e->plan, each.wanted)))
            *each.name = claim(e, taken, each.wanted);
    FOR_EACH (each, requests)
        if (!*each.name)
            *each.name = claim(e, taken, each.wanted);
}

// Its symbol, less the shim's name.
static const char *function_name(const Emitter *e, const ApiCall *call)
{
    return call->symbol + strlen(e->plan->model->api->name) + strlen("_");
}

static const char *variable_name(const Emitter *e, const ApiScope *scope, const char *name)
{
    return *scope->flat_name ? CONCAT(e->arena, scope->flat_name, "_", name) : name;
}

static const char *setter_name(const Emitter *e, const char *getter)
{
    return CONCAT(e->arena, "Set", getter);
}

// The package's scope

static void request_declared(const Emitter *e, NameRequests *requests, const ApiScope *scope)
{
    if (scope->class)
        LIST_PUSH(e->arena, requests,
                  ((NameRequest){scope->flat_name, &go_class(e, scope->class)->name}));
    FOR_EACH (enumeration, scope->enums) {
        request(e, requests, enumeration, enumeration->flat_name);
        FOR_EACH (each, enumeration->enumerators)
            request(e, requests, &enumeration->enumerators.items[each_index], each.flat_name);
    }
    FOR_EACH (constant, scope->constants)
        request(e, requests, constant, constant->flat_name);
    FOR_EACH (alias, scope->aliases)
        request(e, requests, alias, alias->flat_name);
    FOR_EACH (call, scope->calls)
        if (!call->has_self)
            request(e, requests, call, function_name(e, call));
    FOR_EACH (field, scope->fields)
        if (!field->get->has_self)
            request(e, requests, field->get, variable_name(e, scope, field->name));
    FOR_EACH (child, scope->children)
        request_declared(e, requests, child);
}

static void request_for_class(const Emitter *e, NameRequests *requests, const ApiClass *class)
{
    GoClass *own = go_class(e, class);
    if (!class->implementation)
        return;
    FOR_EACH (call, class->implementation->constructors)
        request(e, requests, call, function_name(e, call));
    NameRequest required = {CONCAT(e->arena, own->name, "_methods"), &own->methods_name};
    NameRequest all = {CONCAT(e->arena, own->name, "_all_methods"), &own->all_methods_name};
    LIST_PUSH(e->arena, requests, required);
    LIST_PUSH(e->arena, requests, all);
}

static void name_made_up(Emitter *e, const Api *api)
{
    NameRequests requests = {0};
    FOR_EACH (call, api->calls)
        if (call->kind == CALL_SET && !call->has_self)
            request(e, &requests, call, setter_name(e, go_api_name(e, call->field->get)));
    FOR_EACH (class, api->classes)
        request_for_class(e, &requests, class);
    assign_names(e, requests, &e->made_up);
    FOR_EACH (class, api->classes) {
        FOR_EACH (ancestor, class->ancestors) {
            GoClass *base = go_class(e, ancestor->class);
            if (!base->any_name)
                base->any_name = claim(e, &e->made_up, CONCAT(e->arena, "Any", base->name));
        }
    }
}

// Members

static void add_method(const Emitter *e, GoClass *class, const ApiCall *call,
                       const ApiAncestor *ancestor, const char *name)
{
    LIST_PUSH(e->arena, &class->methods, ((GoMethod){name, call, ancestor}));
}

static void add_members(const Emitter *e, const ApiClass *class)
{
    GoClass *own = go_class(e, class);
    FOR_EACH (call, class->scope->calls)
        if (call->has_self)
            add_method(e, own, call, NULL, NULL);
    FOR_EACH (field, class->scope->fields)
        if (field->get->has_self && !class->is_plain)
            add_method(e, own, field->get, NULL, NULL);
    FOR_EACH (ancestor, class->ancestors) {
        FOR_EACH (call, ancestor->inherited_calls)
            if (call->has_self)
                add_method(e, own, call, ancestor, NULL);
        FOR_EACH (field, ancestor->inherited_fields)
            if (field->get->has_self)
                add_method(e, own, field->get, ancestor, NULL);
    }
}

static void add_made_up(const Emitter *e, GoClass *class, const ApiCall *call,
                        const ApiAncestor *ancestor, const char *wanted)
{
    add_method(e, class, call, ancestor, claim(e, &class->taken, wanted));
}

static const char *cast_name(const Emitter *e, const ApiClass *target)
{
    return CONCAT(e->arena, "As", names_public(e->plan, target->scope->name));
}

static void name_overrides(const Emitter *e, const ApiClass *class)
{
    GoClass *own = go_class(e, class);
    NameRequests requests = {0};
    FOR_EACH (override, class->implementation->overrides) {
        request(e, &requests, override, override->unique_name);
        if (override->base)
            add_made_up(e, own, override->base, NULL, override->base->unique_name);
    }
    assign_names(e, requests, &(Map){0});
}

static void name_members(const Emitter *e, const ApiClass *class)
{
    GoClass *own = go_class(e, class);
    NameRequests requests = {0};
    if (!class->is_plain)
        claim(e, &own->taken, "Close");
    FOR_EACH (field, class->scope->fields)
        if (field->get->has_self && class->is_plain)
            request(e, &requests, field, field->name);
    add_members(e, class);
    FOR_EACH (method, own->methods) {
        const ApiCall *call = method.call;
        NameRequest each = {call->field ? call->field->name : call->unique_name,
                            &own->methods.items[method_index].name};
        LIST_PUSH(e->arena, &requests, each);
    }
    assign_names(e, requests, &own->taken);

    FOR_EACH (method, own->methods)
        if (method.call->kind == CALL_GET && method.call->field->set)
            add_made_up(e, own, method.call->field->set, method.ancestor,
                        setter_name(e, method.name));
    if (class->implementation)
        name_overrides(e, class);
    // A class comes after its bases, so their own members have had their turn.
    FOR_EACH (ancestor, class->ancestors) {
        add_made_up(e, own, ancestor->upcast, NULL, cast_name(e, ancestor->class));
        if (ancestor->downcast)
            add_made_up(e, go_class(e, ancestor->class), ancestor->downcast, NULL,
                        cast_name(e, class));
    }
}

void go_name_classes(Emitter *e)
{
    const Api *api = e->plan->model->api;
    NameRequests requests = {0};
    e->classes = ARENA_NEW(e->arena, ClassLayer);
    claim(e, &e->made_up, name_of(e->plan, api->value));
    request_declared(e, &requests, api->root);
    assign_names(e, requests, &e->made_up);
    name_made_up(e, api);
    FOR_EACH (class, api->classes)
        name_members(e, class);
}

const char **go_api_param_names(const Emitter *e, ApiParams params)
{
    static const char *const reserved[] = {"self",  "methods", "result", "err",
                                           "error", "string",  "any",    NULL};
    const char **names = ARENA_ARRAY(e->arena, const char *, params.count);
    Map taken = {0};
    FOR_EACH (param, params) {
        const char *name = names_escape(e->plan, param.name);
        if (text_starts_with(name, "cpp") && name[3])
            name = CONCAT(e->arena, "_", name);
        while (text_index(name, reserved) >= 0 || map_get(&e->made_up, name) ||
               map_get(&taken, name))
            name = CONCAT(e->arena, name, "_");
        map_put(e->arena, &taken, name, name);
        names[param_index] = name;
    }
    return names;
}
