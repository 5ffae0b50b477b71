// Reads a function, a method or a constructor into one call for each number of arguments.
#include "parse/api/reader.h"

ApiCall *call_new(ApiReader *reader, CallKind kind, ApiScope *scope, const char *name)
{
    ApiType *nothing = ARENA_NEW(reader->arena, ApiType);
    *nothing = (ApiType){API_VOID, api_void(false), .cpp = "void"};
    ApiCall *call = ARENA_NEW(reader->arena, ApiCall);
    *call = (ApiCall){kind, scope, name, .result = nothing,
                      .origin = ARENA_NEW(reader->arena, ApiOrigin)};
    call->origin->is_whole = true;
    call->origin->self_type = scope->class ? scope->class->cpp : NULL;
    return call;
}

static ApiCall *call_copy(ApiReader *reader, const ApiCall *call)
{
    ApiCall *copy = call_new(reader, call->kind, call->scope, call->name);
    ApiOrigin *origin = copy->origin;
    *origin = *call->origin;
    *copy = *call;
    copy->origin = origin;
    copy->params = (ApiParams){0};
    FOR_EACH (param, call->params)
        LIST_PUSH(reader->arena, &copy->params, param);
    return copy;
}

static const char *parameter_types(Arena *arena, CXCursor function, CXType type)
{
    Strings types = {0};
    for (int i = 0; i < clang.getNumArgTypes(type); i++) {
        CXType written = written_parameter(function, i, clang.getArgType(type, (unsigned)i));
        LIST_PUSH(arena, &types, written_spelling(arena, written));
    }
    if (clang.isFunctionTypeVariadic(type))
        LIST_PUSH(arena, &types, "...");
    return strings_join(arena, types, ", ");
}

const char *declaration_of(ApiReader *reader, CXCursor cursor)
{
    Arena *arena = reader->arena;
    const char *name = CONCAT(arena, qualifier_of(reader, cursor),
                              clang_text(arena, clang.getCursorSpelling(cursor)));
    CXType type = cursor_canonical_type(cursor);
    if (type.kind != CXType_FunctionProto)
        return text_printable(arena, name);
    static const char *const references[] = {"", " &", " &&"};
    return text_printable(arena, CONCAT(arena, name, "(", parameter_types(arena, cursor, type), ")",
                                        clang.CXXMethod_isConst(cursor) ? " const" : "",
                                        references[clang.Type_getCXXRefQualifier(type)]));
}

ApiMember *member_new(ApiReader *reader, CXCursor cursor, ApiScope *scope, const char *name)
{
    Arena *arena = reader->arena;
    CXType type = cursor_canonical_type(cursor);
    ApiMember *member = ARENA_NEW(arena, ApiMember);
    *member = (ApiMember){
        .name = name,
        .qualified_name = CONCAT(arena, qualifier_of(reader, cursor),
                                 clang_text(arena, clang.getCursorSpelling(cursor))),
        .declaration = declaration_of(reader, cursor),
        .parameters = parameter_types(arena, clang.getNullCursor(), type),
        .loc = unit_locate(&reader->session->unit, clang.getCursorLocation(cursor), NULL),
        .is_function = type.kind == CXType_FunctionProto,
        .is_in_instance = !clang.Cursor_isNull(clang.getSpecializedCursorTemplate(cursor))};
    LIST_PUSH(arena, &scope->members, member);
    if (!is_in_std(cursor))
        LIST_PUSH(arena, &reader->api->members, member);
    return member;
}

void note_template(ApiReader *reader, CXCursor cursor, ApiScope *scope)
{
    ApiCall named = {0};
    name_function(reader->arena, cursor, 2, &named);
    ApiMember *member = member_new(reader, cursor, scope, named.name);
    member->is_function = false;
    member->is_template = true;
    member->problem = PROBLEM(SHIM_TEMPLATE);
}

