// Spells the types of a C++ interface. A parameter borrows where it can, a result owns what it
// holds, and whatever may be null is an Option.
#include "lang/rust/classes/classes.h"

static uint64_t round_up(uint64_t size, uint64_t align)
{
    return (size + align - 1) / align * align;
}

// A class that #[repr(C)] would lay out in another way, such as a packed one, stays opaque.
bool classes_is_struct(const ApiClass *class)
{
    if (!class->is_plain || !class->destroy)
        return false;
    uint64_t end = 0;
    FOR_EACH (field, class->scope->fields) {
        const ApiType *type = field->get->result;
        if (!field->get->has_self)
            continue;
        bool is_object = type->kind == API_OBJECT;
        uint64_t size = is_object ? type->class->size : type->c_type->size;
        uint64_t align = is_object ? type->class->align : type->c_type->align;
        if (field->offset != round_up(end, align) || align > class->align ||
            (is_object && !classes_is_struct(type->class)))
            return false;
        end = field->offset + size * (field->count ? field->count : 1);
    }
    return round_up(end, class->align) == class->size;
}

bool classes_is_struct_value(const ApiType *type)
{
    return type->kind == API_OBJECT && type->hold == HOLD_COPY && classes_is_struct(type->class);
}

bool classes_is_owned(const ApiType *type)
{
    return type->kind == API_OBJECT && !classes_is_struct_value(type) &&
           (type->hold == HOLD_COPY || type->hold == HOLD_OWNED);
}

bool classes_gives_away(const ApiType *type)
{
    if (type->kind == API_OBJECT)
        return type->hold == HOLD_OWNED;
    return (type->item && classes_gives_away(type->item)) ||
           (type->second && classes_gives_away(type->second));
}

// It is written at the end of the output, and taken back.
const char *classes_c_type(Classes *c, const Type *type)
{
    Buf *out = c->e->out;
    size_t start = out->length;
    rust_type(c->e, type);
    const char *text = arena_strndup(c->arena, out->bytes + start, out->length - start);
    out->length = start;
    return text;
}

const char *classes_wire_type(Classes *c, const ApiType *type)
{
    if (api_type_is_value(type))
        return "__cpp::Value";
    return type->kind == API_OBJECT ? "__cpp::Address" : classes_c_type(c, type->c_type);
}

static const char *generic(const Classes *c, const char *name, const char *argument)
{
    return CONCAT(c->arena, classes_known(c, name), "<", argument, ">");
}

static const char *nullable(const Classes *c, const ApiType *type, const char *text)
{
    return type->is_nullable ? generic(c, "Option", text) : text;
}

static const char *reference(const Classes *c, const char *lifetime, bool is_const,
                             const char *target)
{
    bool is_elided = text_equal(lifetime, "'_");
    return CONCAT(c->arena, "&", is_elided ? "" : lifetime, is_elided ? "" : " ",
                  is_const ? "" : "mut ", target);
}

static const char *copy_type(const Classes *c, const ApiType *type, Position position)
{
    const char *class = classes_path(c, type->class->scope);
    if (classes_is_struct(type->class))
        return class;
    switch (position) {
    case AS_ARGUMENT:
    case AS_LENT:
    case AS_LENT_ITEM:
        return CONCAT(c->arena, "&", class);
    case AS_ITEM:
        return CONCAT(c->arena, "impl __cpp::Borrow<", class, ">");
    case AS_RESULT:
    case AS_ANSWER:
        break;
    }
    return generic(c, "Owned", class);
}

static const char *object_type(const Classes *c, const ApiType *type, Position position,
                               const char *lifetime)
{
    const char *class = classes_path(c, type->class->scope);
    switch (type->hold) {
    case HOLD_COPY:
        return copy_type(c, type, position);
    case HOLD_OWNED:
        return nullable(c, type, generic(c, "Owned", class));
    case HOLD_SHARED:
        return generic(
            c, "Option",
            CONCAT(c->arena, position == AS_ARGUMENT ? "&" : "", generic(c, "Shared", class)));
    case HOLD_BORROWED:
    case HOLD_MOVED:
        break;
    }
    // A pointer to a struct may be to a run of them, and a callback has nothing to borrow from.
    if (position == AS_ANSWER || (type->is_nullable && classes_is_struct(type->class)))
        return CONCAT(c->arena, type->is_const ? "*const " : "*mut ", class);
    return nullable(c, type, reference(c, lifetime, type->is_const, class));
}

