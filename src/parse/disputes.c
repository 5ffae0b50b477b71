// Finds the types that gcc lays out differently from clang. Nothing in a header says which of the
// two built its library, so neither layout can be trusted.
#include "parse/reader.h"

typedef struct {
    Reader *reader;
    CXCursor record;
    bool follows_microsoft; // as MinGW does, where the two compilers imitate it differently
    bool is_disputed;
    long long widest_unit; // the largest size among the types of its bit-fields
} Inspection;

static long long natural_alignment(CXType type)
{
    return clang.Type_getAlignOf(clang.getCanonicalType(type));
}

static CXType element_of(CXType type)
{
    type = clang.getCanonicalType(type);
    while (type.kind == CXType_ConstantArray || type.kind == CXType_IncompleteArray)
        type = clang.getElementType(type);
    return type;
}

static bool is_packed(Reader *reader, CXCursor cursor)
{
    Cursors attributes = cursor_attributes(reader->arena, cursor);
    FOR_EACH (attribute, attributes)
        if (attribute.kind == CXCursor_PackedAttr)
            return true;
    return false;
}

static bool is_bitfield_disputed(Inspection *inspection, CXCursor field, CXType type)
{
    if (clang.Type_getAlignOf(type) != natural_alignment(type))
        return true;
    if (!inspection->follows_microsoft)
        return false;
    long long size = clang.Type_getSizeOf(type);
    if (size > inspection->widest_unit)
        inspection->widest_unit = size;
    CXCursor record = inspection->record;
    // They agree on one of no width only in a plain struct. `#pragma pack` shows as an attribute.
    if (clang.getFieldDeclBitWidth(field) == 0)
        return record.kind == CXCursor_UnionDecl || clang.Cursor_hasAttrs(record);
    return clang.Cursor_hasAttrs(field) || (size > 1 && is_packed(inspection->reader, record));
}

static enum CXVisitorResult inspect_field(CXCursor field, CXClientData data)
{
    Inspection *inspection = data;
    CXType type = clang.getCursorType(field);
    if (layout_is_disputed(inspection->reader, type)) {
        inspection->is_disputed = true;
    } else if (clang.Cursor_isBitField(field)) {
        inspection->is_disputed = is_bitfield_disputed(inspection, field, type);
    } else if (inspection->follows_microsoft) {
        // Clang gives a scalar back the alignment that a typedef took away.
        inspection->is_disputed = element_of(type).kind <= CXType_LastBuiltin &&
                                  clang.Type_getAlignOf(type) < natural_alignment(type);
    }
    return inspection->is_disputed ? CXVisit_Break : CXVisit_Continue;
}

static bool is_record_disputed(Reader *reader, CXType type)
{
    Inspection inspection = {.reader = reader,
                             .record = clang.getTypeDeclaration(type),
                             .follows_microsoft = reader->unit->target.os == OS_WINDOWS};
    const bool *known = map_get_address(&reader->disputed_records, inspection.record.data[0]);
    if (known)
        return *known;
    clang.Type_visitFields(type, inspect_field, &inspection);
    bool *answer = ARENA_NEW(reader->arena, bool);
    // Only gcc aligns a union for its bit-fields.
    *answer = inspection.is_disputed || (inspection.record.kind == CXCursor_UnionDecl &&
                                         inspection.widest_unit > clang.Type_getAlignOf(type));
    map_put_address(reader->arena, &reader->disputed_records, inspection.record.data[0], answer);
    return *answer;
}

bool layout_is_disputed(Reader *reader, CXType type)
{
    if (!target_has_gcc(&reader->unit->target))
        return false;
    type = element_of(type);
    switch (type.kind) {
    case CXType_Record:
        return is_record_disputed(reader, type);
    case CXType_Enum: // gcc ignores an alignment on the enum itself
        return clang.Type_getAlignOf(type) !=
               natural_alignment(clang.getEnumDeclIntegerType(clang.getTypeDeclaration(type)));
    case CXType_Atomic: // clang rounds its size up to a power of two
        return clang.Type_getSizeOf(type) != clang.Type_getSizeOf(clang.Type_getValueType(type));
    default:
        return false;
    }
}
