// What changes in a model before anything is selected, so that the allowlists see the result: what
// the callbacks and the annotations ask for, and the narrowing to bindgen's set of items.
#include "base/tokens.h"
#include "lang/rust/bindgen/annotations.h"
#include "lang/rust/bindgen/bindgen.h"

// The lexer gives operators a character at a time, and callbacks expect them whole.
static size_t operator_length(const char *at)
{
    static const char *const operators[] = {
        "<<=", ">>=", "...", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||",
        "++",  "--",  "->",  "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^="};
    for (size_t i = 0; i < COUNT(operators); i++)
        if (text_starts_with(at, operators[i]))
            return strlen(operators[i]);
    return 1;
}

// The question holds `heading`, and then each token of the macro's body.
static Strings ask_with_tokens(Callbacks *callbacks, Question question, const char *heading,
                               const char *at)
{
    Arena *arena = callbacks->diags->arena;
    Strings arguments = {0};
    LIST_PUSH(arena, &arguments, heading);
    for (Token token; (token = token_next(&at)).kind != TOKEN_END;) {
        if (token.kind == TOKEN_SYMBOL) {
            token.text.length = operator_length(token.text.start);
            at = token.text.start + token.text.length;
        } else if (token.kind == TOKEN_NAME && is_one_of(*at, "\"'")) { // as in L"text"
            token.text.length += token_next(&at).text.length;
        }
        LIST_PUSH(arena, &arguments, arena_strndup(arena, token.text.start, token.text.length));
    }
    LIST_PUSH(arena, &arguments, NULL);
    return callbacks_ask(callbacks, question, arguments.items);
}

static void show_function_like(Arena *arena, Callbacks *callbacks, const Decl *decl)
{
    const char *params = strings_join(arena, decl->macro.params, ",");
    ask_with_tokens(callbacks, QUESTION_FUNC_MACRO, CONCAT(arena, decl->name, "(", params, ")"),
                    decl->macro.text ? decl->macro.text : "");
}

static const char *modify_macro(void *own_settings, const char *name, const char *body)
{
    Callbacks *callbacks = ((RustSettings *)own_settings)->callbacks;
    if (!callbacks_want(callbacks, QUESTION_MODIFY_MACRO))
        return NULL;
    return callbacks_first(ask_with_tokens(callbacks, QUESTION_MODIFY_MACRO, name, body));
}

MacroRewriter *bindgen_macro_rewriter(const LanguageSetup *setup)
{
    const RustSettings *rust = setup->own_settings;
    return callbacks_want(rust->callbacks, QUESTION_MODIFY_MACRO) ? modify_macro : NULL;
}

// The string is sent in hexadecimal, because it may hold any byte.
static const char *bytes_of(Arena *arena, const Value *string)
{
    Buf out = buf_new(arena);
    for (size_t i = 0; i + 1 < string->string.count; i++)
        buf_printf(&out, "%02x", (unsigned)string->string.units[i] & 0xffU);
    return buf_text(&out);
}

static void ask_integer_type(Arena *arena, Callbacks *callbacks, const Decl *macro)
{
    Strings answer =
        ASK_ALL(callbacks, QUESTION_INT_MACRO, macro->name,
                arena_printf(arena, "%lld", (long long)macro->constant.value->integer.low));
    if (answer.count != 2)
        return;
    ChosenInteger *chosen = ARENA_NEW(arena, ChosenInteger);
    *chosen = (ChosenInteger){answer.items[0], text_equal(answer.items[1], "signed")};
    map_put(arena, &callbacks->macro_types, macro->name, chosen);
}

static void show_macro(Arena *arena, Callbacks *callbacks, const Decl *decl, Filter *filter)
{
    static const Pattern ignored = {
        .option = "callbacks", .text = "will_parse_macro", .is_users = true};
    const char *answer = ASK(callbacks, QUESTION_WILL_PARSE_MACRO, decl->name);
    bool is_bound = decl->kind == DECL_CONSTANT && !map_get(&filter->omitted_macros, decl->name);
    const Value *value = is_bound ? decl->constant.value : NULL;
    if (answer && text_equal(answer, "ignore"))
        map_put(arena, &filter->omitted_macros, decl->name, &ignored);
    else if (value && value->kind == VALUE_INTEGER && decl->constant.form == FORM_NUMBER)
        ask_integer_type(arena, callbacks, decl);
    else if (value && value->kind == VALUE_STRING && value->string.unit_size == 1)
        ASK(callbacks, QUESTION_STR_MACRO, decl->name, bytes_of(arena, value));
    else if (decl->kind == DECL_MACRO && decl->macro.is_function_like &&
             callbacks_want(callbacks, QUESTION_FUNC_MACRO))
        show_function_like(arena, callbacks, decl);
}

static const char *kind_of(const Decl *decl)
{
    return decl->kind == DECL_FUNCTION ? "function" : "var";
}

// Callbacks are told a name without its scopes.
static const char *own_word(Arena *arena, const Decl *decl)
{
    bool is_operator = decl->kind == DECL_FUNCTION && decl->function.method.is_operator;
    return is_operator ? decl->own_name : decl_last_word(arena, decl);
}

