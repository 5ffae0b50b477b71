// Functions and variables. Each calls through an unmanaged function pointer, which costs what a
// DllImport does, and unlike one can return a status when its symbol is missing.
#include "lang/csharp/emitter.h"

#include "pass/names.h"

// The field that keeps the address.
static const char *slot_of(CsEmitter *e, const Decl *decl)
{
    return CONCAT(e->arena, "__Symbols.", cs_name(e, name_of(e->plan, decl)));
}

static const char *library_and_symbol(CsEmitter *e, const Decl *decl)
{
    return CONCAT(e->arena, cs_number(e, callee_of(e->plan, decl)->library), ", ",
                  cs_string(e, callee_lookup_name(e->arena, callee_of(e->plan, decl))));
}

const char *cs_symbol_arguments(CsEmitter *e, const Decl *decl)
{
    return CONCAT(e->arena, "ref ", slot_of(e, decl), ", ", library_and_symbol(e, decl));
}

const char *cs_outer_type(CsEmitter *e, const Type *type)
{
    return cs_is_bool(type) ? "bool" : cs_type(e, type);
}

struct CsCall {
    const Signature *signature;
    FlatCall flat;
    const char **params;
    const char *rest; // the parameter that takes the unnamed arguments, if it is variadic
    Map *locals;      // the names of the parameters and the variables
};

static void write_when_missing(CsEmitter *e, const Callee *callee, const CsCall *call)
{
    const char *which = library_and_symbol(e, callee->decl);
    const char *status = callee->not_found ? cs_scalar(e, &(Value){.integer = *callee->not_found},
                                                       call->signature->result)
                                           : NULL;
    switch (callee->when_missing) {
    case MISSING_FAILS:
        CS_LINE(e, "    throw __Loader.Missing(", which, ");");
        break;
    case MISSING_RETURNS_STATUS:
        CS_LINE(e, "    return ", status, ";");
        break;
    case MISSING_RETURNS_MESSAGE:
        CS_LINE(e, "    return __Loader.Message(", which, ");");
        break;
    case MISSING_STORES_MESSAGE:
        cs_open(e);
        CS_LINE(e, "if (", call->params[1], " != null)");
        CS_LINE(e, "    *", call->params[1], " = __Loader.Message(", which, ");");
        CS_LINE(e, "return ", status, ";");
        cs_close(e);
        break;
    }
}

// Declares a pointer to room on the stack that is aligned as C needs, and returns its name.
static const char *aligned_room(CsEmitter *e, const CsCall *call, const Type *type)
{
    const char *pointer = cs_pointer_to(e, type);
    const char *room = names_claim(e->plan, call->locals, "room", type);
    const char *aligned = names_claim(e->plan, call->locals, "aligned", type);
    uint64_t align = type->align > 16 ? type->align : 16;
    CS_LINE(e, "byte* ", room, " = stackalloc byte[", cs_number(e, type->size + align), "];");
    CS_LINE(e, pointer, " ", aligned, " = (", pointer, ")__Memory.AlignUp(", room, ", ",
            cs_number(e, align), ");");
    return aligned;
}

static const char *word_argument(CsEmitter *e, const CsCall *call, Word word)
{
    if (word.kind == WORD_FILLER || word.kind == WORD_FLOAT_FILLER)
        return "0";
    if (word.kind == WORD_RESULT)
        return aligned_room(e, call, call->signature->result);
    const Type *type = call->signature->params.items[word.param].type;
    const char *name = call->params[word.param];
    if (word.kind == WORD_PARAM)
        return cs_is_bool(type) ? CONCAT(e->arena, name, " ? (byte)1 : (byte)0") : name;
    if (word.kind != WORD_COPY)
        return CONCAT(e->arena, "__Memory.Bytes<", cs_type(e, type), ", ",
                      cs_word_type(e, call->signature, word), ">(", name, ", ",
                      cs_number(e, word.offset), ")");
    const char *copy = aligned_room(e, call, type);
    CS_LINE(e, "*", copy, " = ", name, ";");
    return copy;
}

static const char *returned(CsEmitter *e, const CsCall *call, const char *result)
{
    const Type *type = call->signature->result;
    switch (call->flat.result_form) {
    case RESULT_IN_WORDS:
        return CONCAT(e->arena, "__Memory.Bytes<", cs_result_words_type(e, call->flat.result), ", ",
                      cs_type(e, type), ">(", result, ", 0)");
    case RESULT_THROUGH_POINTER:
        return CONCAT(e->arena, "*", result);
    case RESULT_AS_DECLARED:
        break;
    }
    return cs_is_bool(type) ? CONCAT(e->arena, result, " != 0") : result;
}

static void write_call(CsEmitter *e, const char *address, const CsCall *call)
{
    const Signature *signature = call->signature;
    Strings arguments = {0};
    FOR_EACH (word, call->flat.arguments)
        LIST_PUSH(e->arena, &arguments, word_argument(e, call, word));
    if (signature->is_variadic)
        cs_place_variadic(e, signature, call->rest, call->locals, &arguments);
    bool has_result = cs_kind(e, signature->result) != CS_VOID;
    const char *result = names_claim(e->plan, call->locals, "result", signature);
    CS_LINE(e, "__LastError.Clear();");
    CS_LINE(e,
            has_result ? CONCAT(e->arena, cs_call_result_type(e, signature, &call->flat), " ",
                                result, " = ")
                       : "",
            "((", cs_function_pointer(e, signature, &call->flat), ")", address, ")(",
            strings_join(e->arena, arguments, ", "), ");");
    CS_LINE(e, "__LastError.Save();");
    if (has_result)
        CS_LINE(e, "return ", returned(e, call, result), ";");
}

