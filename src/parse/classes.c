// Works out what kind of class a record is, from its members and its bases: whether it has a
// vtable, whether it is empty, and how calls pass it. libclang has no call for any of those.
#include "parse/cpp.h"

#include "base/text.h"

typedef struct {
    Reader *reader;
    Class *class;
    ClassFacts *facts;
    bool has_data, has_unknown_part;
    // What its copy and move constructors are, and whether it declares `operator=(T &&)`.
    bool has_deleted_copy, has_defaulted_copy, has_move_assignment;
} Survey;

Entry *cpp_class_of(Reader *reader, CXType type)
{
    type = innermost_element(type);
    Entry *entry =
        type.kind == CXType_Record ? index_find(reader, clang.getTypeDeclaration(type)) : NULL;
    return entry && read_entry(reader, entry)->record.is_complete && entry->facts ? entry : NULL;
}

// One part that must stay in place decides for the whole, whatever is unknown of the others.
static void add_transfer(Survey *s, Transfer transfer)
{
    if (s->class->transfer != TRANSFER_BY_ADDRESS && transfer != TRANSFER_AS_C)
        s->class->transfer = transfer;
}

static void add_part(Survey *s, const Entry *part)
{
    const Class *class = &part->decl.record.cpp;
    add_transfer(s, class->transfer);
    s->class->has_destructor |= class->has_destructor;
    s->facts->holds_empty |= class->is_empty || part->facts->holds_empty;
    ProblemKind problem = part->decl.problem.kind;
    bool is_opaque = problem && problem != PROBLEM_CPP_CLASS && problem != PROBLEM_CPP_TEMPLATE;
    add_transfer(s, is_opaque ? TRANSFER_UNKNOWN : TRANSFER_AS_C);
    s->has_unknown_part |= is_opaque || class->transfer == TRANSFER_UNKNOWN;
    s->facts->is_class |= problem != PROBLEM_NONE;
    s->facts->may_reuse_tail |= part->facts->may_reuse_tail;
    s->facts->must_reuse_tail |= part->facts->must_reuse_tail;
}

static enum CXVisitorResult add_field(CXCursor field, CXClientData data)
{
    Survey *s = data;
    CXType type = cursor_canonical_type(field);
    const Entry *part = cpp_class_of(s->reader, type);
    if (part) {
        add_part(s, part);
        s->facts->has_empty_field |= part->decl.record.cpp.is_empty || part->facts->holds_empty;
    }
    if (type.kind == CXType_RValueReference) // which cannot be copied, but may be moved
        add_transfer(s, TRANSFER_UNKNOWN);
    if (cpp_protection(field) != PROTECTION_PUBLIC)
        s->facts->is_class = s->facts->must_reuse_tail = true;
    // An attribute may be [[no_unique_address]].
    s->facts->may_reuse_tail |= clang.Cursor_hasAttrs(field) || type.kind == CXType_LValueReference;
    s->has_data = true;
    return CXVisit_Continue;
}

static void add_method(Survey *s, CXCursor method)
{
    bool is_defaulted = clang.CXXMethod_isDefaulted(method);
    bool is_deleted = clang.getCursorAvailability(method) == CXAvailability_NotAvailable;
    bool is_provided = !is_defaulted && !is_deleted;
    bool is_special = true;
    s->class->has_vtable |= clang.CXXMethod_isVirtual(method);
    if (method.kind == CXCursor_Destructor) {
        s->class->has_destructor = true;
        s->facts->has_virtual_destructor |= clang.CXXMethod_isVirtual(method);
        s->facts->is_class |= !is_defaulted;
        add_transfer(s, is_provided ? TRANSFER_BY_ADDRESS : TRANSFER_AS_C);
        add_transfer(s, is_deleted ? TRANSFER_UNKNOWN : TRANSFER_AS_C);
    } else if (clang.CXXConstructor_isCopyConstructor(method) ||
               clang.CXXConstructor_isMoveConstructor(method)) {
        s->facts->is_class |= !is_defaulted;
        s->has_deleted_copy |= is_deleted;
        s->has_defaulted_copy |= is_defaulted;
        add_transfer(s, is_provided ? TRANSFER_BY_ADDRESS : TRANSFER_AS_C);
    } else if (method.kind != CXCursor_Constructor) {
        is_special = text_equal(cursor_name(s->reader->arena, method), "operator=");
        s->facts->is_class |= is_special && !is_defaulted;
        s->has_move_assignment |=
            is_special &&
            clang.getArgType(cursor_canonical_type(method), 0).kind == CXType_RValueReference;
        is_provided = false; // only an assignment from its own type counts, so this is not certain
    }
    s->facts->may_reuse_tail |= is_special;
    s->facts->must_reuse_tail |= is_special && is_provided;
}

static void add_base(Survey *s, CXCursor specifier, Entry *base, CXType type)
{
    const Class *class = &base->decl.record.cpp;
    Base *added = ARENA_NEW(s->reader->arena, Base);
    *added = (Base){.type = read_type(s->reader, type, clang.getNullCursor()),
                    .protection = cpp_protection(specifier),
                    .is_virtual = clang.isVirtualBase(specifier)};
    LIST_PUSH(s->reader->arena, &s->class->bases, added);
    add_part(s, base);
    s->has_data |= !class->is_empty;
    s->class->has_vtable |= class->has_vtable;
    s->class->has_virtual_bases |= class->has_virtual_bases;
    s->facts->has_virtual_destructor |= base->facts->has_virtual_destructor;
    if (class->has_vtable && !added->is_virtual && !s->facts->primary)
        s->facts->primary = base;
}

