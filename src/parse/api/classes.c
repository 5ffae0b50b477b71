// Reads a class: its bases and its members.
#include "parse/api/reader.h"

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
    class->cpp = shim_spelling(reader, entry->type);
    class->scope =
        scope_add(reader, is_in_std(cursor) ? reader->api->root : scope_around(reader, cursor),
                  tag_word(arena, entry->cursor));
    class->scope->class = class;
    class->origin = ARENA_NEW(arena, ApiOrigin);
    class->scope->comment = comment_of(reader, entry->cursor);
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
    class->is_view = class->size && holds_address(reader, entry->type);
    entry->is_open =
        !class->is_hidden && !is_in_std(cursor) &&
        (may_open(reader, entry->cursor) ||
         (!files_own(reader->session, entry->cursor) && has_plain_shape(reader, entry)));
    entry->is_open |= is_std_class(cursor);
    if (entry->is_open && cpp_is_instance(cursor))
        entry->is_open = ++reader->open_instances <= MOST_OPEN_INSTANCES;
    return entry;
}

// Casts and destruction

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
    if (entry->has_judged_polymorphic)
        return entry->class.is_polymorphic;
    entry->has_judged_polymorphic = true;
    Cursors declared = declared_members(reader, entry);
    FOR_EACH (member, declared)
        entry->class.is_polymorphic |= clang.CXXMethod_isVirtual(member) != 0;
    read_bases(reader, entry);
    FOR_EACH (base, entry->bases)
        entry->class.is_polymorphic |= has_virtual_methods(reader, base);
    return entry->class.is_polymorphic;
}

static void add_ancestor(ApiReader *reader, ClassEntry *entry, ClassEntry *base, bool is_direct,
                         bool is_fixed)
{
    FOR_EACH (ancestor, entry->class.ancestors)
        if (ancestor->class == &base->class)
            return;
    ApiAncestor *ancestor = ARENA_NEW(reader->arena, ApiAncestor);
    *ancestor = (ApiAncestor){&base->class, is_direct, is_fixed,
                              .upcast = add_cast(reader, CALL_UPCAST, entry, base)};
    if (has_virtual_methods(reader, base))
        ancestor->downcast = add_cast(reader, CALL_DOWNCAST, base, entry);
    LIST_PUSH(reader->arena, &entry->class.ancestors, ancestor);
}

static void read_ancestors(ApiReader *reader, ClassEntry *entry)
{
    read_bases(reader, entry);
    FOR_EACH (base, entry->bases)
        add_ancestor(reader, entry, base, true, !entry->has_virtual_base);
    FOR_EACH (ancestor, entry->class.ancestors) {
        ClassEntry *nearer = (ClassEntry *)ancestor->class;
        read_bases(reader, nearer);
        FOR_EACH (base, nearer->bases)
            add_ancestor(reader, entry, base, false,
                         ancestor->is_fixed && !nearer->has_virtual_base);
    }
}

// Deleting an abstract class through a destructor that is not virtual is never right.
static bool has_virtual_destructor(ApiReader *reader, ClassEntry *entry)
{
    Lineage lineage = lineage_of(reader, entry);
    FOR_EACH (each, lineage) {
        Cursors declared = declared_members(reader, each);
        FOR_EACH (member, declared)
            if (member.kind == CXCursor_Destructor && clang.CXXMethod_isVirtual(member))
                return true;
    }
    return false;
}

// Members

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
    entry->class.views = views_of_class(reader, entry);
    entry->class.is_polymorphic = has_virtual_methods(reader, entry);
    if (!clang.CXXRecord_isAbstract(entry->cursor) || has_virtual_destructor(reader, entry))
        entry->class.destroy = serving_call(reader, CALL_DESTROY, entry, "delete");
    if (is_in_std(entry->cursor) && !entry->is_open)
        add_call_operator(reader, entry);
    if (!entry->is_open)
        return;
    Members members = members_of(reader, entry);
    FOR_EACH (member, members)
        read_member(reader, entry, member);
    if (!is_in_std(entry->cursor))
        read_fields(reader, entry);
    add_implicit_constructors(reader, entry);
    note_unlisted_members(reader, entry, members);
    read_implementation(reader, entry);
}

void read_classes(ApiReader *reader)
{
    while (reader->classes_read < reader->class_queue.count)
        read_class(reader, reader->class_queue.items[reader->classes_read++]);
}
