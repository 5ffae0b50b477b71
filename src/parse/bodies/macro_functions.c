// Turns a macro that clang has typed into a function of the model.
#include "parse/bodies/bodies.h"

#include "base/tokens.h"
#include "parse/bodies/macro_probes.h"

// What no function can do

static bool is_argument(const Syntax *place)
{
    place = syntax_as_written(place);
    if (place->cursor.kind == CXCursor_DeclRefExpr)
        return clang.getCursorReferenced(place->cursor).kind == CXCursor_ParmDecl;
    bool is_part = place->cursor.kind == CXCursor_MemberRefExpr ||
                   place->cursor.kind == CXCursor_ArraySubscriptExpr;
    const Syntax *whole = is_part ? syntax_as_written(place->parts.items[0]) : NULL;
    if (!whole || syntax_type(whole).kind == CXType_Pointer)
        return false;
    // A parameter that is written as an array is a pointer.
    return !(whole->cursor.kind == CXCursor_DeclRefExpr && is_pointer(syntax_type(whole))) &&
           is_argument(whole);
}

// Completes "it ...", or is NULL.
static const char *act_of_caller(const Syntax *syntax)
{
    if (syntax->cursor.kind == CXCursor_ReturnStmt)
        return "returns from the function that calls it";
    if ((syntax_is_assignment(syntax) || syntax_is(syntax, CXCursor_UnaryOperator, "&")) &&
        is_argument(syntax->parts.items[0]))
        return "changes an argument, or takes its address";
    if (syntax->cursor.kind == CXCursor_DeclRefExpr &&
        (slice_equal(syntax->word, "alloca") || slice_equal(syntax->word, "__builtin_alloca") ||
         slice_equal(syntax->word, "_setjmp") || slice_equal(syntax->word, "__sigsetjmp") ||
         slice_equal(syntax->word, "setjmp") || slice_equal(syntax->word, "sigsetjmp") ||
         slice_equal(syntax->word, "__builtin_return_address") ||
         slice_equal(syntax->word, "__builtin_frame_address")))
        return "uses the frame of the function that calls it";
    FOR_EACH (part, syntax->parts) {
        const char *act = part ? act_of_caller(part) : NULL;
        if (act)
            return act;
    }
    return NULL;
}

// Such as `for (...)`, which takes the probe's semicolon for its body.
static bool awaits_statement(const Syntax *statement)
{
    enum CXCursorKind kind = statement->cursor.kind;
    if (kind != CXCursor_ForStmt && kind != CXCursor_WhileStmt && kind != CXCursor_IfStmt &&
        kind != CXCursor_SwitchStmt && kind != CXCursor_LabelStmt)
        return false;
    const Syntax *last = statement->parts.items[statement->parts.count - 1];
    return last->cursor.kind == CXCursor_NullStmt || awaits_statement(last);
}

static Problem shape_problem(const Syntax *body)
{
    if (!body)
        return PROBLEM_WITH(NOT_CALLABLE,
                            "has a statement or an expression that is not understood");
    bool does_something = false;
    FOR_EACH (statement, body->parts) {
        if (statement->cursor.kind == CXCursor_DeclStmt)
            return PROBLEM_WITH(NOT_CALLABLE, "is a declaration");
        if (syntax_is(statement, CXCursor_BinaryOperator, ","))
            return PROBLEM(LIST);
        if (awaits_statement(statement))
            return PROBLEM(FRAGMENT);
        does_something |= statement->cursor.kind != CXCursor_NullStmt &&
                          statement->cursor.kind != CXCursor_UnexposedStmt;
    }
    if (!does_something)
        return PROBLEM_WITH(NOT_CALLABLE, "does nothing");
    const char *act = act_of_caller(body);
    return act ? PROBLEM_WITH(NOT_CALLABLE, act) : PROBLEM(NONE);
}

// The signature

// Whether the type names something that only the macro's own expansion declares.
static bool is_local_type(Reader *reader, CXType type)
{
    while (type.kind == CXType_Pointer || type.kind == CXType_ConstantArray)
        type =
            type.kind == CXType_Pointer ? clang.getPointeeType(type) : clang.getElementType(type);
    CXCursor declaration = clang.getTypeDeclaration(type);
    if (declaration.kind == CXCursor_NoDeclFound) {
        // Some types are unexposed even in their canonical form.
        CXType canonical = clang.getCanonicalType(type);
        return type.kind == CXType_Unexposed && canonical.kind != CXType_Unexposed &&
               is_local_type(reader, canonical);
    }
    return !map_get_address(&reader->entry_by_cursor,
                            clang.getCanonicalCursor(declaration).data[0]) &&
           unit_is_in_probe(reader->unit, declaration);
}

