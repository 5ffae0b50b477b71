// Spells the types that users see.
#include "lang/csharp/classes/classes.h"

typedef struct {
    CsClasses *c;
    const char *null_mark; // for a reference type
} Speller;

static const char *spell(Speller s, const ApiType *type, CsPlace place);

static bool is_parameter(CsPlace place)
{
    return place == AT_PARAMETER || place == AT_KEPT_PARAMETER;
}

bool cs_is_ref(const ApiType *type, CsPlace place)
{
    if (type->kind != API_POINTER)
        return type->kind == API_CELL;
    TypeKind target = type->c_type->inner->kind;
    return type->reference && target != TYPE_VOID && target != TYPE_FUNCTION &&
           (place == AT_PARAMETER || place == AT_CALLBACK_PARAMETER || place == AT_RESULT);
}

static bool is_plain_char(const Type *type)
{
    return type->kind == TYPE_INT && type->integer.rank == INT_PLAIN_CHAR;
}

// One `char` is a character, and a run of them is bytes.
bool cs_is_character(const ApiType *type, CsPlace place)
{
    return type->kind == API_NUMBER && is_plain_char(type->c_type) && place != AT_ITEM;
}

static const char *number_type(CsClasses *c, const Type *type)
{
    return is_plain_char(type) ? "byte" : cs_outer_type(c->e, type);
}

const char *cs_referred_type(CsClasses *c, const ApiType *type)
{
    return number_type(c, type->c_type->inner);
}

bool cs_has_null(const ApiType *type)
{
    return type->kind == API_OPTIONAL || type->kind == API_C_STRING ||
           (type->kind == API_OBJECT && type->is_nullable);
}

bool cs_is_struct(const ApiType *type)
{
    return type->kind == API_NUMBER || type->kind == API_ENUM || type->kind == API_POINTER ||
           type->kind == API_PAIR;
}

static bool can_be_type_argument(const ApiType *type)
{
    return type->kind != API_POINTER && type->kind != API_CELL && !type->is_writable;
}

bool cs_is_generic_delegate(const ApiCallback *callback)
{
    enum { MOST_PARAMETERS = 16 };
    bool fits = callback->params.count <= MOST_PARAMETERS && can_be_type_argument(callback->result);
    FOR_EACH (param, callback->params)
        fits &= can_be_type_argument(param.type);
    return fits;
}

static const char *delegate_type(Speller s, const ApiCallback *callback)
{
    CsClasses *c = s.c;
    if (!cs_is_generic_delegate(callback))
        return JOIN(c, c->root, ".", map_get_address(&c->names, callback));
    Strings types = {0};
    FOR_EACH (param, callback->params)
        LIST_PUSH(c->arena, &types, spell(s, param.type, AT_CALLBACK_PARAMETER));
    bool has_result = callback->result->kind != API_VOID;
    if (has_result)
        LIST_PUSH(c->arena, &types, spell(s, callback->result, AT_VALUE));
    if (!types.count)
        return "global::System.Action";
    return JOIN(c, has_result ? "global::System.Func<" : "global::System.Action<",
                strings_join(c->arena, types, ", "), ">");
}

bool cs_is_dictionary(const ApiType *type)
{
    return type->is_map && !cs_has_null(type->item->item);
}

static const char *dictionary_type(Speller s, const ApiType *pair, CsPlace place)
{
    return JOIN(s.c, "global::System.Collections.Generic.",
                is_parameter(place) ? "IReadOnlyDictionary<" : "Dictionary<",
                spell(s, pair->item, AT_ITEM), ", ", spell(s, pair->second, AT_ITEM), ">");
}

static const char *sequence_type(Speller s, const ApiType *type, CsPlace place)
{
    if (cs_is_dictionary(type))
        return dictionary_type(s, type->item, place);
    const char *item = spell(s, type->item, AT_ITEM);
    if (type->is_writable)
        return JOIN(s.c,
                    place == AT_KEPT_PARAMETER ? "global::System.Memory<" : "global::System.Span<",
                    item, ">");
    if (is_parameter(place))
        return JOIN(s.c, "global::System.Collections.Generic.IEnumerable<", item, ">");
    return JOIN(s.c, item, "[]");
}

static const char *optional_type(Speller s, const ApiType *item)
{
    const char *inner = spell(s, item, AT_ITEM);
    if (cs_has_null(item))
        return JOIN(s.c, "global::System.ValueTuple<", inner, ">?");
    return JOIN(s.c, inner, cs_is_struct(item) ? "?" : s.null_mark);
}

static const char *spell(Speller s, const ApiType *type, CsPlace place)
{
    CsClasses *c = s.c;
    switch (type->kind) {
    case API_VOID:
        break;
    case API_NUMBER:
        return cs_is_character(type, place) ? "char" : number_type(c, type->c_type);
    case API_ENUM:
        return cs_enum_type(c, type->enumeration);
    case API_POINTER:
        if (cs_is_ref(type, place))
            return JOIN(c, "ref ", cs_referred_type(c, type));
        return place == AT_ITEM ? "nint" : cs_type(c->e, type->c_type);
    case API_C_STRING:
        return JOIN(c, "string", s.null_mark);
    case API_OBJECT:
        return JOIN(c, cs_scope_type(c, type->class->scope), type->is_nullable ? s.null_mark : "");
    case API_STRING:
        return "string";
    case API_SEQUENCE:
        return sequence_type(s, type, place);
    case API_OPTIONAL:
        return optional_type(s, type->item);
    case API_PAIR:
        return JOIN(c, "(", spell(s, type->item, AT_ITEM), ", ", spell(s, type->second, AT_ITEM),
                    ")");
    case API_FUNCTION:
        return JOIN(c, delegate_type(s, type->callback), s.null_mark);
    case API_CELL:
        return JOIN(c, "ref ", spell(s, type->item, AT_ITEM));
    }
    return "void";
}

const char *cs_api_type(CsClasses *c, const ApiType *type, CsPlace place)
{
    return spell((Speller){c, "?"}, type, place);
}

const char *cs_bare_type(CsClasses *c, const ApiType *type, CsPlace place)
{
    return spell((Speller){c, ""}, type, place);
}
