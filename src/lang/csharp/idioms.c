// With --idiomatic, the methods that return results and throw. Each calls the method of `Raw` that
// has C's shape. pass/roles/idioms.h lists the steps.
#include "lang/csharp/emitter.h"

#include "base/text.h"
#include "pass/abi/abi.h"
#include "pass/roles/idioms.h"

typedef struct {
    CsEmitter *e;
    const Idiom *idiom;
    const Signature *signature;
    const char **names;
    size_t result_count;
} Wrapper;

#define TEXT(m, ...) CONCAT((m)->e->arena, __VA_ARGS__)

static const char *name_of_part(const Wrapper *m, const IdiomParam *part)
{
    return cs_name(m->e, m->names[part - m->idiom->params]);
}

// A variable that belongs to the parameter.
static const char *local(const Wrapper *m, const char *word, const IdiomParam *part)
{
    return TEXT(m, "__", word, cs_number(m->e, (uint64_t)(part - m->idiom->params)));
}

static const Type *c_type(const Wrapper *m, const IdiomParam *part)
{
    return m->signature->params.items[part - m->idiom->params].type;
}

// Types

// A callback whose records are passed as words stays a function pointer.
static bool is_delegate(const Wrapper *m, const IdiomParam *part)
{
    const Signature *callback = type_signature(c_type(m, part));
    return part->use == USE_CALLBACK && !callback->is_variadic &&
           !abi_problem(m->e->plan, callback).kind && !flatten_is_needed(m->e->plan, callback);
}

static const char *delegate_name(const Wrapper *m, const IdiomParam *part)
{
    return cs_helper_name(m->e, TEXT(m, name_of(m->e->plan, m->idiom->function), "_",
                                     m->names[part - m->idiom->params], "_delegate"));
}

static bool is_over_aligned(const Wrapper *m, const Type *type)
{
    return type_record(type) && cs_is_over_aligned(m->e, type_record(type));
}

// A reference can be neither null nor aligned further than .NET does.
static bool is_reference(const Wrapper *m, const IdiomParam *part)
{
    return part->use == USE_REFERENCE && !part->is_optional && !is_over_aligned(m, part->element);
}

static bool is_span(const IdiomParam *part)
{
    return part->use == USE_ARRAY || part->use == USE_BYTES;
}

static const char *array_element(const Wrapper *m, const IdiomParam *part)
{
    const Type *element = part->element ? type_resolve(part->element) : NULL;
    bool is_char = element && element->kind == TYPE_INT && element->integer.rank == INT_PLAIN_CHAR;
    return !element || is_char || part->is_text ? "byte" : cs_element_type(m->e, part->element);
}

static const char *given_type(const Wrapper *m, const IdiomParam *part)
{
    if (is_span(part))
        return TEXT(m, "global::System.", part->is_written ? "Span<" : "ReadOnlySpan<",
                    part->is_text ? "string" : array_element(m, part), ">");
    if (is_reference(m, part))
        return TEXT(m, part->is_written ? "ref " : "in ", cs_type(m->e, part->element));
    if (is_delegate(m, part))
        return TEXT(m, delegate_name(m, part), "?");
    if (part->use == USE_STRING)
        return part->is_optional ? "string?" : "string";
    if (part->use == USE_KERNEL_ARGUMENTS)
        return "global::System.ReadOnlySpan<object>";
    const Type *type = part->use == USE_INOUT ? part->element : c_type(m, part);
    return cs_kind(m->e, type) == CS_VOID ? "global::System.ValueTuple" : cs_outer_type(m->e, type);
}

// A tuple cannot hold a pointer.
static const char *value_type(const Wrapper *m, const Type *type)
{
    return m->result_count > 1 && cs_kind(m->e, type) == CS_POINTER ? "nint"
                                                                    : cs_outer_type(m->e, type);
}

static const char *result_type(const Wrapper *m, const IdiomParam *part)
{
    const char *type = "string?";
    if (part->use == USE_OUT_ARRAY)
        type = part->is_text ? "string" : TEXT(m, array_element(m, part), "[]");
    else if (part->use != USE_OUT_STRING)
        type = value_type(m, part->element);
    // Some names with capitals are the tuple's own.
    const char *name = m->names[part - m->idiom->params];
    return m->result_count > 1 && *name >= 'a' ? TEXT(m, type, " ", name_of_part(m, part)) : type;
}

