// Idiomatic functions. They are in a module inside that of the bindings, which re-exports all else,
// so that each stands before the C function of its name. support/calls.rs has their helpers.
#include "lang/rust/emitter.h"

#include "base/embedded.h"

enum { LONGEST_ARRAY = 1024 }; // a longer result is a Vec, to keep it off the stack

typedef struct {
    Emitter *e;
    const Idiom *idiom;
    const char **names;
} Wrapper;

#define TEXT(w, ...) CONCAT((w)->e->arena, __VA_ARGS__)
#define NUMBER(w, value) number_text((w)->e->arena, value)

static const char *name_of_part(const Wrapper *w, const IdiomParam *part)
{
    return w->names[part->position];
}

static const char *start_value(Emitter *e, const Type *type)
{
    return rust_value_text(e, type_record(type) ? plan_default(e->plan, type_record(type)) : NULL,
                           type);
}

static const char *primitive(const Type *type)
{
    return rust_primitive_integer(type->size, type_is_signed(type));
}

static bool holds_bytes(const IdiomParam *part)
{
    const Type *type = part->element ? type_resolve(part->element) : NULL;
    return !type || (type->kind == TYPE_INT && type->size == 1);
}

static const char *array_element(const Wrapper *w, const IdiomParam *part)
{
    return holds_bytes(part) ? "u8" : rust_type_text(w->e, part->element);
}

static bool is_fixed_array(const IdiomParam *part)
{
    return part->fixed && part->fixed * (part->element ? part->element->size : 1) <= LONGEST_ARRAY;
}

// The signature

static const char *given_type(const Wrapper *w, const IdiomParam *part)
{
    Emitter *e = w->e;
    const char *borrow = part->is_written ? "&mut " : "&", *type = NULL;
    switch (part->use) {
    case USE_VALUE:
    case USE_CALLBACK:
        return rust_type_text(e, plan_passed_type(e->plan, part->type));
    case USE_REFERENCE:
        type = CONCAT(e->arena, borrow, rust_type_text(e, part->element));
        break;
    case USE_STRING:
        type = "&::std::ffi::CStr";
        break;
    case USE_ARRAY:
        return part->is_text ? "&[&::std::ffi::CStr]"
                             : CONCAT(e->arena, borrow, "[", array_element(w, part), "]");
    case USE_BYTES:
        return CONCAT(e->arena, borrow, "[impl ::std::marker::Copy]");
    case USE_KERNEL_ARGUMENTS:
        return "impl __calls::KernelArguments";
    case USE_INOUT:
        return rust_type_text(e, part->element);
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
    return part->is_optional ? CONCAT(e->arena, "::std::option::Option<", type, ">") : type;
}

static const char *result_type(const Wrapper *w, const IdiomParam *part)
{
    Emitter *e = w->e;
    if (part->use == USE_OUT_STRING)
        return "::std::option::Option<::std::ffi::CString>";
    if (part == &w->idiom->result)
        return rust_type_text(e, plan_passed_type(e->plan, part->element));
    if (part->use != USE_OUT_ARRAY)
        return rust_type_text(e, part->element);
    if (part->is_text)
        return "::std::ffi::CString";
    const char *element = array_element(w, part);
    return is_fixed_array(part) ? CONCAT(e->arena, "[", element, "; ", NUMBER(w, part->fixed), "]")
                                : CONCAT(e->arena, "::std::vec::Vec<", element, ">");
}

static const char *as_tuple(Arena *arena, Strings items)
{
    return items.count == 1 ? items.items[0]
                            : CONCAT(arena, "(", strings_join(arena, items, ", "), ")");
}

static const char *results_type(const Wrapper *w)
{
    Emitter *e = w->e;
    const Idiom *idiom = w->idiom;
    const char *status = idiom->status.type ? rust_type_text(e, idiom->status.type) : "()";
    Strings types = {0};
    FOR_EACH (part, idiom->results)
        LIST_PUSH(e->arena, &types, result_type(w, part));
    if (!idiom_can_fail(idiom))
        return types.count ? CONCAT(e->arena, " -> ", as_tuple(e->arena, types)) : "";
    return CONCAT(e->arena, " -> ::std::result::Result<", as_tuple(e->arena, types),
                  ", __calls::StatusError<", status, ">>");
}

static void open_function(const Wrapper *w)
{
    Emitter *e = w->e;
    rust_separate(e);
    rust_decl_notes(e, idiom_documented(e->plan, w->idiom));
    LINE(e, "#[inline]");
    ITEM_START(e, w->idiom->is_safe ? "pub fn " : "pub unsafe fn ",
               name_of(e->plan, w->idiom->function), "(\n");
    FOR_EACH_PART (part, w->idiom)
        if (use_is_given(part->use))
            LINE(e, "    ",
                 part->use == USE_INOUT || part->use == USE_KERNEL_ARGUMENTS ? "mut " : "",
                 name_of_part(w, part), ": ", given_type(w, part), ",");
    OPEN(e, ")", results_type(w));
}

// Lengths. They are compared as i128, which holds every count.

static const char *wide(const Wrapper *w, const Type *type, const char *value)
{
    return TEXT(w, "(", rust_number_of(w->e, type, value), " as i128)");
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
        return name_of_part(w, part->counter);
    case LENGTH_GIVEN:
        return wide(w, part->counter->type, name_of_part(w, part->counter));
    }
    return NUMBER(w, part->fixed);
}

