// Fields and variables, which are properties, and enums and constants.
#include "lang/csharp/classes/classes.h"

// A property takes the names of its accessors too.
static const char *claim_property(CsClasses *c, Map *taken, const char *name)
{
    while (map_get(taken, JOIN(c, "get_", name)) || map_get(taken, JOIN(c, "set_", name)) ||
           map_get(taken, name))
        name = JOIN(c, name, "_");
    cs_claim_member(c, taken, JOIN(c, "get_", name));
    cs_claim_member(c, taken, JOIN(c, "set_", name));
    return cs_claim_member(c, taken, name);
}

static void write_block(CsClasses *c, const char *heading, const ApiCall *call)
{
    CsBody body = cs_body_of(c, call);
    CS_LINE(c->e, heading);
    cs_open(c->e);
    cs_statements(c, &body);
    cs_close(c->e);
}

static const ApiType *assigned_type(const ApiField *field)
{
    return field->set->params.items[field->set->params.count - 1].type;
}

static void write_array(CsClasses *c, const ApiField *field, const char *start, const char *name)
{
    CsEmitter *e = c->e;
    const ApiType *element = field->get->result;
    const char *type = cs_api_type(c, element, AT_VALUE);
    const char *index = cs_api_type(c, field->get->params.items[0].type, AT_VALUE);
    // A pointer cannot be a type argument.
    const char *item = element->kind == API_POINTER ? "nint" : type;
    bool can_set = field->set && assigned_type(field)->kind != API_FUNCTION;
    CS_LINE(e, start, c->runtime, ".CppArray<", item, "> ", name);
    cs_open(e);
    CS_LINE(e, "get");
    cs_open(e);
    CS_LINE(e, "return new(", cs_number(e, field->count), ", __i => (", item, ")__Read((", index,
            ")__i), ",
            can_set ? JOIN(c, "(__i, __item) => __Write((", index, ")__i, (", type, ")__item));")
                    : "null);");
    write_block(c, JOIN(c, type, " __Read(", index, " index)"), field->get);
    if (can_set)
        write_block(c, JOIN(c, "void __Write(", index, " index, ", type, " value)"), field->set);
    cs_close(e);
    cs_close(e);
}

void cs_field(CsClasses *c, const ApiField *field, Map *taken)
{
    const char *start = field->get->has_self ? "public " : "public static ";
    const char *name = claim_property(c, taken, field->name);
    const char *type = cs_api_type(c, field->get->result, AT_VALUE);
    cs_separate(c->e);
    cs_notes(c->e, (Notes){field->comment, field->get->deprecated}, NULL);
    if (field->count) {
        write_array(c, field, start, name);
        return;
    }
    // A std::function is assigned as a delegate but read as an object, so a method reads it.
    bool is_function = field->set && assigned_type(field)->kind == API_FUNCTION;
    CS_LINE(c->e, start, is_function ? cs_api_type(c, assigned_type(field), AT_VALUE) : type, " ",
            name);
    cs_open(c->e);
    if (!is_function)
        write_block(c, "get", field->get);
    if (field->set)
        write_block(c, "set", field->set);
    cs_close(c->e);
    cs_separate(c->e);
    if (is_function)
        write_block(c, JOIN(c, start, type, " ", cs_claim_member(c, taken, field->get->name), "()"),
                    field->get);
}

static void write_enum(CsClasses *c, const ApiEnum *enumeration, Map *taken)
{
    CsEmitter *e = c->e;
    const char *type = cs_enum_type(c, enumeration);
    Map inner = {0};
    Strings names = {0};
    cs_separate(e);
    cs_notes(e, (Notes){.comment = enumeration->comment}, NULL);
    CS_LINE(e, "public enum ", map_get_address(&c->names, enumeration), " : ",
            cs_type(e, enumeration->integer));
    cs_open(e);
    FOR_EACH (enumerator, enumeration->enumerators) {
        LIST_PUSH(c->arena, &names, cs_claim_member(c, &inner, enumerator.name));
        cs_notes(e, (Notes){.comment = enumerator.comment}, NULL);
        CS_LINE(e, names.items[enumerator_index], " = ",
                cs_scalar(e, &(Value){.integer = enumerator.value}, enumeration->integer), ",");
    }
    cs_close(e);
    cs_separate(e);
    FOR_EACH (enumerator, enumeration->enumerators)
        if (!enumeration->is_scoped)
            CS_LINE(e, "public const ", type, " ", cs_claim_member(c, taken, enumerator.name),
                    " = ", type, ".", names.items[enumerator_index], ";");
}

// A byte that is not UTF-8 is written as support/crossing.cs would decode it.
static const char *text_literal(CsClasses *c, const Value *string)
{
    size_t length = string_length(string);
    char *bytes = ARENA_ARRAY(c->arena, char, length + 1);
    for (size_t i = 0; i < length; i++)
        bytes[i] = (char)string->string.units[i];
    Buf out = buf_new(c->arena);
    for (const char *at = bytes, *end = bytes + length; at < end;) {
        uint32_t code;
        size_t size = utf8_decode(at, end, &code);
        at += size;
        code += size == 1 && code >= 0x80 ? 0xDC00 : 0;
        if (code >= ' ' && code <= '~' && !is_one_of((char)code, "\"\\"))
            buf_putc(&out, (char)code);
        else
            buf_printf(&out, code > UINT16_MAX ? "\\U%08x" : "\\u%04x", (unsigned)code);
    }
    return JOIN(c, "\"", buf_text(&out), "\"");
}

static const char *constant_value(CsClasses *c, const ApiConstant *constant)
{
    const ApiType *type = constant->type;
    if (type->kind == API_C_STRING)
        return text_literal(c, &constant->value);
    if (type->kind == API_NUMBER && type->c_type->kind == TYPE_BOOL)
        return constant->value.integer.low ? "true" : "false";
    if (cs_is_character(type, AT_VALUE))
        return JOIN(c, "(char)", cs_number(c->e, constant->value.integer.low & UINT8_MAX));
    const char *number = cs_scalar(c->e, &constant->value, type->c_type);
    return type->kind == API_ENUM ? JOIN(c, "(", cs_api_type(c, type, AT_VALUE), ")(", number, ")")
                                  : number;
}

void cs_enums_and_constants(CsClasses *c, const ApiScope *scope, Map *taken)
{
    FOR_EACH (enumeration, scope->enums)
        write_enum(c, enumeration, taken);
    cs_separate(c->e);
    FOR_EACH (constant, scope->constants) {
        cs_notes(c->e, (Notes){.comment = constant->comment}, NULL);
        bool is_computed = constant->type->kind == API_NUMBER &&
                           cs_needs_run_time(c->e, &constant->value, constant->type->c_type);
        CS_LINE(c->e, is_computed ? "public static " : "public const ",
                cs_bare_type(c, constant->type, AT_VALUE), " ",
                cs_claim_member(c, taken, constant->name), is_computed ? " => " : " = ",
                constant_value(c, constant), ";");
    }
}