CXType written_parameter(CXCursor function, int position, CXType passed)
{
    if (position >= clang.Cursor_getNumArguments(function))
        return passed;
    CXType written = clang.getCursorType(clang.Cursor_getArgument(function, (unsigned)position));
    // An array has decayed, and an instance's parameter is written in terms of its template.
    bool is_same = clang.getCanonicalType(written).kind == clang.getCanonicalType(passed).kind;
    return is_same && clang.Cursor_isNull(clang.getSpecializedCursorTemplate(function)) ? written
                                                                                        : passed;
}

static bool is_taken(const char *name, ApiParams earlier)
{
    FOR_EACH (param, earlier)
        if (text_equal(param.name, name))
            return true;
    return false;
}

const char *parameter_name(ApiReader *reader, CXCursor function, ApiParams earlier)
{
    const char *name =
        (int)earlier.count < clang.Cursor_getNumArguments(function)
            ? cursor_name(reader->arena,
                          clang.Cursor_getArgument(function, (unsigned)earlier.count))
            : NULL;
    name = name ? name + strspn(name, "_") : NULL;
    if (!name || !text_is_identifier(name))
        name = arena_printf(reader->arena, "arg%zu", earlier.count + 1);
    while (is_taken(name, earlier))
        name = CONCAT(reader->arena, name, "_");
    return name;
}

void note_function(ApiReader *reader, FunctionEntry function)
{
    FunctionEntry *entry =
        map_get_address(&reader->functions_by_cursor, cursor_key(function.cursor));
    if (!entry) {
        entry = ARENA_NEW(reader->arena, FunctionEntry);
        map_put_address(reader->arena, &reader->functions_by_cursor, cursor_key(function.cursor),
                        entry);
        LIST_PUSH(reader->arena, &reader->functions, entry);
    } else if (function.is_only_friend || entry->instance) {
        return;
    }
    *entry = function;
}

bool is_deleted(CXCursor function)
{
    return clang.getCursorAvailability(function) == CXAvailability_NotAvailable;
}

// An instance gets its default arguments only when they are used, so its template is asked.
static bool has_default(Arena *arena, CXCursor function, unsigned position)
{
    CXCursor pattern = clang.getSpecializedCursorTemplate(function);
    CXCursor parameter = clang.Cursor_getArgument(function, position);
    if (!clang.Cursor_isNull(pattern)) {
        Cursors children = cursor_children(arena, pattern);
        FOR_EACH (child, children)
            if (child.kind == CXCursor_ParmDecl && position-- == 0)
                parameter = child;
    }
    return !clang.Cursor_isNull(clang.Cursor_getVarDeclInitializer(parameter));
}

static size_t count_required(Arena *arena, CXCursor function, size_t count)
{
    while (count && has_default(arena, function, (unsigned)count - 1))
        count--;
    return count;
}

// A function that formats as printf does is given finished text. Returns how to spell its call.
static Spelling find_format(ApiReader *reader, CXCursor function, CXType type)
{
    int count = clang.getNumArgTypes(type);
    if (!clang.Cursor_hasAttrs(function))
        return SPELLED_AS_CALL;
    const char *printed = cursor_printed(reader->arena, function);
    if (clang.isFunctionTypeVariadic(type) && strstr(printed, "format(printf, "))
        return SPELLED_AS_FORMAT;
    const char *mark = strstr(printed, "format(printf, ");
    bool takes_list = mark && count >= 2 && text_starts_with(strchr(mark, ' ') + 2, ", 0)");
    return takes_list ? SPELLED_WITH_VA_LIST : SPELLED_AS_CALL;
}

Problem read_parameters(ApiReader *reader, CXCursor function, CXType type, ApiCall *call)
{
    int count = clang.getNumArgTypes(type) - (call->origin->spelling == SPELLED_WITH_VA_LIST);
    Problem problem = PROBLEM(NONE);
    for (int i = 0; i < count; i++) {
        CXType passed = clang.getArgType(type, (unsigned)i);
        ApiParam param = {parameter_name(reader, function, call->params),
                          .type =
                              read_api_type(reader, passed, written_parameter(function, i, passed),
                                            USE_ARGUMENT, &problem)};
        if (!param.type)
            break;
        LIST_PUSH(reader->arena, &call->params, param);
    }
    return problem;
}

