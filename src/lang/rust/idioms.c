// Idiomatic functions. They are in a module inside that of the bindings, which re-exports all else,
// so that each stands before the C function of its name. support/calls.rs has their helpers.
#include "lang/rust/emitter.h"

#include "base/embedded.h"

enum { LONGEST_ARRAY = 1024 }; // a longer result is a Vec, to keep it off the stack

typedef struct {
    Emitter *e;
    const Idiom *idiom;
    const Signature *signature;
    const char **names;
    size_t count;
} Writer;

static const char *type_text(Emitter *e, const Type *type)
{
    Buf text = buf_new(e->arena), *out = e->out;
    e->out = &text;
    rust_type(e, type);
    e->out = out;
    return buf_text(&text);
}

static const char *start_value(Emitter *e, const Type *type)
{
    Buf text = buf_new(e->arena), *out = e->out;
    e->out = &text;
    rust_value(e, type_record(type) ? plan_default(e->plan, type_record(type)) : NULL, type);
    e->out = out;
    return buf_text(&text);
}

static const char *number(const Writer *w, unsigned value)
{
    return arena_printf(w->e->arena, "%u", value);
}

static const char *primitive(const Type *type)
{
    return rust_primitive_integer(type->size, type_is_signed(type));
}

static bool holds_bytes(const IdiomParam *param)
{
    const Type *type = param->element ? type_resolve(param->element) : NULL;
    return !type || (type->kind == TYPE_INT && type->size == 1);
}

static bool is_fixed_array(const IdiomParam *param)
{
    return param->fixed &&
           param->fixed * (param->element ? param->element->size : 1) <= LONGEST_ARRAY;
}

// The signature

static const char *given_type(const Writer *w, size_t at)
{
    Emitter *e = w->e;
    const IdiomParam *param = &w->idiom->params[at];
    const char *borrow = param->is_written ? "&mut " : "&", *type = NULL;
    switch (param->use) {
    case USE_VALUE:
    case USE_CALLBACK:
        return type_text(e, plan_passed_type(e->plan, w->signature->params.items[at].type));
    case USE_REFERENCE:
        type = CONCAT(e->arena, borrow, type_text(e, param->element));
        break;
    case USE_STRING:
        type = "&::std::ffi::CStr";
        break;
    case USE_ARRAY:
        return param->is_text
                   ? "&[&::std::ffi::CStr]"
                   : CONCAT(e->arena, borrow, "[",
                            holds_bytes(param) ? "u8" : type_text(e, param->element), "]");
    case USE_BYTES:
        return CONCAT(e->arena, borrow, "[impl ::std::marker::Copy]");
    case USE_KERNEL_ARGUMENTS:
        return "impl __calls::KernelArguments";
    case USE_INOUT:
        return type_text(e, param->element);
    case USE_OUT:
    case USE_OUT_STRING:
    case USE_OUT_ARRAY:
    case USE_NULL:
    case USE_COUNT:
    case USE_ROOM:
    case USE_LENGTH:
    case USE_STATUS:
        return NULL;
    }
    return param->is_optional ? CONCAT(e->arena, "::std::option::Option<", type, ">") : type;
}

#define OPTIONAL_STRING "::std::option::Option<::std::ffi::CString>"

static const char *result_type(const Writer *w, const IdiomParam *param)
{
    Emitter *e = w->e;
    if (param->use != USE_OUT_ARRAY)
        return param->use == USE_OUT_STRING ? OPTIONAL_STRING : type_text(e, param->element);
    if (param->is_text)
        return "::std::ffi::CString";
    const char *element = holds_bytes(param) ? "u8" : type_text(e, param->element);
    return is_fixed_array(param)
               ? CONCAT(e->arena, "[", element, "; ", number(w, param->fixed), "]")
               : CONCAT(e->arena, "::std::vec::Vec<", element, ">");
}

static const char *as_tuple(Arena *arena, Strings items)
{
    return items.count == 1 ? items.items[0]
                            : CONCAT(arena, "(", strings_join(arena, items, ", "), ")");
}

static bool can_fail(const Idiom *idiom)
{
    return idiom->status.type || idiom->checks_lengths;
}

