// Adds the members that a class may have without declaring them. Each is tried, and is left out
// quietly if the shim's check rejects it.
#include "parse/api/reader.h"

// A constructor from more fields than this would be of no use.
enum { MOST_FIELD_ARGUMENTS = 12 };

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

static ApiType *const_reference(ApiReader *reader, ClassEntry *entry)
{
    ApiType *type = object_type(reader, entry, HOLD_BORROWED);
    type->is_const = true;
    type->reference = REFERENCE_LVALUE;
    type->cpp = CONCAT(reader->arena, "const ", type->cpp, " &");
    return type;
}

static void add_copy_constructor(ApiReader *reader, ClassEntry *entry)
{
    ApiCall *call = add_constructor(reader, entry, "copy");
    const ApiType *other = const_reference(reader, entry);
    call->is_copy = true;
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

void add_implicit_constructors(ApiReader *reader, ClassEntry *entry)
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
    if (may_have_unlisted_constructor(reader, entry))
        add_constructor(reader, entry, NULL);
    if (!has_any && !has_virtual && !is_in_std(entry->cursor))
        add_aggregate_constructor(reader, entry);
    if (!has_copy)
        add_copy_constructor(reader, entry);
}

// A std::function that C++ gives is an object that can be called.
void add_call_operator(ApiReader *reader, ClassEntry *entry)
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

static bool has_call(const ApiScope *scope, const char *name)
{
    FOR_EACH (call, scope->calls)
        if (text_equal(call->name, name))
            return true;
    return false;
}

static void add_comparison(ApiReader *reader, ClassEntry *entry, const char *token,
                           const char *name)
{
    static const Type truth = {TYPE_BOOL, .size = 1, .align = 1};
    ApiScope *scope = entry->class.scope;
    if (has_call(scope, name))
        return;
    ApiType *result = ARENA_NEW(reader->arena, ApiType);
    *result = (ApiType){API_NUMBER, &truth, .cpp = "bool"};
    ApiCall *call = call_new(reader, CALL_METHOD, scope, name);
    call->has_self = call->is_const = true;
    call->operator_token = call->origin->callee = token;
    call->declaration = CONCAT(reader->arena, entry->class.cpp, " ", token, " ", entry->class.cpp);
    call->result = result;
    call->origin->spelling = SPELLED_AS_COMPARISON;
    LIST_PUSH(reader->arena, &call->params,
              ((ApiParam){"other", .type = const_reference(reader, entry)}));
    LIST_PUSH(reader->arena, &scope->calls, call);
}

void add_comparisons(ApiReader *reader, ClassEntry *entry)
{
    static const char *const all[][2] = {{"==", "op_eq"}, {"!=", "op_ne"}, {"<", "op_lt"},
                                         {"<=", "op_le"}, {">", "op_gt"},  {">=", "op_ge"}};
    // An instance's operators are often templates or friends, which libclang does not show. An
    // iterator is of no use without the first two.
    size_t count = cpp_is_instance(entry->cursor) && entry->class.is_view ? 2 : 0;
    Cursors declared = entry->is_open ? declared_members(reader, entry) : (Cursors){0};
    FOR_EACH (member, declared) {
        CXCursor function =
            member.kind == CXCursor_FriendDecl ? cursor_last_child(member, NULL) : member;
        const char *name = clang_text(reader->arena, clang.getCursorSpelling(function));
        if (text_equal(name, "operator<=>"))
            count = COUNT(all);
        else if (text_equal(name, "operator==") && cpp_is_instance(entry->cursor) && !count)
            count = 2;
    }
    for (size_t i = 0; i < count && entry->is_open; i++)
        add_comparison(reader, entry, all[i][0], all[i][1]);
}
