#include "cli/bindgen_model.h"

#include "parse/tokens.h"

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

// The question holds the name with its parameters, and then each token of the body.
static void show_function_like(Run *run, const Decl *macro)
{
    Buf head = buf_new(run->arena);
    buf_puts(&head, macro->name);
    const char *at = macro->function_like;
    while (*at && head.bytes[head.length - 1] != ')')
        if (!is_blank(*at++))
            buf_putc(&head, at[-1]);
    Strings arguments = {0};
    LIST_PUSH(run->arena, &arguments, buf_text(&head));
    for (Token token; (token = token_next(&at)).kind != TOKEN_END;) {
        if (token.kind == TOKEN_SYMBOL)
            at = token.text.start + (token.text.length = operator_length(token.text.start));
        LIST_PUSH(run->arena, &arguments,
                  arena_strndup(run->arena, token.text.start, token.text.length));
    }
    LIST_PUSH(run->arena, &arguments, NULL);
    callbacks_ask(run->config->settings.callbacks, QUESTION_FUNC_MACRO, arguments.items);
}

// In hexadecimal, because a string may hold any byte.
static const char *bytes_of(Arena *arena, const Value *string)
{
    Buf out = buf_new(arena);
    for (size_t i = 0; i + 1 < string->string.count; i++)
        buf_printf(&out, "%02x", (unsigned)string->string.units[i] & 0xffU);
    return buf_text(&out);
}

static void ask_integer_type(Run *run, const Decl *macro)
{
    Callbacks *callbacks = run->config->settings.callbacks;
    Strings answer =
        ASK_ALL(callbacks, QUESTION_INT_MACRO, macro->name,
                arena_printf(run->arena, "%lld", (long long)macro->constant.value->integer.low));
    if (answer.count != 2)
        return;
    ChosenInteger *chosen = ARENA_NEW(run->arena, ChosenInteger);
    *chosen = (ChosenInteger){answer.items[0], text_equal(answer.items[1], "signed")};
    map_put(run->arena, &callbacks->macro_types, macro->name, chosen);
}

void bindgen_show_macros(Run *run)
{
    Settings *settings = &run->config->settings;
    Callbacks *callbacks = settings->callbacks;
    FOR_EACH (decl, run->model->decls) {
        if (!decl->is_macro)
            continue;
        const char *answer = ASK(callbacks, QUESTION_WILL_PARSE_MACRO, decl->name);
        const Value *value = decl->kind == DECL_CONSTANT ? decl->constant.value : NULL;
        if (answer && text_equal(answer, "ignore"))
            map_put(run->arena, &settings->filter.ignored_macros, decl->name, decl);
        else if (value && value->kind == VALUE_INTEGER && decl->constant.form == FORM_NUMBER)
            ask_integer_type(run, decl);
        else if (value && value->kind == VALUE_STRING && value->string.unit_size == 1)
            ASK(callbacks, QUESTION_STR_MACRO, decl->name, bytes_of(run->arena, value));
        else if (decl->function_like && callbacks_want(callbacks, QUESTION_FUNC_MACRO))
            show_function_like(run, decl);
    }
}

// As in bindgen, a name that the user gives is the linker's, with any underscore of the target's.
static void set_linker_name(Run *run, Linkage *linkage, const char *name)
{
    bool has_prefix = target_prefixes_symbols(&run->model->target);
    linkage->is_verbatim = has_prefix && name[0] != '_';
    linkage->symbol = has_prefix && name[0] == '_' ? name + 1 : name;
}

static const char *kind_of(const Decl *decl)
{
    return decl->kind == DECL_FUNCTION ? "function" : "var";
}

static void choose_symbol(Run *run, Decl *decl)
{
    const BindgenConfig *config = &run->config->bindgen;
    Linkage *linkage = &decl->linkage;
    const char *name = (decl->alias_of ? decl->alias_of : decl)->name;
    if (linkage->symbol ? config->links_plain_names
                        : config->links_inline_functions && linkage->is_extern_inline) {
        linkage->symbol = name;
        linkage->is_verbatim = false;
    }
    if (!linkage->symbol)
        return;
    const char *answer =
        ASK(run->config->settings.callbacks, QUESTION_LINK_NAME_OVERRIDE, name, kind_of(decl));
    if (answer)
        set_linker_name(run, linkage, answer);
    else if (config->link_name_prefix)
        set_linker_name(run, linkage,
                        CONCAT(run->arena, config->link_name_prefix, linkage->symbol));
}

static bool is_extern(const Decl *decl)
{
    return decl->kind == DECL_FUNCTION || decl->kind == DECL_VARIABLE;
}

void bindgen_choose_symbols(Run *run)
{
    FOR_EACH (decl, run->model->decls)
        if (is_extern(decl))
            choose_symbol(run, decl);
    FOR_EACH (decl, run->model->decls) {
        bool is_constant_variable = decl->kind == DECL_CONSTANT && !decl->is_macro;
        if (!(is_extern(decl) && decl->linkage.symbol) && !is_constant_variable)
            continue;
        const char *answer =
            ASK(run->config->settings.callbacks, QUESTION_NAME_OVERRIDE, decl->name, kind_of(decl));
        decl->name = answer ? answer : decl->name;
    }
}
