// Translates one whole function.
#include "parse/bodies/bodies.h"
#include "parse/bodies/translator.h"

static void note_variables(Translator *t, const Syntax *syntax)
{
    if (!syntax)
        return;
    bool takes_address = syntax_is(syntax, CXCursor_UnaryOperator, "&");
    if (takes_address || syntax_is_assignment(syntax)) {
        CXCursor operand = syntax_unwrapped(syntax->parts.items[0])->cursor;
        if (operand.kind == CXCursor_DeclRefExpr)
            map_put_address(t->scratch, takes_address ? &t->addressed : &t->assigned,
                            clang.getCursorReferenced(operand).data[0], t);
    }
    FOR_EACH (part, syntax->parts)
        note_variables(t, part);
}

// A parameter that changes, or that has an address, is copied to a local.
static void take_parameter(Translator *t, CXCursor parameter, CXType type, size_t position)
{
    const void *key = parameter.data[0];
    const Node *value =
        make_node(t, HEAD(PARAMETER, .repr = repr_of(t, type), .index = position), 0, NULL);
    Holder *holder = ARENA_NEW(t->scratch, Holder);
    holder->node = value;
    if (value->repr == REPR_RECORD || map_get_address(&t->addressed, key) ||
        map_get_address(&t->assigned, key)) {
        holder = declare_variable(t, parameter, type);
        t->body->locals.items[holder->node->index].name = NULL;
        emit(t, holder->is_in_memory ? MAKE(t, HEAD(STORE), holder->node, value)
                                     : MAKE(t, HEAD(SET, .index = holder->node->index), value));
    }
    holder->is_argument_of_macro = t->is_macro;
    map_put_address(t->scratch, &t->holders, key, holder);
}

// C allows a function to end without a value, as long as its caller uses none.
static void finish(Translator *t, const Signature *signature)
{
    Repr repr = repr_of(t, t->result);
    if (block_has_ended(*t->block))
        return;
    if (signature->is_noreturn)
        emit(t, make_node(t, HEAD(TRAP), 0, NULL));
    else if (repr == REPR_RECORD)
        emit_return(t, new_storage(t, NULL, t->result));
    else if (repr != REPR_VOID)
        emit_return(t, make_number(t, repr, 0));
}

static void translate_body(Translator *t, const FunctionSource *source, const Signature *signature)
{
    if (signature->is_variadic)
        refuse(t, "variable arguments");
    if (!source->syntax)
        refuse(t, "a kind of statement or expression that is not understood");
    Nodes statements = {0};
    t->block = &statements;
    note_variables(t, source->syntax);
    FOR_EACH (type, source->params)
        take_parameter(t, clang.Cursor_getArgument(source->definition, (unsigned)type_index), type,
                       type_index);
    Repr result = repr_of(t, t->result);
    if (source->is_macro && result != REPR_VOID)
        emit_return(t, translate_value(t, source->syntax->parts.items[0]));
    else
        translate_block(t, source->syntax, false);
    finish(t, signature);
    // In C it would last until the end of the caller's block.
    if (t->is_macro && t->points_to_literal && (t->stores_address || result >= REPR_ADDRESS))
        refuse(t, "the address of a compound literal");
    t->body->block = make_node(t, HEAD(BLOCK), statements.count, statements.items);
    const char *fault = body_fault(t->body, signature);
    if (fault)
        refuse(t, fault);
}

void translate_function(Reader *reader, Arena *scratch, const FunctionSource *source, Decl *decl)
{
    Translator *t = ARENA_NEW(scratch, Translator);
    t->reader = reader;
    t->arena = reader->arena;
    t->scratch = scratch;
    t->is_macro = source->is_macro;
    t->result = source->result;
    t->body = ARENA_NEW(reader->arena, Body);
    if (setjmp(t->on_refusal)) {
        decl->function.untranslated = t->problem;
        return;
    }
    translate_body(t, source, decl->type->function);
    decl->function.body = t->body;
}

Arena *fresh_scratch(Reader *reader)
{
    enum { FUNCTIONS_PER_BLOCK = 16 };
    if (++reader->scratch_uses % FUNCTIONS_PER_BLOCK == 0)
        arena_free(&reader->scratch);
    return &reader->scratch;
}

static void translate_inline(Reader *reader, Entry *entry)
{
    FunctionSource source = {.definition = clang.getCursorDefinition(entry->last)};
    // Without `static` or `inline`, the program may replace the header's definition.
    if (clang.Cursor_isNull(source.definition) ||
        (clang.getCursorLinkage(source.definition) == CXLinkage_External &&
         !clang.Cursor_isFunctionInlined(source.definition)))
        return;
    Arena *scratch = fresh_scratch(reader);
    source.syntax = syntax_of_body(scratch, source.definition);
    source.result = clang.getResultType(clang.getCursorType(source.definition));
    for (int i = 0; i < clang.Cursor_getNumArguments(source.definition); i++)
        LIST_PUSH(scratch, &source.params,
                  clang.getCursorType(clang.Cursor_getArgument(source.definition, (unsigned)i)));
    translate_function(reader, scratch, &source, &entry->decl);
}

void translate_inline_functions(Reader *reader)
{
    for (bool has_found = true; has_found;) {
        has_found = false;
        // A function mostly calls those above it.
        for (size_t i = reader->entries.count; i-- > 0;) {
            Entry *entry = reader->entries.items[i];
            const Decl *decl = &entry->decl;
            if (!entry->is_read || entry->is_translated || decl->kind != DECL_FUNCTION ||
                decl->problem.kind || decl_symbol(decl))
                continue;
            has_found = entry->is_translated = true;
            translate_inline(reader, entry);
        }
    }
}
