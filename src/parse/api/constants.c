// Reads enums, and the variables and macros whose values clang knows.
#include "parse/api/reader.h"

#include "parse/macro_screen.h"

static const char macro_probe[] = PROBE_PREFIX "macro_";

static void add_constant(ApiReader *reader, ApiScope *scope, ApiConstant constant)
{
    ApiConstant *copy = ARENA_NEW(reader->arena, ApiConstant);
    *copy = constant;
    LIST_PUSH(reader->arena, &scope->constants, copy);
}

static ApiEnum *read_enumerators(ApiReader *reader, CXCursor cursor)
{
    Arena *arena = reader->arena;
    CXCursor definition = clang.getCursorDefinition(cursor);
    ApiEnum *enumeration = ARENA_NEW(arena, ApiEnum);
    *enumeration = (ApiEnum){.scope = scope_around(reader, cursor),
                             .comment = comment_of(reader, cursor),
                             .integer = c_number_of(reader, clang.getCursorType(cursor)),
                             .is_scoped = clang.EnumDecl_isScoped(cursor)};
    Cursors children =
        cursor_children(arena, clang.Cursor_isNull(definition) ? cursor : definition);
    FOR_EACH (child, children)
        if (child.kind == CXCursor_EnumConstantDecl && enumeration->integer)
            LIST_PUSH(arena, &enumeration->enumerators,
                      ((ApiEnumerator){cursor_name(arena, child),
                                       .value = enumerator_value(child, enumeration->integer),
                                       .comment = comment_of(reader, child)}));
    map_put_address(arena, &reader->enums, cursor_key(cursor), enumeration);
    return enumeration;
}

const ApiEnum *enum_of(ApiReader *reader, CXCursor cursor)
{
    ApiEnum *enumeration = map_get_address(&reader->enums, cursor_key(cursor));
    if (enumeration)
        return enumeration;
    enumeration = read_enumerators(reader, cursor);
    enumeration->name = tag_word(reader->arena, cursor);
    if (enumeration->integer)
        LIST_PUSH(reader->arena, &enumeration->scope->enums, enumeration);
    return enumeration;
}

void read_enum_declaration(ApiReader *reader, CXCursor cursor)
{
    if (type_has_name(reader->arena, clang.getCursorType(cursor))) {
        enum_of(reader, cursor);
        return;
    }
    const ApiEnum *enumeration = read_enumerators(reader, cursor);
    ApiType *type = ARENA_NEW(reader->arena, ApiType);
    *type = (ApiType){API_NUMBER, .c_type = enumeration->integer};
    FOR_EACH (enumerator, enumeration->enumerators)
        add_constant(reader, enumeration->scope,
                     (ApiConstant){enumerator.name, .comment = enumerator.comment, .type = type,
                                   .value = {VALUE_INTEGER, .integer = enumerator.value}});
}

static bool read_text(ApiReader *reader, CXCursor initializer, ApiConstant *constant)
{
    CXCursor literal = strip_implicit(initializer);
    CXType character = clang.getElementType(cursor_canonical_type(literal));
    if (literal.kind != CXCursor_StringLiteral || clang.Type_getSizeOf(character) != 1)
        return false;
    ApiType *type = ARENA_NEW(reader->arena, ApiType);
    *type = (ApiType){API_C_STRING, .c_type = c_pointer_to(reader, character)};
    constant->type = type;
    constant->value = *read_string(&(Reader){.arena = reader->arena}, literal, NULL);
    return true;
}

bool read_constant(ApiReader *reader, CXCursor variable, ApiScope *scope, const char *name)
{
    CXType type = cursor_canonical_type(variable);
    CXCursor initializer = clang.Cursor_getVarDeclInitializer(variable);
    if (!clang.isConstQualifiedType(type) || clang.Cursor_isNull(initializer))
        return false;
    ApiConstant constant = {name, .comment = comment_of(reader, variable)};
    if (c_number_of(reader, type) && evaluate_number(variable, &constant.value))
        constant.type = read_api_type(reader, type, type, USE_STORED, &(Problem){0});
    else if (!read_text(reader, initializer, &constant))
        return false;
    add_constant(reader, scope, constant);
    return true;
}

// Macros

void ask_for_macros(ApiSession *session)
{
    Arena *arena = session->parse.arena;
    MacroTable *table = &session->parse.macros;
    FOR_EACH (macro, table->all) {
        const char *file = macro->definitions ? macro->definitions->file : NULL;
        if (!file || macro_objection(table, macro).kind ||
            !filter_allows_constant(arena, session->parse.request->filter, macro->name, file))
            continue;
        session_ask(session, CONCAT(arena, "#ifdef ", macro->name, "\nconstexpr auto ", macro_probe,
                                    macro->name, " = (", macro->name, ");\n#endif\n"));
    }
}

bool read_macro_answer(ApiReader *reader, CXCursor variable)
{
    const char *name = cursor_name(reader->arena, variable);
    if (!name || !text_starts_with(name, macro_probe))
        return false;
    Decl macro = {DECL_CONSTANT, .is_macro = true, .name = name + strlen(macro_probe)};
    if (!clang.isInvalidDeclaration(variable) &&
        !filter_blocking(reader->arena, reader->filter, &macro))
        read_constant(reader, variable, reader->api->root, macro.name);
    return true;
}
