// Chooses the macros to try as functions.
#include "parse/bodies/macro_probes.h"

#include "base/tokens.h"
#include "parse/macro_screen.h"

enum { MOST_RENAMES = 8 };

static Macro *settled_macro(const MacroTable *table, Slice name)
{
    Macro *macro = map_get_slice(&table->by_name, name.start, name.length);
    return macro && macro->settled ? macro : NULL;
}

// The one name that the body is, or an empty slice.
static Slice only_name(const char *body)
{
    Token name = token_next(&body);
    return name.kind == TOKEN_NAME && token_peek(body).kind == TOKEN_END ? name.text : (Slice){0};
}

// The definition that takes the arguments, through `#define OLD NEW`. NULL if none does.
static const MacroDefinition *function_like_definition(const MacroProbes *probes,
                                                       const Macro *macro)
{
    for (int i = 0; macro && i < MOST_RENAMES; i++) {
        // With no arguments to tell by, a model could not say whether a call has parentheses.
        const char *parameters = macro->settled->parameters;
        if (parameters)
            return i && token_is(token_peek(parameters), ")") ? NULL : macro->settled;
        Slice name = only_name(macro->settled->body);
        macro = name.length ? settled_macro(&probes->unit->session->macros, name) : NULL;
    }
    return NULL;
}

// What an expansion may hold, beyond what its summary says.
typedef struct {
    bool names_symbol; // a function or a variable
    bool depends_on_place;
    unsigned pasted; // a bit for each parameter that it pastes to something
} Contents;

// The bit of the parameter that the token is, or 0. A list of arguments has none.
static unsigned parameter_bit(const MacroDefinition *definition, Token token)
{
    int index = token.kind == TOKEN_NAME ? macro_parameter_index(definition, token.text) : -1;
    bool is_single =
        index >= 0 && index < MOST_PARAMETERS - 1 &&
        !memchr(definition->parameters, '.', (size_t)(definition->body - definition->parameters));
    return is_single ? 1U << index : 0;
}

// The parameters that are passed, each alone, for those that a macro pastes. `at` follows its name.
static unsigned passed_to_paste(const MacroDefinition *definition, const char *at, unsigned pasted)
{
    unsigned found = 0;
    Token token = token_next(&at);
    for (bool has_more = token_is(token, "("); has_more; pasted >>= 1) {
        Token first = token_peek(at);
        size_t length = 0;
        for (; (token = token_next(&at)).kind != TOKEN_END && !token_is(token, ",)"); length++)
            if (token_is(token, "("))
                tokens_skip_group(&at);
        if (!length) // pasting to nothing leaves an argument as it is
            return 0;
        found |= pasted & 1 && length == 1 ? parameter_bit(definition, first) : 0;
        has_more = token_is(token, ",");
    }
    return found;
}

static Contents contents_of(MacroProbes *probes, const Macro *macro)
{
    Contents *known = map_get_address(&probes->contents, macro);
    if (known)
        return *known;
    map_put_address(probes->arena, &probes->contents, macro,
                    known = ARENA_NEW(probes->arena, Contents));
    // The probes have an assert of their own.
    const char *at = text_equal(macro->name, "assert") ? "" : macro->settled->body;
    for (Token token, before = {0}; (token = token_next(&at)).kind != TOKEN_END; before = token) {
        if (token.kind == TOKEN_PASTE)
            known->pasted |= parameter_bit(macro->settled, before) |
                             parameter_bit(macro->settled, token_peek(at));
        if (token.kind != TOKEN_NAME)
            continue;
        const Macro *inner = settled_macro(&probes->unit->session->macros, token.text);
        Contents part = inner && inner != macro ? contents_of(probes, inner) : (Contents){0};
        if (part.pasted)
            known->pasted |= passed_to_paste(macro->settled, at, part.pasted);
        known->names_symbol |= part.names_symbol ||
                               map_get_slice(&probes->symbols, token.text.start, token.text.length);
        known->depends_on_place |= part.depends_on_place || slice_equal(token.text, "__FILE__") ||
                                   slice_equal(token.text, "__LINE__");
    }
    return *known;
}

static bool is_parameter(const MacroProbe *probe, Token token)
{
    FOR_EACH (param, probe->params)
        if (slice_equal(token.text, param.name))
            return true;
    return false;
}

// Whether it starts as only a declaration, an attribute or an initialiser can.
static bool starts_as_declaration(const MacroTable *table, const char *body, int depth)
{
    static const char *const words[] = {"__attribute__", "__declspec", "extern",
                                        "inline",        "static",     "typedef"};
    Token first = token_peek(body);
    for (size_t i = 0; i < COUNT(words); i++)
        if (slice_equal(first.text, words[i]))
            return true;
    if (token_is(first, "{"))
        return !strchr(body, ';') && strchr(body, ',');
    const Macro *inner = first.kind == TOKEN_NAME ? settled_macro(table, first.text) : NULL;
    return inner && depth < MOST_RENAMES &&
           starts_as_declaration(table, inner->settled->body, depth + 1);
}

