// Reads what C++ adds to a function, and finds a virtual method's place in its class's table.
//
// In the Itanium ABI, which every compiler but Microsoft's follows, a class's table starts as a
// copy of its primary base's. A method that overrides one in there takes that place, and each other
// is added in the order of declaration. A destructor takes two places. So after
//
//     struct A { virtual ~A(); virtual void f(); };
//     struct B : A { virtual void g(); void f() override; };
//
// B's table is: ~B, ~B that also frees, B::f, B::g.
#include "parse/cpp.h"

#include "base/text.h"

// An instance's methods are known by those of its template.
static const void *identity_of(CXCursor method)
{
    CXCursor pattern = clang.getSpecializedCursorTemplate(method);
    return clang.getCanonicalCursor(clang.Cursor_isNull(pattern) ? method : pattern).data[0];
}

static bool starts_with_base(const Decl *class, const Decl *wanted)
{
    FOR_EACH (base, class->record.cpp.bases)
        if (base->is_placed && !base->offset && starts_with_base(type_record(base->type), wanted))
            return true;
    return class == wanted;
}

// An override may return a derived class. If that pointer must be adjusted, it gets a new place.
static bool returns_same_address(Reader *reader, CXCursor method, CXCursor overridden)
{
    CXType own = clang.getResultType(cursor_canonical_type(method));
    CXType other = clang.getResultType(cursor_canonical_type(overridden));
    if (clang.equalTypes(own, other) || clang.getPointeeType(other).kind != CXType_Record)
        return true;
    const Entry *derived = cpp_class_of(reader, clang.getPointeeType(own));
    const Entry *base = cpp_class_of(reader, clang.getPointeeType(other));
    return derived && base && starts_with_base(&derived->decl, &base->decl);
}

// Returns whether the method takes a place that the table has already.
static bool take_over_slot(Reader *reader, ClassFacts *facts, CXCursor method)
{
    CXCursor *overridden = NULL;
    unsigned count = 0;
    clang.getOverriddenCursors(method, &overridden, &count);
    const void **identities = ARENA_ARRAY(reader->arena, const void *, count);
    for (unsigned i = 0; i < count; i++)
        identities[i] = identity_of(overridden[i]);
    bool has_slot = false, is_destructor = method.kind == CXCursor_Destructor;
    for (size_t at = 0; (count || is_destructor) && at < facts->slots.count; at++) {
        VtableSlot *slot = &facts->slots.items[at];
        bool is_same = is_destructor && slot->method.kind == CXCursor_Destructor;
        for (unsigned i = 0; i < count && !is_same; i++) {
            is_same = identities[i] == slot->identity;
            facts->lacks_slots |= is_same && !returns_same_address(reader, method, overridden[i]);
        }
        if (is_same)
            *slot = (VtableSlot){method, identity_of(method)};
        has_slot |= is_same;
    }
    if (overridden)
        clang.disposeOverriddenCursors(overridden);
    return has_slot;
}

// A virtual base that holds nothing but its vtable's pointer can be the primary one.
static bool may_have_virtual_primary(const Decl *class, bool is_virtual)
{
    bool has_methods = class->record.cpp.has_vtable;
    if (is_virtual && has_methods && !class->record.cpp.has_virtual_bases)
        return class->record.size == class->record.align;
    if (is_virtual && has_methods)
        return true;
    FOR_EACH (base, class->record.cpp.bases)
        if (may_have_virtual_primary(type_record(base->type), base->is_virtual))
            return true;
    return false;
}

static const ClassFacts *count_slots(Reader *reader, Entry *class)
{
    ClassFacts *facts = class->facts;
    if (facts->has_counted_slots)
        return facts;
    facts->has_counted_slots = true;
    facts->lacks_slots = class->decl.record.cpp.lacks_bases ||
                         (!facts->primary && may_have_virtual_primary(&class->decl, false));
    if (facts->primary) {
        const ClassFacts *inherited = count_slots(reader, facts->primary);
        facts->lacks_slots |= inherited->lacks_slots;
        FOR_EACH (slot, inherited->slots)
            LIST_PUSH(reader->arena, &facts->slots, slot);
    }
    Cursors members = cursor_children(reader->arena, facts->members);
    // A destructor that the compiler declares comes last.
    if (facts->has_virtual_destructor)
        LIST_PUSH(reader->arena, &members, ((CXCursor){.kind = CXCursor_Destructor}));
    bool has_destructor = false;
    FOR_EACH (slot, facts->slots)
        has_destructor |= slot.method.kind == CXCursor_Destructor;
    FOR_EACH (member, members) {
        bool is_implicit = !member.data[0], is_destructor = member.kind == CXCursor_Destructor;
        bool is_new = is_implicit ? !has_destructor
                                  : cursor_is_method(member) && clang.CXXMethod_isVirtual(member) &&
                                        !take_over_slot(reader, facts, member);
        for (int i = 0; is_new && i <= is_destructor; i++)
            LIST_PUSH(reader->arena, &facts->slots,
                      ((VtableSlot){member, is_implicit ? NULL : identity_of(member)}));
        has_destructor |= is_new && is_destructor;
    }
    return facts;
}