static const char *results_type(const Writer *w)
{
    Emitter *e = w->e;
    const Idiom *idiom = w->idiom;
    const char *status = idiom->status.type ? type_text(e, idiom->status.type) : "()";
    Strings types = {0};
    if (idiom_returns_status(idiom))
        LIST_PUSH(e->arena, &types, status);
    if (idiom->returns == RETURN_VALUE)
        LIST_PUSH(e->arena, &types, type_text(e, plan_passed_type(e->plan, w->signature->result)));
    if (idiom->returns == RETURN_STRING)
        LIST_PUSH(e->arena, &types, OPTIONAL_STRING);
    for (size_t at = 0; at < w->count; at++)
        if (use_is_result(idiom->params[at].use))
            LIST_PUSH(e->arena, &types, result_type(w, &idiom->params[at]));
    if (!can_fail(idiom))
        return types.count ? CONCAT(e->arena, " -> ", as_tuple(e->arena, types)) : "";
    return CONCAT(e->arena, " -> ::std::result::Result<", as_tuple(e->arena, types),
                  ", __calls::StatusError<", status, ">>");
}

static void open_function(const Writer *w)
{
    Emitter *e = w->e;
    rust_separate(e);
    rust_decl_notes(e, idiom_documented(e->plan, w->idiom));
    LINE(e, "#[inline]");
    ITEM_START(e, w->idiom->is_safe ? "pub fn " : "pub unsafe fn ",
               name_of(e->plan, w->idiom->function), "(\n");
    for (size_t at = 0; at < w->count; at++) {
        Use use = w->idiom->params[at].use;
        if (use_is_given(use))
            LINE(e, "    ", use == USE_INOUT || use == USE_KERNEL_ARGUMENTS ? "mut " : "",
                 w->names[at], ": ", given_type(w, at), ",");
    }
    OPEN(e, ")", results_type(w));
}

// Lengths. They are compared as i128, which holds every count.

static const char *wide(const Writer *w, const Type *type, const char *value)
{
    return CONCAT(w->e->arena, "(", rust_number_of(w->e, type, value), " as i128)");
}

static const char *count_of(const Writer *w, const IdiomParam *param)
{
    if (param->fixed)
        return number(w, param->fixed);
    if (idiom_takes_room(w->idiom, param))
        return "__room";
    if (w->idiom->params[param->count].use == USE_COUNT)
        return w->names[param->count];
    return wide(w, w->signature->params.items[param->count].type, w->names[param->count]);
}

static const char *length_of(const Writer *w, size_t at)
{
    unsigned fewer = w->idiom->params[at].fewer;
    return CONCAT(w->e->arena, "(", w->names[at], ".len() as i128", fewer ? " + " : "",
                  fewer ? number(w, fewer) : "", ")");
}

static void refuse_if(const Writer *w, const char *condition, size_t at)
{
    OPEN(w->e, "if ", condition);
    LINE(w->e, "return __calls::misfit(\"", w->idiom->function->name, "\", \"", w->names[at],
         "\");");
    rust_close(w->e);
}

static void write_count(const Writer *w, size_t count)
{
    Arena *arena = w->e->arena;
    const char *greatest = "0_i128";
    size_t first = count;
    for (size_t at = w->count; at--;) {
        const IdiomParam *param = &w->idiom->params[at];
        if (param->use != USE_ARRAY || param->count != (int)count)
            continue;
        first = at;
        greatest = CONCAT(arena, greatest, ".max(if ", w->names[at], ".is_empty() { 0 } else { ",
                          length_of(w, at), " })");
    }
    LINE(w->e, "let ", w->names[count], " = ", greatest, ";");
    refuse_if(w,
              CONCAT(arena, w->names[count], " > ",
                     primitive(w->signature->params.items[count].type), "::MAX as i128"),
              first);
}

static void write_length_check(const Writer *w, size_t at)
{
    Arena *arena = w->e->arena;
    const IdiomParam *param = &w->idiom->params[at];
    const char *count = count_of(w, param), *name = w->names[at], *condition;
    if (param->use == USE_BYTES)
        condition = CONCAT(arena, "__calls::is_short(", name, ", ", count, ")");
    else if (!param->fixed && w->idiom->params[param->count].use == USE_COUNT)
        condition =
            CONCAT(arena, length_of(w, at), " != ", count, ".max(", number(w, param->fewer), ")");
    else
        condition = CONCAT(arena, "!(0..=", length_of(w, at), ").contains(&", count, ")");
    refuse_if(
        w, param->is_optional ? CONCAT(arena, "!", name, ".is_empty() && ", condition) : condition,
        at);
}

