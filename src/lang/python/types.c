// Spells C types as ctypes types.
#include "lang/python/emitter.h"

#include "pass/abi/abi.h"
#include "pass/abi/flatten.h"
#include "pass/layout.h"

static bool is_wide_char(const Emitter *e, const Type *type)
{
    while (type->resolved && !text_equal(type->named->name, "wchar_t"))
        type = type->named->type;
    return type->resolved && type->size == (e->plan->model->target.os == OS_WINDOWS ? 2 : 4);
}

TextKind python_text_kind(const Emitter *e, const Type *pointer)
{
    pointer = plan_look_through(e->plan, pointer);
    if (pointer->kind != TYPE_POINTER)
        return TEXT_NONE;
    // c_char_p would give a copy, where the caller may have to write to the text or free it.
    if (layout_is_char(e->plan, pointer->inner))
        return pointer->inner->is_const ? TEXT_STRING : TEXT_BUFFER;
    return pointer->inner->is_const && is_wide_char(e, pointer->inner) ? TEXT_WIDE_STRING
                                                                       : TEXT_NONE;
}

static bool is_size(const Type *type)
{
    while (type->resolved && !text_equal(type->named->name, "size_t"))
        type = type->named->type;
    return type->resolved;
}

const char *python_counted_character(const Emitter *e, const Signature *signature, size_t param)
{
    TextKind text = python_text_kind(e, signature->params.items[param].type);
    if ((text != TEXT_STRING && text != TEXT_WIDE_STRING) || param + 1 == signature->params.count ||
        !is_size(signature->params.items[param + 1].type))
        return NULL;
    return text == TEXT_STRING ? "_c.c_char" : "_c.c_wchar";
}

bool python_is_realigned(const Emitter *e, const Decl *decl)
{
    const Type *target = typedef_target(e->plan, decl);
    if (!target || !target->size)
        return false;
    uint64_t align =
        target->kind == TYPE_NAMED ? layout_align_in_c(e->plan, target->named) : target->align;
    // Vectors and what is stored as bytes are spelled as arrays, which have their elements'.
    return decl->alias.align != align || target->kind == TYPE_VECTOR ||
           target->kind == TYPE_ATOMIC || layout_is_bytes(e->plan, target);
}

bool python_is_handle(const Emitter *e, const Decl *decl)
{
    const Type *type = typedef_target(e->plan, decl);
    if (!type || !plan_declares(e->plan, decl) || python_is_realigned(e, decl))
        return false;
    if (type->kind == TYPE_POINTER)
        return plan_look_through(e->plan, type->inner)->kind == TYPE_VOID;
    return type->kind == TYPE_INT && type->size <= sizeof(uint64_t) &&
           (python_roles(e, decl).is_device_pointer || python_is_device_pointer(e, decl->type));
}

static bool is_looked_through(const Emitter *e, const Decl *decl)
{
    if (decl->kind == DECL_TYPEDEF)
        return !plan_declares(e->plan, decl) || python_is_realigned(e, decl) ||
               python_is_handle(e, decl);
    return decl->kind == DECL_ENUM && decl->type && !plan_is_distinct_enum(e->plan, decl);
}

const Type *python_visible_type(const Emitter *e, const Type *type)
{
    for (;;) {
        if (type->kind == TYPE_ATOMIC && !layout_is_bytes(e->plan, type))
            type = type->inner;
        else if (type->kind == TYPE_NAMED && is_looked_through(e, type->named))
            type = type->named->kind == DECL_ENUM ? type_integer(type) : type->named->type;
        else
            return type;
    }
}

const Type *python_underlying_type(const Emitter *e, const Type *type)
{
    for (;;) {
        const Type *inner = python_visible_type(e, plan_look_through(e->plan, type));
        if (inner == type)
            return type;
        type = inner;
    }
}

bool python_is_boxed(const Emitter *e, const Type *type)
{
    const Type *part = type->kind == TYPE_COMPLEX ? type_resolve(type->inner) : NULL;
    if (part)
        return part->kind == TYPE_FLOAT && part->real != FLOAT_HALF &&
               !layout_is_bytes(e->plan, part);
    return (type->kind == TYPE_INT && type->size > 8) ||
           (type->kind == TYPE_FLOAT && type->real == FLOAT_HALF);
}

const char *python_scalar_name(const Type *type)
{
    // A lone char is a number, as character constants are.
    static const char *const integers[][2] = {
        [INT_PLAIN_CHAR] = {"_c.c_ubyte", "_c.c_byte"},
        [INT_CHAR] = {"_c.c_ubyte", "_c.c_byte"},
        [INT_SHORT] = {"_c.c_ushort", "_c.c_short"},
        [INT_INT] = {"_c.c_uint", "_c.c_int"},
        [INT_LONG] = {"_c.c_ulong", "_c.c_long"},
        [INT_LONG_LONG] = {"_c.c_ulonglong", "_c.c_longlong"},
    };
    if (type->kind == TYPE_INT)
        return integers[type->integer.rank][type->integer.is_signed];
    if (type->kind == TYPE_BOOL)
        return "_c.c_bool";
    if (type->size > sizeof(double))
        return "_c.c_longdouble";
    return type->size == sizeof(float) ? "_c.c_float" : "_c.c_double";
}