// Some targets sign the table's pointers, or keep offsets there instead.
static bool has_plain_vtables(const Reader *reader)
{
    const Target *target = &reader->unit->target;
    return !target->is_msvc && !strstr(target->triple, "arm64e") &&
           !strstr(target->triple, "fuchsia") &&
           !strings_contain(reader->request->clang_arguments,
                            "-fexperimental-relative-c++-abi-vtables");
}

static unsigned slot_of(Reader *reader, Entry *class, CXCursor method)
{
    const ClassFacts *facts = has_plain_vtables(reader) ? count_slots(reader, class) : NULL;
    for (unsigned i = 0; facts && !facts->lacks_slots && i < facts->slots.count; i++)
        if (facts->slots.items[i].method.data[0] == method.data[0])
            return i + 1;
    return 0;
}

static MethodKind kind_of(CXCursor method)
{
    if (method.kind == CXCursor_Constructor)
        return METHOD_CONSTRUCTOR;
    if (method.kind == CXCursor_Destructor)
        return METHOD_DESTRUCTOR;
    return clang.CXXMethod_isStatic(method) ? METHOD_STATIC : METHOD_ORDINARY;
}

static void read_method(Reader *reader, Entry *entry, Entry *class)
{
    CXCursor cursor = clang.getCanonicalCursor(entry->first);
    Method *method = &entry->decl.function.method;
    method->kind = kind_of(cursor);
    method->is_const = clang.CXXMethod_isConst(cursor);
    method->is_virtual = clang.CXXMethod_isVirtual(cursor);
    method->is_pure = clang.CXXMethod_isPureVirtual(cursor);
    if (!method->is_virtual || !class->facts)
        return;
    method->is_final = cursor_has_attribute(cursor, CXCursor_CXXFinalAttr) ||
                       cursor_has_attribute(class->last, CXCursor_CXXFinalAttr);
    method->slot = slot_of(reader, class, cursor);
}

// A constructor or a destructor has a symbol for a whole object, which libclang gives, and another
// for a base, which it lists first. Only that one exists for an abstract class, and for a
// destructor of Microsoft's. With virtual bases, it does another job and takes more arguments.
static const char *mangled_name(Reader *reader, const Entry *entry, const Class *class)
{
    MethodKind kind = entry->decl.function.method.kind;
    bool is_msvc = reader->unit->target.is_msvc;
    bool wants_first = (kind == METHOD_CONSTRUCTOR && class->is_abstract) ||
                       (kind == METHOD_DESTRUCTOR && is_msvc);
    if ((wants_first || (kind == METHOD_CONSTRUCTOR && is_msvc)) && class->has_virtual_bases)
        return NULL;
    if (!wants_first)
        return clang_text(reader->arena, clang.Cursor_getMangling(entry->last));
    CXStringSet *all = clang.Cursor_getCXXManglings(entry->last);
    const char *first = arena_strdup(reader->arena, clang.getCString(all->Strings[0]));
    clang.disposeStringSet(all);
    return first;
}

static bool is_mangled(const char *name)
{
    return text_starts_with(name, "_Z") || text_starts_with(name, "__Z") || *name == '?';
}

void cpp_read_function(Reader *reader, Entry *entry)
{
    Decl *decl = &entry->decl;
    Function *function = &decl->function;
    Entry *class = (Entry *)decl->owner;
    if (class)
        read_entry(reader, class);
    if (class && cursor_is_method(entry->first))
        read_method(reader, entry, class);
    const char *own = decl->own_name ? decl->own_name : decl->name;
    function->method.is_operator = text_starts_with(own, "operator") && !text_is_identifier(own);
    if (clang.getCursorAvailability(entry->last) == CXAvailability_NotAvailable)
        decl->problem = PROBLEM(UNAVAILABLE);
    if (decl->problem.kind)
        return;

    bool is_external = decl_symbol(decl) || function->is_extern_inline;
    const char *name =
        is_external ? mangled_name(reader, entry, class ? &class->decl.record.cpp : &(Class){0})
                    : "";
    if (!name) {
        decl->problem = PROBLEM(HIDDEN_ARGUMENT);
        return;
    }
    // Unlike C, C++ exports no function that any declaration calls inline.
    if (is_mangled(name) && clang.Cursor_isFunctionInlined(entry->last)) {
        function->is_extern_inline = true;
        function->linkage = (Linkage){0};
    } else if (is_mangled(name) && class) {
        linkage_set_linker_name(&function->linkage, name, &reader->unit->target);
    }
    if (function->is_extern_inline && (is_mangled(name) || decl->own_name))
        function->method.inline_symbol = name;
    const char *symbol = decl_symbol(decl);
    if (symbol ? is_mangled(symbol) || class : decl->own_name != NULL)
        decl->problem = PROBLEM(CPP_FUNCTION);
}
