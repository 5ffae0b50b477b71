// Reads a class: its bases, its members, and what C++ provides for it without being asked.
#include "parse/api/reader.h"

// A constructor from more fields than this would be of no use.
enum { MOST_FIELD_ARGUMENTS = 12 };

// A class that has a destructor is taken to own what it points to.
static bool holds_address(Arena *arena, CXType type)
{
    type = element_of(type, &(uint64_t){0});
    if (type.kind != CXType_Record)
        return type.kind == CXType_Pointer || type.kind == CXType_LValueReference;
    CXCursor class = clang.getTypeDeclaration(type);
    if (is_in_std(class)) {
        const char *name = clang_text(arena, clang.getCursorSpelling(class));
        return strstr(name, "iterator") || strstr(name, "_view") || text_equal(name, "span");
    }
    Cursors parts = fields_of(arena, type), members = cursor_children(arena, class);
    if (!members.count && cpp_is_instance(class))
        members = cursor_children(arena, cpp_pattern_of(class));
    FOR_EACH (member, members) {
        if (member.kind == CXCursor_Destructor && !clang.CXXMethod_isDefaulted(member))
            return false;
        if (member.kind == CXCursor_CXXBaseSpecifier)
            LIST_PUSH(arena, &parts, member);
    }
    FOR_EACH (part, parts)
        if (holds_address(arena, clang.getCursorType(part)))
            return true;
    return false;
}

ClassEntry *class_of(ApiReader *reader, CXType type)
{
    Arena *arena = reader->arena;
    CXCursor cursor = clang.getTypeDeclaration(clang.getCanonicalType(type));
    ClassEntry *entry = map_get_address(&reader->classes, cursor_key(cursor));
    if (entry)
        return entry;
    entry = ARENA_NEW(arena, ClassEntry);
    map_put_address(arena, &reader->classes, cursor_key(cursor), entry);
    CXCursor definition = clang.getCursorDefinition(cursor);
    entry->cursor = clang.Cursor_isNull(definition) ? cursor : definition;
    entry->type = cursor_canonical_type(entry->cursor);
    ApiClass *class = &entry->class;
    class->cpp = type_spelling(arena, entry->type);
    class->scope =
        scope_add(reader, is_in_std(cursor) ? reader->api->root : scope_around(reader, cursor),
                  tag_word(arena, entry->cursor));
    class->scope->class = class;
    class->origin = ARENA_NEW(arena, ApiOrigin);
    class->scope->comment = is_in_std(cursor) ? NULL : comment_of(reader, entry->cursor);
    long long size = clang.Type_getSizeOf(entry->type);
    if (size > 0 && !clang.isInvalidDeclaration(entry->cursor)) {
        class->size = (uint64_t)size;
        class->align = (uint64_t)clang.Type_getAlignOf(entry->type);
    }
    LIST_PUSH(arena, &reader->class_queue, entry);
    // A struct of another library, such as timeval, is of no use without its fields.
    const ApiClass *outer = class->scope->parent->class;
    class->is_hidden =
        cpp_protection(entry->cursor) != PROTECTION_PUBLIC || (outer && outer->is_hidden);
    class->is_view = class->size && holds_address(arena, entry->type) && !is_in_std(cursor);
    entry->is_open =
        !class->is_hidden && !is_in_std(cursor) &&
        (may_open(reader, entry->cursor) ||
         (!files_own(reader->session, entry->cursor) && has_plain_shape(reader, entry)));
    return entry;
}

void read_bases(ApiReader *reader, ClassEntry *entry)
{
    if (entry->has_read_bases)
        return;
    entry->has_read_bases = true;
    Members members = members_of(reader, entry);
    FOR_EACH (member, members) {
        if (member.cursor.kind != CXCursor_CXXBaseSpecifier)
            continue;
        entry->has_bases = true;
        CXType type = base_type_of(reader, entry, member.cursor);
        if (type.kind == CXType_Record && member.protection == PROTECTION_PUBLIC &&
            !is_in_std(clang.getTypeDeclaration(type)))
            LIST_PUSH(reader->arena, &entry->bases, class_of(reader, type));
    }
}

// Plain classes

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
           (!is_special || clang.CXXMethod_isDefaulted(member));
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
        entry->class.is_plain = entry->is_open && has_plain_shape(reader, entry);
    entry->has_judged_plain = true;
    return entry->class.is_plain;
}

// What C++ provides. Each of these is tried, and is left out if the shim's check rejects it.

static ApiCall *add_constructor(ApiReader *reader, ClassEntry *entry, const char *fixed_name)
{
    ApiScope *scope = entry->class.scope;
    ApiCall *call = call_new(reader, CALL_CONSTRUCTOR, scope, "new");
    call->result = object_type(reader, entry, HOLD_COPY);
    call->declaration = CONCAT(reader->arena, entry->class.cpp, "(", fixed_name ? "..." : "", ")");
    call->origin->fixed_name = fixed_name;
    call->origin->is_noexcept = entry->class.is_plain;
    LIST_PUSH(reader->arena, &scope->calls, call);
    return call;
}