static const char *length_of(const Wrapper *w, const IdiomParam *part)
{
    unsigned fewer = part->fewer;
    return TEXT(w, "(", name_of_part(w, part), ".len() as i128", fewer ? " + " : "",
                fewer ? NUMBER(w, fewer) : "", ")");
}

static void refuse_if(const Wrapper *w, const char *condition, const IdiomParam *part)
{
    OPEN(w->e, "if ", condition);
    LINE(w->e, "return __calls::misfit(\"", w->idiom->function->name, "\", \"",
         name_of_part(w, part), "\");");
    rust_close(w->e);
}

static void write_count(const Wrapper *w, const IdiomParam *count)
{
    const char *name = name_of_part(w, count), *lengths = "";
    const IdiomParam *first = NULL;
    FOR_EACH_PART (part, w->idiom) {
        if (part->use != USE_ARRAY || part->counter != count)
            continue;
        first = first ? first : part;
        lengths = TEXT(w, ".max(if ", name_of_part(w, part), ".is_empty() { 0 } else { ",
                       length_of(w, part), " })", lengths);
    }
    LINE(w->e, "let ", name, " = 0_i128", lengths, ";");
    refuse_if(w, TEXT(w, name, " > ", primitive(count->type), "::MAX as i128"),
              first ? first : count);
}

static void write_length_check(const Wrapper *w, const IdiomParam *part)
{
    const char *count = count_of(w, part), *name = name_of_part(w, part), *condition;
    if (part->use == USE_BYTES)
        condition = TEXT(w, "__calls::is_short(", name, ", ", count, ")");
    else if (part->length == LENGTH_COUNTED)
        condition =
            TEXT(w, length_of(w, part), " != ", count, ".max(", NUMBER(w, part->fewer), ")");
    else
        condition = TEXT(w, "!(0..=", length_of(w, part), ").contains(&", count, ")");
    refuse_if(w, part->is_optional ? TEXT(w, "!", name, ".is_empty() && ", condition) : condition,
              part);
}

static void write_preparation(const Wrapper *w)
{
    FOR_EACH_PART (part, w->idiom)
        if (part->use == USE_COUNT)
            write_count(w, part);
    FOR_EACH_PART (part, w->idiom) {
        const char *name = name_of_part(w, part);
        if (use_is_slice(part->use))
            write_length_check(w, part);
        if (idiom_checks_count(part))
            refuse_if(w, TEXT(w, count_of(w, part), " < 0"), part);
        if (part->use == USE_ARRAY && part->is_text)
            LINE(w->e, "let ", name, " = &__calls::texts(", name, ");");
        if (part->use == USE_KERNEL_ARGUMENTS)
            LINE(w->e, "let mut ", name, " = ", name, ".addresses();");
    }
}

// The call