static bool returns_own_result(const Wrapper *m)
{
    return m->idiom->returns == RETURN_STRING ||
           (m->idiom->returns == RETURN_VALUE && cs_kind(m->e, m->signature->result) != CS_VOID);
}

static const char *as_tuple(const Wrapper *m, Strings items)
{
    return items.count == 1 ? items.items[0]
                            : TEXT(m, "(", strings_join(m->e->arena, items, ", "), ")");
}

static const char *callback_parameters(const Wrapper *m, const IdiomParam *part, bool has_types)
{
    Strings params = {0};
    FOR_EACH (param, type_signature(c_type(m, part))->params)
        LIST_PUSH(m->e->arena, &params,
                  TEXT(m, has_types ? cs_type(m->e, param.type) : "", has_types ? " __p" : "__p",
                       cs_number(m->e, param_index)));
    return TEXT(m, "(", strings_join(m->e->arena, params, ", "), ")");
}

static void write_delegate(const Wrapper *m, const IdiomParam *part)
{
    const Signature *callback = type_signature(c_type(m, part));
    cs_separate(m->e);
    CS_LINE(m->e,
            "[UnmanagedFunctionPointer(global::System.Runtime.InteropServices.CallingConvention.",
            callback->convention == CONVENTION_STDCALL ? "StdCall)]" : "Cdecl)]");
    CS_LINE(m->e, "public delegate ", cs_type(m->e, callback->result), " ", delegate_name(m, part),
            callback_parameters(m, part, true), ";");
}

static void write_heading(const Wrapper *m)
{
    CsEmitter *e = m->e;
    const Idiom *idiom = m->idiom;
    Strings given = {0}, results = {0};
    if (idiom_returns_status(idiom))
        LIST_PUSH(e->arena, &results, cs_type(e, idiom->status.type));
    if (returns_own_result(m))
        LIST_PUSH(e->arena, &results,
                  idiom->returns == RETURN_STRING ? "string?"
                                                  : value_type(m, m->signature->result));
    FOR_EACH_PART (part, m->idiom) {
        if (is_delegate(m, part))
            write_delegate(m, part);
        if (use_is_given(part->use))
            LIST_PUSH(e->arena, &given, TEXT(m, given_type(m, part), " ", name_of_part(m, part)));
        if (use_is_result(part->use))
            LIST_PUSH(e->arena, &results, result_type(m, part));
    }
    cs_separate(e);
    cs_decl_notes(e, idiom_documented(e->plan, idiom), NULL);
    CS_LINE(e, "[MethodImpl(MethodImplOptions.AggressiveInlining)]");
    CS_LINE(e, "public static ", results.count ? as_tuple(m, results) : "void", " ",
            cs_name(e, name_of(e->plan, idiom->function)), "(", strings_join(e->arena, given, ", "),
            ")");
}

// Before the call

static void write_mistake(const Wrapper *m, const char *condition, const IdiomParam *part,
                          const char *what)
{
    CS_LINE(m->e, "if (", condition, ")");
    CS_LINE(m->e, "    throw __Parts.Mistake(",
            cs_string(m->e, TEXT(m, m->idiom->function->name, ": ",
                                 m->names[part - m->idiom->params], what)),
            ");");
}

static const char *count_of(const Wrapper *m, const IdiomParam *part)
{
    if (part->fixed)
        return cs_number(m->e, part->fixed);
    if (idiom_takes_room(m->idiom, part))
        return "__room";
    const IdiomParam *count = &m->idiom->params[part->count];
    return count->use == USE_COUNT ? local(m, "count", count)
                                   : TEXT(m, "(ulong)", name_of_part(m, count));
}

static void write_count(const Wrapper *m, const IdiomParam *count)
{
    const char *name = local(m, "count", count);
    CS_LINE(m->e, "ulong ", name, " = 0;");
    FOR_EACH_PART (part, m->idiom)
        if (part->use == USE_ARRAY && !part->fixed && part->count == count - m->idiom->params)
            CS_LINE(m->e, name, " = global::System.Math.Max(", name, ", __Parts.CountFor(",
                    name_of_part(m, part), ".Length, ", cs_number(m->e, part->fewer), "));");
    write_mistake(m, TEXT(m, "(ulong)(", cs_type(m->e, c_type(m, count)), ")", name, " != ", name),
                  count, " cannot hold the length");
}

