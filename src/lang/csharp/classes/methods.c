// Functions, methods and constructors. Each is a member under its unique name. Under its C++ name
// it is an overload too, unless a better one has the same signature in C#, as `f(long)` and `f(long
// long)` do.
#include "lang/csharp/classes/classes.h"

static bool is_constructor(const CsMethod *method)
{
    return method->body.call->kind == CALL_CONSTRUCTOR || method->body.call->kind == CALL_IMPLEMENT;
}

static bool changes(const ApiType *type)
{
    return type->kind == API_OBJECT && type->hold != HOLD_COPY && !type->is_const;
}

static bool takes_away(const ApiType *type)
{
    return type->kind == API_OBJECT && (type->hold == HOLD_MOVED || type->hold == HOLD_OWNED);
}

// The lowest wins. As in C++, an object that is not const prefers a reference that is not.
static int badness(const ApiCall *call)
{
    int total = call->is_shadowed ? 1 << 20 : 0;
    FOR_EACH (param, call->params) {
        total += takes_away(param.type) ? 1 << 10 : 0;
        total += param.type->kind == API_OBJECT && param.type->hold == HOLD_SHARED ? 1 << 5 : 0;
        total += param.type->kind == API_C_STRING; // it would lose a NUL
        total -= changes(param.type);
    }
    return total;
}

// A pointer to one number is often meant, which is easier to pass by `ref`.
static bool may_be_ref(ApiParam param)
{
    const Type *target = param.type->kind == API_POINTER ? param.type->c_type->inner : NULL;
    return target && param.type->is_pointer && !param.is_retained && !target->is_const &&
           (target->kind == TYPE_BOOL || target->kind == TYPE_FLOAT ||
            (target->kind == TYPE_INT && target->size > 1));
}

static const char *signature_of(CsClasses *c, const CsBody *body, bool has_refs)
{
    Strings types = {0};
    FOR_EACH (param, body->params)
        LIST_PUSH(c->arena, &types,
                  has_refs && may_be_ref(param) ? JOIN(c, "ref ", cs_referred_type(c, param.type))
                                                : cs_bare_type(c, param.type, cs_place_of(param)));
    return JOIN(c, body->call->name, "(", strings_join(c->arena, types, ", "), ")");
}

static const char *shared_name(CsClasses *c, Map *names, Map *taken, const char *name)
{
    if (!map_get(names, name))
        map_put(c->arena, names, name, cs_claim_member(c, taken, name));
    return map_get(names, name);
}

CsMethods cs_choose_methods(CsClasses *c, ApiCalls calls, Map *taken, Map *chosen)
{
    CsMethods methods = {0};
    Map names = {0};
    FOR_EACH (call, calls) {
        CsMethod *method = ARENA_NEW(c->arena, CsMethod);
        CsBody body = cs_body_of(c, call);
        *method = (CsMethod){body, shared_name(c, &names, taken, call->name),
                             .signature = signature_of(c, &body, false)};
        LIST_PUSH(c->arena, &methods, method);
        const CsMethod *rival = map_get(chosen, method->signature);
        if (!rival || badness(call) < badness(rival->body.call))
            map_put(c->arena, chosen, method->signature, method);
    }
    FOR_EACH (method, methods) {
        const ApiCall *call = method->body.call;
        method->is_chosen = map_get(chosen, method->signature) == method;
        bool has_one_name = method->is_chosen && text_equal(call->name, call->unique_name);
        method->own_name =
            has_one_name ? method->name : cs_claim_member(c, taken, call->unique_name);
    }
    return methods;
}

static const char *result_type(CsClasses *c, const CsMethod *method)
{
    return cs_api_type(c, method->body.call->result, AT_RESULT);
}

static const char *returned_call(CsClasses *c, const CsMethod *method, const char *arguments)
{
    return JOIN(c, cs_is_ref(method->body.call->result, AT_RESULT) ? "ref " : "", method->own_name,
                "(", arguments, ")");
}

static void start_method(CsClasses *c, const CsMethod *method, const char *name,
                         const char *parameters)
{
    const ApiCall *call = method->body.call;
    bool is_to_string = call->has_self && text_equal(name, "ToString") && !*parameters &&
                        (call->result->kind == API_STRING || call->result->kind == API_C_STRING);
    cs_call_notes(c, call);
    CS_START(c->e, call->has_self ? "public " : "public static ", is_to_string ? "override " : "",
             result_type(c, method), " ", name, "(", parameters, ")");
}

// The condition under which C++ would call `other`, because something is const; or "".
static const char *const_condition(CsClasses *c, const CsMethod *method, const ApiCall *other)
{
    const ApiCall *call = method->body.call;
    Strings reasons = {0};
    if (call->has_self != other->has_self || (other->is_shadowed && other != call->const_twin))
        return "";
    if (call->has_self && !call->is_const && other->is_const)
        LIST_PUSH(c->arena, &reasons, "this.IsConst");
    FOR_EACH (param, other->params) {
        if (takes_away(param.type))
            return "";
        if (changes(call->params.items[param_index].type) && !changes(param.type))
            LIST_PUSH(c->arena, &reasons,
                      JOIN(c, method->body.names.items[param_index], " is { IsConst: true }"));
    }
    return strings_join(c->arena, reasons, " || ");
}