static const char *argument(const Wrapper *w, const IdiomParam *part)
{
    const char *name = name_of_part(w, part);
    switch (part->use) {
    case USE_VALUE:
    case USE_CALLBACK:
        return NULL;
    case USE_REFERENCE:
        // It is borrowed again, because a function may be called twice.
        if (!part->is_written)
            return name;
        return part->is_optional ? TEXT(w, name, ".as_deref_mut()") : TEXT(w, "&mut *", name);
    case USE_STRING:
        return part->is_optional ? TEXT(w, "__calls::optional_text(", name, ")")
                                 : TEXT(w, name, ".as_ptr()");
    case USE_ARRAY:
    case USE_BYTES:
        return TEXT(w, part->is_written ? "__calls::start_mut(" : "__calls::start(", name,
                    part->is_optional ? ", true)" : ", false)");
    case USE_KERNEL_ARGUMENTS:
        return TEXT(w, "__calls::start_mut(", name, ".as_mut(), true)");
    case USE_OUT_ARRAY:
        return TEXT(w, "__calls::start_mut(&mut ", name,
                    idiom_is_null_if_empty(w->idiom, part) ? ", true)" : ", false)");
    case USE_NULL:
        return "::std::ptr::null::<u8>()";
    case USE_COUNT:
    case USE_ROOM:
        return TEXT(w, part->use == USE_ROOM ? "sdkbind_room" : name, " as ",
                    primitive(part->type));
    case USE_INOUT:
    case USE_OUT:
    case USE_OUT_STRING:
    case USE_LENGTH:
    case USE_STATUS:
        break;
    }
    return TEXT(w, "&mut ", name);
}

// If C is called several times, each call gets the caller's own value of a USE_INOUT.
static bool is_restored(const Wrapper *w, const IdiomParam *part)
{
    return part->use == USE_INOUT && w->idiom->sizing == SIZING_ASKED;
}

static const char *saved_name(const Wrapper *w, const IdiomParam *part)
{
    return TEXT(w, "sdkbind_given", NUMBER(w, (uint64_t)part->position));
}

static void write_local(const Wrapper *w, const IdiomParam *part)
{
    Emitter *e = w->e;
    const char *name = name_of_part(w, part);
    if (part->use == USE_OUT || part->use == USE_STATUS) {
        LINE(e, "let mut ", name, ": ", rust_type_text(e, part->element), " = ",
             start_value(e, part->element), ";");
    } else if (is_restored(w, part)) {
        LINE(e, "let mut ", name, " = ::std::ptr::read(&", saved_name(w, part), ");");
    } else if (part->use == USE_OUT_STRING) {
        LINE(e, "let mut ", name, " = ::std::ptr::null();");
    } else if (part->use == USE_LENGTH) {
        LINE(e, "let mut ", name, " = sdkbind_room as ", primitive(part->element), ";");
    } else if (part->use == USE_OUT_ARRAY) {
        const char *type = array_element(w, part);
        const char *start = holds_bytes(part) ? "0" : start_value(e, part->element);
        if (is_fixed_array(part))
            LINE(e, "let mut ", name, ": [", type, "; ", count_of(w, part),
                 "] = ::std::array::from_fn(|_| ", start, ");");
        else
            LINE(e, "let mut ", name, " = __calls::filled::<", type, ">(", count_of(w, part),
                 ", || ", start, ");");
    }
}

static void write_call(const Wrapper *w)
{
    Emitter *e = w->e;
    FOR_EACH_PART (part, w->idiom)
        write_local(w, part);
    LINE(e, "let sdkbind_result = super::", name_of(e->plan, w->idiom->function), "(");
    FOR_EACH_PART (part, w->idiom) {
        const char *converted = argument(w, part);
        LINE(e, "    ", converted ? "__calls::cast(" : "",
             converted ? converted : name_of_part(w, part), converted ? ")," : ",");
    }
    LINE(e, ");");
    int status = idiom_find(w->idiom, USE_STATUS);
    if (w->idiom->status.type)
        LINE(e, "let sdkbind_status = ", status == NO_PARAM ? "sdkbind_result" : w->names[status],
             ";");
}

static const char *is_too_short(const Wrapper *w)
{
    NamedInteger status = {.value = *w->idiom->too_short};
    return rust_is_among(w->e, w->idiom->status.type, "sdkbind_status",
                         (NamedIntegers){&status, 1, 1});
}

static void write_status_check(const Wrapper *w, bool allows_short)
{
    const IdiomStatus *status = &w->idiom->status;
    if (!status->type)
        return;
    allows_short &= w->idiom->too_short != NULL;
    OPEN(w->e, "if !", rust_is_among(w->e, status->type, "sdkbind_status", status->successes),
         allows_short ? " && !" : "", allows_short ? is_too_short(w) : "");
    LINE(w->e, "return __calls::failed(\"", w->idiom->function->name, "\", sdkbind_status, ",
         rust_describer(w->e, status), ");");
    rust_close(w->e);
}