static void write_preparation(const Writer *w)
{
    for (size_t at = 0; at < w->count; at++)
        if (w->idiom->params[at].use == USE_COUNT)
            write_count(w, at);
    for (size_t at = 0; at < w->count; at++) {
        const IdiomParam *param = &w->idiom->params[at];
        const char *name = w->names[at];
        if (param->use == USE_ARRAY || param->use == USE_BYTES)
            write_length_check(w, at);
        if (param->use == USE_OUT_ARRAY && !param->fixed && !idiom_takes_room(w->idiom, param))
            refuse_if(w, CONCAT(w->e->arena, count_of(w, param), " < 0"), at);
        if (param->use == USE_ARRAY && param->is_text)
            LINE(w->e, "let ", name, " = &__calls::texts(", name, ");");
        if (param->use == USE_KERNEL_ARGUMENTS)
            LINE(w->e, "let mut ", name, " = ", name, ".addresses();");
    }
}

// The call

static const char *argument(const Writer *w, size_t at)
{
    Arena *arena = w->e->arena;
    const IdiomParam *param = &w->idiom->params[at];
    const char *name = w->names[at];
    switch (param->use) {
    case USE_VALUE:
    case USE_CALLBACK:
        return NULL;
    case USE_REFERENCE:
        // It is borrowed again, because a function may be called twice.
        if (!param->is_written)
            return name;
        return param->is_optional ? CONCAT(arena, name, ".as_deref_mut()")
                                  : CONCAT(arena, "&mut *", name);
    case USE_STRING:
        return param->is_optional ? CONCAT(arena, "__calls::optional_text(", name, ")")
                                  : CONCAT(arena, name, ".as_ptr()");
    case USE_ARRAY:
    case USE_BYTES:
        return CONCAT(arena, param->is_written ? "__calls::start_mut(" : "__calls::start(", name,
                      param->is_optional ? ", true)" : ", false)");
    case USE_KERNEL_ARGUMENTS:
        return CONCAT(arena, "__calls::start_mut(", name, ".as_mut(), true)");
    case USE_OUT_ARRAY:
        return CONCAT(arena, "__calls::start_mut(&mut ", name,
                      idiom_is_null_if_empty(w->idiom, param) ? ", true)" : ", false)");
    case USE_NULL:
        return "::std::ptr::null::<u8>()";
    case USE_COUNT:
    case USE_ROOM:
        return CONCAT(arena, param->use == USE_ROOM ? "__room" : name, " as ",
                      primitive(w->signature->params.items[at].type));
    case USE_INOUT:
    case USE_OUT:
    case USE_OUT_STRING:
    case USE_LENGTH:
    case USE_STATUS:
        break;
    }
    return CONCAT(arena, "&mut ", name);
}

static void write_local(const Writer *w, size_t at)
{
    Emitter *e = w->e;
    const IdiomParam *param = &w->idiom->params[at];
    const char *name = w->names[at];
    if (param->use == USE_OUT || param->use == USE_STATUS) {
        LINE(e, "let mut ", name, ": ", type_text(e, param->element), " = ",
             start_value(e, param->element), ";");
    } else if (param->use == USE_OUT_STRING) {
        LINE(e, "let mut ", name, " = ::std::ptr::null();");
    } else if (param->use == USE_LENGTH) {
        LINE(e, "let mut ", name, " = __room as ", primitive(param->element), ";");
    } else if (param->use == USE_OUT_ARRAY) {
        const char *type = holds_bytes(param) ? "u8" : type_text(e, param->element);
        const char *start = holds_bytes(param) ? "0" : start_value(e, param->element);
        if (is_fixed_array(param))
            LINE(e, "let mut ", name, ": [", type, "; ", count_of(w, param),
                 "] = ::std::array::from_fn(|_| ", start, ");");
        else
            LINE(e, "let mut ", name, " = __calls::filled::<", type, ">(", count_of(w, param),
                 ", || ", start, ");");
    }
}

