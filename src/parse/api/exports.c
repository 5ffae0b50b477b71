// Finds what the shim's code needs from the libraries, and they do not export. One such symbol
// would keep the whole shim from loading.
//
// An inline function needs whatever its body does. Constructors and destructors also need what the
// compiler adds to them: those of bases and fields, and the vtable.
#include "parse/api/reader.h"

#include <stdlib.h>

typedef struct {
    ExportCheck *check;
    const char *missing;
} Search;

static const char *need_function(ExportCheck *check, CXCursor function);

static Arena *arena_of(const ExportCheck *check)
{
    return check->session->parse.arena;
}

static const char *describe(ExportCheck *check, CXCursor cursor)
{
    ApiReader reader = {.arena = arena_of(check), .session = check->session};
    return declaration_of(&reader, cursor);
}

static bool is_exported(const ExportCheck *check, const char *symbol)
{
    // Mach-O puts an underscore before every name.
    const Map *exports = check->session->request->exports;
    return map_get(exports, symbol) || (*symbol == '_' && map_get(exports, symbol + 1));
}

// What another library declares, such as the C library, is not ours to judge.
static const char *need_symbol(ExportCheck *check, CXCursor cursor)
{
    // A built-in function is declared where it is first used.
    if (!files_own(check->session, cursor) ||
        text_starts_with(cursor_name(arena_of(check), cursor), "__") ||
        is_exported(check, clang_text(arena_of(check), clang.Cursor_getMangling(cursor))))
        return NULL;
    return describe(check, cursor);
}

static CXCursor class_in(CXType type)
{
    type = element_of(type, &(uint64_t){0});
    return type.kind == CXType_Record ? clang.getCursorDefinition(clang.getTypeDeclaration(type))
                                      : clang.getNullCursor();
}

static Cursors children_of(ExportCheck *check, CXCursor class)
{
    bool is_known = !clang.Cursor_isNull(class) && !is_in_std(class);
    return is_known ? cursor_children(arena_of(check), class) : (Cursors){0};
}

// The first virtual method that is not inline. The file that defines it has the class's tables.
static CXCursor key_function(Cursors members)
{
    FOR_EACH (member, members)
        if (clang.CXXMethod_isVirtual(member) && !clang.CXXMethod_isPureVirtual(member) &&
            clang.Cursor_isNull(clang.getCursorDefinition(member)) &&
            !clang.CXXMethod_isDefaulted(member) && !clang.Cursor_isFunctionInlined(member))
            return member;
    return clang.getNullCursor();
}

// A method's symbol starts with its class's name: _ZNK3geo5shape4areaEv gives N3geo5shapeE. Returns
// NULL for one in a template, or in another ABI.
static const char *mangled_class(Arena *arena, CXCursor method)
{
    const char *start = strstr(clang_text(arena, clang.Cursor_getMangling(method)), "_ZN");
    if (!start)
        return NULL;
    start += strlen("_ZN");
    start += strspn(start, "KRO");
    const char *at = start;
    size_t count = 0;
    for (CXCursor scope = clang.getCursorSemanticParent(method); clang.isDeclaration(scope.kind);
         scope = clang.getCursorSemanticParent(scope)) {
        if (scope.kind != CXCursor_Namespace && !cursor_is_record(scope))
            continue;
        char *name;
        size_t length = strtoul(at, &name, 10);
        if (!length || length > strlen(name))
            return NULL;
        at = name + length;
        count++;
    }
    const char *names = arena_strndup(arena, start, (size_t)(at - start));
    if (is_one_of(*at, "IB"))
        return NULL;
    return count > 1 ? CONCAT(arena, "N", names, "E") : names;
}

static const char *need_table(ExportCheck *check, CXCursor key, const char *prefix,
                              const char *what)
{
    Arena *arena = arena_of(check);
    const char *name = files_own(check->session, key) ? mangled_class(arena, key) : NULL;
    if (!name || is_exported(check, CONCAT(arena, prefix, name)))
        return NULL;
    return CONCAT(arena, what, " of ",
                  type_spelling(arena, clang.getCursorType(clang.getCursorSemanticParent(key))));
}

