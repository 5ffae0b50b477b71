// Reads what a function returns, and the whole signature of one that the caller provides.
#include "parse/api/reader.h"

static bool is_size(const ApiReader *reader, const ApiType *type)
{
    return type->kind == API_NUMBER && type->c_type->kind == TYPE_INT &&
           type->c_type->size == reader->size_type->size && !type->c_type->integer.is_signed;
}

// Whether it is part of a run of bytes, as `data()` and `end()` give, or as a function that also
// stores a length does.
static bool may_lack_terminator(ApiReader *reader, CXType function, CXCursor declaration)
{
    static const char *const names[] = {"data", "begin", "end", "cbegin", "cend", NULL};
    if (cursor_is_method(declaration) &&
        text_index(cursor_name(reader->arena, declaration), names) >= 0)
        return true;
    for (int i = 0; i < clang.getNumArgTypes(function); i++) {
        CXType target = clang.getPointeeType(clang.getArgType(function, (unsigned)i));
        ApiType number = {API_NUMBER, .c_type = c_number_of(reader, target)};
        if (number.c_type && is_size(reader, &number) && !clang.isConstQualifiedType(target))
            return true;
    }
    return false;
}

// Such a result is plain memory, because every language reads a `const char *` up to a zero.
static void settle_terminator(ApiReader *reader, CXType function, CXCursor declaration,
                              ApiType *result)
{
    static const Type byte = {TYPE_INT, .is_const = true, .size = 1, .align = 1,
                              .integer.rank = INT_CHAR};
    if (result->kind != API_C_STRING || !may_lack_terminator(reader, function, declaration))
        return;
    result->kind = API_POINTER;
    result->c_type = api_pointer_to(reader->arena, &byte, (unsigned)result->c_type->size);
}

Problem read_result(ApiReader *reader, CXCursor cursor, ApiCall *call)
{
    Problem problem = PROBLEM(NONE);
    CXType written = clang.getResultType(clang.getCursorType(cursor));
    if (call->operator_token && text_equal(call->operator_token, "<=>") &&
        !c_number_of(reader, written)) {
        static const Type sign = {TYPE_INT, .size = 4, .align = 4,
                                  .integer = {.rank = INT_INT, .is_signed = true}};
        ApiType *ordering = ARENA_NEW(reader->arena, ApiType);
        *ordering = (ApiType){API_NUMBER, &sign, .cpp = "int", .is_ordering = true};
        call->result = ordering;
        return problem;
    }
    ApiType *result = read_api_type(reader, written, written, USE_RESULT, &problem);
    if (result) {
        settle_terminator(reader, cursor_canonical_type(cursor), cursor, result);
        call->result = result;
    }
    return problem;
}

// `const T &get(int key, const T &otherwise = T())` may return a temporary, which is gone by the
// time that the shim returns.
void copy_result_of_defaults(ApiReader *reader, CXCursor cursor, ApiCall *call)
{
    CXType function = cursor_canonical_type(cursor), result = clang.getResultType(function);
    const ApiType *type = call->result;
    // A copy of a base would lose the rest of the object.
    if (type->kind != API_OBJECT || type->reference != REFERENCE_LVALUE || !type->is_const ||
        type->is_smart || has_virtual_methods(reader, (ClassEntry *)type->class))
        return;
    for (int i = (int)call->params.count; i < clang.getNumArgTypes(function); i++)
        if (clang.equalTypes(result, clang.getArgType(function, (unsigned)i)))
            call->result = object_type(reader, (ClassEntry *)type->class, HOLD_COPY);
}

Problem read_callback(ApiReader *reader, CXType function, CXCursor declaration, ApiCallback *into)
{
    Problem problem = PROBLEM(NONE);
    if (clang.isFunctionTypeVariadic(function))
        return PROBLEM(SHIM_VARIADIC);
    CXType result = clang.getResultType(function);
    CXType written = clang.Cursor_isNull(declaration)
                         ? result
                         : clang.getResultType(clang.getCursorType(declaration));
    ApiType *given = read_api_type(reader, result, written, USE_CALLBACK_RESULT, &problem);
    if (given)
        settle_terminator(reader, function, declaration, given);
    into->result = given;
    ApiType *previous = NULL;
    for (int i = 0; i < clang.getNumArgTypes(function) && !problem.kind; i++) {
        CXType passed = clang.getArgType(function, (unsigned)i);
        ApiType *type = read_api_type(reader, passed, written_parameter(declaration, i, passed),
                                      USE_CALLBACK_ARGUMENT, &problem);
        // Text that comes with its length need not have a terminator.
        if (type && previous && previous->kind == API_C_STRING && is_size(reader, type))
            previous->kind = API_POINTER;
        previous = type;
        ApiParam param = {parameter_name(reader, declaration, into->params), .type = type};
        LIST_PUSH(reader->arena, &into->params, param);
    }
    return problem;
}