static void write_length_checks(const Wrapper *m)
{
    FOR_EACH_PART (part, m->idiom)
        if (part->use == USE_COUNT)
            write_count(m, part);
    FOR_EACH_PART (part, m->idiom) {
        const char *name = name_of_part(m, part);
        if (part->use == USE_OUT_ARRAY && !part->fixed && !idiom_takes_room(m->idiom, part))
            write_mistake(m, TEXT(m, count_of(m, part), " > int.MaxValue"), part,
                          " cannot have that count");
        if (is_span(part))
            write_mistake(m,
                          TEXT(m, part->is_optional ? TEXT(m, "!", name, ".IsEmpty && ") : "",
                               "(ulong)", name, ".Length + ", cs_number(m->e, part->fewer), " < ",
                               count_of(m, part)),
                          part, " is shorter than its count");
    }
}

static const char *is_status(const Wrapper *m, Integer value, const char *comparison)
{
    return TEXT(m, "__status ", comparison, " ",
                cs_scalar(m->e, &(Value){.integer = value}, m->idiom->status.type));
}

static const char *has_failed(const Wrapper *m)
{
    Strings tests = {0};
    FOR_EACH (success, m->idiom->status.successes)
        LIST_PUSH(m->e->arena, &tests, is_status(m, success.value, "!="));
    return strings_join(m->e->arena, tests, " && ");
}

static void write_status_check(const Wrapper *m, bool has_lent)
{
    if (!m->idiom->status.type)
        return;
    CS_LINE(m->e, "if (", has_failed(m), ")");
    cs_open(m->e);
    FOR_EACH_PART (part, m->idiom)
        if (has_lent && is_delegate(m, part))
            CS_LINE(m->e, local(m, "loan", part), ".Dispose();");
    CS_LINE(m->e, "throw ", cs_failure_method(m->e, &m->idiom->status), "(",
            cs_string(m->e, m->idiom->function->name), ", __status);");
    cs_close(m->e);
}

static const char *not_negative(const Wrapper *m, const char *length)
{
    return TEXT(m, "(", length, " > 0 ? (ulong)", length, " : 0)");
}

static void write_size_call(const Wrapper *m)
{
    const Decl *function = m->idiom->size_function;
    const Signature *signature = function->type->function;
    const Type *pointer = signature->params.items[signature->params.count - 1].type;
    Buf arguments = buf_new(m->e->arena);
    FOR_EACH_PART (part, m->idiom)
        if (part->use == USE_VALUE)
            BUF_CAT(&arguments, name_of_part(m, part), ", ");
    CS_LINE(m->e, cs_type(m->e, type_resolve(pointer)->inner), " __size = 0;");
    CS_LINE(m->e, m->idiom->status.type ? "__status = " : "",
            cs_raw_name(m->e, name_of(m->e->plan, function)), "(", buf_text(&arguments), "(",
            cs_type(m->e, pointer), ")&__size);");
    write_status_check(m, false);
    CS_LINE(m->e, "ulong __room = ", not_negative(m, "__size"),
            m->idiom->adds_terminator ? " + 1;" : ";");
}

static void write_loan(const Wrapper *m, const IdiomParam *part)
{
    const char *loan = local(m, "loan", part), *function = name_of_part(m, part);
    const char *params = callback_parameters(m, part, false);
    bool has_result = cs_kind(m->e, type_signature(c_type(m, part))->result) != CS_VOID;
    if (part->lifetime == LIFETIME_ONCE)
        function = TEXT(m, function, " == null ? null : ", params, " => { ", loan, ".Dispose(); ",
                        has_result ? "return " : "", function, params, "; }");
    CS_LINE(m->e, part->lifetime == LIFETIME_ONCE ? "" : "using ", "__Loan ", loan, " = new();");
    CS_LINE(m->e, "nint ", local(m, "entry", part), " = ", loan, ".Start<", delegate_name(m, part),
            ">(", function, ");");
}