static void write_call(const Writer *w)
{
    Emitter *e = w->e;
    for (size_t at = 0; at < w->count; at++)
        write_local(w, at);
    LINE(e, "let __result = super::", name_of(e->plan, w->idiom->function), "(");
    for (size_t at = 0; at < w->count; at++) {
        const char *converted = argument(w, at);
        LINE(e, "    ", converted ? "__calls::cast(" : "", converted ? converted : w->names[at],
             converted ? ")," : ",");
    }
    LINE(e, ");");
    int status = idiom_find(w->idiom, USE_STATUS);
    if (w->idiom->status.type)
        LINE(e, "let __status = ", status == NO_PARAM ? "__result" : w->names[status], ";");
}

static const char *is_too_short(const Writer *w)
{
    NamedInteger status = {.value = *w->idiom->too_short};
    return rust_is_among(w->e, w->idiom->status.type, "__status", (NamedIntegers){&status, 1, 1});
}

static void write_status_check(const Writer *w, bool allows_short)
{
    const IdiomStatus *status = &w->idiom->status;
    if (!status->type)
        return;
    allows_short &= w->idiom->too_short != NULL;
    OPEN(w->e, "if !", rust_is_among(w->e, status->type, "__status", status->successes),
         allows_short ? " && !" : "", allows_short ? is_too_short(w) : "");
    LINE(w->e, "return __calls::failed(\"", w->idiom->function->name, "\", __status, ",
         rust_describer(w->e, status), ");");
    rust_close(w->e);
}

static void write_size_call(const Writer *w)
{
    Emitter *e = w->e;
    const Signature *signature = w->idiom->size_function->type->function;
    const Type *size =
        type_resolve(signature->params.items[signature->params.count - 1].type)->inner;
    LINE(e, "let mut __room: ", primitive(size), " = 0;");
    START(e, "let __status = super::", name_of(e->plan, w->idiom->size_function), "(");
    for (size_t at = 0; at < w->count; at++)
        if (w->idiom->params[at].use == USE_VALUE)
            BUF_CAT(e->out, "__calls::cast(", w->names[at], "), ");
    buf_puts(e->out, "__calls::cast(&mut __room));\n");
    if (w->idiom->status.type)
        LINE(e, "let __status = __calls::cast::<_, ", type_text(e, w->idiom->status.type),
             ">(__status);");
    write_status_check(w, false);
    LINE(e, "let __room = __room as i128", w->idiom->adds_terminator ? " + 1;" : ";");
}

static void write_sizing(const Writer *w)
{
    Emitter *e = w->e;
    switch (w->idiom->sizing) {
    case SIZING_FIXED:
        if (w->idiom->room)
            LINE(e, "let __room = ", number(w, w->idiom->room), "_i128;");
        break;
    case SIZING_ASKED:
        LINE(e, "let __room = 0_i128;");
        write_call(w);
        write_status_check(w, true);
        LINE(e, "let __room = ", w->names[idiom_find(w->idiom, USE_LENGTH)], " as i128;");
        break;
    case SIZING_FUNCTION:
        write_size_call(w);
        break;
    }
}

// Results

static const char *take_text(const Writer *w, const IdiomParam *param, const char *pointer,
                             const char *name)
{
    Emitter *e = w->e;
    LINE(e, "let __text = ", pointer, ";");
    LINE(e, "let ", name, " = __calls::copied(__text);");
    if (param->free) {
        OPEN(e, "if !__text.is_null()");
        LINE(e, "let _ = super::", name_of(e->plan, param->free), "(__calls::cast(__text));");
        rust_close(e);
    }
    return name;
}

static const char *take_result(const Writer *w, size_t at)
{
    const IdiomParam *param = &w->idiom->params[at];
    const char *name = w->names[at];
    int length = idiom_find(w->idiom, USE_LENGTH);
    if (param->use == USE_OUT_STRING)
        return take_text(w, param, name, name);
    if (idiom_takes_room(w->idiom, param) && length != NO_PARAM)
        LINE(w->e, name, ".truncate((", w->names[length], " as i128).max(0) as usize);");
    return param->is_text ? CONCAT(w->e->arena, "__calls::terminated(&", name, ")") : name;
}