// `v * 2` and `2 * v` both become methods of v's class.
static void make_method_of_operand(ApiReader *reader, ApiCall *call)
{
    FOR_EACH (param, call->params) {
        const ApiType *type = param.type;
        if (type->kind != API_OBJECT || type->is_nullable || !((ClassEntry *)type->class)->is_open)
            continue;
        call->kind = CALL_METHOD;
        call->scope = type->class->scope;
        call->has_self = true;
        call->is_const = type->is_const || type->hold == HOLD_COPY;
        call->origin->self_operand = type;
        call->is_reflected = param_index == 1;
        if (call->is_reflected)
            call->name = CONCAT(reader->arena, "op_r", call->name + strlen("op_"));
        else
            call->params.items++;
        call->params.capacity = --call->params.count;
        return;
    }
}

static CallKind kind_of(CXCursor cursor)
{
    if (cursor.kind == CXCursor_Constructor)
        return CALL_CONSTRUCTOR;
    return cursor_is_method(cursor) && !clang.CXXMethod_isStatic(cursor) ? CALL_METHOD
                                                                         : CALL_FUNCTION;
}

static const char *callee_of_function(ApiReader *reader, FunctionEntry function, ApiCall *call)
{
    Arena *arena = reader->arena;
    CXCursor cursor = function.cursor;
    const char *name = function.instance ? function.instance : cursor_name(arena, cursor);
    if (cursor.kind == CXCursor_ConversionFunction)
        return CONCAT(arena, "operator sdkbind::type<",
                      type_spelling(arena, clang.getResultType(clang.getCursorType(cursor))), ">");
    // A friend is found through its arguments.
    if (call->has_self || function.is_only_friend)
        return name;
    if (call->scope->class)
        return CONCAT(arena, call->scope->class->cpp, "::", name);
    return CONCAT(arena, "::", qualifier_of(reader, cursor), name);
}

static bool is_noexcept(CXCursor function)
{
    int kind = clang.getExceptionSpecificationType(cursor_canonical_type(function));
    return kind == CXCursor_ExceptionSpecificationKind_BasicNoexcept ||
           kind == CXCursor_ExceptionSpecificationKind_DynamicNone;
}

ApiCall *start_call(ApiReader *reader, FunctionEntry function, ClassEntry *owner)
{
    CXCursor cursor = function.cursor;
    CXType type = cursor_canonical_type(cursor);
    ApiScope *scope = owner ? owner->class.scope : scope_around(reader, cursor);
    ApiCall *call = call_new(reader, kind_of(cursor), scope, NULL);
    ApiOrigin *origin = call->origin;
    call->has_self = call->kind == CALL_METHOD;
    call->is_const = clang.CXXMethod_isConst(cursor);
    call->declaration = declaration_of(reader, cursor);
    call->comment = comment_of(reader, cursor);
    call->deprecated = cursor_deprecation(reader->arena, cursor);
    if (!name_function(reader->arena, cursor, (size_t)clang.getNumArgTypes(type) + call->has_self,
                       call))
        origin->problem = PROBLEM(SHIM_OPERATOR);
    if (function.instance && !function.is_deduced)
        call->name = instance_word(reader->arena, call->name, function.instance);
    origin->callee = callee_of_function(reader, function, call);
    origin->self_reference = (Reference)clang.Type_getCXXRefQualifier(type);
    origin->is_noexcept = is_noexcept(cursor);
    return call;
}

static void complete_constructor(ApiReader *reader, CXCursor cursor, ClassEntry *owner,
                                 ApiCall *call)
{
    call->result = object_type(reader, owner, HOLD_COPY);
    call->is_copy = clang.CXXConstructor_isCopyConstructor(cursor);
    bool is_move = clang.CXXConstructor_isMoveConstructor(cursor);
    call->is_converting =
        clang.CXXConstructor_isConvertingConstructor(cursor) && !call->is_copy && !is_move;
    if (call->is_copy || is_move)
        call->origin->fixed_name = is_move ? "moved" : "copy";
}

