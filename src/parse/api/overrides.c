// Reads the virtual methods of a class that the caller may implement.
#include "parse/api/reader.h"

typedef struct {
    ApiReader *reader;
    ClassEntry *entry;
    ApiImplementation *implementation;
    Map seen; // by name and signature, so that a derived class's method stands for a base's
    Map read_classes;
    Problem problem;
} Subclass;

typedef struct {
    ClassEntry *owner;
    ApiOverride *override; // or NULL
} SeenMethod;

static const char *signature_of(Arena *arena, CXCursor method)
{
    CXType type = cursor_canonical_type(method);
    Buf text = buf_new(arena);
    buf_printf(&text, "%s %u %d", cursor_name(arena, method), clang.CXXMethod_isConst(method),
               (int)clang.Type_getCXXRefQualifier(type));
    for (int i = 0; i < clang.getNumArgTypes(type); i++)
        BUF_CAT(&text, ",", type_spelling(arena, clang.getArgType(type, (unsigned)i)));
    return buf_text(&text);
}

static ApiCall *read_base_call(Subclass *subclass, CXCursor cursor)
{
    FunctionEntry function = {.cursor = cursor};
    ApiCall *whole = start_call(subclass->reader, function, subclass->entry);
    ApiCalls calls = read_calls(subclass->reader, function, subclass->entry, whole);
    ApiCall *call = calls.count && calls.items[0]->origin->is_whole ? calls.items[0] : NULL;
    if (call)
        call->kind = CALL_BASE_METHOD;
    return call;
}

// Returns why the caller cannot implement it, if there is a reason.
static Problem add_override(Subclass *subclass, Member member, SeenMethod *seen)
{
    ApiReader *reader = subclass->reader;
    CXCursor cursor = member.cursor;
    bool is_pure = clang.CXXMethod_isPureVirtual(cursor);
    ApiCall *method = start_call(reader, (FunctionEntry){.cursor = cursor}, subclass->entry);
    ApiOverride *override = ARENA_NEW(reader->arena, ApiOverride);
    *override = (ApiOverride){.name = method->name,
                              .operator_token = method->operator_token,
                              .declaration = method->declaration,
                              .comment = method->comment,
                              .is_const = method->is_const,
                              .method = method};
    Problem problem =
        read_callback(reader, cursor_canonical_type(cursor), cursor, &override->callback);
    if (problem.kind)
        return problem;
    method->params = override->callback.params;
    method->origin->self_type =
        type_spelling(reader->arena, clang.getCursorType(clang.getCursorSemanticParent(cursor)));
    // Being stricter than the base is always allowed.
    method->origin->is_noexcept |=
        clang.getExceptionSpecificationType(cursor_canonical_type(cursor)) !=
        CXCursor_ExceptionSpecificationKind_None;
    override->base = is_pure ? NULL : read_base_call(subclass, cursor);
    if (is_pure || override->base) {
        LIST_PUSH(reader->arena, &subclass->implementation->overrides, override);
        seen->override = override;
    }
    return PROBLEM(NONE);
}

static bool derives_from(ApiReader *reader, ClassEntry *derived, const ClassEntry *wanted)
{
    Lineage lineage = lineage_of(reader, derived);
    FOR_EACH (each, lineage)
        if (each == wanted)
            return each != derived;
    return false;
}

// One override replaces the method in every base that has it, and cannot tell through which of them
// it was called. Unless one of C++'s methods serves them all, the caller must implement it.
static void drop_partial_fallback(const Subclass *subclass, SeenMethod *seen, ClassEntry *owner)
{
    ApiReader *reader = subclass->reader;
    if (seen->override && count_subobjects(reader, subclass->entry, owner) >
                              count_subobjects(reader, seen->owner, owner))
        seen->override->base = NULL;
}

