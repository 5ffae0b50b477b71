// Constants and their values. Each has the type that it has in C, and a plain number stays one that
// #if can use.
#include "lang/c/emitter.h"

#include "base/text.h"
#include "pass/doc/docs.h"
#include "pass/names.h"
#include "pass/skips.h"

#include <math.h>

// `type` is an integer. One that is narrower than int gets no cast here.
void c_integer(Buf *out, Integer integer, const Type *type)
{
    bool is_signed = type_is_signed(type);
    IntRank rank = type->kind == TYPE_INT ? type->integer.rank : INT_CHAR;
    if (rank == INT_128) {
        buf_printf(out, "((%s)((unsigned __int128)0x%llxULL << 64 | 0x%llxULL))",
                   type_keywords(type), (unsigned long long)integer.high,
                   (unsigned long long)integer.low);
        return;
    }
    bool is_negative = integer_is_negative(integer, is_signed);
    uint64_t magnitude = is_negative ? 0 - integer.low : integer.low;
    // The lowest value has no literal of its own type.
    bool is_lowest =
        is_negative && rank >= INT_INT && magnitude == UINT64_C(1) << (type->size * 8 - 1);
    buf_puts(out, is_negative ? "(-" : "");
    buf_number(out, magnitude - is_lowest);
    BUF_CAT(out, is_signed || rank < INT_INT ? "" : "U", rank >= INT_LONG ? "L" : "",
            rank == INT_LONG_LONG ? "L" : "", is_lowest ? " - 1" : "", is_negative ? ")" : "");
}

static void write_real(Buf *out, double real, FloatRank rank)
{
    bool is_single = rank == FLOAT_SINGLE, is_long = rank == FLOAT_LONG_DOUBLE;
    buf_puts(out, signbit(real) ? "(" : "");
    if (!isfinite(real)) {
        BUF_CAT(out, signbit(real) ? "-" : "", isinf(real) ? "__builtin_huge_val" : "__builtin_nan",
                is_single ? "f" : "", is_long ? "l" : "", isinf(real) ? "()" : "(\"0\")");
    } else if (is_long) {
        // The shortest digits of a double would read back as another long double.
        buf_printf(out, "%aL", real);
    } else {
        real_write(out, real, is_single);
        buf_puts(out, is_single ? "f" : "");
    }
    buf_puts(out, signbit(real) ? ")" : "");
}

// Only the element's type tells L"" from u"" and U"", and C gives some of them the same one.
static const char *string_prefix(const CEmitter *e, unsigned unit_size, const Type *unit)
{
    const Target *target = &e->plan->model->target;
    bool is_arm = target_is(target, "aarch64") || target_is(target, "arm");
    if (unit_size == 2)
        return target->os == OS_WINDOWS ? "L" : "u";
    if (unit_size == 4)
        return type_is_signed(unit) || (is_arm && target->os == OS_LINUX) ? "L" : "U";
    return "";
}

static void write_string(CEmitter *e, const Value *value, const Type *unit)
{
    size_t count = string_length(value);
    const char *prefix = string_prefix(e, value->string.unit_size, unit);
    BUF_CAT(e->out, prefix, "\"");
    for (size_t i = 0; i < count; i++) {
        uint32_t c = value->string.units[i];
        if (c <= UINT8_MAX)
            c_string_byte(e->out, (char)c);
        else // a hexadecimal escape would run on into the next character
            buf_printf(e->out, "\\x%x\" %s\"", (unsigned)c, prefix);
    }
    buf_putc(e->out, '"');
}

static const char *cast_to(CEmitter *e, const Type *type)
{
    Type unqualified = *type;
    unqualified.is_const = unqualified.is_volatile = false;
    return c_spell(&e->spelling, &unqualified, "");
}