static const char *c_string_type(Classes *c, const ApiType *type, Position position,
                                 const char *lifetime)
{
    if (position == AS_ARGUMENT || position == AS_ITEM)
        return CONCAT(c->arena, "impl ", classes_known(c, "AsChars"));
    if (position == AS_ANSWER)
        return classes_c_type(c, type->c_type);
    return generic(c, "Option", generic(c, "Chars", lifetime));
}

static Position item_position(const ApiType *type, Position position)
{
    if (position == AS_LENT)
        return AS_LENT_ITEM;
    if (position != AS_ARGUMENT && position != AS_ITEM)
        return position;
    // Rust could not infer an `impl` from a None, and allows none within another.
    if (type->kind == API_OPTIONAL)
        return position == AS_ARGUMENT && !classes_gives_away(type) ? AS_LENT : AS_RESULT;
    return position == AS_ITEM && type->kind == API_SEQUENCE ? AS_RESULT : AS_ITEM;
}

static const char *sequence_type(Classes *c, const ApiType *type, Position position,
                                 const char *lifetime)
{
    const char *item = classes_type(c, type->item, item_position(type, position), lifetime);
    bool is_slice = position == AS_ARGUMENT ? !classes_gives_away(type)
                                            : position == AS_LENT && type->item->kind == API_NUMBER;
    if (!is_slice)
        return generic(c, "Vec", item);
    return CONCAT(c->arena, type->is_writable ? "&mut [" : "&[", item, "]");
}

const char *classes_answer(Classes *c, const ApiCallback *callback)
{
    const ApiType *result = callback->result;
    if (result->kind == API_VOID)
        return "";
    return CONCAT(c->arena, " -> ",
                  result->kind == API_C_STRING ? generic(c, "Option", generic(c, "Vec", "u8"))
                                               : classes_type(c, result, AS_ANSWER, "'_"));
}

const char *classes_closure_bounds(Classes *c, const ApiCallback *callback)
{
    Strings params = {0};
    FOR_EACH (param, callback->params)
        LIST_PUSH(c->arena, &params, classes_type(c, param.type, AS_LENT, "'_"));
    return CONCAT(c->arena, classes_known(c, "Fn"), "(", strings_join(c->arena, params, ", "), ")",
                  classes_answer(c, callback), " + ", classes_known(c, "Send"), " + ",
                  classes_known(c, "Sync"), " + 'static");
}

const char *classes_type(Classes *c, const ApiType *type, Position position, const char *lifetime)
{
    Position inner = item_position(type, position);
    switch (type->kind) {
    case API_VOID:
        return "()";
    case API_NUMBER:
    case API_POINTER:
        return type->is_size ? "usize" : classes_c_type(c, type->c_type);
    case API_ENUM:
        return classes_enum_path(c, type->enumeration);
    case API_C_STRING:
        return c_string_type(c, type, position, lifetime);
    case API_OBJECT:
        return object_type(c, type, position, lifetime);
    case API_STRING:
        if (position == AS_ARGUMENT || position == AS_ITEM)
            return CONCAT(c->arena, "impl ", generic(c, "AsRef", "[u8]"));
        return position == AS_LENT ? "&[u8]" : generic(c, "Vec", "u8");
    case API_SEQUENCE:
        return sequence_type(c, type, position, lifetime);
    case API_OPTIONAL:
        return generic(c, "Option", classes_type(c, type->item, inner, lifetime));
    case API_PAIR:
        return CONCAT(c->arena, "(", classes_type(c, type->item, inner, lifetime), ", ",
                      classes_type(c, type->second, inner, lifetime), ")");
    case API_FUNCTION:
        return nullable(c, type,
                        CONCAT(c->arena, "impl ", classes_closure_bounds(c, type->callback)));
    case API_CELL:
        break;
    }
    const char *item = position == AS_LENT ? classes_type(c, type->item, AS_ANSWER, "'_")
                                           : classes_type(c, type->item, AS_RESULT, "'a");
    return nullable(c, type, CONCAT(c->arena, "&mut ", item));
}