// NULL if only the macro knows the type.
static const Type *read_passed_type(Reader *reader, CXType type)
{
    if (is_local_type(reader, type))
        type = clang.getCanonicalType(type);
    if (is_local_type(reader, type))
        return NULL;
    return read_type(reader, type, clang.getNullCursor());
}

static const Type *pointer_to(Reader *reader, const Type *record, bool is_const)
{
    unsigned size = reader->unit->target.pointer_size;
    Type *pointee = ARENA_NEW(reader->arena, Type), *pointer = ARENA_NEW(reader->arena, Type);
    *pointee = *record;
    pointee->is_const = is_const;
    *pointer = (Type){.kind = TYPE_POINTER, .size = size, .align = size, .inner = pointee};
    return pointer;
}

// NULL if it has a type that only the macro knows.
static Signature *read_macro_signature(Reader *reader, const MacroProbe *probe,
                                       const FunctionSource *source)
{
    unsigned pointer_size = reader->unit->target.pointer_size;
    Signature *signature = ARENA_NEW(reader->arena, Signature);
    const Type *result = read_passed_type(reader, source->result);
    if (!result)
        return NULL;
    signature->result = type_decay(reader->arena, result, pointer_size);
    FOR_EACH (param, probe->params) {
        const Type *type = read_passed_type(reader, source->params.items[param_index]);
        if (!type)
            return NULL;
        Param made = {param.name, type_decay(reader->arena, type, pointer_size),
                      .written_type = type};
        LIST_PUSH(reader->arena, &signature->params, made);
    }
    return signature;
}

static bool may_write(void *context, const Node *node)
{
    (void)context;
    return node->kind == NODE_STORE || node->kind == NODE_COPY || node->kind == NODE_FILL ||
           node->kind == NODE_CALL || node->kind == NODE_CALL_ADDRESS || node_is_atomic(node);
}

// A macro that only reads a record takes a constant one too.
static void accept_constant_records(Reader *reader, const MacroProbe *probe, const Decl *decl)
{
    const Signature *signature = decl->type->function;
    if (!decl->function.body || type_resolve(signature->result)->kind == TYPE_POINTER ||
        node_any(decl->function.body->block, may_write, NULL))
        return;
    FOR_EACH (param, probe->params) {
        Param *own = &signature->params.items[param_index];
        if (param.points_to_type)
            own->type = own->written_type = pointer_to(reader, own->type->inner, true);
    }
}

static FunctionSource source_of(Arena *scratch, const MacroProbe *probe, const Syntax *body,
                                Cursors *free_params)
{
    FunctionSource source = {.definition = probe->answer, .syntax = body, .is_macro = true};
    const Syntax *first = body->parts.items[0];
    bool has_value = body->parts.count == 1 && clang.isExpression(first->cursor.kind);
    source.result = has_value ? clang.getCursorType(first->cursor)
                              : clang.getResultType(clang.getCursorType(probe->answer));
    if (probe->prototype && has_value)
        source.result = probe->result;
    FOR_EACH (param, probe->params) {
        CXCursor parameter = clang.Cursor_getArgument(probe->answer, (unsigned)param_index);
        bool is_as_probed = !param.typed_by || param.points_to_type;
        LIST_PUSH(scratch, &source.params,
                  is_as_probed ? clang.getCursorType(parameter) : param.type);
        if (!param.typed_by)
            LIST_PUSH(scratch, free_params, parameter);
    }
    return source;
}

// A macro that has the name of a function

// Whether it is a call to that function with the parameters in order, whatever they are cast to.
static bool passes_arguments_on(const MacroProbe *probe, const Syntax *call)
{
    while ((call = syntax_as_written(call))->cursor.kind == CXCursor_CStyleCastExpr &&
           is_pointer(syntax_type(call)))
        call = call->parts.items[0];
    if (call->cursor.kind != CXCursor_CallExpr || call->parts.count != probe->params.count + 1 ||
        !slice_equal(syntax_as_written(call->parts.items[0])->word, probe->macro->name))
        return false;
    for (unsigned i = 0; i < probe->params.count; i++) {
        const Syntax *argument = syntax_as_written(call->parts.items[i + 1]);
        while (argument->cursor.kind == CXCursor_CStyleCastExpr &&
               is_pointer(syntax_type(argument)))
            argument = syntax_as_written(argument->parts.items[0]);
        if (argument->cursor.kind != CXCursor_DeclRefExpr ||
            clang.getCursorReferenced(argument->cursor).data[0] !=
                clang.Cursor_getArgument(probe->answer, i).data[0])
            return false;
    }
    return true;
}

static Token next_besides_parentheses(const char **at)
{
    Token token;
    while (token_is(token = token_next(at), "()"))
        continue;
    return token;
}

