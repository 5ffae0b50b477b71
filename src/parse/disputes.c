// Finds the types that gcc lays out differently from clang. Nothing in a header says which of the
// two built its library, so neither layout can be trusted.
//
// For example, only clang honours the attribute in `enum __attribute__((aligned(8))) e { A }`, so
// the two disagree on every record that holds an `enum e`.
#include "parse/reader.h"

typedef struct {
    Reader *reader;
    CXCursor record;
    bool follows_microsoft;   // as MinGW does, where the two compilers imitate it differently
    bool caps_members;        // as i386 does, which aligns a `long long` in a record to 4
    bool has_disputed_rules;  // only one of the two may follow Microsoft
    bool may_have_gcc_struct; // which clang ignores; it is looked for only if it would matter
    bool is_disputed;
    long long widest_unit; // the largest size among the types of its bit-fields
} Inspection;

static long long natural_alignment(CXType type)
{
    return clang.Type_getAlignOf(clang.getCanonicalType(type));
}

// `#pragma pack` is an attribute that libclang counts but does not show, so any other may hide it.
static bool may_be_under_pragma_pack(CXCursor record)
{
    return clang.Cursor_hasAttrs(record);
}

// Whether only an earlier declaration of the record has the attribute, where gcc ignores it.
static bool inherits(Reader *reader, CXCursor record, enum CXCursorKind attribute)
{
    if (!clang.Cursor_hasAttrs(record) ||
        clang.getCanonicalCursor(record).data[0] == record.data[0])
        return false;
    unsigned start, offset;
    CXSourceLocation keyword = clang.getRangeStart(clang.getCursorExtent(record));
    const char *file = unit_locate(reader->unit, keyword, &start).file;
    bool is_inherited = false;
    Cursors children = cursor_children(reader->arena, record);
    FOR_EACH (child, children) {
        if (child.kind != attribute)
            continue;
        if (unit_locate(reader->unit, clang.getCursorLocation(child), &offset).file == file &&
            offset >= start)
            return false;
        is_inherited = true;
    }
    return is_inherited;
}

static bool is_bitfield_disputed(Inspection *inspection, CXCursor field, CXType type)
{
    if (clang.Type_getAlignOf(type) != natural_alignment(type))
        return true;
    CXCursor record = inspection->record;
    int width = clang.getFieldDeclBitWidth(field);
    // C++ pads one that is wider than its type, and clang puts that padding at the high end.
    if (inspection->reader->unit->target.is_big_endian && width > clang.Type_getSizeOf(type) * 8)
        return true;
    if (!inspection->follows_microsoft)
        return cursor_has_attribute(field, CXCursor_AlignedAttr) &&
               (may_be_under_pragma_pack(record) || (inspection->caps_members && width == 64));
    long long size = clang.Type_getSizeOf(type);
    if (size > inspection->widest_unit)
        inspection->widest_unit = size;
    // They agree on one of no width only in a plain struct.
    if (width == 0)
        return record.kind == CXCursor_UnionDecl || may_be_under_pragma_pack(record);
    return clang.Cursor_hasAttrs(field) ||
           (size > 1 && cursor_has_attribute(record, CXCursor_PackedAttr));
}

// Whether gcc takes the member, or the whole record that it is in, for a `long long`.
static bool is_like_long_long(const Inspection *inspection, CXType element)
{
    if (element.kind == CXType_Vector)
        return clang.Type_getSizeOf(element) == 8 &&
               innermost_element(clang.getElementType(element)).kind < CXType_Float;
    return element.kind == CXType_Atomic && clang.Type_getAlignOf(element) == 8 &&
           clang.Type_getSizeOf(clang.getCursorType(inspection->record)) == 8;
}

// Whether the compilers may follow different rules for the record, and the field is one that
// Microsoft's rules place differently: a bit-field, or a scalar that is aligned to less than its
// size.
static bool is_choice_of_rules_disputed(Inspection *inspection, CXCursor field)
{
    if (!inspection->has_disputed_rules && !inspection->may_have_gcc_struct)
        return false;
    CXType element = innermost_element(clang.getCursorType(field));
    if (!clang.Cursor_isBitField(field) &&
        !(element.kind <= CXType_LastBuiltin &&
          clang.Type_getAlignOf(clang.getCursorType(field)) < clang.Type_getSizeOf(element)))
        return false;
    if (inspection->may_have_gcc_struct) {
        inspection->may_have_gcc_struct = false;
        inspection->has_disputed_rules |=
            record_mentions_attribute(inspection->reader, inspection->record, "gcc_struct");
    }
    return inspection->has_disputed_rules;
}

