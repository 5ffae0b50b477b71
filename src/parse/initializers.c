// Reads a list in braces. libclang shows it as it was written, so this follows C's rules for which
// member each element goes to: in order, where a designator says, and into inner aggregates whose
// own braces were left out.
#include "parse/reader.h"

#include "base/text.h"

// An aggregate that is being filled, and the member that is next.
typedef struct {
    const Type *type;
    Value *value;
    size_t at;
} Level;

typedef struct {
    Reader *reader;
    CXCursor declaration;
    const char *printed; // the declaration's text, once it is needed
    LIST(Level) levels;
    bool has_shared_lists;
} Filling;

static bool is_aggregate(const Type *type)
{
    return type_resolve(type)->kind == TYPE_ARRAY || type_record(type);
}

static Level *top(const Filling *filling)
{
    return &filling->levels.items[filling->levels.count - 1];
}

// NULL in an array.
static const Field *next_field(const Level *level)
{
    const Decl *record = type_record(level->type);
    return record ? record->record.fields.items[level->at] : NULL;
}

static const Type *next_type(const Level *level)
{
    return type_resolve(next_field(level) ? next_field(level)->type : level->type->array.of);
}

static bool is_union(const Level *level)
{
    return type_record(level->type) && type_record(level->type)->record.is_union;
}

// A list that can be changed, holding what `earlier` does.
static Value *new_list(Reader *reader, const Type *type, const Value *earlier)
{
    const Decl *record = type_record(type);
    size_t count = record ? record->record.fields.count : (size_t)type->array.count;
    Value *list = ARENA_NEW(reader->arena, Value);
    *list =
        (Value){.kind = VALUE_LIST, .list = {ARENA_ARRAY(reader->arena, Value *, count), count}};
    for (size_t i = 0; earlier && i < count; i++) {
        if (earlier->kind == VALUE_LIST) {
            list->list.items[i] = earlier->list.items[i];
            continue;
        }
        Integer unit = integer_from(earlier->string.units[i], false);
        list->list.items[i] = ARENA_NEW(reader->arena, Value);
        list->list.items[i]->integer =
            integer_truncate(unit, earlier->string.unit_size * 8, type_is_signed(type->array.of));
    }
    return list;
}

static void store(Level *level, Value *value)
{
    for (size_t i = 0; is_union(level) && i < level->value->list.count; i++)
        level->value->list.items[i] = NULL;
    level->value->list.items[level->at] = value;
}

static bool descend(Filling *filling)
{
    Level *level = top(filling);
    const Type *type = next_type(level);
    if (!is_aggregate(type) || type->size == 0 || type->size > MOST_CONSTANT_BYTES)
        return false;
    Value *inner = level->value->list.items[level->at];
    // A range may have stored one list in several places, so such a list is copied.
    if (!inner || inner->kind != VALUE_LIST || filling->has_shared_lists)
        inner = new_list(filling->reader, type, inner);
    store(level, inner);
    LIST_PUSH(filling->reader->arena, &filling->levels, ((Level){type, inner, 0}));
    return true;
}

static void advance(Level *level)
{
    level->at = is_union(level) ? level->value->list.count : level->at + 1;
}

// Moves to the next member that takes an element. Returns false if none is left.
static bool seek_member(Filling *filling)
{
    for (;;) {
        Level *level = top(filling);
        if (level->at < level->value->list.count) {
            const Field *field = next_field(level);
            if (!field || field->name || !field->is_bitfield)
                return true;
            level->at++;
        } else if (filling->levels.count > 1) {
            filling->levels.count--;
            advance(top(filling));
        } else {
            return false;
        }
    }
}

// Whether the expression is the whole of the member, not the first scalar in it.
static bool fills(Reader *reader, CXCursor expression, const Type *member)
{
    if (!is_aggregate(member) || expression.kind == CXCursor_InitListExpr)
        return true;
    if (member->kind == TYPE_ARRAY)
        return strip_implicit(expression).kind == CXCursor_StringLiteral &&
               type_resolve(member->array.of)->kind == TYPE_INT;
    const Type *own = read_type(reader, clang.getCursorType(expression), clang.getNullCursor());
    return type_record(own) == type_record(member);
}