static void add_copy_constructor(ApiReader *reader, ClassEntry *entry)
{
    ApiCall *call = add_constructor(reader, entry, "copy");
    ApiType *other = object_type(reader, entry, HOLD_BORROWED);
    other->is_const = call->is_copy = true;
    other->reference = REFERENCE_LVALUE;
    other->cpp = CONCAT(reader->arena, "const ", other->cpp, " &");
    call->declaration = CONCAT(reader->arena, entry->class.cpp, "(", other->cpp, ")");
    LIST_PUSH(reader->arena, &call->params, ((ApiParam){"other", .type = other}));
}

static void add_aggregate_constructor(ApiReader *reader, ClassEntry *entry)
{
    Cursors fields = fields_of(reader->arena, entry->type);
    ApiParams params = {0};
    if (entry->has_bases || entry->cursor.kind == CXCursor_UnionDecl || !fields.count ||
        fields.count > MOST_FIELD_ARGUMENTS)
        return;
    FOR_EACH (field, fields) {
        CXType type = clang.getCursorType(field);
        ApiParam param = {cursor_name(reader->arena, field),
                          .type = read_api_type(reader, type, type, USE_ARGUMENT, &(Problem){0})};
        if (!param.name || !param.type || param.type->kind == API_CELL ||
            cpp_protection(field) != PROTECTION_PUBLIC)
            return;
        LIST_PUSH(reader->arena, &params, param);
    }
    ApiCall *call = add_constructor(reader, entry, "from_fields");
    call->params = params;
    call->origin->spelling = SPELLED_WITH_BRACES;
}

static void add_implicit_constructors(ApiReader *reader, ClassEntry *entry)
{
    bool has_any = false, has_copy = false, has_virtual = false;
    Cursors declared = declared_members(reader, entry);
    FOR_EACH (member, declared) {
        has_any |= member.kind == CXCursor_Constructor ||
                   clang.getTemplateCursorKind(member) == CXCursor_Constructor;
        has_copy |= clang.CXXConstructor_isCopyConstructor(member) ||
                    clang.CXXConstructor_isMoveConstructor(member);
        has_virtual |= clang.CXXMethod_isVirtual(member) != 0;
    }
    if (clang.CXXRecord_isAbstract(entry->cursor))
        return;
    if (!has_any)
        add_constructor(reader, entry, NULL);
    if (!has_any && !has_virtual)
        add_aggregate_constructor(reader, entry);
    if (!has_copy)
        add_copy_constructor(reader, entry);
}

static ApiCall *serving_call(ApiReader *reader, CallKind kind, ClassEntry *self, const char *name)
{
    ApiCall *call = call_new(reader, kind, self->class.scope, name);
    call->has_self = call->origin->is_noexcept = true;
    return call;
}

static ApiCall *add_cast(ApiReader *reader, CallKind kind, ClassEntry *from, ClassEntry *to)
{
    ApiCall *call =
        serving_call(reader, kind, from, CONCAT(reader->arena, "as_", to->class.scope->name));
    ApiType *result = object_type(reader, to, HOLD_BORROWED);
    result->is_pointer = result->is_nullable = true;
    call->result = result;
    return call;
}

bool has_virtual_methods(ApiReader *reader, ClassEntry *entry)
{
    Cursors declared = declared_members(reader, entry);
    FOR_EACH (member, declared)
        if (clang.CXXMethod_isVirtual(member))
            return true;
    read_bases(reader, entry);
    FOR_EACH (base, entry->bases)
        if (has_virtual_methods(reader, base))
            return true;
    return false;
}

static void add_ancestor(ApiReader *reader, ClassEntry *entry, ClassEntry *base, bool is_direct)
{
    FOR_EACH (ancestor, entry->class.ancestors)
        if (ancestor->class == &base->class)
            return;
    ApiAncestor *ancestor = ARENA_NEW(reader->arena, ApiAncestor);
    *ancestor = (ApiAncestor){&base->class, is_direct,
                              .upcast = add_cast(reader, CALL_UPCAST, entry, base)};
    if (has_virtual_methods(reader, base))
        ancestor->downcast = add_cast(reader, CALL_DOWNCAST, base, entry);
    LIST_PUSH(reader->arena, &entry->class.ancestors, ancestor);
}

static void read_ancestors(ApiReader *reader, ClassEntry *entry)
{
    read_bases(reader, entry);
    FOR_EACH (base, entry->bases)
        add_ancestor(reader, entry, base, true);
    FOR_EACH (ancestor, entry->class.ancestors) {
        ClassEntry *nearer = (ClassEntry *)ancestor->class;
        read_bases(reader, nearer);
        FOR_EACH (base, nearer->bases)
            add_ancestor(reader, entry, base, false);
    }
}

