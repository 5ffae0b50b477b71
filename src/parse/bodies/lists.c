// Initialisers of locals and compound literals. A list in braces clears its place, and then stores
// each element where C's rules put it: in order, where a designator says, and into inner aggregates
// whose own braces were left out.
#include "parse/bodies/translator.h"

// An aggregate that is being filled, and the member that is next.
typedef struct {
    Place place;
    Cursors fields; // of a record
    size_t at, count;
    bool is_union;
} OpenAggregate;

typedef struct {
    Translator *translator;
    LIST(OpenAggregate) open;
} Filler;

static bool is_aggregate(CXType type)
{
    return type.kind == CXType_Record || type.kind == CXType_ConstantArray;
}

static OpenAggregate *innermost(const Filler *filler)
{
    return &filler->open.items[filler->open.count - 1];
}

static enum CXVisitorResult add_field(CXCursor field, CXClientData data)
{
    Filler *filler = data;
    Translator *t = filler->translator;
    if (!clang.Cursor_isBitField(field) || cursor_name(t->scratch, field))
        LIST_PUSH(t->scratch, &innermost(filler)->fields, field);
    return CXVisit_Continue;
}

static void open_aggregate(Filler *filler, Place place)
{
    Translator *t = filler->translator;
    LIST_PUSH(t->scratch, &filler->open, ((OpenAggregate){.place = place}));
    OpenAggregate *aggregate = innermost(filler);
    if (place.type.kind == CXType_Record) {
        clang.Type_visitFields(place.type, add_field, filler);
        aggregate->count = aggregate->fields.count;
        aggregate->is_union = clang.getTypeDeclaration(place.type).kind == CXCursor_UnionDecl;
    } else if (place.type.kind == CXType_ConstantArray) {
        aggregate->count = (size_t)clang.getNumElements(place.type);
    }
}

static Place next_place(Filler *filler)
{
    Translator *t = filler->translator;
    const OpenAggregate *aggregate = innermost(filler);
    if (aggregate->at >= aggregate->count)
        refuse(t, "an initialiser with too many elements");
    if (aggregate->fields.count) {
        CXCursor field = aggregate->fields.items[aggregate->at];
        return place_of_field(t, aggregate->place, field,
                              (uint64_t)clang.Cursor_getOffsetOfField(field));
    }
    CXType element = clang.getElementType(aggregate->place.type);
    return place_at(
        make_offset_by(t, aggregate->place.address, aggregate->at * size_of(t, element)), element);
}

static void pass_member(Filler *filler)
{
    for (;;) {
        OpenAggregate *aggregate = innermost(filler);
        aggregate->at = aggregate->is_union ? aggregate->count : aggregate->at + 1;
        if (aggregate->at < aggregate->count || filler->open.count == 1)
            return;
        filler->open.count--;
    }
}

static bool is_string_for(const Syntax *element, CXType type)
{
    return type.kind == CXType_ConstantArray &&
           syntax_as_written(element)->cursor.kind == CXCursor_StringLiteral &&
           clang.getElementType(type).kind <= CXType_LastBuiltin;
}

// Whether the element is the whole of the member, not the first scalar in it.
static bool is_whole(const Syntax *element, CXType member)
{
    if (!is_aggregate(member) || element->cursor.kind == CXCursor_InitListExpr)
        return true;
    return is_string_for(element, member) ||
           (member.kind == CXType_Record &&
            clang.getTypeDeclaration(member).data[0] ==
                clang.getTypeDeclaration(syntax_type(element)).data[0]);
}

static void follow_designators(Filler *filler, const Syntax *designation)
{
    Translator *t = filler->translator;
    if (strstr(arena_strndup(t->scratch, designation->word.start, designation->word.length), "..."))
        refuse(t, "a range of elements in an initialiser");
    Cursors steps = cursor_children(t->scratch, designation->cursor);
    filler->open.count = 1;
    for (size_t i = 0; i + 1 < steps.count; i++) {
        if (i)
            open_aggregate(filler, next_place(filler));
        OpenAggregate *aggregate = innermost(filler);
        Value index;
        aggregate->at = aggregate->count;
        if (steps.items[i].kind != CXCursor_MemberRef && evaluate_number(steps.items[i], &index))
            aggregate->at = (size_t)index.integer.low;
        FOR_EACH (field, aggregate->fields)
            if (field.data[0] == clang.getCursorReferenced(steps.items[i]).data[0])
                aggregate->at = field_index;
    }
}

static void clear(Translator *t, Place place)
{
    emit(t, MAKE(t, HEAD(FILL), place.address, make_number(t, REPR_U8, 0),
                 make_number(t, REPR_U64, size_of(t, place.type))));
}

static void fill_from_list(Translator *t, Place place, const Syntax *list)
{
    clear(t, place);
    Filler filler = {.translator = t};
    open_aggregate(&filler, place);
    FOR_EACH (element, list->parts) {
        const Syntax *value = element;
        if (element->cursor.kind == CXCursor_UnexposedExpr && element->word.length &&
            is_one_of(*element->word.start, ".[")) {
            follow_designators(&filler, element);
            value = element->parts.items[0];
        }
        Place member = next_place(&filler);
        for (; !is_whole(value, member.type); member = next_place(&filler))
            open_aggregate(&filler, member);
        translate_initializer(t, member, value);
        pass_member(&filler);
    }
}

static void fill_from_string(Translator *t, Place place, const Syntax *literal)
{
    const Node *text = translate_place(t, literal).address;
    uint64_t size = text->text->string.count * text->text->string.unit_size;
    uint64_t room = size_of(t, place.type);
    clear(t, place);
    emit(t, MAKE(t, HEAD(COPY), place.address, text,
                 make_number(t, REPR_U64, size < room ? size : room)));
}

void translate_initializer(Translator *t, Place place, const Syntax *initializer)
{
    // No other thread can see it yet.
    place.order = ORDER_PLAIN;
    bool is_list = initializer->cursor.kind == CXCursor_InitListExpr;
    const Syntax *first = is_list && initializer->parts.count ? initializer->parts.items[0] : NULL;
    if (first && (!is_aggregate(place.type) || is_string_for(first, place.type)))
        translate_initializer(t, place, first);
    else if (is_list && is_aggregate(place.type))
        fill_from_list(t, place, initializer);
    else if (is_string_for(initializer, place.type))
        fill_from_string(t, place, syntax_as_written(initializer));
    else if (place.type.kind == CXType_ConstantArray)
        refuse(t, "an initialiser that is not understood");
    else
        place_store(t, place,
                    convert_to_type(
                        t, is_list ? make_number(t, REPR_I32, 0) : translate_value(t, initializer),
                        place.type));
}