// All that can be learnt of a base such as `list<T>` is what its template says. Each template is
// read once, and `are_open` says of those that were whether their own bases are still being read.
static void add_template_base(Survey *s, CXType type, Map *are_open)
{
    CXCursor template = clang.getCursorDefinition(clang.getTypeDeclaration(type));
    bool is_known = template.kind == CXCursor_ClassTemplate || cursor_is_record(template);
    bool *is_open = is_known ? map_get_address(are_open, template.data[0]) : NULL;
    if (!is_known || is_open) {
        s->has_data |= !is_known || *is_open; // it may derive from itself, with other arguments
        return;
    }
    is_open = ARENA_NEW(s->reader->arena, bool);
    map_put_address(s->reader->arena, are_open, template.data[0], is_open);
    *is_open = true;
    Cursors members = cursor_children(s->reader->arena, cpp_members_of(s->reader, template));
    FOR_EACH (member, members) {
        s->has_data |= member.kind == CXCursor_FieldDecl;
        s->class->has_destructor |= member.kind == CXCursor_Destructor;
        s->class->has_vtable |= cursor_is_method(member) && clang.CXXMethod_isVirtual(member);
        s->class->has_virtual_bases |=
            member.kind == CXCursor_CXXBaseSpecifier && clang.isVirtualBase(member);
        if (member.kind == CXCursor_CXXBaseSpecifier)
            add_template_base(s, cursor_canonical_type(member), are_open);
    }
    *is_open = false;
}

// Returns whether a base that is not virtual has a vtable.
static bool add_bases(Survey *s, CXCursor definition, Cursors members)
{
    bool shares_vtable = false;
    FOR_EACH (member, members) {
        if (member.kind != CXCursor_CXXBaseSpecifier)
            continue;
        bool had_vtable = s->class->has_vtable;
        s->class->has_vtable = false;
        CXType type = cpp_substitute(definition, cursor_canonical_type(member));
        Entry *base = cpp_class_of(s->reader, type);
        if (base) {
            add_base(s, member, base, type);
        } else {
            s->class->lacks_bases = true;
            add_transfer(s, TRANSFER_UNKNOWN);
            add_template_base(s, cursor_canonical_type(member), &(Map){0});
        }
        s->class->has_virtual_bases |= clang.isVirtualBase(member);
        s->class->has_vtable |= s->class->has_virtual_bases && !base;
        shares_vtable |= s->class->has_vtable && !clang.isVirtualBase(member);
        s->class->has_vtable |= had_vtable || s->class->has_virtual_bases;
        s->facts->is_class = s->facts->must_reuse_tail = true;
    }
    return shares_vtable;
}

static void settle_transfer(Survey *s, CXCursor definition)
{
    if (s->class->has_vtable)
        add_transfer(s, TRANSFER_BY_ADDRESS);
    // With no way left to copy or move it, it stays in place. Compilers differ on what is left.
    if (s->has_deleted_copy)
        add_transfer(s, s->has_defaulted_copy ? TRANSFER_UNKNOWN : TRANSFER_BY_ADDRESS);
    else if (s->has_move_assignment && !s->has_defaulted_copy)
        add_transfer(s, TRANSFER_UNKNOWN);
    if (s->class->transfer && record_has_attribute(s->reader, s->facts->members, "trivial_abi"))
        s->class->transfer = TRANSFER_UNKNOWN;
    const Unit *unit = s->reader->unit;
    if (s->class->transfer == TRANSFER_UNKNOWN && !s->has_unknown_part && !unit->target.is_msvc &&
        map_get_address(&unit->trivial_instances, clang.getCanonicalCursor(definition).data[0]))
        s->class->transfer = TRANSFER_AS_C;
    // Microsoft's compiler returns a record with any constructor through a pointer.
    bool is_plain_old_data = clang.isPODType(clang.getCursorType(definition));
    s->facts->is_class |= s->class->transfer != TRANSFER_AS_C ||
                          (s->reader->unit->target.is_msvc && !is_plain_old_data);
    s->facts->may_reuse_tail |= s->facts->must_reuse_tail || !is_plain_old_data;
}

void cpp_read_class(Reader *reader, Entry *entry, CXCursor definition)
{
    Decl *decl = &entry->decl;
    ClassFacts *facts = ARENA_NEW(reader->arena, ClassFacts);
    Survey s = {.reader = reader, .class = &decl->record.cpp, .facts = facts};
    facts->members = cpp_members_of(reader, definition);
    Cursors members = cursor_children(reader->arena, facts->members);
    bool shares_vtable = add_bases(&s, definition, members);
    CXType type = clang.getCursorType(definition);
    if (!decl->generic.is_dependent)
        clang.Type_visitFields(type, add_field, &s);
    FOR_EACH (member, members) {
        if (cursor_is_method(member))
            add_method(&s, member);
        s.has_data |=
            member.kind == CXCursor_FieldDecl || clang.Cursor_isAnonymousRecordDecl(member);
        facts->may_reuse_tail |= member.kind == CXCursor_FunctionTemplate;
    }
    facts->must_reuse_tail |= s.class->has_vtable;
    settle_transfer(&s, definition);
    s.class->has_own_vtable = s.class->has_vtable && !shares_vtable;
    s.class->is_empty = !s.has_data && !s.class->has_vtable;
    entry->facts = facts;

    if (decl->generic.is_dependent || cpp_is_instance(definition))
        decl->problem = PROBLEM(CPP_TEMPLATE);
    else if (facts->is_class)
        decl->problem = PROBLEM(CPP_CLASS);
    if (decl->generic.is_dependent)
        return;
    s.class->is_empty &= !s.class->lacks_bases || clang.Type_getSizeOf(type) == 1;
    s.class->is_abstract = clang.CXXRecord_isAbstract(definition);
    cpp_place_bases(reader, entry, type);
}