static void write_size_call(const Wrapper *w)
{
    Emitter *e = w->e;
    const Type *size = type_resolve(w->idiom->size_pointer)->inner;
    LINE(e, "let mut sdkbind_room: ", primitive(size), " = 0;");
    START(e, "let sdkbind_status = super::", name_of(e->plan, w->idiom->size_function), "(");
    FOR_EACH_PART (part, w->idiom)
        if (part->use == USE_VALUE)
            BUF_CAT(e->out, "__calls::cast(", name_of_part(w, part), "), ");
    buf_puts(e->out, "__calls::cast(&mut sdkbind_room));\n");
    if (w->idiom->status.type)
        LINE(e, "let sdkbind_status = __calls::cast::<_, ",
             rust_type_text(e, w->idiom->status.type), ">(sdkbind_status);");
    write_status_check(w, false);
    LINE(e, "let sdkbind_room = sdkbind_room as i128", w->idiom->adds_terminator ? " + 1;" : ";");
}

static void write_sizing(const Wrapper *w)
{
    Emitter *e = w->e;
    switch (w->idiom->sizing) {
    case SIZING_FIXED:
        if (w->idiom->room)
            LINE(e, "let sdkbind_room = ", NUMBER(w, w->idiom->room), "_i128;");
        break;
    case SIZING_ASKED:
        LINE(e, "let sdkbind_room = 0_i128;");
        write_call(w);
        write_status_check(w, true);
        LINE(e, "let sdkbind_room = ", name_of_part(w, w->idiom->stored_length), " as i128;");
        break;
    case SIZING_FUNCTION:
        write_size_call(w);
        break;
    }
}

// Results

static const char *take_text(const Wrapper *w, const IdiomParam *part, const char *pointer,
                             const char *name)
{
    Emitter *e = w->e;
    LINE(e, "let sdkbind_text = ", pointer, ";");
    LINE(e, "let ", name, " = __calls::copied(sdkbind_text);");
    if (part->free) {
        OPEN(e, "if !sdkbind_text.is_null()");
        LINE(e, "let _ = super::", name_of(e->plan, part->free), "(__calls::cast(sdkbind_text));");
        rust_close(e);
    }
    return name;
}

static const char *take_result(const Wrapper *w, const IdiomParam *part)
{
    if (part->use == USE_STATUS)
        return "sdkbind_status";
    bool is_own = part->position == NO_PARAM;
    const char *name = is_own ? "sdkbind_result" : name_of_part(w, part);
    if (part->use == USE_OUT_STRING)
        return take_text(w, part, is_own ? "__calls::cast(sdkbind_result)" : name, name);
    if (part->is_cut)
        LINE(w->e, name, ".truncate((", name_of_part(w, w->idiom->stored_length),
             " as i128).max(0) as usize);");
    return part->is_text ? TEXT(w, "__calls::terminated(&", name, ")") : name;
}

static void write_results(const Wrapper *w)
{
    Emitter *e = w->e;
    const Idiom *idiom = w->idiom;
    Strings results = {0};
    FOR_EACH (part, idiom->results)
        LIST_PUSH(e->arena, &results, take_result(w, part));
    LINE(e, idiom->too_short ? "return " : "",
         idiom_can_fail(idiom) ? "::std::result::Result::Ok(" : "", as_tuple(e->arena, results),
         idiom_can_fail(idiom) ? ")" : "", idiom->too_short ? ";" : "");
}

static void write_function(Emitter *e, const Idiom *idiom)
{
    const Signature *signature = idiom->function->type->function;
    Wrapper w = {e, idiom, names_of_params(e->plan, signature, true)};
    open_function(&w);
    OPEN(e, "unsafe");
    write_preparation(&w);
    FOR_EACH_PART (part, idiom) {
        const char *name = name_of_part(&w, part);
        if (part->use == USE_REFERENCE && part->is_written)
            LINE(e, "let mut ", name, " = ", name, ";");
        else if (is_restored(&w, part))
            LINE(e, "let ", saved_name(&w, part), " = ", name, ";");
    }
    if (idiom->too_short) {
        LINE(e, "let mut sdkbind_askings = 0;");
        OPEN(e, "loop");
    }
    write_sizing(&w);
    write_call(&w);
    if (idiom->too_short) {
        LINE(e, "sdkbind_askings += 1;");
        OPEN(e, "if ", is_too_short(&w), " && sdkbind_askings < ", NUMBER(&w, MOST_ASKINGS));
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