static void read_virtual_methods(Subclass *subclass, ClassEntry *entry)
{
    Arena *arena = subclass->reader->arena;
    if (map_get_address(&subclass->read_classes, entry))
        return;
    map_put_address(arena, &subclass->read_classes, entry, entry);
    // A virtual base may be nearer than the class that overrides its method.
    FOR_EACH (ancestor, subclass->entry->class.ancestors)
        if (derives_from(subclass->reader, (ClassEntry *)ancestor->class, entry))
            read_virtual_methods(subclass, (ClassEntry *)ancestor->class);
    Members members = members_of(subclass->reader, entry);
    FOR_EACH (member, members) {
        CXCursor cursor = member.cursor;
        if (!clang.CXXMethod_isVirtual(cursor) || cursor.kind == CXCursor_Destructor)
            continue;
        ClassEntry *owner =
            class_of(subclass->reader, clang.getCursorType(clang.getCursorSemanticParent(cursor)));
        SeenMethod *seen = map_get(&subclass->seen, signature_of(arena, cursor));
        if (seen) {
            drop_partial_fallback(subclass, seen, owner);
            continue;
        }
        seen = ARENA_NEW(arena, SeenMethod);
        seen->owner = owner;
        map_put(arena, &subclass->seen, signature_of(arena, cursor), seen);
        bool is_pure = clang.CXXMethod_isPureVirtual(cursor);
        if (!is_pure && (member.protection == PROTECTION_PRIVATE || is_deleted(cursor) ||
                         cursor_has_attribute(cursor, CXCursor_CXXFinalAttr)))
            continue;
        Problem problem = add_override(subclass, member, seen);
        if (is_pure && problem.kind)
            subclass->problem = problem;
        drop_partial_fallback(subclass, seen, owner);
    }
}

static void add_constructor(Subclass *subclass, ApiCall *call)
{
    ApiReader *reader = subclass->reader;
    call->kind = CALL_IMPLEMENT;
    call->name = "implement";
    call->is_converting = call->origin->is_noexcept = false;
    call->result = object_type(reader, subclass->entry, HOLD_COPY);
    LIST_PUSH(reader->arena, &subclass->implementation->constructors, call);
}

static void read_constructors(Subclass *subclass)
{
    ApiReader *reader = subclass->reader;
    ClassEntry *entry = subclass->entry;
    Members members = members_of(reader, entry);
    FOR_EACH (member, members) {
        FunctionEntry function = {.cursor = member.cursor};
        if (member.cursor.kind != CXCursor_Constructor || is_deleted(member.cursor) ||
            member.protection == PROTECTION_PRIVATE)
            continue;
        ApiCalls calls = read_calls(reader, function, entry, start_call(reader, function, entry));
        FOR_EACH (call, calls)
            if (!call->origin->fixed_name)
                add_constructor(subclass, call);
    }
    if (!may_have_unlisted_constructor(reader, entry))
        return;
    ApiCall *call = call_new(reader, CALL_IMPLEMENT, entry->class.scope, NULL);
    call->declaration = CONCAT(reader->arena, entry->class.cpp, "()");
    add_constructor(subclass, call);
}

void read_implementation(ApiReader *reader, ClassEntry *entry)
{
    if (!has_virtual_methods(reader, entry) ||
        cursor_has_attribute(entry->cursor, CXCursor_CXXFinalAttr))
        return;
    ApiImplementation *implementation = ARENA_NEW(reader->arena, ApiImplementation);
    Subclass subclass = {reader, entry, .implementation = implementation};
    read_virtual_methods(&subclass, entry);
    FOR_EACH (ancestor, entry->class.ancestors)
        read_virtual_methods(&subclass, (ClassEntry *)ancestor->class);
    read_constructors(&subclass);
    if (!implementation->constructors.count ||
        (!implementation->overrides.count && !subclass.problem.kind))
        return;

    ApiScope *scope = entry->class.scope;
    ApiCall *destroy = call_new(reader, CALL_DESTROY_IMPLEMENTED, scope, "delete_implemented");
    destroy->has_self = destroy->origin->is_noexcept = true;
    destroy->origin->problem = subclass.problem;
    implementation->destroy = destroy;
    entry->class.implementation = implementation;
    // Users expect to implement an abstract class, so they are told if they cannot.
    if (!clang.CXXRecord_isAbstract(entry->cursor))
        return;
    ApiMember *member = member_new(reader, entry->cursor, scope, "implement");
    member->declaration = CONCAT(reader->arena, "a subclass of ", entry->class.cpp);
    FOR_EACH (call, implementation->constructors) {
        call->origin->member = member;
        LIST_PUSH(reader->arena, &member->calls, call);
    }
}
