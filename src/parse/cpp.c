#include "parse/cpp.h"

#include "base/text.h"

static bool is_record(CXCursor cursor)
{
    return cursor.kind == CXCursor_StructDecl || cursor.kind == CXCursor_ClassDecl ||
           cursor.kind == CXCursor_UnionDecl;
}

static bool is_template_instance(CXCursor cursor)
{
    return is_record(cursor) &&
           clang.Type_getNumTemplateArguments(cursor_canonical_type(cursor)) >= 0;
}

static bool is_library_detail(CXCursor cursor)
{
    CXString spelling = clang.getCursorSpelling(cursor);
    const char *name = clang.getCString(spelling);
    bool is_detail = text_equal(name, "std") || text_starts_with(name, "__");
    clang.disposeString(spelling);
    return is_detail;
}

static bool is_in_template(CXCursor cursor)
{
    do
        cursor = clang.getCursorSemanticParent(cursor);
    while (is_record(cursor));
    return cursor.kind == CXCursor_ClassTemplate ||
           cursor.kind == CXCursor_ClassTemplatePartialSpecialization;
}

bool cpp_is_passed_over(CXCursor cursor)
{
    if (cursor.kind == CXCursor_Namespace || cursor.kind == CXCursor_ClassTemplate ||
        cursor.kind == CXCursor_FunctionTemplate)
        return is_library_detail(cursor) || is_in_template(cursor);
    enum CX_CXXAccessSpecifier access = clang.getCXXAccessSpecifier(cursor);
    bool is_hidden = access == CX_CXXPrivate || access == CX_CXXProtected;
    return (is_hidden && cursor.kind == CXCursor_VarDecl) || is_in_template(cursor);
}

// "a::b<int *>" becomes "a_b_int_ptr".
static const char *flattened(Arena *arena, const char *spelling)
{
    Buf name = buf_new(arena);
    for (const char *at = spelling; *at; at++) {
        bool is_kept = is_word_char(*at) || (unsigned char)*at >= 0x80;
        if (is_kept && name.length && is_one_of(at[-1], ":<>, *&()[]-"))
            buf_putc(&name, '_');
        if (is_kept)
            buf_putc(&name, *at);
        else if (*at == '*')
            buf_puts(&name, "_ptr");
    }
    return buf_text(&name);
}

static const char *spelling_of_type(Arena *arena, CXCursor tag)
{
    return clang_text(arena, clang.getTypeSpelling(cursor_canonical_type(tag)));
}

// The spelling of a template's instance starts with its scopes, as in "geo::box<int>". Returns the
// rest. Clang may spell the scopes in another way, and then they stay part of the name.
static const char *instance_name(Arena *arena, CXCursor instance, Scopes *scopes)
{
    const char *spelling = spelling_of_type(arena, instance);
    const char *prefix = scopes_prefix(arena, *scopes);
    if (text_starts_with(spelling, prefix))
        return spelling + strlen(prefix);
    *scopes = (Scopes){0};
    return spelling;
}

// The namespaces and records that the cursor is a member of.
static Scopes read_scopes(Reader *reader, CXCursor cursor)
{
    CXCursor owner = clang.getCursorSemanticParent(cursor);
    if (owner.kind == CXCursor_TranslationUnit || clang.Cursor_isNull(owner))
        return (Scopes){0};
    Scopes scopes = read_scopes(reader, owner);
    Scope scope = {.kind = SCOPE_RECORD};
    if (owner.kind == CXCursor_Namespace)
        scope = (Scope){clang.Cursor_isInlineNamespace(owner) ? SCOPE_INLINE_NAMESPACE
                                                              : SCOPE_NAMESPACE,
                        cursor_name(reader->arena, owner)};
    else if (is_template_instance(owner))
        scope.name = instance_name(reader->arena, owner, &scopes);
    else if (!is_record(owner))
        return scopes;
    else if (index_find(reader, owner)->decl.name)
        scope.name = cursor_name(reader->arena, owner);
    LIST_PUSH(reader->arena, &scopes, scope);
    return scopes;
}

