// With --idiomatic, the methods that return results and throw. Each calls the method of `Raw` that
// has C's shape. pass/roles/idioms.h lists the steps.
#include "lang/csharp/emitter.h"

typedef struct {
    CsEmitter *e;
    const Idiom *idiom;
    const char **names;
    bool has_own_result; // a record of no size is not returned at all
    size_t result_count;
} Wrapper;

#define TEXT(w, ...) CONCAT((w)->e->arena, __VA_ARGS__)

static const char *name_of_part(const Wrapper *w, const IdiomParam *part)
{
    return cs_name(w->e, w->names[part->position]);
}

// A variable that belongs to the parameter.
static const char *local(const Wrapper *w, const char *word, const IdiomParam *part)
{
    return TEXT(w, "sdkbind_", word, cs_number(w->e, (uint64_t)part->position));
}

// Types

// A callback whose records are passed as words stays a function pointer.
static bool is_delegate(const Wrapper *w, const IdiomParam *part)
{
    return part->takes_closure && !flatten_is_needed(w->e->plan, type_signature(part->type));
}

static bool is_returned(const Wrapper *w, const IdiomParam *result)
{
    return result != &w->idiom->result || w->has_own_result;
}

static const char *delegate_name(const Wrapper *w, const IdiomParam *part)
{
    return cs_helper_name(w->e, TEXT(w, name_of(w->e->plan, w->idiom->function), "_",
                                     w->names[part->position], "_delegate"));
}

static bool is_over_aligned(const Wrapper *w, const Type *type)
{
    return type_record(type) && cs_is_over_aligned(w->e, type_record(type));
}

// A reference can be neither null nor aligned further than .NET does.
static bool is_reference(const Wrapper *w, const IdiomParam *part)
{
    return part->use == USE_REFERENCE && !part->is_optional && !is_over_aligned(w, part->element);
}

static const char *array_element(const Wrapper *w, const IdiomParam *part)
{
    const Type *element = part->element ? type_resolve(part->element) : NULL;
    bool is_char = element && element->kind == TYPE_INT && element->integer.rank == INT_PLAIN_CHAR;
    return !element || is_char || part->is_text ? "byte" : cs_element_type(w->e, part->element);
}

static const char *given_type(const Wrapper *w, const IdiomParam *part)
{
    if (use_is_slice(part->use))
        return TEXT(w, "global::System.", part->is_written ? "Span<" : "ReadOnlySpan<",
                    part->is_text ? "string" : array_element(w, part), ">");
    if (is_reference(w, part))
        return TEXT(w, part->is_written ? "ref " : "in ", cs_type(w->e, part->element));
    if (is_delegate(w, part))
        return TEXT(w, delegate_name(w, part), "?");
    if (part->use == USE_STRING)
        return part->is_optional ? "string?" : "string";
    if (part->use == USE_KERNEL_ARGUMENTS)
        return "global::System.ReadOnlySpan<object>";
    const Type *type = part->use == USE_INOUT ? part->element : part->type;
    return cs_kind(w->e, type) == CS_VOID ? "global::System.ValueTuple" : cs_outer_type(w->e, type);
}

// A tuple cannot hold a pointer.
static bool becomes_number(const Wrapper *w, const Type *type)
{
    return w->result_count > 1 && cs_kind(w->e, type) == CS_POINTER;
}

static const char *result_type(const Wrapper *w, const IdiomParam *part)
{
    const char *type = "string?";
    if (part->use == USE_OUT_ARRAY)
        type = part->is_text ? "string" : TEXT(w, array_element(w, part), "[]");
    else if (part->use != USE_OUT_STRING)
        type = becomes_number(w, part->element) ? "nint" : cs_outer_type(w->e, part->element);
    // Some names with capitals are the tuple's own.
    bool has_name = part->position != NO_PARAM && *w->names[part->position] >= 'a';
    return w->result_count > 1 && has_name ? TEXT(w, type, " ", name_of_part(w, part)) : type;
}

static const char *as_tuple(const Wrapper *w, Strings items)
{
    return items.count == 1 ? items.items[0]
                            : TEXT(w, "(", strings_join(w->e->arena, items, ", "), ")");
}

static const char *callback_parameters(const Wrapper *w, const IdiomParam *part, bool has_types)
{
    Strings params = {0};
    FOR_EACH (param, type_signature(part->type)->params)
        LIST_PUSH(w->e->arena, &params,
                  TEXT(w, has_types ? cs_type(w->e, param.type) : "",
                       has_types ? " sdkbind_p" : "sdkbind_p", cs_number(w->e, param_index)));
    return TEXT(w, "(", strings_join(w->e->arena, params, ", "), ")");
}