static const char *need_type_information(ExportCheck *check, CXCursor class)
{
    Cursors members = children_of(check, class);
    CXCursor key = key_function(members);
    if (!clang.Cursor_isNull(key))
        return need_table(check, key, "_ZTI", "the typeinfo");
    const char *missing = NULL;
    FOR_EACH (member, members)
        if (!missing && member.kind == CXCursor_CXXBaseSpecifier)
            missing = need_type_information(check, class_in(clang.getCursorType(member)));
    return missing;
}

static const char *need_virtual_methods(ExportCheck *check, CXCursor class)
{
    Cursors members = children_of(check, class);
    const char *missing = NULL;
    FOR_EACH (member, members) {
        if (missing)
            break;
        if (member.kind == CXCursor_CXXBaseSpecifier)
            missing = need_virtual_methods(check, class_in(clang.getCursorType(member)));
        else if (clang.CXXMethod_isVirtual(member) && !clang.CXXMethod_isPureVirtual(member))
            missing = need_function(check, member);
    }
    return missing;
}

static const char *need_vtable(ExportCheck *check, CXCursor class)
{
    CXCursor key = key_function(children_of(check, class));
    if (!clang.Cursor_isNull(key))
        return need_table(check, key, "_ZTV", "the vtable");
    const char *missing = need_virtual_methods(check, class);
    return missing ? missing : need_type_information(check, class);
}

typedef enum { SPECIAL_DEFAULT, SPECIAL_COPY, SPECIAL_DESTRUCTOR } Special;

static bool is_special(CXCursor member, Special special)
{
    switch (special) {
    case SPECIAL_DEFAULT:
        return clang.CXXConstructor_isDefaultConstructor(member);
    case SPECIAL_COPY:
        return clang.CXXConstructor_isCopyConstructor(member);
    case SPECIAL_DESTRUCTOR:
        break;
    }
    return member.kind == CXCursor_Destructor;
}

static const char *need_special(ExportCheck *check, CXCursor class, Special special);

// What the compiler adds to a constructor or the destructor of the class.
static const char *need_for_parts(ExportCheck *check, CXCursor class, Special special)
{
    if (clang.Cursor_isNull(class) || is_in_std(class))
        return NULL;
    const char *missing = need_vtable(check, class);
    Cursors parts = fields_of(arena_of(check), clang.getCursorType(class));
    Cursors members = children_of(check, class);
    FOR_EACH (member, members)
        if (member.kind == CXCursor_CXXBaseSpecifier)
            LIST_PUSH(arena_of(check), &parts, member);
    FOR_EACH (part, parts)
        if (!missing)
            missing = need_special(check, class_in(clang.getCursorType(part)), special);
    return missing;
}

static CXCursor find_special(ExportCheck *check, CXCursor class, Special special)
{
    Cursors members = children_of(check, class);
    FOR_EACH (member, members)
        if (is_special(member, special))
            return member;
    return clang.getNullCursor();
}

static const char *need_special(ExportCheck *check, CXCursor class, Special special)
{
    CXCursor member = find_special(check, class, special);
    if (clang.Cursor_isNull(member))
        return need_for_parts(check, class, special);
    bool is_usable = !is_deleted(member) && cpp_protection(member) != PROTECTION_PRIVATE;
    return is_usable ? need_function(check, member) : NULL;
}

static CXCursor pointee_class(CXCursor expression)
{
    return class_in(clang.getPointeeType(cursor_canonical_type(expression)));
}

static const char *need_for_delete(ExportCheck *check, CXCursor expression)
{
    CXCursor class = pointee_class(cursor_last_child(expression, NULL));
    CXCursor destructor = find_special(check, class, SPECIAL_DESTRUCTOR);
    bool is_dispatched = clang.CXXMethod_isVirtual(destructor) &&
                         !cursor_has_attribute(class, CXCursor_CXXFinalAttr) &&
                         clang.Cursor_isNull(clang.getCursorDefinition(destructor));
    return is_dispatched ? NULL : need_special(check, class, SPECIAL_DESTRUCTOR);
}

