// Applies the rules of calls that depend on more than a record's members.
//
// A transparent union is passed as its first member is. For most unions on most targets that is
// also how the union itself would go, and then the parameter keeps its type. Elsewhere it takes the
// type of the first member. For example, x86-64 passes a plain
// `union { struct { float x, y; } point; long bits; }` in an integer register, but a transparent
// one goes in a vector register, as `point` does.
#include "parse/cpp.h"

// A null cursor if the type is not a record that is defined.
static CXCursor definition_of(const Type *type)
{
    const Decl *record = type_record(type);
    return record && record->record.is_complete ? ((const Entry *)record)->last
                                                : clang.getNullCursor();
}

// Transparent unions

static bool is_integer_or_pointer(CXType type)
{
    return (type.kind >= CXType_Bool && type.kind <= CXType_LongLong) ||
           type.kind == CXType_Pointer || type.kind == CXType_Enum;
}

static bool goes_as_first_member_anyway(const Target *target, const Signature *signature,
                                        const Type *type, Cursors members)
{
    FOR_EACH (member, members)
        if (!is_integer_or_pointer(cursor_canonical_type(member)))
            return false;
    bool is_x86 = target_is(target, "x86_64") || target_is(target, "i386");
    bool is_arm = target_is(target, "aarch64") || target_is(target, "arm");
    bool uses_registers = signature->convention == CONVENTION_FASTCALL ||
                          signature->convention == CONVENTION_THISCALL;
    // A smaller integer is extended to fill its register or its place on the stack.
    bool is_whole = type->size == target->pointer_size || (is_x86 && type->size == 4);
    return (is_x86 || is_arm) && is_whole && type->align <= type->size && !uses_registers;
}

// gcc keeps a value in one register mode, and honours the attribute only if the union's mode is its
// first member's. A struct of one float has that float's mode, and a member of 3 bytes has none.
static bool may_change_mode(Reader *reader, CXType type, bool is_first)
{
    long long size = clang.Type_getSizeOf(type);
    if (size <= 0 || (size & (size - 1)))
        return true;
    if (type.kind == CXType_ConstantArray) {
        CXType element = clang.getCanonicalType(clang.getElementType(type));
        return may_change_mode(reader, element, is_first && clang.getNumElements(type) == 1);
    }
    if (type.kind != CXType_Record)
        return is_first && !is_integer_or_pointer(type);
    Cursors members = fields_of(reader->arena, type);
    FOR_EACH (member, members)
        if (may_change_mode(reader, cursor_canonical_type(member), is_first && members.count == 1))
            return true;
    return false;
}

// With `typedef union u t __attribute__((transparent_union))`, gcc leaves `union u` itself plain.
static bool is_marked_by_typedef(Reader *reader, CXCursor definition)
{
    unsigned end, offset;
    CXSourceLocation last = clang.getRangeEnd(clang.getCursorExtent(definition));
    const char *file = unit_locate(reader->unit, last, &end).file;
    const SourceText *source = unit_source_at(reader->unit, last);
    if (!source || end > source->end - source->start)
        return true;
    // An attribute straight after the closing brace is still the union's own.
    end += (unsigned)strspn(source->start + end, " \t\r\n");
    if (text_starts_with(source->start + end, "__attribute"))
        end += (unsigned)strcspn(source->start + end, ";");
    Cursors children = cursor_attributes(reader->arena, definition);
    FOR_EACH (child, children)
        if (child.kind == CXCursor_UnexposedAttr &&
            (unit_locate(reader->unit, clang.getCursorLocation(child), &offset).file != file ||
             offset > end))
            return true;
    return false;
}

static bool gcc_agrees(Reader *reader, const Param *param, CXCursor definition, Cursors members)
{
    if (!target_has_gcc(&reader->unit->target))
        return true;
    if (!param->type->resolved && is_marked_by_typedef(reader, definition))
        return false;
    FOR_EACH (member, members)
        if (clang.Cursor_isBitField(member) ||
            may_change_mode(reader, cursor_canonical_type(member), member_index == 0))
            return false;
    return true;
}

