// Reads the fields of records.
//
// For each offset that it is asked for, libclang first checks every field of the record and of all
// the records in it. That is quadratic or worse, so it is asked only where the record's own size
// does not already settle the answer. For example, two ints in a record of 8 bytes can only be at 0
// and 4. A char and an int in 8 bytes leave a gap, so clang is asked.
#include "parse/cpp.h"

// Below these, asking costs nothing that can be measured.
enum { MANY_FIELDS = 32, MANY_BYTES = 1024 };

const char *field_name(Reader *reader, CXCursor field)
{
    // Newer versions spell an anonymous member as its type: "union (anonymous at ...)".
    const char *name = cursor_name(reader->arena, field);
    return name && !strchr(name, '(') ? name : NULL;
}

typedef struct {
    Reader *reader;
    Record *record;
    bool has_attributes;
} FieldVisit;

Field *read_field(Reader *reader, CXCursor cursor)
{
    Field *field = ARENA_NEW(reader->arena, Field);
    *field =
        (Field){.name = field_name(reader, cursor),
                .type = read_type(reader, clang.getCursorType(cursor), cursor),
                .is_bitfield = clang.Cursor_isBitField(cursor),
                .protection = reader->unit->is_cpp ? cpp_protection(cursor) : PROTECTION_PUBLIC,
                .notes = read_notes(reader, cursor)};
    // In a template the width may be a parameter, and older versions crash if they are asked for
    // it.
    Value given;
    if (field->is_bitfield &&
        (!reader->pattern || evaluate_number(cursor_last_child(cursor, NULL), &given))) {
        // C++ allows more bits than the type has, and makes padding of the rest.
        unsigned width = (unsigned)clang.getFieldDeclBitWidth(cursor);
        unsigned most = (unsigned)field->type->size * 8;
        field->bit_width = width < most ? width : most;
    }
    return field;
}

static enum CXVisitorResult add_field(CXCursor cursor, CXClientData data)
{
    FieldVisit *visit = data;
    Field *field = read_field(visit->reader, cursor);
    visit->has_attributes |= clang.Cursor_hasAttrs(cursor);
    LIST_PUSH(visit->reader->arena, &visit->record->fields, field);
    return CXVisit_Continue;
}

// Fields are in order and do not overlap, so if they fill the record there is one way to place
// them.
static bool place_without_gaps(Record *record)
{
    uint64_t end = 0;
    FOR_EACH (field, record->fields) {
        field->bit_offset = end;
        end += field->is_bitfield ? field->bit_width : field->type->size * 8;
    }
    return end == record->size * 8;
}

static bool has_own_alignment(const Type *type)
{
    const Type *resolved = type_resolve(type);
    return type->align && type->align == resolved->align &&
           (resolved->kind != TYPE_ARRAY || has_own_alignment(resolved->array.of));
}

// With no attribute or bit-field, each field is at the next multiple of its alignment.
static bool place_naturally(Record *record)
{
    uint64_t end = 0, align = 1;
    FOR_EACH (field, record->fields) {
        if (field->is_bitfield || !has_own_alignment(field->type))
            return false;
        field->bit_offset = align_up(end, field->type->align) * 8;
        end = field->bit_offset / 8 + field->type->size;
        align = field->type->align > align ? field->type->align : align;
    }
    return align == record->align && align_up(end, align) == record->size;
}

// `typeof` and C++'s aliases can bring an alignment that the model's type does not show.
static enum CXVisitorResult check_alignment(CXCursor cursor, CXClientData data)
{
    Field ***next = (Field ***)data;
    if ((uint64_t)clang.Type_getAlignOf(clang.getCursorType(cursor)) != (**next)->type->align)
        return CXVisit_Break;
    ++*next;
    return CXVisit_Continue;
}

static bool shows_every_alignment(const Record *record, CXType type)
{
    Field **next = record->fields.items;
    clang.Type_visitFields(type, check_alignment, (void *)&next);
    return next == record->fields.items + record->fields.count;
}

static enum CXVisitorResult ask_offset(CXCursor cursor, CXClientData data)
{
    Field ***next = (Field ***)data;
    (*(*next)++)->bit_offset = (uint64_t)clang.Cursor_getOffsetOfField(cursor);
    return CXVisit_Continue;
}

static void read_fields(Reader *reader, Entry *entry)
{
    Record *record = &entry->decl.record;
    CXType type = clang.getCursorType(entry->last);
    FieldVisit visit = {reader, record, clang.Cursor_hasAttrs(entry->last)};
    clang.Type_visitFields(type, add_field, &visit);

    bool is_class = entry->decl.problem.kind != PROBLEM_NONE;
    bool may_overlap = reader->unit->is_cpp && visit.has_attributes;
    bool is_large = !is_class && (record->fields.count > MANY_FIELDS || record->size > MANY_BYTES);
    if (record->is_union || (!may_overlap && place_without_gaps(record)) ||
        (is_large && !visit.has_attributes && place_naturally(record) &&
         shows_every_alignment(record, type)))
        return;
    Field **next = record->fields.items;
    clang.Type_visitFields(type, ask_offset, (void *)&next);
}

static void read_class_fields(Reader *reader, Entry *entry)
{
    Decl *decl = &entry->decl;
    ProblemKind problem = decl->problem.kind;
    if (decl->generic.is_dependent) {
        if (entry->facts)
            cpp_read_pattern(reader, entry);
        return;
    }
    if (decl->record.is_complete &&
        (!problem || problem == PROBLEM_CPP_CLASS || problem == PROBLEM_CPP_TEMPLATE))
        read_fields(reader, entry);
    if (problem) {
        decl->record.cpp.fields = decl->record.fields;
        decl->record.fields = (Fields){0};
    }
    cpp_read_arguments(reader, entry);
}

void read_pending_fields(Reader *reader)
{
    while (reader->unread_fields.count) {
        Entry *entry = reader->unread_fields.items[--reader->unread_fields.count];
        Entry *outer = reader->pattern;
        reader->pattern = NULL;
        (reader->unit->is_cpp ? read_class_fields : read_fields)(reader, entry);
        reader->pattern = outer;
        FOR_EACH (nested, entry->nested)
            read_entry(reader, nested);
    }
}
