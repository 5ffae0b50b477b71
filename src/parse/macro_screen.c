// Nothing is expanded here. Each macro gets a summary of what its expansion may hold, built from
// the summaries of the macros that it names. With several definitions, the summary covers all.
//
// For example, given `#define A (1 << B)` and `#define B __LINE__`, B's summary says that it
// depends on its place. A's summary takes that over, so neither is probed as a constant.
#include "parse/macro_screen.h"

#include "base/tokens.h"

enum { MOST_TOKENS = 50000, MOST_DEPTH = 500 };

// How often to suppose that a macro repeats its arguments, where only expanding would tell which
// macro it is: one that is a parameter, or whose name is pasted together.
static const float UNKNOWN_COPIES = 4;

typedef enum { WORD_ORDINARY, WORD_QUALIFIER, WORD_NO_VALUE, WORD_PRAGMA, WORD_PLACE } WordKind;

static const struct {
    WordKind kind;
    const char *words;
} special_words[] = {
    {WORD_QUALIFIER, "const volatile restrict __const __const__ __restrict __restrict__ "
                     "__volatile __volatile__ __extension__ _Nonnull _Nullable"},
    {WORD_NO_VALUE, "__attribute__ __attribute __declspec __asm __asm__ asm extern static inline "
                    "__inline __inline__ __forceinline register typedef _Noreturn _Thread_local "
                    "__thread _Alignas _Static_assert __cdecl __stdcall __fastcall do if else for "
                    "while switch case default return break continue goto"},
    {WORD_PRAGMA, "_Pragma __pragma"},
    {WORD_PLACE, "__FILE__ __FILE_NAME__ __BASE_FILE__ __LINE__ __DATE__ __TIME__ __TIMESTAMP__ "
                 "__COUNTER__ __INCLUDE_LEVEL__ __func__ __FUNCTION__ __PRETTY_FUNCTION__ "
                 "__builtin_FILE __builtin_LINE __builtin_COLUMN __builtin_FUNCTION"},
};

static WordKind word_kind(MacroTable *table, Slice word)
{
    if (!table->special_words.count) {
        for (size_t i = 0; i < COUNT(special_words); i++) {
            Strings words = strings_split(table->arena, special_words[i].words, " ");
            FOR_EACH (special, words)
                map_put(table->arena, &table->special_words, special, &special_words[i].kind);
        }
    }
    const WordKind *kind = map_get_slice(&table->special_words, word.start, word.length);
    return kind ? *kind : WORD_ORDINARY;
}

int macro_parameter_index(const MacroDefinition *definition, Slice name)
{
    int index = 0;
    for (const char *at = definition->parameters; at && at < definition->body;) {
        Token token = token_next(&at);
        if (token_is(token, ",") && index < MOST_PARAMETERS - 1)
            index++;
        if (token.text.length == name.length && !memcmp(token.text.start, name.start, name.length))
            return index;
    }
    return definition->parameters && slice_equal(name, "__VA_ARGS__") ? index : -1;
}

static const MacroSummary *summarize(MacroTable *table, Macro *macro);

// The summary of the macro that a name stands for, or NULL if the name stays as it is.
static const MacroSummary *expansion_of(MacroTable *table, Slice name, bool *takes_arguments)
{
    Macro *macro = map_get_slice(&table->by_name, name.start, name.length);
    if (!macro || macro->is_being_summarized || (table->settled.count && !macro->settled))
        return NULL;
    *takes_arguments = (macro->settled ? macro->settled : macro->definitions)->parameters != NULL;
    return summarize(table, macro);
}

static bool starts_empty_call(const char *at)
{
    return token_is(token_next(&at), "(") && token_is(token_next(&at), ")");
}

// What a name says when it comes first. Moves past the arguments of a macro that leaves nothing.
static MacroStart start_of_name(MacroTable *table, Slice name, const char **at)
{
    WordKind kind = word_kind(table, name);
    if (kind == WORD_QUALIFIER || kind == WORD_NO_VALUE)
        return kind == WORD_QUALIFIER ? START_EMPTY : START_NO_VALUE;
    static const MacroSummary nothing = {.start = START_EMPTY};
    bool takes_arguments = true;
    const MacroSummary *inner =
        kind == WORD_PRAGMA ? &nothing : expansion_of(table, name, &takes_arguments);
    if (!inner) {
        bool is_call = starts_empty_call(*at) && strncmp(name.start, "__builtin_", 10) != 0;
        return is_call ? START_NO_VALUE : START_MAY_BE_VALUE;
    }
    if (takes_arguments && !token_is(token_next(at), "("))
        return START_MAY_BE_VALUE;
    if (takes_arguments)
        tokens_skip_group(at);
    return inner->start;
}