// Deleting an abstract class through a destructor that is not virtual is never right.
static bool has_virtual_destructor(ApiReader *reader, ClassEntry *entry)
{
    Cursors declared = declared_members(reader, entry);
    FOR_EACH (member, declared)
        if (member.kind == CXCursor_Destructor)
            return clang.CXXMethod_isVirtual(member);
    FOR_EACH (base, entry->bases)
        if (has_virtual_destructor(reader, base))
            return true;
    return false;
}

// Members

// A std::function that C++ gives is an object that can be called.
static void add_call_operator(ApiReader *reader, ClassEntry *entry)
{
    CXType function = clang.getCanonicalType(clang.Type_getTemplateArgumentAsType(entry->type, 0));
    ApiCall *call = call_new(reader, CALL_METHOD, entry->class.scope, "op_call");
    CXType result = clang.getResultType(function);
    Problem problem = PROBLEM(NONE);
    call->has_self = call->is_const = true;
    call->operator_token = "()";
    call->declaration = entry->class.cpp;
    call->origin->callee = "operator()";
    call->result = read_api_type(reader, result, result, USE_RESULT, &problem);
    if (!problem.kind && !read_parameters(reader, clang.getNullCursor(), function, call).kind)
        LIST_PUSH(reader->arena, &call->scope->calls, call);
}

static void read_friend(ApiReader *reader, CXCursor cursor)
{
    Cursors children = cursor_children(reader->arena, cursor);
    FOR_EACH (child, children)
        if (child.kind == CXCursor_FunctionDecl && !is_blocked(reader, child) &&
            !cpp_is_in_template(cursor))
            note_function(reader, (FunctionEntry){child, .is_only_friend = true});
}

static void read_member(ApiReader *reader, ClassEntry *entry, Member member)
{
    CXCursor cursor = member.cursor;
    ApiScope *scope = entry->class.scope;
    bool is_public = member.protection == PROTECTION_PUBLIC;
    if (cursor.kind == CXCursor_FriendDecl) {
        read_friend(reader, cursor);
    } else if (cursor.kind == CXCursor_CXXMethod && (!is_public || is_blocked(reader, cursor))) {
        ApiCall named = {0};
        name_function(reader->arena, cursor, 2, &named);
        LIST_PUSH(reader->arena, &scope->hidden_names, named.name);
    } else if (!is_public || !clang.isDeclaration(cursor.kind) || is_blocked(reader, cursor)) {
        return;
    } else if (cursor.kind == CXCursor_FunctionTemplate) {
        note_template(reader, cursor, scope);
    } else if (cursor.kind == CXCursor_VarDecl) {
        read_api_variable(reader, cursor, scope);
    } else if (cursor_is_method(cursor) && cursor.kind != CXCursor_Destructor) {
        read_listed_calls(reader, (FunctionEntry){.cursor = cursor}, entry);
    } else {
        read_declaration(reader, cursor);
    }
}

// A class comes after its bases, and after the plain classes that it holds.
static void list_class(ApiReader *reader, ClassEntry *entry)
{
    if (entry->is_listed)
        return;
    entry->is_listed = true;
    read_bases(reader, entry);
    FOR_EACH (base, entry->bases)
        list_class(reader, base);
    Cursors fields =
        class_is_plain(reader, entry) ? fields_of(reader->arena, entry->type) : (Cursors){0};
    FOR_EACH (field, fields) {
        CXType type = element_of(clang.getCursorType(field), &(uint64_t){0});
        if (type.kind == CXType_Record)
            list_class(reader, class_of(reader, type));
    }
    LIST_PUSH(reader->arena, &reader->api->classes, &entry->class);
}

static void read_class(ApiReader *reader, ClassEntry *entry)
{
    list_class(reader, entry);
    if (!entry->class.size)
        return;
    read_ancestors(reader, entry);
    if (!clang.CXXRecord_isAbstract(entry->cursor) || has_virtual_destructor(reader, entry))
        entry->class.destroy = serving_call(reader, CALL_DESTROY, entry, "delete");
    if (is_in_std(entry->cursor))
        add_call_operator(reader, entry);
    if (!entry->is_open)
        return;
    Members members = members_of(reader, entry);
    FOR_EACH (member, members)
        read_member(reader, entry, member);
    read_fields(reader, entry);
    add_implicit_constructors(reader, entry);
    read_implementation(reader, entry);
}

void read_classes(ApiReader *reader)
{
    while (reader->classes_read < reader->class_queue.count)
        read_class(reader, reader->class_queue.items[reader->classes_read++]);
}