void cpp_read_scopes(Reader *reader, Entry *entry)
{
    Decl *decl = &entry->decl;
    if (!decl->name)
        return;
    decl->scopes = read_scopes(reader, entry->first);
    bool is_instance = is_template_instance(entry->first);
    const char *own_name =
        is_instance ? instance_name(reader->arena, entry->first, &decl->scopes) : decl->name;
    const char *qualified =
        CONCAT(reader->arena, scopes_prefix(reader->arena, decl->scopes), own_name);
    if (text_is_identifier(qualified))
        return;
    decl->own_name = own_name;
    // A tag in a record gets its prefix from that record, as in C.
    CXCursor owner = clang.getCursorSemanticParent(entry->first);
    if (decl_is_tag(decl) && is_record(owner) && !is_instance)
        decl->parent = &index_find(reader, owner)->decl;
    else
        decl->name = flattened(reader->arena, qualified);
}

const char *cpp_enumerator_name(Reader *reader, CXCursor enumerator, const char *name)
{
    Arena *arena = reader->arena;
    CXCursor cursor = clang.getCursorSemanticParent(enumerator);
    Decl *owner = &index_find(reader, cursor)->decl;
    if (decl_c_name(owner) || owner->parent)
        return name;
    owner->scopes = read_scopes(reader, cursor);
    return flattened(arena, CONCAT(arena, scopes_prefix(arena, owner->scopes), name));
}

bool cpp_is_member_typedef(CXType type)
{
    return type.kind == CXType_Typedef &&
           is_record(clang.getCursorSemanticParent(clang.getTypeDeclaration(type)));
}

static bool holds_class(Reader *reader, CXCursor field)
{
    CXType type = cursor_canonical_type(field);
    while (type.kind == CXType_ConstantArray)
        type = clang.getElementType(type);
    Entry *entry =
        type.kind == CXType_Record ? index_find(reader, clang.getTypeDeclaration(type)) : NULL;
    if (entry && !entry->is_read && !entry->is_known_plain)
        entry->is_known_plain =
            !cpp_record_problem(reader, clang.getCursorDefinition(entry->first)).kind;
    return entry &&
           (entry->is_read ? entry->decl.problem.kind != PROBLEM_NONE : !entry->is_known_plain);
}

// Other constructors and methods change neither its layout nor how it is passed.
static bool makes_a_class(Reader *reader, CXCursor member)
{
    switch (member.kind) {
    case CXCursor_CXXBaseSpecifier:
        return true;
    case CXCursor_FieldDecl:
        return clang.getCXXAccessSpecifier(member) != CX_CXXPublic || holds_class(reader, member);
    case CXCursor_CXXMethod:
    case CXCursor_ConversionFunction:
        return clang.CXXMethod_isVirtual(member) ||
               (!clang.CXXMethod_isDefaulted(member) &&
                text_equal(cursor_name(reader->arena, member), "operator="));
    case CXCursor_Destructor:
        return clang.CXXMethod_isVirtual(member) || !clang.CXXMethod_isDefaulted(member);
    case CXCursor_Constructor:
        return !clang.CXXMethod_isDefaulted(member) &&
               (clang.CXXConstructor_isCopyConstructor(member) ||
                clang.CXXConstructor_isMoveConstructor(member));
    default:
        return false;
    }
}

Problem cpp_record_problem(Reader *reader, CXCursor definition)
{
    if (definition.kind == CXCursor_ClassTemplate || is_template_instance(definition))
        return PROBLEM(CPP_TEMPLATE);
    // Microsoft's compiler returns a record with any constructor through a pointer.
    bool must_be_plain_old_data = reader->unit->target.is_msvc;
    if (must_be_plain_old_data && !clang.isPODType(clang.getCursorType(definition)))
        return PROBLEM(CPP_CLASS);
    Cursors members = cursor_children(reader->arena, definition);
    FOR_EACH (member, members)
        if (makes_a_class(reader, member))
            return PROBLEM(CPP_CLASS);
    return PROBLEM(NONE);
}

Problem cpp_function_problem(const Decl *function)
{
    const char *symbol = decl_symbol(function);
    bool is_mangled = symbol && (text_starts_with(symbol, "_Z") || *symbol == '?');
    if (is_mangled || (!symbol && function->own_name))
        return PROBLEM(CPP_FUNCTION);
    return PROBLEM(NONE);
}