// An error costs clang far more than a good probe, so the usual failures are foreseen.
static Problem evident_problem(MacroProbes *probes, const MacroProbe *probe)
{
    const Macro *macro = probe->macro;
    if (text_equal(macro->name, "assert") || contents_of(probes, macro).depends_on_place)
        return PROBLEM(DEPENDS_ON_USE);
    if (starts_as_declaration(&probes->unit->session->macros, macro->settled->body, 0))
        return PROBLEM_WITH(NOT_CALLABLE, "is a declaration, an attribute or an initialiser");
    bool is_pasted = contents_of(probes, macro).pasted;
    const char *at = macro->settled->body;
    for (Token token, before = {0}; (token = token_next(&at)).kind != TOKEN_END; before = token) {
        if (token_is(before, "#") && is_parameter(probe, token))
            return PROBLEM_WITH(NOT_CALLABLE, "uses the text of an argument");
        is_pasted |= (before.kind == TOKEN_PASTE && is_parameter(probe, token)) ||
                     (token.kind == TOKEN_PASTE && is_parameter(probe, before));
    }
    return is_pasted ? PROBLEM_WITH(NOT_CALLABLE, "pastes an argument into a name or a number")
                     : PROBLEM(NONE);
}

static bool may_read_state(MacroProbes *probes, Macro *macro)
{
    Slice name = only_name(macro->settled->body);
    bool is_alias = name.length && map_get_slice(&probes->symbols, name.start, name.length);
    return !is_alias && macro->summary.traits & TRAIT_NAME &&
           !macro_call_objection(&probes->unit->session->macros, macro).kind &&
           contents_of(probes, macro).names_symbol;
}

static bool is_wanted(const MacroProbes *probes, const Macro *macro)
{
    const ParseSession *session = probes->unit->session;
    const Filter *filter = session->request->filter;
    // A function may be needed by something else, and then it matters what hides it.
    if (!filter || map_get(&probes->symbols, macro->name))
        return true;
    Decl sketch = {.kind = DECL_FUNCTION, .is_macro = true, .name = macro->name, .loc = macro->loc};
    if (!filter_list_is_empty(&filter->allow))
        return filter_allowing(probes->arena, filter, &sketch);
    // The compiler's own headers have thousands of intrinsics.
    const char *resources = session->libclang->resource_directory;
    return !resources || !text_starts_with(macro->loc.file, resources);
}

Slice prototype_macro_name(const MacroTable *table, const char *prototype)
{
    for (Token token; (token = token_next(&prototype)).kind != TOKEN_END;)
        if (token.kind == TOKEN_NAME && token_is(token_peek(prototype), "(") &&
            settled_macro(table, token.text))
            return token.text;
    return (Slice){0};
}

// It is written into C, where it must stay one declaration.
static bool is_one_declaration(const char *prototype)
{
    int depth = 0;
    for (const char *at = prototype; *at && depth >= 0; at++) {
        depth += is_one_of(*at, "([") - is_one_of(*at, ")]");
        if (!is_name_char(*at) && !is_one_of(*at, " \t()[]*,"))
            return false;
    }
    return depth == 0;
}

static Map prototypes_by_name(const MacroProbes *probes)
{
    const ParseSession *session = probes->unit->session;
    Map prototypes = {0};
    FOR_EACH (prototype, session->request->macro_prototypes) {
        Slice name = prototype_macro_name(&session->macros, prototype);
        if (!is_one_declaration(prototype))
            diag_hint(diag_error(session->diags, NOWHERE, "--macro '%s' is not a C prototype",
                                 text_printable(probes->arena, prototype)),
                      "write it as in --macro 'unsigned BIT(int position)'");
        else if (!name.length)
            diag_warn(session->diags, NOWHERE, "--macro '%s' names no macro", prototype);
        else // the last one wins, which is the user's rather than a profile's
            map_put(probes->arena, &prototypes,
                    arena_strndup(probes->arena, name.start, name.length), prototype);
    }
    return prototypes;
}

static void add_parameters(Arena *arena, MacroProbe *probe, const MacroDefinition *definition)
{
    for (const char *at = definition->parameters; at < definition->body;) {
        Token token = token_next(&at);
        if (token.kind == TOKEN_NAME)
            LIST_PUSH(
                arena, &probe->params,
                ((MacroParam){.name = arena_strndup(arena, token.text.start, token.text.length)}));
        else if (token_is(token, ".") && !probe->prototype)
            probe->problem = PROBLEM(VARIADIC_MACRO);
    }
}

void macro_probes_choose(MacroProbes *probes)
{
    MacroTable *table = &probes->unit->session->macros;
    Map prototypes = prototypes_by_name(probes);
    FOR_EACH (macro, table->settled) {
        const MacroDefinition *definition = function_like_definition(probes, macro);
        const char *prototype = map_get(&prototypes, macro->name);
        if (!(definition || prototype || may_read_state(probes, macro)) ||
            !is_wanted(probes, macro))
            continue;
        MacroProbe *probe = ARENA_NEW(probes->arena, MacroProbe);
        *probe = (MacroProbe){.macro = macro,
                              .is_function_like = definition != NULL,
                              .prototype = prototype,
                              .question = prototype ? ASK_PROTOTYPE : ASK_BODY,
                              .problem = macro_call_objection(table, macro)};
        if (definition)
            add_parameters(probes->arena, probe, definition);
        if (!probe->problem.kind)
            probe->problem = evident_problem(probes, probe);
        map_put_address(probes->arena, &probes->by_macro, macro, probe);
        LIST_PUSH(probes->arena, &probes->asked, probe);
    }
}