// The same question for a macro that clang has not typed, such as `#define f(...) f(__VA_ARGS__)`.
static bool repeats_its_head(const Macro *macro)
{
    const char *head = macro->settled->parameters, *body = macro->settled->body;
    if (!slice_equal(next_besides_parentheses(&body).text, macro->name))
        return false;
    for (Token own; !token_is(own = token_next(&head), ")") && own.kind != TOKEN_END;) {
        Token used = next_besides_parentheses(&body);
        if (token_is(own, "."))
            return next_besides_parentheses(&body).kind == TOKEN_END;
        if (own.text.length != used.text.length ||
            memcmp(own.text.start, used.text.start, own.text.length) != 0)
            return false;
    }
    return next_besides_parentheses(&body).kind == TOKEN_END;
}

static MacroProbe *probe_of(const Reader *reader, const Macro *macro)
{
    const MacroProbes *probes = reader->unit->macro_probes;
    return probes ? map_get_address(&probes->by_macro, macro) : NULL;
}

static bool leaves_name_to_function(const Reader *reader, const Macro *macro)
{
    const ParseSession *session = reader->unit->session;
    const MacroProbe *probe = probe_of(reader, macro);
    if (repeats_its_head(macro))
        return true;
    return probe ? probe->is_undefined || probe->keeps_function
                 : map_get(&session->macros.undefined, macro->name) != NULL;
}

void mark_hidden_functions(Reader *reader, Model *model)
{
    Map macros = {0};
    bool *is_dropped = ARENA_ARRAY(reader->arena, bool, model->decls.count);
    FOR_EACH (decl, model->decls) {
        const Macro *macro = decl->kind == DECL_FUNCTION || decl->kind == DECL_MACRO
                                 ? map_get(&reader->unit->session->macros.by_name, decl->name)
                                 : NULL;
        if (!macro || !macro->settled || !macro->settled->parameters)
            continue;
        if (decl->is_macro) { // and so it comes before any function
            map_put_address(reader->arena, &macros, macro, decl);
            continue;
        }
        // A standard library may make any of its functions a macro, but the two must mean the same.
        const Decl *namesake = map_get_address(&macros, macro);
        bool is_standard = decl_header(namesake ? namesake : decl);
        decl->function.is_hidden = !is_standard && !leaves_name_to_function(reader, macro);
        if (namesake && is_standard)
            is_dropped[namesake->index] = true;
    }
    size_t kept = 0;
    FOR_EACH (decl, model->decls) {
        if (!is_dropped[decl_index]) {
            decl->index = kept;
            model->decls.items[kept++] = decl;
        }
    }
    model->decls.count = kept;
}

// The whole

static Problem make_function(Reader *reader, Arena *scratch, MacroProbe *probe, Decl *decl)
{
    const Syntax *body = syntax_of_body(scratch, probe->answer);
    Problem problem = shape_problem(body);
    if (problem.kind)
        return problem;
    probe->keeps_function =
        body->parts.count == 1 && passes_arguments_on(probe, body->parts.items[0]);
    decl->kind = DECL_FUNCTION;
    if (probe->keeps_function || !reader_wants(reader, decl))
        return PROBLEM(NONE);

    Cursors free_params = {0};
    FunctionSource source = source_of(scratch, probe, body, &free_params);
    const char *narrow_result = NULL;
    if (free_params.count && !widening_is_faithful(body, free_params, &narrow_result))
        return untyped_problem(reader->arena, probe,
                               narrow_result
                                   ? narrow_result
                                   : clang_text(scratch, clang.getTypeSpelling(source.result)),
                               "int");
    Type *type = ARENA_NEW(reader->arena, Type);
    *type = (Type){.kind = TYPE_FUNCTION, .function = read_macro_signature(reader, probe, &source)};
    if (!type->function)
        return PROBLEM(DEFINES_TYPE);
    decl->type = type;
    translate_function(reader, scratch, &source, decl);
    accept_constant_records(reader, probe, decl);
    return PROBLEM(NONE);
}

MacroFate read_macro_function(Reader *reader, const Macro *macro, Decl *decl, Problem *problem)
{
    MacroProbe *probe = probe_of(reader, macro);
    if (!probe)
        return MACRO_IS_UNTRIED;
    bool has_namesake =
        macro->settled->parameters && map_get(&reader->unit->macro_probes->symbols, macro->name);
    if (probe->is_undefined || (has_namesake && leaves_name_to_function(reader, macro)))
        return MACRO_IS_NOTHING;
    Problem found = probe->problem;
    if (!found.kind && probe->question != ASK_NOTHING) // the rounds ran out
        found = PROBLEM(NOT_PROBED);
    if (!found.kind)
        found = make_function(reader, fresh_scratch(reader), probe, decl);
    if (!found.kind)
        return decl->type ? MACRO_IS_FUNCTION : MACRO_IS_NOTHING;
    *problem = found;
    return probe->is_function_like ? MACRO_IS_REFUSED : MACRO_IS_UNTRIED;
}