static void write_delegate(const Wrapper *w, const IdiomParam *part)
{
    const Signature *callback = type_signature(part->type);
    cs_separate(w->e);
    CS_LINE(w->e,
            "[UnmanagedFunctionPointer(global::System.Runtime.InteropServices.CallingConvention.",
            callback->convention == CONVENTION_STDCALL ? "StdCall)]" : "Cdecl)]");
    CS_LINE(w->e, "public delegate ", cs_type(w->e, callback->result), " ", delegate_name(w, part),
            callback_parameters(w, part, true), ";");
}

static void write_heading(const Wrapper *w)
{
    CsEmitter *e = w->e;
    const Idiom *idiom = w->idiom;
    Strings given = {0}, results = {0};
    FOR_EACH_PART (part, w->idiom) {
        if (is_delegate(w, part))
            write_delegate(w, part);
        if (use_is_given(part->use))
            LIST_PUSH(e->arena, &given, TEXT(w, given_type(w, part), " ", name_of_part(w, part)));
    }
    FOR_EACH (part, idiom->results)
        if (is_returned(w, part))
            LIST_PUSH(e->arena, &results, result_type(w, part));
    cs_separate(e);
    cs_decl_notes(e, idiom_documented(e->plan, idiom), NULL);
    CS_LINE(e, "[MethodImpl(MethodImplOptions.AggressiveInlining)]");
    CS_LINE(e, "public static ", results.count ? as_tuple(w, results) : "void", " ",
            cs_name(e, name_of(e->plan, idiom->function)), "(", strings_join(e->arena, given, ", "),
            ")");
}

// Before the call

static void write_mistake(const Wrapper *w, const char *condition, const IdiomParam *part,
                          const char *what)
{
    CS_LINE(w->e, "if (", condition, ")");
    CS_LINE(
        w->e, "    throw __Parts.Mistake(",
        cs_string(w->e, TEXT(w, w->idiom->function->name, ": ", w->names[part->position], what)),
        ");");
}

static const char *count_of(const Wrapper *w, const IdiomParam *part)
{
    switch (part->length) {
    case LENGTH_NONE:
    case LENGTH_FIXED:
        break;
    case LENGTH_ROOM:
        return "sdkbind_room";
    case LENGTH_COUNTED:
        return local(w, "count", part->counter);
    case LENGTH_GIVEN:
        return TEXT(w, "(ulong)", name_of_part(w, part->counter));
    }
    return cs_number(w->e, part->fixed);
}

static void write_count(const Wrapper *w, const IdiomParam *count)
{
    const char *name = local(w, "count", count);
    CS_LINE(w->e, "ulong ", name, " = 0;");
    FOR_EACH_PART (part, w->idiom)
        if (part->use == USE_ARRAY && part->counter == count)
            CS_LINE(w->e, name, " = global::System.Math.Max(", name, ", __Parts.CountFor(",
                    name_of_part(w, part), ".Length, ", cs_number(w->e, part->fewer), "));");
    write_mistake(w, TEXT(w, "(ulong)(", cs_type(w->e, count->type), ")", name, " != ", name),
                  count, " cannot hold the length");
}

static void write_length_checks(const Wrapper *w)
{
    FOR_EACH_PART (part, w->idiom)
        if (part->use == USE_COUNT)
            write_count(w, part);
    FOR_EACH_PART (part, w->idiom) {
        const char *name = name_of_part(w, part);
        if (idiom_checks_count(part))
            write_mistake(w, TEXT(w, count_of(w, part), " > int.MaxValue"), part,
                          " cannot have that count");
        if (use_is_slice(part->use))
            write_mistake(w,
                          TEXT(w, part->is_optional ? TEXT(w, "!", name, ".IsEmpty && ") : "",
                               "(ulong)", name, ".Length + ", cs_number(w->e, part->fewer), " < ",
                               count_of(w, part)),
                          part, " is shorter than its count");
    }
}

static const char *is_status(const Wrapper *w, Integer value, const char *comparison)
{
    return TEXT(w, "sdkbind_status ", comparison, " ",
                cs_scalar(w->e, &(Value){.integer = value}, w->idiom->status.type));
}

static const char *has_failed(const Wrapper *w)
{
    Strings tests = {0};
    FOR_EACH (success, w->idiom->status.successes)
        LIST_PUSH(w->e->arena, &tests, is_status(w, success.value, "!="));
    return strings_join(w->e->arena, tests, " && ");
}