static void write_scalar(CEmitter *e, const Value *value, const Type *type)
{
    const Type *resolved = type_resolve(type);
    bool is_literal =
        (type->kind == TYPE_INT && type->integer.rank >= INT_INT) ||
        (type->kind == TYPE_FLOAT && type->real != FLOAT_HALF && type->real != FLOAT_128);
    // #if takes no cast, and a typedef of such an integer is the same type without one.
    is_literal |= resolved->kind == TYPE_INT && resolved->integer.rank >= INT_INT;
    if (!is_literal)
        BUF_CAT(e->out, "((", cast_to(e, type), ")");
    if (value->kind == VALUE_FLOAT)
        write_real(e->out, value->real, resolved->real);
    else if (value->kind == VALUE_STRING)
        write_string(e, value, resolved->inner);
    else if (value->kind == VALUE_ADDRESS)
        BUF_CAT(e->out, "&", c_reference(e, value->address_of));
    // An enum's sign differs between systems, and so would a suffix that the cast makes needless.
    else if (e->cutter && type_enum(type) && resolved->size <= 8 && value->integer.low <= INT32_MAX)
        buf_number(e->out, value->integer.low);
    else if (type_integer(type))
        c_integer(e->out, value->integer, type_integer(type));
    else
        buf_printf(e->out, "(sdkbind_word)0x%llx", (unsigned long long)value->integer.low);
    buf_puts(e->out, is_literal ? "" : ")");
}

static void write_members(CEmitter *e, const Decl *record, const Value *list,
                          const char **separator)
{
    FOR_EACH (field, record->record.fields) {
        const Value *item = list->list.items[field_index];
        if (item && field->name && field->type->size) {
            BUF_CAT(e->out, *separator, ".", c_name(e, field->name), " = ");
            c_value(e, item, field->type);
            *separator = ", ";
        } else if (item && !field->name && !field->is_bitfield) {
            write_members(e, type_record(field->type), item, separator);
        }
    }
}

static void write_record(CEmitter *e, const Decl *record, const Value *list)
{
    const char *separator = "{";
    write_members(e, record, list, &separator);
    buf_puts(e->out, *separator == '{' ? "SDKBIND_ZEROS" : "}");
}

// Characters are listed too, because C++ has no string for an array with no room for its end.
static void write_array(CEmitter *e, const Value *value, const Type *element)
{
    bool is_string = value->kind == VALUE_STRING;
    size_t count = is_string ? value->string.count : value->list.count;
    while (count && (is_string ? !value->string.units[count - 1] : !value->list.items[count - 1]))
        count--;
    for (size_t i = 0; i < count; i++) {
        buf_puts(e->out, i ? ", " : "{");
        Value unit = {.kind = VALUE_INTEGER};
        if (is_string)
            unit.integer = string_unit(value, i, type_is_signed(element));
        c_value(e, is_string ? &unit : value->list.items[i], element);
    }
    buf_puts(e->out, count ? "}" : "SDKBIND_ZEROS");
}

// NULL is all zeros.
void c_value(CEmitter *e, const Value *value, const Type *type)
{
    const Type *resolved = type_resolve(type);
    bool is_array = resolved->kind == TYPE_ARRAY || resolved->kind == TYPE_VECTOR;
    if (!value && (is_array || type_record(type)))
        buf_puts(e->out, "SDKBIND_ZEROS");
    else if (!value)
        BUF_CAT(e->out, "(", cast_to(e, type), ")0");
    else if (type_record(type))
        write_record(e, resolved->named, value);
    else if (is_array)
        write_array(e, value, resolved->array.of);
    else
        write_scalar(e, value, type);
}

static bool is_whole_string(const Value *value, const Type *type)
{
    return value->kind == VALUE_STRING && type_resolve(type)->kind == TYPE_ARRAY &&
           value->string.count && !value->string.units[value->string.count - 1];
}

// An address that is looked up at run time cannot initialise a variable.
static bool is_written_as_macro(const Decl *constant)
{
    return constant->is_macro || value_holds_address(constant->constant.value);
}

