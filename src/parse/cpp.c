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

// The name after those of the namespaces and records that `cursor` is a member of.
static const char *qualified_name(Reader *reader, CXCursor cursor, const char *name)
{
    Arena *arena = reader->arena;
    for (CXCursor scope = clang.getCursorSemanticParent(cursor);
         scope.kind != CXCursor_TranslationUnit && !clang.Cursor_isNull(scope);
         scope = clang.getCursorSemanticParent(scope)) {
        if (is_template_instance(scope))
            return CONCAT(arena, spelling_of_type(arena, scope), "::", name);
        bool is_named = is_record(scope) ? index_find(reader, scope)->decl.name != NULL
                                         : scope.kind == CXCursor_Namespace &&
                                               !clang.Cursor_isInlineNamespace(scope);
        const char *prefix = is_named ? cursor_name(arena, scope) : NULL;
        name = prefix ? CONCAT(arena, prefix, "::", name) : name;
    }
    return name;
}

void cpp_flatten_name(Reader *reader, Entry *entry)
{
    Decl *decl = &entry->decl;
    if (!decl->name)
        return;
    bool is_instance = is_template_instance(entry->first);
    const char *qualified = is_instance ? spelling_of_type(reader->arena, entry->first)
                                        : qualified_name(reader, entry->first, decl->name);
    if (qualified == decl->name && text_is_identifier(qualified))
        return;
    decl->cpp_name = qualified;
    // A tag in a record gets its prefix from that record, as in C.
    CXCursor scope = clang.getCursorSemanticParent(entry->first);
    if (decl_is_tag(decl) && is_record(scope) && !is_instance)
        decl->parent = &index_find(reader, scope)->decl;
    else
        decl->name = flattened(reader->arena, qualified);
}

const char *cpp_enumerator_name(Reader *reader, CXCursor enumerator, const char *name)
{
    const Decl *owner = &index_find(reader, clang.getCursorSemanticParent(enumerator))->decl;
    bool gets_a_prefix = decl_c_name(owner) || owner->parent;
    return gets_a_prefix ? name
                         : flattened(reader->arena, qualified_name(reader, enumerator, name));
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
            !cpp_record_problem(reader, clang.getCursorDefinition(entry->first));
    return entry && (entry->is_read ? entry->decl.problem != NULL : !entry->is_known_plain);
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

const char *cpp_record_problem(Reader *reader, CXCursor definition)
{
    if (definition.kind == CXCursor_ClassTemplate || is_template_instance(definition))
        return "it is a C++ template";
    // Microsoft's compiler returns a record with any constructor through a pointer.
    bool must_be_plain_old_data = reader->unit->target.is_msvc;
    if (must_be_plain_old_data && !clang.isPODType(clang.getCursorType(definition)))
        return "it is a C++ class";
    Cursors members = cursor_children(reader->arena, definition);
    FOR_EACH (member, members)
        if (makes_a_class(reader, member))
            return "it is a C++ class";
    return NULL;
}

const char *cpp_function_problem(const Decl *function)
{
    const char *symbol = function->linkage.symbol;
    bool is_mangled = symbol && (text_starts_with(symbol, "_Z") || *symbol == '?');
    if (is_mangled || (!symbol && function->cpp_name))
        return "it is a C++ function, not extern \"C\"";
    return NULL;
}
