#include "pass/roles/rules.h"

#include "base/text.h"

static const struct {
    const char *name;
    size_t least, most;
} words[] = {
#define X(id, name, least, most) {name, least, most},
    ROLE_WORDS(X)
#undef X
};

#define BIT(id) (1U << ROLE_##id)

// The words of a role must all be in one of these sets.
static const unsigned families[] = {
    BIT(IN) | BIT(OPTIONAL) | BIT(STRING) | BIT(ARRAY),
    BIT(INOUT) | BIT(OPTIONAL) | BIT(ARRAY),
    BIT(OUT) | BIT(OPTIONAL) | BIT(HANDLE),
    BIT(OUT) | BIT(OPTIONAL) | BIT(STRING) | BIT(FREE),
    BIT(OUT) | BIT(OPTIONAL) | BIT(STRING) | BIT(ARRAY) | BIT(ROOM),
    BIT(OUT) | BIT(OPTIONAL) | BIT(STRING) | BIT(QUERY) | BIT(RETRY),
    BIT(OUT) | BIT(STRING) | BIT(SIZED_BY),
    BIT(OUT) | BIT(STATUS) | BIT(MESSAGE),
    BIT(DURING_CALL) | BIT(OPTIONAL),
    BIT(ONCE) | BIT(OPTIONAL),
    BIT(KERNEL_ARGUMENTS),
    BIT(OWNED),
    BIT(RETAINED),
    BIT(NULL),
    BIT(RAW),
};

static const char *unknown_word(Arena *arena, const char *word)
{
    Strings names = {0};
    for (size_t i = 0; i < COUNT(words); i++)
        LIST_PUSH(arena, &names, words[i].name);
    return CONCAT(arena, "'", word, "' is not one of ", strings_join(arena, names, ", "));
}

// Reads `word` or `word(a,b)`, and moves past it.
static const char *parse_word(Arena *arena, const char **at, Role *role)
{
    size_t length = strcspn(*at, ",( ");
    const char *name = arena_strndup(arena, *at, length);
    size_t word = 0;
    while (word < COUNT(words) && !text_equal(words[word].name, name))
        word++;
    if (word == COUNT(words))
        return unknown_word(arena, name);
    *at += length;
    Strings arguments = {0};
    if (**at == '(') {
        const char *end = strchr(*at, ')');
        if (!end)
            return "a parenthesis is not closed";
        arguments =
            strings_split(arena, arena_strndup(arena, *at + 1, (size_t)(end - *at - 1)), ", ");
        *at = end + 1;
    }
    if (arguments.count < words[word].least)
        return CONCAT(arena, "'", name, "' needs an argument in parentheses");
    if (arguments.count > words[word].most)
        return CONCAT(arena, "'", name, "' has too many arguments");
    role->has[word] = true;
    role->arguments[word] = arguments;
    return NULL;
}

const char *role_parse(Arena *arena, const char *text, Role *role)
{
    *role = (Role){.text = text};
    const char *at = text;
    do {
        const char *fault = parse_word(arena, &at, role);
        if (fault)
            return fault;
        at += strspn(at, ", ");
    } while (*at);
    unsigned all = 0;
    for (unsigned word = 0; word < ROLE_WORD_COUNT; word++)
        all |= (unsigned)role->has[word] << word;
    for (size_t i = 0; i < COUNT(families); i++)
        if (!(all & ~families[i]))
            return NULL;
    return "its words do not go together";
}

// The first colon that is not part of a regex, as that of "(?:a|b)" is, or of C++'s "::".
static const char *find_separator(const char *text, const char *end)
{
    int depth = 0;
    for (const char *at = text; at < end; at++) {
        if (text_starts_with(at, "::"))
            at++;
        else if (*at == ':' && !depth)
            return at;
        depth += is_one_of(*at, "([") - is_one_of(*at, ")]");
        at += *at == '\\';
    }
    return NULL;
}

bool role_rule_read(void *field, const GivenOption *given, Diags *diags)
{
    Arena *arena = diags->arena;
    const char *text = given->value, *equals = strrchr(text, '=');
    const char *colon = equals ? find_separator(text, equals) : NULL;
    RoleRule *rule = ARENA_NEW(arena, RoleRule);
    const char *fault = !colon || colon == text || colon + 1 == equals
                            ? "it is not FUNCTION:PARAMETER=ROLE"
                            : role_parse(arena, equals + 1, &rule->role);
    if (fault) {
        diag_hint(diag_usage(diags, "bad --role '%s': %s", text, fault),
                  "write it as in 'get_size:size=out' or 'sum:values=array(count)'");
        return false;
    }
    rule->text = text;
    rule->function = arena_strndup(arena, text, (size_t)(colon - text));
    rule->parameter = arena_strndup(arena, colon + 1, (size_t)(equals - colon - 1));
    rule->is_users = given->is_users;
    rule->role.source = given->is_users ? "--role" : "the profile";
    LIST_PUSH(arena, (RoleRules *)field, rule);
    return true;
}

RoleMatcher role_matcher(const RoleRule *rule, Diags *diags)
{
    RoleMatcher matcher = {.rule = rule};
    patterns_add(&matcher.functions, (Pattern){rule->function, .option = "role"}, diags);
    patterns_add(&matcher.parameters, (Pattern){rule->parameter, .option = "role"}, diags);
    return matcher;
}

// A regex for names, such as ".*", is not meant for positions or the result.
bool role_matches_param(Arena *arena, const RoleMatcher *matcher, int position, const char *name)
{
    const char *pattern = matcher->rule->parameter;
    if (position == ROLE_RESULT || text_equal(pattern, "return"))
        return position == ROLE_RESULT && text_equal(pattern, "return");
    if (*pattern == '@')
        return text_equal(pattern, arena_printf(arena, "@%d", position + 1));
    return patterns_match(&matcher->parameters, name ? name : "");
}
