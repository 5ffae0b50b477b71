// Tells what a copy of an object is: only numbers, or a view of something else.
#include "parse/api/reader.h"

// Newer versions of clang also count `= default` on a definition outside the class.
static bool is_left_to_compiler(CXCursor member)
{
    CXCursor definition = clang.getCursorDefinition(member);
    return clang.CXXMethod_isDefaulted(member) &&
           (clang.Cursor_isNull(definition) || definition.data[0] == member.data[0]);
}

// A class that has a destructor is taken to own what it points to.
bool holds_address(ApiReader *reader, CXType type)
{
    Arena *arena = reader->arena;
    type = element_of(type, &(uint64_t){0});
    if (type.kind != CXType_Record)
        return type.kind == CXType_Pointer || type.kind == CXType_LValueReference;
    CXCursor class = clang.getTypeDeclaration(type);
    if (is_in_std(class)) {
        const char *name = clang_text(arena, clang.getCursorSpelling(class));
        return strstr(name, "iterator") || strstr(name, "_view") || text_equal(name, "span");
    }
    if (map_get_address(&reader->without_addresses, cursor_key(class)))
        return false;
    Cursors parts = fields_of(arena, type);
    Cursors members = cursor_children(arena, clang.getCursorDefinition(class));
    if (!members.count && cpp_is_instance(class))
        members = cursor_children(arena, cpp_pattern_of(class));
    FOR_EACH (member, members) {
        if (member.kind == CXCursor_Destructor && !is_left_to_compiler(member))
            return false;
        if (member.kind == CXCursor_CXXBaseSpecifier)
            LIST_PUSH(arena, &parts, member);
    }
    FOR_EACH (part, parts)
        if (holds_address(reader, clang.getCursorType(part)))
            return true;
    map_put_address(arena, &reader->without_addresses, cursor_key(class), reader);
    return false;
}

static bool keeps_class_plain(CXCursor member)
{
    bool is_special = member.kind == CXCursor_Destructor ||
                      clang.CXXConstructor_isCopyConstructor(member) ||
                      clang.CXXConstructor_isMoveConstructor(member);
    if (member.kind == CXCursor_CXXMethod) {
        CXString name = clang.getCursorSpelling(member);
        is_special = text_equal(clang.getCString(name), "operator=");
        clang.disposeString(name);
    }
    return member.kind != CXCursor_CXXBaseSpecifier && !clang.CXXMethod_isVirtual(member) &&
           (!is_special || is_left_to_compiler(member));
}

// It must also have the layout that any language would give those fields.
bool has_plain_shape(ApiReader *reader, ClassEntry *entry)
{
    Cursors fields = fields_of(reader->arena, entry->type);
    if (!entry->class.size || !fields.count || entry->cursor.kind == CXCursor_UnionDecl)
        return false;
    uint64_t end = 0, align = 1, count;
    FOR_EACH (field, fields) {
        CXType whole = cursor_canonical_type(field), type = element_of(whole, &count);
        bool is_class = type.kind == CXType_Record && type_has_name(reader->arena, type) &&
                        !is_in_std(clang.getTypeDeclaration(type));
        if (cpp_protection(field) != PROTECTION_PUBLIC || clang.Cursor_isBitField(field) ||
            clang.Type_getSizeOf(whole) <= 0 ||
            !(is_class ? class_is_plain(reader, class_of(reader, type))
                       : c_number_of(reader, type) != NULL))
            return false;
        uint64_t own_align = (uint64_t)clang.Type_getAlignOf(type);
        if (align_up(end, own_align) * 8 != (uint64_t)clang.Cursor_getOffsetOfField(field))
            return false;
        end = align_up(end, own_align) + (uint64_t)clang.Type_getSizeOf(whole);
        align = own_align > align ? own_align : align;
    }
    Cursors declared = declared_members(reader, entry);
    FOR_EACH (member, declared)
        if (!keeps_class_plain(member))
            return false;
    return align == entry->class.align && align_up(end, align) == entry->class.size;
}

bool class_is_plain(ApiReader *reader, ClassEntry *entry)
{
    if (!entry->has_judged_plain)
        entry->class.is_plain =
            entry->is_open && !is_in_std(entry->cursor) && has_plain_shape(reader, entry);
    entry->has_judged_plain = true;
    return entry->class.is_plain;
}