static MacroStart find_start(MacroTable *table, const MacroDefinition *definition)
{
    for (const char *at = definition->body;;) {
        Token token = token_next(&at);
        if (token.kind == TOKEN_END)
            return START_EMPTY;
        if (token_is(token, "("))
            continue;
        if (token.kind == TOKEN_SYMBOL)
            return token_is(token, "+-~!&#:") ? START_MAY_BE_VALUE : START_NO_VALUE;
        if (token.kind != TOKEN_NAME || token_peek(at).kind == TOKEN_PASTE ||
            macro_parameter_index(definition, token.text) >= 0)
            return START_MAY_BE_VALUE;
        MacroStart start = start_of_name(table, token.text, &at);
        if (start != START_EMPTY)
            return start;
    }
}

static bool slice_has_any(Slice slice, const char *characters)
{
    for (size_t i = 0; i < slice.length; i++)
        if (is_one_of(slice.start[i], characters))
            return true;
    return false;
}

static unsigned traits_of_literal(Token token)
{
    if (token.kind == TOKEN_UNCLOSED_QUOTE)
        return TRAIT_UNSAFE | TRAIT_UNBALANCED;
    bool is_hex = token.text.length > 1 && is_one_of(token.text.start[1], "xX");
    bool is_float = token.kind == TOKEN_NUMBER && slice_has_any(token.text, is_hex ? "pP" : ".eE");
    return TRAIT_LITERAL | (is_float ? TRAIT_FLOAT : 0);
}

static unsigned traits_of_name(MacroTable *table, Slice name)
{
    if (word_kind(table, name) == WORD_PLACE)
        return TRAIT_PLACE;
    static const char *const float_prefixes[] = {"__LDBL_", "__FLT", "__builtin_huge_val",
                                                 "__builtin_inf", "__builtin_nan"};
    for (size_t i = 0; name.start[0] == '_' && i < COUNT(float_prefixes); i++)
        if (text_starts_with(name.start, float_prefixes[i]))
            return TRAIT_NAME | TRAIT_FLOAT;
    return TRAIT_NAME;
}

static float larger(float a, float b)
{
    return a > b ? a : b;
}

// One pass over the body of one definition.
typedef struct {
    MacroTable *table;
    const MacroDefinition *definition;
    const char *at;
    MacroSummary summary;
    unsigned inner_traits; // of the macros that it names
    bool is_pasting_call;  // the name just read is of a macro that pastes
    float uses[MOST_PARAMETERS];
} Reading;

// Returns how often a group that follows the name would be repeated.
static float read_name(Reading *reading, Slice name, float repeats)
{
    MacroSummary *summary = &reading->summary;
    int parameter = macro_parameter_index(reading->definition, name);
    if (parameter >= 0) {
        reading->uses[parameter] += repeats;
        summary->copies = larger(summary->copies, reading->uses[parameter]);
        return UNKNOWN_COPIES;
    }
    bool takes_arguments = false;
    const MacroSummary *inner = expansion_of(reading->table, name, &takes_arguments);
    bool is_prefix = !inner && is_one_of(*reading->at, "\"'"); // the L of L"text"
    if ((!inner || takes_arguments) && !is_prefix)
        summary->traits |= traits_of_name(reading->table, name);
    if (!inner)
        return 1;
    reading->inner_traits |= inner->traits;
    summary->sure_traits |= inner->sure_traits;
    summary->tokens += repeats * inner->tokens;
    summary->depth = inner->depth >= summary->depth ? inner->depth + 1 : summary->depth;
    reading->is_pasting_call = takes_arguments && inner->traits & TRAIT_PASTE;
    if (token_peek(reading->at).kind == TOKEN_END) // its arguments may follow this macro's name
        summary->copies = larger(summary->copies, inner->copies);
    return larger(inner->copies, 1);
}

static unsigned traits_of_symbol(Token token, bool is_in_braces)
{
    if (token_is(token, ";") && !is_in_braces)
        return TRAIT_UNSAFE;
    if (token_is(token, ","))
        return TRAIT_COMMA;
    return token_is(token, "*") ? 0 : TRAIT_OPERATOR;
}

// Reads to the end of the body, or of the brackets that it is in. Returns the last token.
static Token read_group(Reading *reading, float repeats, bool is_in_braces)
{
    static const char brackets[] = "()[]{}";
    MacroSummary *summary = &reading->summary;
    for (float next_repeats = 1;;) {
        Token token = token_next(&reading->at);
        if (token.kind == TOKEN_END || token_is(token, ")]}"))
            return token;
        summary->tokens += repeats;
        bool may_make_name = reading->is_pasting_call;
        reading->is_pasting_call = false;
        if (token_is(token, "([{")) {
            const char *pair = strchr(brackets, *token.text.start);
            Token close = read_group(reading, repeats * next_repeats, is_in_braces || *pair == '{');
            summary->traits |= *close.text.start == pair[1] ? 0 : TRAIT_UNSAFE | TRAIT_UNBALANCED;
        } else if (token.kind == TOKEN_SYMBOL) {
            summary->traits |= traits_of_symbol(token, is_in_braces);
        } else if (token.kind != TOKEN_NAME) {
            summary->traits |= token.kind == TOKEN_PASTE ? TRAIT_PASTE : traits_of_literal(token);
        }
        next_repeats = may_make_name ? UNKNOWN_COPIES : 1;
        if (token.kind == TOKEN_NAME)
            next_repeats = read_name(reading, token.text, repeats);
    }
}