static void write_preparation(const Wrapper *m)
{
    const Idiom *idiom = m->idiom;
    bool has_parts = false;
    FOR_EACH_PART (part, m->idiom)
        has_parts |= part->use == USE_STRING || part->use == USE_KERNEL_ARGUMENTS ||
                     (part->use == USE_ARRAY && part->is_text);
    write_length_checks(m);
    if (idiom->status.type)
        CS_LINE(m->e, cs_type(m->e, idiom->status.type), " __status;");
    if (idiom->sizing == SIZING_FUNCTION)
        write_size_call(m);
    else if (idiom_has_room(idiom))
        CS_LINE(m->e,
                "ulong __room = ", cs_number(m->e, idiom->sizing == SIZING_FIXED ? idiom->room : 0),
                ";");
    if (has_parts)
        CS_LINE(m->e, "using __Parts __parts = new();");
    FOR_EACH_PART (part, m->idiom)
        if (is_delegate(m, part))
            write_loan(m, part);
}

static bool has_default(const Wrapper *m, const IdiomParam *part)
{
    return part->element && type_record(part->element) &&
           plan_default(m->e->plan, type_record(part->element));
}

static const char *cell(const Wrapper *m, const IdiomParam *part)
{
    return is_over_aligned(m, part->element) ? TEXT(m, "*", local(m, "cell", part))
                                             : local(m, "cell", part);
}

static void write_cell(const Wrapper *m, const IdiomParam *part)
{
    CsEmitter *e = m->e;
    const char *type = cs_type(e, part->element),
               *value = has_default(m, part) ? "new()" : "default";
    if (part->use == USE_INOUT)
        value = TEXT(m, name_of_part(m, part),
                     type_resolve(part->element)->kind == TYPE_BOOL ? " ? (byte)1 : (byte)0" : "");
    else if (part->use == USE_LENGTH)
        value = TEXT(m, "(", type, ")__room");
    if (!is_over_aligned(m, part->element)) {
        CS_LINE(e, type, " ", cell(m, part), " = ", value, ";");
        return;
    }
    CS_LINE(e, cs_bytes_type(e, part->element->size + part->element->align), " ",
            local(m, "space", part), " = default;");
    CS_LINE(e, type, "* ", local(m, "cell", part), " = (", type, "*)__Memory.AlignUp((byte*)&",
            local(m, "space", part), ", ", cs_number(e, part->element->align), ");");
    CS_LINE(e, cell(m, part), " = ", value, ";");
}

static void write_places(const Wrapper *m)
{
    FOR_EACH_PART (part, m->idiom) {
        if (use_has_cell(part->use))
            write_cell(m, part);
        if (part->use != USE_OUT_ARRAY)
            continue;
        const char *array =
            TEXT(m, "__Parts.NewResults<", array_element(m, part), ">(", count_of(m, part), ")");
        CS_LINE(m->e, array_element(m, part), "[] ", local(m, "array", part), " = ",
                has_default(m, part) ? TEXT(m, "__Parts.Filled(", array, ", new())") : array, ";");
    }
}

// The call

// An empty array is pinned as null.
static const char *as_start(const Wrapper *m, const IdiomParam *part, const char *pointer)
{
    return idiom_is_null_if_empty(m->idiom, part) ? pointer
                                                  : TEXT(m, "__Parts.NotNull(", pointer, ")");
}

static const char *array_argument(const Wrapper *m, const IdiomParam *part, const char *array)
{
    const char *pointer = local(m, "pinned", part);
    CS_LINE(m->e, "fixed (void* ", pointer, " = ", array, ")");
    if (part->element && is_over_aligned(m, part->element)) {
        const char *copy = local(m, "aligned", part);
        bool is_written = part->is_written || part->use == USE_OUT_ARRAY;
        CS_LINE(m->e, "using (__AlignedArray ", copy, " = new(", pointer, ", (nuint)", array,
                ".Length * ", cs_number(m->e, part->element->size), ", ",
                cs_number(m->e, part->element->align), is_written ? ", true))" : ", false))");
        pointer = TEXT(m, copy, ".Start");
    }
    return TEXT(m, "(", cs_type(m->e, c_type(m, part)), ")", as_start(m, part, pointer));
}