static void write_status_check(const Wrapper *w, bool has_lent)
{
    if (!w->idiom->status.type)
        return;
    CS_LINE(w->e, "if (", has_failed(w), ")");
    cs_open(w->e);
    FOR_EACH_PART (part, w->idiom)
        if (has_lent && is_delegate(w, part))
            CS_LINE(w->e, local(w, "loan", part), ".Dispose();");
    CS_LINE(w->e, "throw ", cs_failure_method(w->e, &w->idiom->status), "(",
            cs_string(w->e, w->idiom->function->name), ", sdkbind_status);");
    cs_close(w->e);
}

static const char *not_negative(const Wrapper *w, const char *length)
{
    return TEXT(w, "(", length, " > 0 ? (ulong)", length, " : 0)");
}

static void write_size_call(const Wrapper *w)
{
    const Decl *function = w->idiom->size_function;
    const Type *pointer = w->idiom->size_pointer;
    Buf arguments = buf_new(w->e->arena);
    FOR_EACH_PART (part, w->idiom)
        if (part->use == USE_VALUE)
            BUF_CAT(&arguments, name_of_part(w, part), ", ");
    CS_LINE(w->e, cs_type(w->e, type_resolve(pointer)->inner), " sdkbind_size = 0;");
    CS_LINE(w->e, w->idiom->status.type ? "sdkbind_status = " : "",
            cs_raw_name(w->e, name_of(w->e->plan, function)), "(", buf_text(&arguments), "(",
            cs_type(w->e, pointer), ")&sdkbind_size);");
    write_status_check(w, false);
    CS_LINE(w->e, "ulong sdkbind_room = ", not_negative(w, "sdkbind_size"),
            w->idiom->adds_terminator ? " + 1;" : ";");
}

static void write_loan(const Wrapper *w, const IdiomParam *part)
{
    const char *loan = local(w, "loan", part), *function = name_of_part(w, part);
    const char *params = callback_parameters(w, part, false);
    bool has_result = cs_kind(w->e, type_signature(part->type)->result) != CS_VOID;
    if (part->lifetime == LIFETIME_ONCE)
        function = TEXT(w, function, " == null ? null : ", params, " => { ", loan, ".Dispose(); ",
                        has_result ? "return " : "", function, params, "; }");
    CS_LINE(w->e, part->lifetime == LIFETIME_ONCE ? "" : "using ", "__Loan ", loan, " = new();");
    CS_LINE(w->e, "nint ", local(w, "entry", part), " = ", loan, ".Start<", delegate_name(w, part),
            ">(", function, ");");
}

static void write_preparation(const Wrapper *w)
{
    const Idiom *idiom = w->idiom;
    bool has_parts = false;
    FOR_EACH_PART (part, w->idiom)
        has_parts |= part->use == USE_STRING || part->use == USE_KERNEL_ARGUMENTS ||
                     (part->use == USE_ARRAY && part->is_text);
    write_length_checks(w);
    if (idiom->status.type)
        CS_LINE(w->e, cs_type(w->e, idiom->status.type), " sdkbind_status;");
    if (idiom->sizing == SIZING_FUNCTION)
        write_size_call(w);
    else if (idiom_has_room(idiom))
        CS_LINE(w->e, "ulong sdkbind_room = ", cs_number(w->e, idiom->room), ";");
    if (has_parts)
        CS_LINE(w->e, "using __Parts sdkbind_parts = new();");
    FOR_EACH_PART (part, w->idiom)
        if (is_delegate(w, part))
            write_loan(w, part);
}

static bool has_default(const Wrapper *w, const IdiomParam *part)
{
    return part->element && type_record(part->element) &&
           plan_default(w->e->plan, type_record(part->element));
}

static const char *cell(const Wrapper *w, const IdiomParam *part)
{
    return is_over_aligned(w, part->element) ? TEXT(w, "*", local(w, "cell", part))
                                             : local(w, "cell", part);
}