static void write_const_choices(CsClasses *c, const CsMethod *method, CsMethods methods)
{
    FOR_EACH (other, methods) {
        if (other->is_chosen || !text_equal(other->signature, method->signature) ||
            !text_equal(cs_bare_type(c, other->body.call->result, AT_RESULT),
                        cs_bare_type(c, method->body.call->result, AT_RESULT)))
            continue;
        const char *condition = const_condition(c, method, other->body.call);
        const char *call = returned_call(c, other, cs_arguments(c, &method->body));
        if (!*condition)
            continue;
        CS_LINE(c->e, "if (", condition, ")");
        if (method->body.call->result->kind == API_VOID)
            CS_LINE(c->e, "    { ", call, "; return; }");
        else
            CS_LINE(c->e, "    return ", call, ";");
    }
}

static void write_ref_overload(CsClasses *c, const CsMethod *method, Map *chosen)
{
    const CsBody *body = &method->body;
    const char *signature = signature_of(c, body, true);
    if (map_get(chosen, signature))
        return;
    map_put(c->arena, chosen, signature, method);
    CsBody pinned = {.params = body->params};
    Strings parameters = {0}, pins = {0};
    FOR_EACH (param, body->params) {
        const char *name = body->names.items[param_index];
        const char *type = cs_api_type(c, param.type, cs_place_of(param));
        const char *pin = JOIN(c, "__a", cs_number(c->e, param_index));
        if (may_be_ref(param)) {
            LIST_PUSH(c->arena, &pins, JOIN(c, "fixed (void* ", pin, " = &", name, ")"));
            pin = JOIN(c, "(", type, ")", pin);
            type = JOIN(c, "ref ", cs_referred_type(c, param.type));
        }
        LIST_PUSH(c->arena, &parameters, JOIN(c, type, " ", name));
        LIST_PUSH(c->arena, &pinned.names, may_be_ref(param) ? pin : name);
    }
    start_method(c, method, method->name, strings_join(c->arena, parameters, ", "));
    buf_putc(c->e->out, '\n');
    cs_open(c->e);
    FOR_EACH (pin, pins)
        CS_LINE(c->e, pin);
    CS_LINE(c->e, body->call->result->kind == API_VOID ? "    " : "    return ",
            returned_call(c, method, cs_arguments(c, &pinned)), ";");
    cs_close(c->e);
}

static void write_method(CsClasses *c, const CsMethod *method, CsMethods methods, Map *chosen)
{
    const char *parameters = cs_parameters(c, &method->body);
    start_method(c, method, method->own_name, parameters);
    buf_putc(c->e->out, '\n');
    cs_open(c->e);
    if (method->is_chosen)
        write_const_choices(c, method, methods);
    cs_statements(c, &method->body);
    cs_close(c->e);
    if (method->is_chosen && method->own_name != method->name) {
        start_method(c, method, method->name, parameters);
        BUF_CAT(c->e->out, " => ", returned_call(c, method, cs_arguments(c, &method->body)), ";\n");
    }
    if (method->is_chosen)
        write_ref_overload(c, method, chosen);
}

static void write_constructor(CsClasses *c, const ApiScope *scope, const CsMethod *method)
{
    CsBody body = method->body;
    const char *parameters = cs_parameters(c, &body);
    bool is_subclass = body.call->kind == CALL_IMPLEMENT;
    if (method->is_chosen) {
        cs_call_notes(c, body.call);
        CS_LINE(c->e, is_subclass ? "protected " : "public ",
                is_subclass ? "Subclass" : map_get_address(&c->names, scope), "(", parameters,
                is_subclass ? ") : base" : ") : this", "(default(__Blank))");
        cs_open(c->e);
        cs_statements(c, &body);
        cs_close(c->e);
    }
    if (is_subclass || (method->is_chosen && method->own_name == method->name))
        return;
    start_method(c, method, method->own_name, parameters);
    if (method->is_chosen) {
        BUF_CAT(c->e->out, " => new(", cs_arguments(c, &body), ");\n");
        return;
    }
    buf_putc(c->e->out, '\n');
    cs_open(c->e);
    body.made = "__made";
    CS_LINE(c->e, result_type(c, method), " __made = new(default(__Blank));");
    cs_statements(c, &body);
    CS_LINE(c->e, "return __made;");
    cs_close(c->e);
}

void cs_methods(CsClasses *c, const ApiScope *scope, CsMethods methods, Map *chosen)
{
    FOR_EACH (method, methods)
        if (is_constructor(method))
            write_constructor(c, scope, method);
        else
            write_method(c, method, methods, chosen);
}