static void ask_symbol(Arena *arena, Callbacks *callbacks, Decl *decl, const Target *target)
{
    const char *answer =
        ASK(callbacks, QUESTION_LINK_NAME_OVERRIDE,
            own_word(arena, decl->alias_of ? decl->alias_of : decl), kind_of(decl));
    if (answer)
        linkage_set_linker_name(decl_linkage(decl), answer, target);
}

static void ask_name(Arena *arena, Callbacks *callbacks, Decl *decl)
{
    const char *answer =
        ASK(callbacks, QUESTION_NAME_OVERRIDE, own_word(arena, decl), kind_of(decl));
    if (!answer)
        return;
    bindgen_set_last_word(arena, decl, answer);
    decl->own_name = decl->own_name ? answer : NULL;
}

static bool is_va_list(const Type *type)
{
    for (; type->resolved; type = type->named->type)
        if (text_equal(type->named->name, "__builtin_va_list"))
            return true;
    return false;
}

// The function loses its one va_list, and takes `...` instead.
static void ask_variadic(Arena *arena, Callbacks *callbacks, Decl *decl)
{
    const Signature *written = decl->type->function;
    Signature *signature = ARENA_NEW(arena, Signature);
    *signature = (Signature){.result = written->result, .is_variadic = true};
    unsigned position = 0;
    FOR_EACH (param, written->params) {
        if (is_va_list(param.written_type))
            position = (unsigned)param_index + 1;
        else
            LIST_PUSH(arena, &signature->params, param);
    }
    if (!signature->params.count || signature->params.count + 1 != written->params.count ||
        written->is_variadic || written->convention != CONVENTION_C)
        return;
    const char *name = ASK(callbacks, QUESTION_WRAP_AS_VARIADIC, decl->name);
    if (!name)
        return;
    map_put_address(arena, &callbacks->variadic_names, decl, name);
    Type *type = ARENA_NEW(arena, Type);
    *type = (Type){.kind = TYPE_FUNCTION, .function = signature};
    decl->type = type;
    decl->function.va_list_position = position;
    decl->function.body = NULL;
}

static void follow_annotations(Arena *arena, const Decl *decl, Filter *filter)
{
    static const Pattern hide = {.option = "", .text = "the annotation 'hide'", .is_users = true};
    static const Pattern opaque = {
        .option = "", .text = "the annotation 'opaque'", .is_users = true};
    Annotations annotations = annotations_of(arena, decl);
    if (annotations.is_hidden)
        map_put_address(arena, &filter->blocked_decls, decl, &hide);
    if (annotations.is_opaque && decl_is_type(decl))
        map_put_address(arena, &filter->opaque_decls, decl, &opaque);
}

bool bindgen_wants_to_edit(const LanguageSetup *setup, const Model *model)
{
    static const Question questions[] = {QUESTION_WILL_PARSE_MACRO, QUESTION_INT_MACRO,
                                         QUESTION_STR_MACRO,        QUESTION_FUNC_MACRO,
                                         QUESTION_NAME_OVERRIDE,    QUESTION_LINK_NAME_OVERRIDE,
                                         QUESTION_WRAP_AS_VARIADIC};
    const RustSettings *rust = setup->own_settings;
    for (size_t i = 0; i < COUNT(questions); i++)
        if (callbacks_want(rust->callbacks, questions[i]))
            return true;
    if (!model || rust->is_compatible || model->describes_classes)
        return model != NULL;
    FOR_EACH (decl, model->decls)
        if (decl->notes.comment && strstr(decl->notes.comment, ANNOTATION_MARKER))
            return true;
    return false;
}

void bindgen_edit_model(const LanguageSetup *setup, Model *model, Filter *filter)
{
    const RustSettings *rust = setup->own_settings;
    Arena *arena = setup->diags->arena;
    if (model->describes_classes) {
        bindgen_name_operators(arena, model);
        bindgen_lower_classes(arena, rust, model);
        bindgen_lower_functions(arena, rust,
                                model); // after classes, which settle what can be passed
    }
    if (rust->is_compatible)
        bindgen_narrow_model(arena, rust, model, filter);
    FOR_EACH (decl, model->decls)
        follow_annotations(arena, decl, filter);
    bindgen_replace_types(arena, model, filter);
    FOR_EACH (decl, model->decls)
        if (decl->is_macro)
            show_macro(arena, rust->callbacks, decl, filter);
    FOR_EACH (decl, model->decls)
        if (setup->settings->wraps_static_functions && decl->kind == DECL_FUNCTION &&
            !decl_symbol(decl) && !decl->is_macro && !decl->problem.kind &&
            !decl->function.method.is_dispatched)
            ask_variadic(arena, rust->callbacks, decl);
    // The question about a symbol holds C's name, so nothing is renamed until all have been asked.
    FOR_EACH (decl, model->decls)
        if (decl_symbol(decl))
            ask_symbol(arena, rust->callbacks, decl, &model->target);
    FOR_EACH (decl, model->decls)
        if (decl_symbol(decl) || (decl->kind == DECL_CONSTANT && !decl->is_macro))
            ask_name(arena, rust->callbacks, decl);
}