void c_constants(CEmitter *e)
{
    c_separate(e);
    FOR_EACH (decl, e->plan->model->decls) {
        pieces_cut(e->cutter, e->out);
        if (decl->kind != DECL_CONSTANT || !c_declares(e, decl) || is_written_as_macro(decl))
            continue;
        c_comment(e, decl->notes.comment, 0);
        Type type = *decl->type;
        type.is_const = true;
        BUF_CAT(e->out, "static ", c_spell(&e->spelling, &type, c_name(e, decl->name)),
                c_label(e, decl->name), " = ");
        // C++ has types of its own for wide characters, so their strings fill no array of C's.
        const Value *value = decl->constant.value;
        if (is_whole_string(value, &type) && value->string.unit_size == 1)
            write_string(e, value, type_resolve(&type)->array.of);
        else
            c_value(e, value, &type);
        buf_puts(e->out, ";\n");
    }
}

static void write_constant_body(CEmitter *e, const Decl *decl)
{
    const Value *value = decl->constant.value;
    const Type *type = type_resolve(decl->type);
    if (is_whole_string(value, type)) {
        write_string(e, value, type->array.of);
    } else if (type_record(type) || type->kind == TYPE_ARRAY) {
        BUF_CAT(e->out, "((", cast_to(e, decl->type), ")");
        c_value(e, value, type);
        buf_putc(e->out, ')');
    } else {
        c_value(e, value, decl->type);
    }
}

static void write_macro(CEmitter *e, const Decl *decl)
{
    // As in `#define true 1` or `#define bool int`, which only C needs.
    bool is_keyword = map_get(&e->plan->keywords, decl->name);
    if (map_get(&e->feature_macros, decl->name))
        return;
    if (c_is_usual_macro(e, decl->name) && decl->kind != DECL_MACRO)
        BUF_CAT(e->out, "#undef ", decl->name, "\n");
    c_comment(e, decl->notes.comment, 0);
    if (is_keyword)
        buf_puts(e->out, "#ifndef __cplusplus\n");
    else if (decl->kind == DECL_MACRO)
        BUF_CAT(e->out, "#ifndef ", decl->name, "\n");
    BUF_CAT(e->out, "#define ", decl->name, decl->kind == DECL_MACRO ? "" : " ");
    if (decl->kind == DECL_TYPEDEF)
        buf_puts(e->out, c_spell(&e->spelling, decl->type, ""));
    else if (decl->kind == DECL_CONSTANT)
        write_constant_body(e, decl);
    buf_puts(e->out, is_keyword || decl->kind == DECL_MACRO ? "\n#endif\n" : "\n");
}

static void write_default(CEmitter *e, const Decl *decl)
{
    const Binding *binding = binding_of(e->plan, decl);
    if (!plan_default(e->plan, decl) || !decl_c_name(decl))
        return;
    BUF_CAT(e->out, "#define ",
            names_global(e->plan, CONCAT(e->arena, decl_c_name(decl), "_DEFAULT")), " ");
    write_record(e, decl, binding->record.default_value);
    buf_putc(e->out, '\n');
}

void c_macros(CEmitter *e)
{
    c_separate(e);
    FOR_EACH (decl, e->plan->model->decls) {
        pieces_cut(e->cutter, e->out);
        switch (decl->kind) {
        case DECL_MACRO:
            // Code that uses the API writes empty macros too, such as one for a calling convention.
            if (decl->problem.kind == PROBLEM_EMPTY_MACRO && decl_is_selected(decl) &&
                !decl_header(decl))
                write_macro(e, decl);
            break;
        case DECL_TYPEDEF:
            if (decl->is_macro && c_declares(e, decl))
                write_macro(e, decl);
            break;
        case DECL_CONSTANT:
            if (c_declares(e, decl) && is_written_as_macro(decl))
                write_macro(e, decl);
            break;
        case DECL_RECORD:
            if (c_declares(e, decl))
                write_default(e, decl);
            break;
        case DECL_ENUM:
        case DECL_FUNCTION: // c_symbol_macros() writes these two
        case DECL_VARIABLE:
            break;
        }
    }
}