// `float &operator[](int)` is for reading an element and for assigning to it.
static void split_subscript(ApiReader *reader, CXCursor cursor, ApiCall *call, ApiCalls *calls)
{
    CXType result = clang.getResultType(cursor_canonical_type(cursor));
    CXType element = clang.getPointeeType(result);
    if (result.kind != CXType_LValueReference || clang.isConstQualifiedType(element))
        return;
    Problem problem = PROBLEM(NONE);
    ApiParam value = {is_taken("value", call->params) ? "new_value" : "value",
                      .type = read_api_type(reader, element, element, USE_ARGUMENT, &problem)};
    const ApiType *read = read_api_type(reader, element, element, USE_STORED, &problem);
    if (problem.kind)
        return;
    ApiCall *assign = call_copy(reader, call);
    assign->name = "op_index_assign";
    assign->operator_token = "[]=";
    assign->result = call_new(reader, CALL_METHOD, call->scope, NULL)->result;
    assign->origin->spelling = SPELLED_AS_ASSIGNMENT;
    assign->origin->is_noexcept = false;
    LIST_PUSH(reader->arena, &assign->params, value);
    LIST_PUSH(reader->arena, calls, assign);
    call->result = read;
}

ApiCalls read_calls(ApiReader *reader, FunctionEntry function, ClassEntry *owner, ApiCall *whole)
{
    CXCursor cursor = function.cursor;
    CXType type = cursor_canonical_type(cursor);
    ApiOrigin *origin = whole->origin;
    ApiCalls calls = {0};
    origin->spelling = find_format(reader, cursor, type);
    if (clang.isFunctionTypeVariadic(type) && origin->spelling != SPELLED_AS_FORMAT)
        origin->problem = PROBLEM(SHIM_VARIADIC);
    if (whole->kind == CALL_CONSTRUCTOR)
        complete_constructor(reader, cursor, owner, whole);
    else if (!origin->problem.kind)
        origin->problem = read_result(reader, cursor, whole);
    if (origin->problem.kind)
        return calls;

    Problem problem = read_parameters(reader, cursor, type, whole);
    size_t count = (size_t)clang.getNumArgTypes(type) - (origin->spelling == SPELLED_WITH_VA_LIST);
    for (size_t given = whole->params.count + 1;
         given-- > count_required(reader->arena, cursor, count);) {
        ApiCall *call = call_copy(reader, whole);
        call->params.count = given;
        call->origin->is_whole = given == count;
        call->origin->is_noexcept &= given == count; // a default argument may throw
        call->is_converting &= given == 1;
        copy_result_of_defaults(reader, cursor, call);
        if (!owner && call->operator_token)
            make_method_of_operand(reader, call);
        LIST_PUSH(reader->arena, &calls, call);
        if (call->operator_token && text_equal(call->operator_token, "[]"))
            split_subscript(reader, cursor, call, &calls);
    }
    origin->problem = problem;
    return calls;
}

void read_listed_calls(ApiReader *reader, FunctionEntry function, ClassEntry *owner)
{
    CXCursor cursor = function.cursor;
    if (is_deleted(cursor))
        return;
    if (!owner && cursor_is_method(cursor))
        owner = class_of(reader, clang.getCursorType(clang.getCursorSemanticParent(cursor)));
    ApiCall *whole = start_call(reader, function, owner);
    bool is_undefined = clang.getCursorLinkage(cursor) == CXLinkage_Internal &&
                        clang.Cursor_isNull(clang.getCursorDefinition(cursor));
    if (is_undefined)
        whole->origin->problem = PROBLEM(NEVER_DEFINED);
    if (whole->kind == CALL_CONSTRUCTOR && clang.CXXRecord_isAbstract(owner->cursor))
        return; // only a subclass can use it; see overrides.c
    ApiCalls calls = read_calls(reader, function, owner, whole);
    const ApiCall *first = calls.count ? calls.items[0] : whole;
    ApiMember *member = member_new(reader, cursor, first->scope, first->name);
    member->problem = whole->origin->problem;
    member->calls = calls;
    FOR_EACH (call, calls) {
        call->origin->member = member;
        LIST_PUSH(reader->arena, &call->scope->calls, call);
    }
}