// The JIT keeps only the branch of the platform that it runs on.
static void write_call_for_each_platform(CsEmitter *e, const char *address, const CsCall *call)
{
    const Plan *plan = e->plan;
    FOR_EACH (platform, plan->model->platforms) {
        if (platform_index + 1 == plan->model->platforms.count)
            CS_LINE(e, "else");
        else
            CS_LINE(e, platform_index ? "else " : "",
                    "if (__Loader.Target == ", cs_number(e, platform_index), ")");
        Plan there = plan_on(plan, platform);
        CsCall own = *call;
        own.flat = flatten_with_arguments(&there, call->signature);
        cs_open(e);
        e->call_plan = &there;
        write_call(e, address, &own);
        e->call_plan = plan;
        cs_close(e);
    }
}

// The address of a local variable compiles, and would fault in C only now and then.
static void write_alignment_check(CsEmitter *e, const Type *type, const char *name)
{
    const Type *pointer = type_resolve(type);
    const Decl *record = pointer->kind == TYPE_POINTER ? type_record(pointer->inner) : NULL;
    if (record && plan_declares(e->plan, record) && cs_is_over_aligned(e, record) &&
        pointer->inner->align > pointer->size)
        CS_LINE(e, "__Memory.CheckAlignment(", name, ", ", cs_number(e, pointer->inner->align),
                ", ", cs_string(e, name_of(e->plan, record)), ");");
}

const CsCall *cs_open_method(CsEmitter *e, const char *modifiers, const char *name,
                             const Signature *signature)
{
    CsCall *call = ARENA_NEW(e->arena, CsCall);
    *call =
        (CsCall){signature, flatten_with_arguments(e->plan, signature),
                 names_of_params(e->plan, signature, false), .locals = ARENA_NEW(e->arena, Map)};
    if (!signature->is_variadic)
        CS_LINE(e, "[MethodImpl(MethodImplOptions.AggressiveInlining)]");
    CS_START(e, modifiers, cs_outer_type(e, signature->result), " ", cs_name(e, name), "(");
    FOR_EACH (param, signature->params) {
        names_claim(e->plan, call->locals, call->params[param_index], param.type);
        call->params[param_index] = cs_name(e, call->params[param_index]);
        // A record of no size is not passed at all.
        const char *type = cs_outer_type(e, param.type);
        BUF_CAT(e->out, param_index ? ", " : "",
                cs_kind(e, param.type) == CS_VOID ? "global::System.ValueTuple" : type, " ",
                call->params[param_index]);
    }
    if (signature->is_variadic) {
        call->rest = names_claim(e->plan, call->locals, "rest", signature);
        BUF_CAT(e->out, signature->params.count ? ", " : "", cs_variadic_parameter(e, call->rest));
    }
    buf_puts(e->out, ")\n");
    cs_open(e);
    return call;
}

void cs_close_method(CsEmitter *e, const char *address, const CsCall *call)
{
    FOR_EACH (param, call->signature->params)
        write_alignment_check(e, param.type, call->params[param_index]);
    if (flatten_differs_by_platform(e->plan, call->signature))
        write_call_for_each_platform(e, address, call);
    else
        write_call(e, address, call);
    cs_close(e);
}

static void write_function(CsEmitter *e, const Callee *callee)
{
    const Decl *decl = callee->decl;
    const CsCall *call =
        cs_open_method(e, "public static ", name_of(e->plan, decl), decl->type->function);
    CS_LINE(e, "if (", slot_of(e, decl), " == 0 && !__Loader.Find(", cs_symbol_arguments(e, decl),
            "))");
    write_when_missing(e, callee, call);
    cs_close_method(e, slot_of(e, decl), call);
}

static void write_variable(CsEmitter *e, const Decl *decl)
{
    const Type *type = decl->type;
    const char *address = CONCAT(e->arena, "__Loader.Require(", cs_symbol_arguments(e, decl), ");");
    const char *name = cs_property_name(e, decl);
    const char *spelled = type->size ? cs_type(e, type) : cs_pointer_to(e, type);
    if (type->size)
        CS_LINE(e, type->is_const ? "public static ref readonly " : "public static ref ", spelled,
                " ", name, " => ref *(", spelled, "*)", address);
    else
        CS_LINE(e, "public static ", spelled, " ", name, " => (", spelled, ")", address);
}

void cs_functions(CsEmitter *e)
{
    FOR_EACH (callee, e->plan->callees) {
        if (!cs_has_c_shape(e, callee->decl))
            continue;
        cs_separate(e);
        cs_decl_notes(e, callee->decl, NULL);
        if (callee->decl->kind == DECL_FUNCTION)
            write_function(e, callee);
        else
            write_variable(e, callee->decl);
    }
}