// Returns false if the compilers may pass the parameter differently.
static bool settle_union(Reader *reader, const Signature *signature, Param *param)
{
    const Target *target = &reader->unit->target;
    CXCursor definition = definition_of(param->type);
    if (definition.kind != CXCursor_UnionDecl)
        return true;
    Cursors members = fields_of(reader->arena, clang.getCursorType(definition));
    if (!members.count || goes_as_first_member_anyway(target, signature, param->type, members))
        return true;
    CXCursor first = members.items[0];
    if (type_record(param->type)->record.is_transparent) {
        if (!gcc_agrees(reader, param, definition, members) ||
            cursor_canonical_type(first).kind == CXType_ConstantArray)
            return false;
        param->type = param->written_type = read_type(reader, clang.getCursorType(first), first);
        return true;
    }
    // Clang drops the attribute in C++, and if the members' sizes differ. gcc does neither, but
    // both drop it if the first member is a float.
    enum CXTypeKind kind = cursor_canonical_type(first).kind;
    return kind == CXType_Float || kind == CXType_Double || !target_has_gcc(target) ||
           !record_mentions_attribute(reader, definition, "transparent_union");
}

// Microsoft's rules for results

static bool can_be_assigned(Reader *reader, CXType type)
{
    if (clang.isConstQualifiedType(type) || type.kind == CXType_LValueReference ||
        type.kind == CXType_RValueReference)
        return false;
    if (type.kind == CXType_ConstantArray)
        return can_be_assigned(reader, clang.getCanonicalType(clang.getElementType(type)));
    Cursors members = type.kind == CXType_Record ? fields_of(reader->arena, type) : (Cursors){0};
    FOR_EACH (member, members)
        if (!can_be_assigned(reader, cursor_canonical_type(member)))
            return false;
    return true;
}

static bool is_like_c_member(Reader *reader, CXCursor member)
{
    switch (member.kind) {
    case CXCursor_CXXBaseSpecifier:
        return false;
    case CXCursor_FieldDecl:
        return clang.getCXXAccessSpecifier(member) == CX_CXXPublic;
    case CXCursor_Constructor:
        return clang.CXXMethod_isDefaulted(member);
    case CXCursor_CXXMethod:
        return clang.CXXMethod_isDefaulted(member) ||
               !text_equal(cursor_name(reader->arena, member), "operator=");
    case CXCursor_FunctionTemplate:
        return clang.getTemplateCursorKind(member) != CXCursor_Constructor;
    default:
        return true;
    }
}

// Microsoft's compiler returns a record in registers only if C++03 would call it plain old data and
// it can be assigned. Any other goes through a hidden pointer, which on x86 is also how C returns a
// record of more than 8 bytes.
static bool is_returned_as_in_c(Reader *reader, const Type *result)
{
    const Target *target = &reader->unit->target;
    CXCursor definition = definition_of(result);
    bool is_x86 = target_is(target, "x86_64") || target_is(target, "i386");
    if (!target->is_msvc || !reader->unit->is_cpp || clang.Cursor_isNull(definition) ||
        (is_x86 && result->size > 8))
        return true;
    Cursors members = cursor_children(reader->arena, cpp_members_of(reader, definition));
    FOR_EACH (member, members)
        if (!is_like_c_member(reader, member))
            return false;
    CXType type = cursor_canonical_type(definition);
    return clang.isPODType(type) && can_be_assigned(reader, type);
}

// Each x86 system has its own way to return a small record, and a flag can choose the other.
static bool is_returned_by_flag(Reader *reader, const Type *result)
{
    const Target *target = &reader->unit->target;
    if (!target_is(target, "i386") || !type_record(result) || result->size > 8)
        return false;
    return strings_contain(reader->request->clang_arguments,
                           target->os == OS_LINUX ? "-freg-struct-return" : "-fpcc-struct-return");
}

Problem passing_settle(Reader *reader, Signature *signature)
{
    Problem problem = PROBLEM(NONE);
    for (size_t i = 0; i < signature->params.count; i++)
        if (!settle_union(reader, signature, &signature->params.items[i]))
            problem = PROBLEM(DISPUTED_UNION);
    if (!is_returned_as_in_c(reader, signature->result))
        problem = PROBLEM(HIDDEN_RESULT);
    if (problem.kind || is_returned_by_flag(reader, signature->result))
        signature->convention = CONVENTION_OTHER;
    return problem;
}