static enum CXVisitorResult inspect_field(CXCursor field, CXClientData data)
{
    Inspection *inspection = data;
    CXType type = clang.getCursorType(field);
    bool is_bitfield = clang.Cursor_isBitField(field);
    bool has_expression = is_bitfield || type.kind == CXType_ConstantArray;
    if (layout_is_disputed(inspection->reader, type) ||
        (has_expression && measures_disputed_type(inspection->reader, field)) ||
        alignment_is_disputed(inspection->reader, field) ||
        is_choice_of_rules_disputed(inspection, field)) {
        inspection->is_disputed = true;
    } else if (is_bitfield) {
        inspection->is_disputed = is_bitfield_disputed(inspection, field, type);
    } else if (inspection->follows_microsoft) {
        // Clang gives a scalar back the alignment that a typedef took away.
        inspection->is_disputed = innermost_element(type).kind <= CXType_LastBuiltin &&
                                  clang.Type_getAlignOf(type) < natural_alignment(type);
    } else if (inspection->caps_members) {
        inspection->is_disputed = is_like_long_long(inspection, innermost_element(type));
    }
    return inspection->is_disputed ? CXVisit_Break : CXVisit_Continue;
}

static void choose_rules(Inspection *inspection)
{
    Reader *reader = inspection->reader;
    const Target *target = &reader->unit->target;
    bool is_default = target->os == OS_WINDOWS;
    FOR_EACH (flag, reader->request->clang_arguments)
        if (text_starts_with(flag, "-m") && text_ends_with(flag, "ms-bitfields"))
            is_default = text_equal(flag, "-mms-bitfields");
    bool is_asked_for =
        !is_default && record_has_attribute(reader, inspection->record, "ms_struct");
    // gcc has that attribute only for some machines, and the pragma only for macOS. Like `#pragma
    // pack`, the pragma leaves an attribute that libclang does not show.
    bool may_have_pragma = !is_default && !is_asked_for &&
                           reader->unit->session->macros.has_ms_struct_pragma &&
                           clang.Cursor_hasAttrs(inspection->record);
    bool is_imitated_alike = target->os == OS_WINDOWS || target_is(target, "x86_64");
    inspection->follows_microsoft = is_default || is_asked_for;
    inspection->may_have_gcc_struct = inspection->follows_microsoft;
    inspection->has_disputed_rules =
        may_have_pragma || (inspection->follows_microsoft && !is_imitated_alike);
}

static const bool *known_answer(Reader *reader, const void *key)
{
    return map_get_address(&reader->disputed_records, key);
}

// It is false until the caller knows better, which ends a cycle.
static bool *new_answer(Reader *reader, const void *key)
{
    bool *answer = ARENA_NEW(reader->arena, bool);
    map_put_address(reader->arena, &reader->disputed_records, key, answer);
    return answer;
}

static enum CXChildVisitResult inspect_base(CXCursor member, CXCursor class, CXClientData data)
{
    (void)class;
    Inspection *inspection = data;
    if (member.kind != CXCursor_CXXBaseSpecifier) // only attributes come before the bases
        return clang.isDeclaration(member.kind) ? CXChildVisit_Break : CXChildVisit_Continue;
    inspection->is_disputed |= layout_is_disputed(inspection->reader, clang.getCursorType(member));
    return CXChildVisit_Continue;
}

static bool is_record_disputed(Reader *reader, CXType type)
{
    // Newer versions of clang lead from a type to its first declaration.
    CXCursor record = clang.getCursorDefinition(clang.getTypeDeclaration(type));
    const bool *known = known_answer(reader, record.data[0]);
    if (known || clang.Cursor_isNull(record))
        return known && *known;
    bool *answer = new_answer(reader, record.data[0]);
    Inspection inspection = {.reader = reader,
                             .record = record,
                             .caps_members = target_is(&reader->unit->target, "i386"),
                             .is_disputed = inherits(reader, record, CXCursor_PackedAttr) ||
                                            inherits(reader, record, CXCursor_AlignedAttr) ||
                                            alignment_is_disputed(reader, record)};
    choose_rules(&inspection);
    if (reader->unit->is_cpp)
        clang.visitChildren(record, inspect_base, &inspection);
    if (!inspection.is_disputed)
        clang.Type_visitFields(type, inspect_field, &inspection);
    // Only gcc aligns a union for its bit-fields.
    *answer = inspection.is_disputed || (record.kind == CXCursor_UnionDecl &&
                                         inspection.widest_unit > clang.Type_getAlignOf(type));
    return *answer;
}

// The type that is made atomic, with the typedef that a canonical type has lost.
static CXType value_as_written(CXType type)
{
    while (type.kind != CXType_Atomic) {
        if (type.kind == CXType_Elaborated)
            type = clang.Type_getNamedType(type);
        else if (type.kind == CXType_Typedef)
            type = clang.getTypedefDeclUnderlyingType(clang.getTypeDeclaration(type));
        else if (type.kind == CXType_ConstantArray || type.kind == CXType_IncompleteArray)
            type = clang.getElementType(type);
        else
            type = innermost_element(type);
    }
    return clang.Type_getValueType(type);
}