// Writes the `fixed` that the argument needs, if it does.
static const char *argument(const Wrapper *m, const IdiomParam *part)
{
    const char *name = name_of_part(m, part), *value = NULL, *pinned = NULL;
    switch (part->use) {
    case USE_STRING:
        value = TEXT(m, "__parts.Text(", name, part->is_optional ? ", true)" : ")");
        break;
    case USE_ARRAY:
    case USE_BYTES:
        if (!part->is_text)
            return array_argument(m, part, name);
        value = as_start(m, part, TEXT(m, "__parts.Texts(", name, ")"));
        break;
    case USE_KERNEL_ARGUMENTS:
        value = TEXT(m, "__parts.KernelArguments(", name, ")");
        break;
    case USE_OUT_ARRAY:
        return array_argument(m, part, local(m, "array", part));
    case USE_INOUT:
    case USE_OUT:
    case USE_OUT_STRING:
    case USE_LENGTH:
    case USE_STATUS:
        value = TEXT(m, is_over_aligned(m, part->element) ? "" : "&", local(m, "cell", part));
        break;
    case USE_NULL:
        return "null";
    case USE_COUNT:
    case USE_ROOM:
        value = part->use == USE_ROOM ? "__room" : local(m, "count", part);
        break;
    case USE_CALLBACK:
        value = is_delegate(m, part) ? local(m, "entry", part) : NULL;
        break;
    case USE_REFERENCE:
        pinned = is_reference(m, part) ? TEXT(m, "&", name) : NULL;
        break;
    case USE_VALUE:
        break;
    }
    if (pinned) {
        value = local(m, "pinned", part);
        CS_LINE(m->e, "fixed (void* ", value, " = ", pinned, ")");
    }
    return value ? TEXT(m, "(", cs_type(m->e, c_type(m, part)), ")", value) : name;
}

static void write_call(const Wrapper *m)
{
    CsEmitter *e = m->e;
    if (returns_own_result(m))
        CS_LINE(e, cs_outer_type(e, m->signature->result), " __result;");
    Strings arguments = {0};
    size_t before = e->out->length;
    FOR_EACH_PART (part, m->idiom)
        LIST_PUSH(e->arena, &arguments, argument(m, part));
    const char *assigned = m->idiom->returns == RETURN_STATUS ? "__status = " : "";
    CS_LINE(e, e->out->length > before ? "    " : "",
            returns_own_result(m) ? "__result = " : assigned,
            cs_raw_name(e, name_of(e->plan, m->idiom->function)), "(",
            strings_join(e->arena, arguments, ", "), ");");
    FOR_EACH_PART (part, m->idiom)
        if (part->use == USE_STATUS)
            CS_LINE(e, "__status = ", cell(m, part), ";");
}

static const char *stored_length(const Wrapper *m)
{
    return not_negative(m, cell(m, &m->idiom->params[idiom_find(m->idiom, USE_LENGTH)]));
}

// Even turns ask for the size, and odd ones fetch that many.
static void write_next_turn(const Wrapper *m)
{
    const Idiom *idiom = m->idiom;
    const char *is_short = idiom->too_short ? is_status(m, *idiom->too_short, "==") : NULL;
    const char *answered = idiom->status.type ? TEXT(m, "!(", has_failed(m), ")") : "true";
    CS_LINE(m->e, "if (__turn % 2 == 0 && (", answered, is_short ? " || " : "",
            is_short ? is_short : "", "))");
    CS_LINE(m->e, "    { __room = ", stored_length(m), "; continue; }");
    if (!is_short)
        return;
    CS_LINE(m->e, "if (", is_short, " && __turn < ", cs_number(m->e, MOST_TURNS - 1), ")");
    CS_LINE(m->e, "    { __room = 0; continue; }");
}

// After the call

static const char *copied_text(const Wrapper *m, const char *pointer, const Decl *free_function)
{
    const char *text = TEXT(m, pointer, "Text");
    CS_LINE(m->e, "string? ", text, " = __Parts.TextAt(", pointer, ");");
    if (free_function) {
        CS_LINE(m->e, "if (", pointer, " != null)");
        CS_LINE(m->e, "    ", cs_raw_name(m->e, name_of(m->e->plan, free_function)), "((",
                cs_type(m->e, free_function->type->function->params.items[0].type), ")", pointer,
                ");");
    }
    return text;
}

