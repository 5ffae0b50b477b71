// Calls to functions by name and by address.
#include "parse/bodies/translator.h"

#include "parse/renames.h"

// `memset` for `__builtin_memset`, if the headers declare it.
static CXCursor library_function(Translator *t, CXCursor callee, const char *name)
{
    static const char prefix[] = "__builtin_";
    if (!text_starts_with(name, prefix))
        return callee;
    const CXCursor *found = rename_look_up(t->reader, name + strlen(prefix)).target;
    if (!found || found->kind != CXCursor_FunctionDecl || text_equal(name, "__builtin_alloca"))
        refuse(t, arena_strdup(t->arena, name));
    return *found;
}

static Nodes translate_arguments(Translator *t, Syntaxes arguments, Nodes operands)
{
    FOR_EACH (argument, arguments) {
        const Node *value = passed_as(t, translate_value(t, argument), syntax_type(argument));
        LIST_PUSH(t->scratch, &operands, value);
    }
    return operands;
}

static const Node *finish_call(Translator *t, const Syntax *call, Node head, Nodes operands)
{
    CXType type = syntax_type(call);
    head.repr = repr_of(t, type);
    const Node *node = make_node(t, head, operands.count, operands.items);
    if (head.repr == REPR_VOID) {
        discard(t, node);
        if (head.kind == NODE_CALL && head.decl->type->function->is_noreturn)
            emit(t, make_node(t, HEAD(TRAP), 0, NULL));
        return NULL;
    }
    if (head.repr != REPR_RECORD)
        return node;
    const Node *storage = new_storage(t, NULL, type);
    emit(t, MAKE(t, HEAD(STORE), storage, node));
    return storage;
}

static const Node *call_address(Translator *t, const Syntax *call, Syntaxes arguments)
{
    const Syntax *callee = call->parts.items[0];
    CXType type = clang.getCanonicalType(pointee_of(syntax_type(callee)));
    if ((type.kind == CXType_FunctionProto && clang.isFunctionTypeVariadic(type)) ||
        clang.getFunctionTypeCallingConv(type) != CXCallingConv_C)
        refuse(t, "a pointer to a function that is variadic, or has another calling convention");
    for (int i = 0; i < clang.getNumArgTypes(type); i++) // which refuses a C++ reference
        repr_of(t, clang.getArgType(type, (unsigned)i));
    repr_of(t, clang.getResultType(type));
    Nodes operands = {0};
    LIST_PUSH(t->scratch, &operands, translate_value(t, callee));
    operands = translate_arguments(t, arguments, operands);
    bool has_record = repr_of(t, syntax_type(call)) == REPR_RECORD;
    FOR_EACH (operand, operands)
        has_record |= operand->repr == REPR_RECORD;
    if (has_record)
        refuse(t, "a pointer to a function that takes or returns a record");
    return finish_call(t, call, HEAD(CALL_ADDRESS), operands);
}

const Node *translate_call(Translator *t, const Syntax *call)
{
    // These depend on the frame that they are called from.
    static const char *const in_frame[] = {"alloca",    "_alloca",     "setjmp", "_setjmp",
                                           "sigsetjmp", "__sigsetjmp", "vfork",  NULL};
    Syntaxes arguments = {call->parts.items + 1, call->parts.count - 1, 0};
    const Syntax *written = syntax_as_written(call->parts.items[0]);
    CXCursor callee = written->cursor.kind == CXCursor_DeclRefExpr
                          ? clang.getCursorReferenced(written->cursor)
                          : clang.getNullCursor();
    if (callee.kind != CXCursor_FunctionDecl)
        return call_address(t, call, arguments);

    const char *name = cursor_name(t->scratch, callee);
    const Node *result = NULL;
    if (text_index(name, in_frame) >= 0)
        refuse(t, arena_strdup(t->arena, name));
    if (translate_builtin(t, name, arguments, &result) ||
        translate_atomic(t, name, arguments, &result))
        return convert_to_type(t, result, syntax_type(call));
    const Decl *decl = translate_symbol(t, library_function(t, callee, name));
    return finish_call(t, call, HEAD(CALL, .decl = decl),
                       translate_arguments(t, arguments, (Nodes){0}));
}