static void write_words(Emitter *e, const FlatCall *call)
{
    static const char *const kinds[] = {
        [WORD_PARAM] = "param",   [WORD_INTEGER] = "integer",
        [WORD_DOUBLE] = "double", [WORD_FLOAT] = "float",
        [WORD_COPY] = "copy",     [WORD_RESULT] = "result",
        [WORD_FILLER] = "filler", [WORD_FLOAT_FILLER] = "float filler",
    };
    buf_puts(e->out, ", words=(");
    FOR_EACH (word, call->arguments)
        buf_printf(e->out, "%s(\"%s\", %zu, %llu),", word_index ? " " : "", kinds[word.kind],
                   word.param, (unsigned long long)word.offset);
    buf_puts(e->out, call->result_form == RESULT_IN_WORDS ? "), result_words=(" : "");
    FOR_EACH (word, call->result)
        BUF_CAT(e->out, word_index ? " \"" : "\"", kinds[word.kind], "\",");
    buf_putc(e->out, ')');
}

static const char *mark_of(const Emitter *e, const Type *type)
{
    if (python_is_device_pointer(e, type))
        return "device";
    TextKind text = python_text_kind(e, type);
    if (text != TEXT_NONE)
        return text == TEXT_STRING && type->resolved ? "named" : NULL;
    const Type *pointer = plan_look_through(e->plan, type);
    return pointer->kind == TYPE_POINTER && pointer->inner->is_const ? "const" : NULL;
}

static void write_with_mark(Emitter *e, const Type *type, const char *mark)
{
    buf_puts(e->out, mark ? "(" : "");
    python_type(e, type);
    if (mark)
        BUF_CAT(e->out, ", \"", mark, "\")");
}

void python_marked_type(Emitter *e, const Type *type)
{
    write_with_mark(e, type, mark_of(e, type));
}

void python_prototype(Emitter *e, const Signature *signature, bool is_callback)
{
    buf_puts(e->out, "_prototype(");
    python_marked_type(e, signature->result);
    FOR_EACH (param, signature->params) {
        bool is_counted = is_callback && python_counted_character(e, signature, param_index);
        buf_puts(e->out, ", ");
        write_with_mark(e, param.type, is_counted ? "counted" : mark_of(e, param.type));
    }
    FlatCall call = (is_callback ? flatten_callback : flatten_call)(e->plan, signature);
    if (call.is_flattened)
        write_words(e, &call);
    BUF_CAT(e->out, signature->is_variadic ? ", is_variadic=True" : "",
            signature->convention == CONVENTION_STDCALL ? ", is_stdcall=True" : "", ")");
}

// In an array or behind a pointer, char is text, and so is a pointer to it.
static void write_element(Emitter *e, const Type *type)
{
    if (layout_is_char(e->plan, type))
        buf_puts(e->out, "_c.c_char");
    else if (python_text_kind(e, type) == TEXT_BUFFER)
        buf_puts(e->out, "_c.c_char_p");
    else
        python_type(e, type);
}

static void write_array(Emitter *e, const Type *element, uint64_t count)
{
    buf_puts(e->out, "_array(");
    write_element(e, element);
    buf_puts(e->out, ", ");
    buf_number(e->out, count);
    buf_putc(e->out, ')');
}

static void write_pointer(Emitter *e, const Type *type)
{
    TextKind text = python_text_kind(e, type);
    const Type *target = plan_look_through(e->plan, type->inner);
    if (text == TEXT_STRING || text == TEXT_WIDE_STRING) {
        buf_puts(e->out, text == TEXT_STRING ? "_c.c_char_p" : "_c.c_wchar_p");
    } else if (target->kind == TYPE_VOID) {
        buf_puts(e->out, "_c.c_void_p");
    } else if (target->kind == TYPE_FUNCTION) {
        python_type(e, type->inner);
    } else {
        buf_puts(e->out, "_c.POINTER(");
        write_element(e, type->inner);
        buf_putc(e->out, ')');
    }
}

static void write_box(Emitter *e, const Type *type)
{
    if (type->kind == TYPE_COMPLEX)
        BUF_CAT(e->out, "_complex(", python_scalar_name(type_resolve(type->inner)), ")");
    else if (type->kind == TYPE_FLOAT)
        buf_puts(e->out, "_float16()");
    else
        buf_printf(e->out, "_int128(%s, %u)", type->integer.is_signed ? "True" : "False",
                   (unsigned)type->align);
}

void python_type(Emitter *e, const Type *type)
{
    type = python_visible_type(e, type);
    if (layout_is_bytes(e->plan, type)) {
        buf_printf(e->out, "_array(_c.c_ubyte, %llu)", (unsigned long long)type->size);
        return;
    }
    if (python_is_boxed(e, type)) {
        write_box(e, type);
        return;
    }
    switch (type->kind) {
    case TYPE_VOID:
        buf_puts(e->out, "None");
        break;
    case TYPE_BOOL:
    case TYPE_INT:
    case TYPE_FLOAT:
        buf_puts(e->out, python_scalar_name(type));
        break;
    case TYPE_COMPLEX:
        write_array(e, type->inner, 2);
        break;
    case TYPE_VECTOR: // one of three elements has room for four
        write_array(e, type->array.of, type->size / type->array.of->size);
        break;
    case TYPE_ARRAY:
        write_array(e, type->array.of, type->array.count);
        break;
    case TYPE_POINTER:
        write_pointer(e, type);
        break;
    case TYPE_FUNCTION:
        if (abi_problem(e->plan, type->function).kind)
            buf_puts(e->out, "_c.c_void_p");
        else
            python_prototype(e, type->function, true);
        break;
    case TYPE_NAMED:
        BUF_CAT(e->out, "_m.", name_of(e->plan, type->named));
        break;
    case TYPE_ATOMIC:
    case TYPE_FOREIGN:
        break; // looked through, or bytes
    }
}