static void write_results(const Writer *w)
{
    Emitter *e = w->e;
    const Idiom *idiom = w->idiom;
    Strings results = {0};
    if (idiom_returns_status(idiom))
        LIST_PUSH(e->arena, &results, "__status");
    if (idiom->returns == RETURN_STRING)
        take_text(w, &idiom->result, "__calls::cast(__result)", "__result");
    if (idiom->returns == RETURN_VALUE || idiom->returns == RETURN_STRING)
        LIST_PUSH(e->arena, &results, "__result");
    for (size_t at = 0; at < w->count; at++)
        if (use_is_result(idiom->params[at].use))
            LIST_PUSH(e->arena, &results, take_result(w, at));
    LINE(e, idiom->too_short ? "return " : "", can_fail(idiom) ? "::std::result::Result::Ok(" : "",
         as_tuple(e->arena, results), can_fail(idiom) ? ")" : "", idiom->too_short ? ";" : "");
}

static void write_function(Emitter *e, const Idiom *idiom)
{
    const Signature *signature = idiom->function->type->function;
    Writer w = {e, idiom, signature, names_of_params(e->plan, signature, true),
                signature->params.count};
    // The locals that this file adds start with two underscores, as some headers' parameters do.
    for (size_t at = 0; at < w.count; at++)
        if (text_starts_with(w.names[at], "__"))
            w.names[at] = names_local(e->plan, CONCAT(e->arena, w.names[at], "_"));
    open_function(&w);
    OPEN(e, "unsafe");
    write_preparation(&w);
    for (size_t at = 0; at < w.count; at++)
        if (idiom->params[at].use == USE_REFERENCE && idiom->params[at].is_written)
            LINE(e, "let mut ", w.names[at], " = ", w.names[at], ";");
    if (idiom->too_short) {
        LINE(e, "let mut __askings = 0;");
        OPEN(e, "loop");
    }
    write_sizing(&w);
    write_call(&w);
    if (idiom->too_short) {
        LINE(e, "__askings += 1;");
        OPEN(e, "if ", is_too_short(&w), " && __askings < ", number(&w, MOST_ASKINGS));
        LINE(e, "continue;");
        rust_close(e);
    }
    write_status_check(&w, false);
    write_results(&w);
    if (idiom->too_short)
        rust_close(e);
    rust_close(e);
    rust_close(e);
}

static void write_functions(Emitter *e)
{
    FOR_EACH (decl, e->plan->model->decls)
        if (idiom_of(e->plan, decl) && rust_holds(e, decl))
            write_function(e, idiom_of(e->plan, decl));
    rust_status_items(e);
}

void rust_idioms(Emitter *e)
{
    rust_separate(e);
    LINE(e, "#[allow(unused, unreachable_patterns, rustdoc::all)]");
    BLOCK_OPEN(e, "pub(super) mod __idiomatic");
    if (e->part) {
        ITEM_LINE(e, "pub use super::*;");
        ITEM_LINE(e, "use super::super::__idiomatic::__calls;");
        write_functions(e);
        rust_close(e);
        return;
    }
    if (rust_is_split(e))
        rust_gather_idioms(e);
    else
        ITEM_LINE(e, "pub use super::*;");
    ITEM_LINE(e, "pub use self::__calls::KernelArguments as ",
              names_global(e->plan, "KernelArguments"), ";");
    ITEM_LINE(e, "pub use self::__calls::StatusError as ", names_global(e->plan, "StatusError"),
              ";");
    rust_separate(e);
    LINE(e, "/// The functions in C's shapes, and all else that the bindings have.");
    BLOCK_OPEN(e, "pub mod ", names_global(e->plan, "raw"));
    ITEM_LINE(e, "pub use super::super::*;");
    rust_close(e);
    write_functions(e);
    rust_separate(e);
    BLOCK_OPEN(e, rust_is_split(e) ? "pub(super) mod __calls" : "mod __calls");
    rust_write_support_code(e, embedded_text("src/lang/rust/support/calls.rs"));
    rust_close(e);
    rust_close(e);
}