static void write_cell(const Wrapper *w, const IdiomParam *part)
{
    CsEmitter *e = w->e;
    const char *type = cs_type(e, part->element),
               *value = has_default(w, part) ? "new()" : "default";
    if (part->use == USE_INOUT)
        value =
            TEXT(w, name_of_part(w, part), cs_is_bool(part->element) ? " ? (byte)1 : (byte)0" : "");
    else if (part->use == USE_LENGTH)
        value = TEXT(w, "(", type, ")sdkbind_room");
    if (!is_over_aligned(w, part->element)) {
        CS_LINE(e, type, " ", cell(w, part), " = ", value, ";");
        return;
    }
    CS_LINE(e, cs_bytes_type(e, part->element->size + part->element->align), " ",
            local(w, "space", part), " = default;");
    CS_LINE(e, type, "* ", local(w, "cell", part), " = (", type, "*)__Memory.AlignUp((byte*)&",
            local(w, "space", part), ", ", cs_number(e, part->element->align), ");");
    CS_LINE(e, cell(w, part), " = ", value, ";");
}

static void write_places(const Wrapper *w)
{
    FOR_EACH_PART (part, w->idiom) {
        if (use_has_cell(part->use))
            write_cell(w, part);
        if (part->use != USE_OUT_ARRAY)
            continue;
        const char *array =
            TEXT(w, "__Parts.NewResults<", array_element(w, part), ">(", count_of(w, part), ")");
        CS_LINE(w->e, array_element(w, part), "[] ", local(w, "array", part), " = ",
                has_default(w, part) ? TEXT(w, "__Parts.Filled(", array, ", new())") : array, ";");
    }
}

// The call

// An empty array is pinned as null.
static const char *as_start(const Wrapper *w, const IdiomParam *part, const char *pointer)
{
    return idiom_is_null_if_empty(w->idiom, part) ? pointer
                                                  : TEXT(w, "__Parts.NotNull(", pointer, ")");
}

static const char *array_argument(const Wrapper *w, const IdiomParam *part, const char *array)
{
    const char *pointer = local(w, "pinned", part);
    CS_LINE(w->e, "fixed (void* ", pointer, " = ", array, ")");
    if (part->element && is_over_aligned(w, part->element)) {
        const char *copy = local(w, "aligned", part);
        bool is_written = part->is_written || part->use == USE_OUT_ARRAY;
        CS_LINE(w->e, "using (__AlignedArray ", copy, " = new(", pointer, ", (nuint)", array,
                ".Length * ", cs_number(w->e, part->element->size), ", ",
                cs_number(w->e, part->element->align), is_written ? ", true))" : ", false))");
        pointer = TEXT(w, copy, ".Start");
    }
    return TEXT(w, "(", cs_type(w->e, part->type), ")", as_start(w, part, pointer));
}

// Writes the `fixed` that the argument needs, if it does.
static const char *argument(const Wrapper *w, const IdiomParam *part)
{
    const char *name = name_of_part(w, part), *value = NULL, *pinned = NULL;
    switch (part->use) {
    case USE_STRING:
        value = TEXT(w, "sdkbind_parts.Text(", name, part->is_optional ? ", true)" : ")");
        break;
    case USE_ARRAY:
    case USE_BYTES:
        if (!part->is_text)
            return array_argument(w, part, name);
        value = as_start(w, part, TEXT(w, "sdkbind_parts.Texts(", name, ")"));
        break;
    case USE_KERNEL_ARGUMENTS:
        value = TEXT(w, "sdkbind_parts.KernelArguments(", name, ")");
        break;
    case USE_OUT_ARRAY:
        return array_argument(w, part, local(w, "array", part));
    case USE_INOUT:
    case USE_OUT:
    case USE_OUT_STRING:
    case USE_LENGTH:
    case USE_STATUS:
        value = TEXT(w, is_over_aligned(w, part->element) ? "" : "&", local(w, "cell", part));
        break;
    case USE_NULL:
        return "null";
    case USE_COUNT:
    case USE_ROOM:
        value = part->use == USE_ROOM ? "sdkbind_room" : local(w, "count", part);
        break;
    case USE_CALLBACK:
        value = is_delegate(w, part) ? local(w, "entry", part) : NULL;
        break;
    case USE_REFERENCE:
        pinned = is_reference(w, part) ? TEXT(w, "&", name) : NULL;
        break;
    case USE_VALUE:
        break;
    }
    if (pinned) {
        value = local(w, "pinned", part);
        CS_LINE(w->e, "fixed (void* ", value, " = ", pinned, ")");
    }
    return value ? TEXT(w, "(", cs_type(w->e, part->type), ")", value) : name;
}