// Whether a comma lies outside all brackets.
static bool is_list(const char *body)
{
    return strchr(body, ',') && tokens_skip_group(&body);
}

static void add_definition(MacroTable *table, const MacroDefinition *definition, MacroSummary *into)
{
    Reading reading = {.table = table, .definition = definition, .at = definition->body};
    if (read_group(&reading, 1, false).kind != TOKEN_END)
        reading.summary.traits |= TRAIT_UNSAFE | TRAIT_UNBALANCED;
    MacroStart start = !definition->parameters && is_list(definition->body)
                           ? START_NO_VALUE
                           : find_start(table, definition);
    into->traits |= reading.summary.traits | reading.inner_traits;
    into->sure_traits &= reading.summary.traits | reading.summary.sure_traits;
    into->start = start > into->start ? start : into->start;
    into->depth = reading.summary.depth > into->depth ? reading.summary.depth : into->depth;
    into->tokens = larger(into->tokens, reading.summary.tokens);
    into->copies = larger(into->copies, reading.summary.copies);
}

static bool may_be_in_force(const MacroTable *table, const Macro *macro,
                            const MacroDefinition *definition)
{
    return !macro->settled || definition == macro->settled ||
           map_get(&table->restored, macro->name);
}

static const MacroSummary *summarize(MacroTable *table, Macro *macro)
{
    if (macro->summarized_in == table->generation)
        return &macro->summary;
    macro->summary = (MacroSummary){.sure_traits = ~0U};
    macro->is_being_summarized = true;
    for (const MacroDefinition *each = macro->definitions; each; each = each->next)
        if (may_be_in_force(table, macro, each))
            add_definition(table, each, &macro->summary);
    macro->is_being_summarized = false;
    macro->summarized_in = table->generation;
    return &macro->summary;
}

static bool may_be_object_like(const MacroTable *table, const Macro *macro)
{
    for (const MacroDefinition *each = macro->definitions; each; each = each->next)
        if (!each->parameters && may_be_in_force(table, macro, each))
            return true;
    return false;
}

Problem macro_objection(MacroTable *table, Macro *macro)
{
    if (!may_be_object_like(table, macro))
        return PROBLEM(TAKES_ARGUMENTS);
    const MacroSummary *summary = summarize(table, macro);
    if (summary->traits & TRAIT_UNSAFE || macro->breaks_probes)
        return PROBLEM(FRAGMENT);
    // Such a probe is harmless, so it is made until clang has said which definition is real.
    if ((macro->settled ? summary->traits : summary->sure_traits) & TRAIT_PLACE)
        return PROBLEM(DEPENDS_ON_USE);
    if (!(summary->tokens <= (float)MOST_TOKENS))
        return PROBLEM(TOO_MANY_TOKENS);
    if (summary->depth > MOST_DEPTH)
        return PROBLEM(TOO_DEEP);
    if (summary->start == START_MAY_BE_VALUE)
        return PROBLEM(NONE);
    if (macro->settled && token_is(token_peek(macro->settled->body), "{"))
        return PROBLEM(UNTYPED_INITIALIZER);
    if (macro->settled && is_list(macro->settled->body))
        return PROBLEM(LIST);
    return PROBLEM(NOT_CONSTANT);
}

Problem macro_call_objection(MacroTable *table, Macro *macro)
{
    const MacroSummary *summary = summarize(table, macro);
    if (summary->traits & TRAIT_UNBALANCED || macro->breaks_probes)
        return PROBLEM(FRAGMENT);
    if (!(summary->tokens <= (float)MOST_TOKENS))
        return PROBLEM(TOO_MANY_TOKENS);
    return summary->depth > MOST_DEPTH ? PROBLEM(TOO_DEEP) : PROBLEM(NONE);
}

bool text_depends_on_place(MacroTable *table, const char *text)
{
    MacroSummary summary = {0};
    add_definition(table, &(MacroDefinition){.body = text}, &summary);
    return summary.traits & TRAIT_PLACE;
}

bool macro_may_be_alias(const Macro *macro)
{
    const MacroSummary *summary = &macro->summary;
    // Pasting can make a number part of a name.
    return summary->traits & (TRAIT_NAME | TRAIT_PASTE) &&
           !(summary->sure_traits & TRAIT_OPERATOR) &&
           (summary->traits & TRAIT_PASTE || !(summary->sure_traits & TRAIT_LITERAL));
}