// `written` is the atomic itself, or an array of them.
static bool is_atomic_disputed(Reader *reader, CXType written)
{
    enum { WIDEST_ATOMIC = 16 };
    CXType atomic = innermost_element(written), value = clang.Type_getValueType(atomic);
    long long size = clang.Type_getSizeOf(atomic), align = clang.Type_getAlignOf(atomic);
    // Clang rounds its size up to a power of two, and on 32-bit targets aligns fewer sizes.
    if (size != clang.Type_getSizeOf(value) || (size == WIDEST_ATOMIC && align < size))
        return true;
    // Only gcc keeps the alignment that a typedef gave the value.
    if (clang.Type_getAlignOf(value_as_written(written)) > align)
        return true;
    // gcc aligns an array as if its elements were plain.
    bool is_array = clang.getCanonicalType(written).kind != CXType_Atomic;
    bool is_compound = value.kind == CXType_Record || value.kind == CXType_Complex;
    if (is_array &&
        clang.Type_getAlignOf(written) != (is_compound ? natural_alignment(value) : align))
        return true;
    return value.kind == CXType_Record && is_record_disputed(reader, value);
}

bool typedef_is_disputed(Reader *reader, CXCursor declaration)
{
    CXType written = clang.getTypedefDeclUnderlyingType(declaration);
    return (clang.Cursor_hasAttrs(declaration) && target_has_gcc(&reader->unit->target) &&
            alignment_is_disputed(reader, declaration)) ||
           (written.kind == CXType_ConstantArray && measures_disputed_type(reader, declaration));
}

static bool has_disputed_typedef(Reader *reader, CXType type)
{
    while (type.kind == CXType_Elaborated || type.kind == CXType_ConstantArray ||
           type.kind == CXType_IncompleteArray)
        type = type.kind == CXType_Elaborated ? clang.Type_getNamedType(type)
                                              : clang.getElementType(type);
    if (type.kind != CXType_Typedef)
        return false;
    const bool *known = known_answer(reader, type.data[0]);
    if (known)
        return *known;
    bool *answer = new_answer(reader, type.data[0]);
    CXCursor declaration = clang.getTypeDeclaration(type);
    *answer = typedef_is_disputed(reader, declaration) ||
              has_disputed_typedef(reader, clang.getTypedefDeclUnderlyingType(declaration));
    return *answer;
}

static enum CXChildVisitResult find_measure(CXCursor cursor, CXCursor parent, CXClientData data)
{
    Reader *reader = data;
    if (cursor.kind == CXCursor_IntegerLiteral || cursor.kind == CXCursor_StructDecl ||
        cursor.kind == CXCursor_UnionDecl || cursor.kind == CXCursor_EnumDecl)
        return CXChildVisit_Continue;
    CXCursor referenced =
        cursor.kind == CXCursor_DeclRefExpr || cursor.kind == CXCursor_MemberRefExpr
            ? clang.getCursorReferenced(cursor)
            : clang.getNullCursor();
    bool is_found = false;
    if (referenced.kind == CXCursor_EnumConstantDecl) {
        is_found = measures_disputed_type(reader, clang.getCursorSemanticParent(referenced));
    } else if (referenced.kind == CXCursor_FieldDecl) {
        is_found = layout_is_disputed(
            reader, clang.getCursorType(clang.getCursorSemanticParent(referenced)));
    } else if (parent.kind == CXCursor_UnaryExpr || // sizeof or _Alignof
               (parent.kind == CXCursor_UnexposedExpr &&
                cursor.kind == CXCursor_TypeRef)) { // offsetof
        is_found = layout_is_disputed(reader, clang.getCursorType(cursor));
    }
    return is_found ? CXChildVisit_Break : CXChildVisit_Recurse;
}

bool measures_disputed_type(Reader *reader, CXCursor declaration)
{
    if (!target_has_gcc(&reader->unit->target))
        return false;
    const bool *known = known_answer(reader, declaration.data[0]);
    if (known)
        return *known;
    bool *answer = new_answer(reader, declaration.data[0]);
    *answer = clang.visitChildren(declaration, find_measure, reader);
    return *answer;
}

bool layout_is_disputed(Reader *reader, CXType written)
{
    if (!target_has_gcc(&reader->unit->target))
        return false;
    if (has_disputed_typedef(reader, written))
        return true;
    CXType type = innermost_element(written);
    switch (type.kind) {
    case CXType_Record:
        return is_record_disputed(reader, type);
    case CXType_Enum: // gcc ignores an alignment on the enum itself
        return clang.Type_getAlignOf(type) !=
               natural_alignment(clang.getEnumDeclIntegerType(clang.getTypeDeclaration(type)));
    case CXType_Atomic:
        return is_atomic_disputed(reader, written);
    default:
        return false;
    }
}