static const char *returned_value(const Wrapper *m, const char *value, const Type *type)
{
    return m->result_count > 1 && cs_kind(m->e, type) == CS_POINTER ? TEXT(m, "(nint)", value)
                                                                    : value;
}

static const char *result_of(const Wrapper *m, const IdiomParam *part)
{
    if (part->use == USE_OUT_STRING)
        return copied_text(m, cell(m, part), part->free);
    if (part->use != USE_OUT_ARRAY)
        return TEXT(m, returned_value(m, cell(m, part), part->element),
                    type_resolve(part->element)->kind == TYPE_BOOL ? " != 0" : "");
    const char *array = local(m, "array", part);
    if (idiom_takes_room(m->idiom, part) && idiom_find(m->idiom, USE_LENGTH) != NO_PARAM)
        array = TEXT(m, "__Parts.CutTo(", array, ", ", stored_length(m), ")");
    return part->is_text ? TEXT(m, "__Parts.TextIn(", array, ")") : array;
}

static void write_return(const Wrapper *m)
{
    Arena *arena = m->e->arena;
    Strings results = {0};
    if (idiom_returns_status(m->idiom))
        LIST_PUSH(arena, &results, "__status");
    if (m->idiom->returns == RETURN_STRING)
        LIST_PUSH(arena, &results, copied_text(m, "__result", m->idiom->result.free));
    else if (returns_own_result(m))
        LIST_PUSH(arena, &results, returned_value(m, "__result", m->signature->result));
    FOR_EACH_PART (part, m->idiom)
        if (use_is_result(part->use))
            LIST_PUSH(arena, &results, result_of(m, part));
    if (results.count)
        CS_LINE(m->e, "return ", as_tuple(m, results), ";");
}

static void write_method(CsEmitter *e, const Idiom *idiom)
{
    const Signature *signature = idiom->function->type->function;
    Wrapper m = {e, idiom, signature, .names = names_of_params(e->plan, signature, false)};
    m.result_count = (size_t)idiom_returns_status(idiom) + returns_own_result(&m);
    FOR_EACH_PART (part, idiom)
        m.result_count += use_is_result(part->use);
    write_heading(&m);
    cs_open(e);
    CS_LINE(e, "unchecked");
    cs_open(e);
    write_preparation(&m);
    if (idiom->sizing == SIZING_ASKED) {
        CS_LINE(e, "for (int __turn = 0; ; __turn++)");
        cs_open(e);
    }
    write_places(&m);
    write_call(&m);
    if (idiom->sizing == SIZING_ASKED)
        write_next_turn(&m);
    write_status_check(&m, true);
    write_return(&m);
    if (idiom->sizing == SIZING_ASKED)
        cs_close(e);
    cs_close(e);
    cs_close(e);
}

const char *cs_raw_name(const CsEmitter *e, const char *name)
{
    return CONCAT(e->arena, e->plan->idioms ? "__Raw." : "", cs_name(e, name));
}

bool cs_has_c_shape(const CsEmitter *e, const Decl *decl)
{
    return cs_holds(e, decl) &&
           (e->is_in_raw ? decl->kind == DECL_FUNCTION : !idiom_of(e->plan, decl));
}

static void write_raw_class(CsEmitter *e)
{
    cs_separate(e);
    if (!e->part || !e->part->part->library)
        CS_LINE(e, "/// <summary>Every function, in C's shape.</summary>");
    CS_LINE(e, "public static partial class ", cs_helper_name(e, "Raw"));
    cs_open(e);
    e->is_in_raw = true;
    cs_functions(e);
    cs_translations(e);
    e->is_in_raw = false;
    cs_close(e);
}

void cs_idioms(CsEmitter *e)
{
    if (!e->plan->idioms)
        return;
    write_raw_class(e);
    FOR_EACH (decl, e->plan->model->decls)
        if (idiom_of(e->plan, decl) && cs_holds(e, decl))
            write_method(e, idiom_of(e->plan, decl));
}
