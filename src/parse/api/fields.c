// Reads fields, static members and variables into calls that get and set them.
#include "parse/api/reader.h"

CXType element_of(CXType type, uint64_t *count)
{
    *count = 0;
    for (type = clang.getCanonicalType(type); type.kind == CXType_ConstantArray;
         type = clang.getCanonicalType(clang.getElementType(type)))
        *count = (*count ? *count : 1) * (uint64_t)clang.getNumElements(type);
    return type;
}

static ApiCall *add_accessor(ApiReader *reader, CallKind kind, ApiField *field, CXCursor cursor,
                             ApiScope *scope)
{
    Arena *arena = reader->arena;
    ApiCall *call = call_new(reader, kind, scope,
                             CONCAT(arena, kind == CALL_GET ? "get_" : "set_", field->name));
    call->field = field;
    call->has_self = cursor.kind == CXCursor_FieldDecl;
    call->is_const = kind == CALL_GET;
    call->declaration = declaration_of(reader, cursor);
    call->deprecated = cursor_deprecation(arena, cursor);
    call->origin->callee = call->has_self
                               ? field->name
                               : CONCAT(arena, "::", qualifier_of(reader, cursor), field->name);
    call->origin->is_noexcept = !field->count;
    if (field->count) {
        ApiType *index = ARENA_NEW(arena, ApiType);
        *index = (ApiType){API_NUMBER, reader->size_type, .is_size = true, .cpp = "std::size_t"};
        LIST_PUSH(arena, &call->params, ((ApiParam){"index", .type = index}));
    }
    return call;
}

// With its typedefs, unless it is an element of an array.
static CXType written_type(const ApiField *field, CXCursor cursor, CXType canonical)
{
    return field->count ? canonical : clang.getCursorType(cursor);
}

// A view would be left pointing at the caller's memory.
static bool is_view(const ApiType *type)
{
    return type->is_view || (type->kind == API_OPTIONAL && type->is_pointer);
}

static void add_setter(ApiReader *reader, ApiField *field, CXCursor cursor, CXType type)
{
    Problem ignored;
    const ApiType *value =
        read_api_type(reader, type, written_type(field, cursor, type), USE_ARGUMENT, &ignored);
    if (!value || value->reference || value->kind == API_CELL || api_type_any(value, is_view))
        return;
    field->set = add_accessor(reader, CALL_SET, field, cursor, field->get->scope);
    LIST_PUSH(reader->arena, &field->set->params, ((ApiParam){"value", .type = value}));
}

// gcc makes no reference to such a field, and its own methods could not rely on its alignment.
static bool is_packed(CXCursor field)
{
    return field.kind == CXCursor_FieldDecl &&
           clang.Type_getAlignOf(clang.getCursorType(field)) > 1 &&
           (cursor_has_attribute(field, CXCursor_PackedAttr) ||
            cursor_has_attribute(clang.getCursorSemanticParent(field), CXCursor_PackedAttr));
}

static ApiField *read_field_or_variable(ApiReader *reader, CXCursor cursor, ApiScope *scope)
{
    ApiField *field = ARENA_NEW(reader->arena, ApiField);
    *field = (ApiField){cursor_name(reader->arena, cursor), .comment = comment_of(reader, cursor)};
    CXType whole = cursor_canonical_type(cursor), type = element_of(whole, &field->count);
    long long size = clang.Type_getSizeOf(type);
    field->size = size > 0 ? (uint64_t)size : 0;
    bool is_const = clang.isConstQualifiedType(whole) || clang.isConstQualifiedType(type);
    ApiMember *member = member_new(reader, cursor, scope, field->name);
    ApiType *result = read_api_type(reader, type, written_type(field, cursor, type), USE_STORED,
                                    &member->problem);
    if (result && (field->count || type.kind == CXType_Record) && is_packed(cursor))
        member->problem = PROBLEM(SHIM_PACKED);
    if (!result || member->problem.kind)
        return NULL;
    if (result->kind == API_OBJECT && !result->is_nullable && !result->reference)
        result->is_const = is_const;
    field->get = add_accessor(reader, CALL_GET, field, cursor, scope);
    field->get->result = result;
    field->get->origin->member = member;
    LIST_PUSH(reader->arena, &member->calls, field->get);
    if (!is_const)
        add_setter(reader, field, cursor, type);
    LIST_PUSH(reader->arena, &scope->fields, field);
    return field;
}

static void read_fields_of(ApiReader *reader, ClassEntry *entry, CXType record, uint64_t start)
{
    Cursors fields = fields_of(reader->arena, record);
    FOR_EACH (cursor, fields) {
        CXType type = cursor_canonical_type(cursor);
        uint64_t offset = start + (uint64_t)clang.Cursor_getOffsetOfField(cursor) / 8;
        if (cpp_protection(cursor) != PROTECTION_PUBLIC)
            continue;
        if (clang.Cursor_isAnonymousRecordDecl(clang.getTypeDeclaration(type))) {
            read_fields_of(reader, entry, type, offset);
        } else if (cursor_name(reader->arena, cursor)) {
            ApiField *field = read_field_or_variable(reader, cursor, entry->class.scope);
            if (field)
                field->offset = offset;
        }
    }
}

void read_fields(ApiReader *reader, ClassEntry *entry)
{
    read_fields_of(reader, entry, entry->type, 0);
}

void read_api_variable(ApiReader *reader, CXCursor cursor, ApiScope *scope)
{
    if (map_get_address(&reader->variables, cursor_key(cursor)))
        return;
    map_put_address(reader->arena, &reader->variables, cursor_key(cursor), scope);
    if (!read_constant(reader, cursor, scope, cursor_name(reader->arena, cursor)))
        read_field_or_variable(reader, cursor, scope);
}