// A compiler may call a virtual method directly, or inline it, where it can tell which one it is.
static bool is_dispatched(CXCursor expression, CXCursor function)
{
    return clang.CXXMethod_isVirtual(function) &&
           (clang.CXXMethod_isPureVirtual(function) ||
            (clang.Cursor_isDynamicCall(expression) &&
             clang.Cursor_isNull(clang.getCursorDefinition(function)) &&
             !cursor_has_attribute(function, CXCursor_CXXFinalAttr) &&
             !cursor_has_attribute(clang.getCursorSemanticParent(function),
                                   CXCursor_CXXFinalAttr)));
}

static const char *need_for_expression(ExportCheck *check, CXCursor expression, CXCursor parent)
{
    if (expression.kind == CXCursor_CXXDeleteExpr)
        return need_for_delete(check, expression);
    if (expression.kind == CXCursor_CXXDynamicCastExpr) {
        const char *missing = need_type_information(check, pointee_class(expression));
        return missing ? missing
                       : need_type_information(check,
                                               pointee_class(cursor_last_child(expression, NULL)));
    }
    if (expression.kind != CXCursor_CallExpr && expression.kind != CXCursor_DeclRefExpr &&
        expression.kind != CXCursor_MemberRefExpr)
        return NULL;
    CXCursor named = clang.getCursorReferenced(expression);
    if (named.kind == CXCursor_VarDecl)
        return clang.getCursorLinkage(named) == CXLinkage_External &&
                       clang.Cursor_isNull(clang.getCursorDefinition(named)) &&
                       clang.Cursor_isNull(clang.Cursor_getVarDeclInitializer(named))
                   ? need_symbol(check, named)
                   : NULL;
    if ((named.kind != CXCursor_FunctionDecl && !cursor_is_method(named)) ||
        is_dispatched(expression, named))
        return NULL;
    const char *missing = need_function(check, named);
    // An object that is not made with `new` is destroyed here too.
    if (!missing && named.kind == CXCursor_Constructor && parent.kind != CXCursor_CXXNewExpr)
        missing = need_special(check, clang.getCursorSemanticParent(named), SPECIAL_DESTRUCTOR);
    return missing;
}

static enum CXChildVisitResult search_code(CXCursor cursor, CXCursor parent, CXClientData data)
{
    Search *search = data;
    search->missing = need_for_expression(search->check, cursor, parent);
    return search->missing ? CXChildVisit_Break : CXChildVisit_Recurse;
}

const char *find_unexported(ExportCheck *check, CXCursor code)
{
    Search search = {.check = check};
    clang.visitChildren(code, search_code, &search);
    return search.missing;
}

static const char *need_definition(ExportCheck *check, CXCursor function, CXCursor definition)
{
    CXCursor class = clang.getCursorSemanticParent(function);
    const char *missing =
        clang.Cursor_isNull(definition) ? NULL : find_unexported(check, definition);
    if (missing || (function.kind != CXCursor_Constructor && function.kind != CXCursor_Destructor))
        return missing;
    if (function.kind == CXCursor_Destructor)
        return need_for_parts(check, class, SPECIAL_DESTRUCTOR);
    return need_for_parts(check, class,
                          is_special(function, SPECIAL_COPY) ? SPECIAL_COPY : SPECIAL_DEFAULT);
}

static const char *need_function(ExportCheck *check, CXCursor function)
{
    const char *known = map_get_address(&check->missing, cursor_key(function));
    if (known || is_in_std(function))
        return known && *known ? known : NULL;
    // A function that leads back to itself needs nothing more for that.
    map_put_address(arena_of(check), &check->missing, cursor_key(function), "");
    CXCursor definition = clang.getCursorDefinition(function);
    CXCursor pattern = clang.getSpecializedCursorTemplate(function);
    bool has_body = !clang.Cursor_isNull(definition) || clang.CXXMethod_isDefaulted(function) ||
                    clang.Cursor_isFunctionInlined(function) ||
                    !clang.Cursor_isNull(clang.getCursorDefinition(pattern));
    const char *missing =
        has_body ? need_definition(check, function, definition) : need_symbol(check, function);
    if (missing)
        map_put_address(arena_of(check), &check->missing, cursor_key(function), missing);
    return missing;
}