static void write_call(const Wrapper *w)
{
    CsEmitter *e = w->e;
    if (w->has_own_result)
        CS_LINE(e, cs_outer_type(e, w->idiom->result.element), " sdkbind_result;");
    Strings arguments = {0};
    size_t before = e->out->length;
    FOR_EACH_PART (part, w->idiom)
        LIST_PUSH(e->arena, &arguments, argument(w, part));
    const char *assigned = w->idiom->returns == RETURN_STATUS ? "sdkbind_status = " : "";
    CS_LINE(e, e->out->length > before ? "    " : "",
            w->has_own_result ? "sdkbind_result = " : assigned,
            cs_raw_name(e, name_of(e->plan, w->idiom->function)), "(",
            strings_join(e->arena, arguments, ", "), ");");
    FOR_EACH_PART (part, w->idiom)
        if (part->use == USE_STATUS)
            CS_LINE(e, "sdkbind_status = ", cell(w, part), ";");
}

// Even turns ask for the size, and odd ones fetch that many.
static void write_next_turn(const Wrapper *w)
{
    const Idiom *idiom = w->idiom;
    const char *is_short = idiom->too_short ? is_status(w, *idiom->too_short, "==") : NULL;
    const char *answered = idiom->status.type ? TEXT(w, "!(", has_failed(w), ")") : "true";
    CS_LINE(w->e, "if (sdkbind_turn % 2 == 0 && (", answered, is_short ? " || " : "",
            is_short ? is_short : "", "))");
    CS_LINE(w->e, "    { sdkbind_room = ", not_negative(w, cell(w, w->idiom->stored_length)),
            "; continue; }");
    if (!is_short)
        return;
    CS_LINE(w->e, "if (", is_short, " && sdkbind_turn < ", cs_number(w->e, MOST_TURNS - 1), ")");
    CS_LINE(w->e, "    { sdkbind_room = 0; continue; }");
}

// After the call

static const char *copied_text(const Wrapper *w, const char *pointer, const Decl *free_function)
{
    const char *text = TEXT(w, pointer, "Text");
    CS_LINE(w->e, "string? ", text, " = __Parts.TextAt(", pointer, ");");
    if (free_function) {
        CS_LINE(w->e, "if (", pointer, " != null)");
        CS_LINE(w->e, "    ", cs_raw_name(w->e, name_of(w->e->plan, free_function)), "((",
                cs_type(w->e, free_function->type->function->params.items[0].type), ")", pointer,
                ");");
    }
    return text;
}

static const char *array_result(const Wrapper *w, const IdiomParam *part)
{
    const char *array = local(w, "array", part);
    if (part->is_cut)
        array = TEXT(w, "__Parts.CutTo(", array, ", ",
                     not_negative(w, cell(w, w->idiom->stored_length)), ")");
    return part->is_text ? TEXT(w, "__Parts.TextIn(", array, ")") : array;
}

static const char *result_of(const Wrapper *w, const IdiomParam *part)
{
    if (part->use == USE_STATUS)
        return "sdkbind_status";
    if (part->use == USE_OUT_ARRAY)
        return array_result(w, part);
    bool is_own = part->position == NO_PARAM;
    const char *value = is_own ? "sdkbind_result" : cell(w, part);
    if (part->use == USE_OUT_STRING)
        return copied_text(w, value, part->free);
    if (becomes_number(w, part->element))
        return TEXT(w, "(nint)", value);
    return !is_own && cs_is_bool(part->element) ? TEXT(w, value, " != 0") : value;
}

static void write_return(const Wrapper *w)
{
    Arena *arena = w->e->arena;
    Strings results = {0};
    FOR_EACH (part, w->idiom->results)
        if (is_returned(w, part))
            LIST_PUSH(arena, &results, result_of(w, part));
    if (results.count)
        CS_LINE(w->e, "return ", as_tuple(w, results), ";");
}

static void write_method(CsEmitter *e, const Idiom *idiom)
{
    const Signature *signature = idiom->function->type->function;
    Wrapper w = {e, idiom, .names = names_of_params(e->plan, signature, false)};
    w.has_own_result = idiom->returns != RETURN_STATUS && cs_kind(e, signature->result) != CS_VOID;
    FOR_EACH (part, idiom->results)
        w.result_count += is_returned(&w, part);
    write_heading(&w);
    cs_open(e);
    CS_LINE(e, "unchecked");
    cs_open(e);
    write_preparation(&w);
    if (idiom->sizing == SIZING_ASKED) {
        CS_LINE(e, "for (int sdkbind_turn = 0; ; sdkbind_turn++)");
        cs_open(e);
    }
    write_places(&w);
    write_call(&w);
    if (idiom->sizing == SIZING_ASKED)
        write_next_turn(&w);
    write_status_check(&w, true);
    write_return(&w);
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
    if (cs_is_main_file(e))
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