// Stores the expression in the next member, and in the `extra` members after it.
static bool place(Filling *filling, CXCursor expression, size_t extra)
{
    while (!fills(filling->reader, expression, next_type(top(filling))))
        if (extra || !descend(filling) || !seek_member(filling))
            return false;
    Level *level = top(filling);
    const Type *type = next_type(level);
    Value *value = read_value(filling->reader, expression, type, filling->declaration);
    if (!value)
        return false;
    const Field *field = next_field(level);
    if (field && field->is_bitfield)
        value->integer = integer_truncate(value->integer, field->bit_width, type_is_signed(type));
    filling->has_shared_lists |= extra && is_aggregate(type);
    for (size_t i = 0; i <= extra; i++) {
        store(level, value);
        advance(level);
    }
    return true;
}

static bool read_index(CXCursor expression, const Level *level, size_t *index)
{
    Value value;
    if (level->type->kind != TYPE_ARRAY || !evaluate_number(expression, &value))
        return false;
    *index = (size_t)value.integer.low;
    return value.integer.low < level->value->list.count;
}

static bool select_field(Reader *reader, CXCursor reference, Level *level)
{
    const Decl *record = type_record(level->type);
    CXCursor wanted = clang.getCursorReferenced(reference);
    const char *name = field_name(reader, wanted);
    const Type *type = read_type(reader, clang.getCursorType(wanted), wanted);
    for (level->at = 0; record && level->at < record->record.fields.count; level->at++) {
        const Field *field = next_field(level);
        // Clang writes out the anonymous members on the way to a name.
        if (name ? field->name && text_equal(field->name, name)
                 : !field->name && type_record(field->type) == type_record(type))
            return true;
    }
    return false;
}

// Whether the designators `[a][b]` are really the range `[a ... b]`, which libclang shows alike.
// Returns false in `is_clear` if both readings are possible.
static bool is_range(Filling *filling, bool *is_clear)
{
    if (next_type(top(filling))->kind != TYPE_ARRAY)
        return true;
    if (!filling->printed)
        filling->printed = cursor_printed(filling->reader->arena, filling->declaration);
    *is_clear = !strstr(filling->printed, " ... ");
    return false;
}

static bool place_designated(Filling *filling, CXCursor designation)
{
    Cursors parts = cursor_children(filling->reader->arena, designation);
    size_t last = parts.count - 1, extra = 0;
    filling->levels.count = 1;
    for (size_t i = 0; i < last; i++) {
        if (extra || (i > 0 && !descend(filling)))
            return false;
        Level *level = top(filling);
        if (parts.items[i].kind == CXCursor_MemberRef) {
            if (!select_field(filling->reader, parts.items[i], level))
                return false;
            continue;
        }
        bool is_clear = read_index(parts.items[i], level, &level->at);
        if (is_clear && i + 1 < last && parts.items[i + 1].kind != CXCursor_MemberRef &&
            is_range(filling, &is_clear)) {
            is_clear = read_index(parts.items[++i], level, &extra) && extra >= level->at;
            extra -= level->at;
        }
        if (!is_clear)
            return false;
    }
    return place(filling, parts.items[last], extra);
}

static bool is_designation(CXCursor element)
{
    return element.kind == CXCursor_UnexposedExpr &&
           clang.getCursorType(element).kind == CXType_Void;
}

Value *read_initializer_list(Reader *reader, CXCursor list, const Type *type, CXCursor declaration)
{
    read_pending_fields(reader);
    Cursors elements = cursor_children(reader->arena, list);
    // char text[] = {"abc"};
    if (type->kind == TYPE_ARRAY && elements.count == 1 &&
        elements.items[0].kind != CXCursor_InitListExpr && fills(reader, elements.items[0], type))
        return read_value(reader, elements.items[0], type, declaration);

    Filling filling = {.reader = reader, .declaration = declaration};
    Value *value = new_list(reader, type, NULL);
    LIST_PUSH(reader->arena, &filling.levels, ((Level){type, value, 0}));
    FOR_EACH (element, elements) {
        // C ignores elements beyond the last member.
        bool is_placed = is_designation(element)
                             ? place_designated(&filling, element)
                             : !seek_member(&filling) || place(&filling, element, 0);
        if (!is_placed)
            return NULL;
    }
    return value;
}
