// C has macros of its own, so its bindings keep each one as the header wrote it. A macro is kept if
// every name in it means there what it meant in the header: `#define SIZE(p) size_of((p)->data)`
// needs size_of to be bound, or to be a macro that is kept too.
#include "pass/translations.h"

#include "base/tokens.h"

static const char keywords[] =
    "asm auto break case char const continue default defined do double else enum extern float for "
    "goto if inline int long register restrict return short signed sizeof static struct switch "
    "typedef typeof union unsigned void volatile while _Alignas _Alignof _Atomic _Bool _Generic "
    "_Pragma _Static_assert __VA_ARGS__ __VA_OPT__ __alignof__ __asm__ __attribute__ __auto_type "
    "__extension__ __func__ __inline __inline__ __restrict __typeof __typeof__ __volatile__ "
    "__FILE__ __FUNCTION__ __LINE__ __PRETTY_FUNCTION__";

typedef struct {
    Plan *plan;
    Map keywords;
    Map decls; // by name; a macro comes before anything else, and an enumerator has its enum
    Map used;  // the macros that are wanted, and those that they use
} Keeper;

const MacroText *macro_text_of(const Decl *decl)
{
    if (decl->kind == DECL_FUNCTION && decl->is_macro && !decl->alias_of)
        return &decl->function.macro;
    return decl->kind == DECL_MACRO ? &decl->macro : NULL;
}

// It becomes the rest of one line of C.
static bool is_candidate(const Decl *decl)
{
    const MacroText *macro = macro_text_of(decl);
    if (!macro || !macro->text || !decl_is_selected(decl) || decl_header(decl) ||
        text_ends_with(macro->text, "\\") || strpbrk(macro->text, "\r\n"))
        return false;
    for (const char *at = macro->text; *at;) {
        Token token = token_next(&at);
        if (token.kind == TOKEN_UNCLOSED_QUOTE || (token_is(token, "/") && is_one_of(*at, "/*")))
            return false;
    }
    FOR_EACH (param, macro->params)
        for (const char *at = param; *at; at++)
            if (!is_name_char(*at) && *at != '.')
                return false;
    return true;
}

static bool is_parameter(const MacroText *macro, Slice name)
{
    FOR_EACH (param, macro->params)
        if (strcspn(param, ".") == name.length && memcmp(param, name.start, name.length) == 0)
            return true;
    return false;
}

static bool is_built_in(const Keeper *keeper, Slice name)
{
    return map_get_slice(&keeper->keywords, name.start, name.length) ||
           text_starts_with(name.start, "__builtin_") || text_starts_with(name.start, "__sync_") ||
           text_starts_with(name.start, "__atomic_") || text_starts_with(name.start, "__ATOMIC_");
}

static bool is_available(const Plan *plan, const Decl *decl)
{
    bool is_empty_macro = decl->kind == DECL_MACRO && decl->problem.kind == PROBLEM_EMPTY_MACRO;
    return decl_header(decl) || binding_of(plan, decl)->is_kept || plan_declares(plan, decl) ||
           ((is_empty_macro || decl->kind == DECL_TYPEDEF) && decl_is_selected(decl) &&
            !binding_of(plan, decl)->skipped.kind);
}

// Calls `visit` for each declaration that the macro names. Returns a name that it lacks, or NULL.
static const char *read_names(Keeper *keeper, const MacroText *macro, DeclVisitor *visit)
{
    Arena *arena = keeper->plan->arena;
    Map locals = {0};
    Token before = {0}, earlier = {0};
    const char *at = macro->text;
    for (Token token; (token = token_next(&at)).kind != TOKEN_END;
         earlier = before, before = token) {
        Token after = token_peek(at);
        if (slice_equal(before.text, "__attribute__") && token_is(token, "("))
            tokens_skip_group(&at);
        bool is_member = token_is(before, ".") || (token_is(before, ">") && token_is(earlier, "-"));
        bool is_in_part =
            before.kind == TOKEN_PASTE || after.kind == TOKEN_PASTE || is_one_of(*at, "'\"");
        if (token.kind != TOKEN_NAME || is_member || is_in_part ||
            is_parameter(macro, token.text) || is_built_in(keeper, token.text) ||
            map_get_slice(&locals, token.text.start, token.text.length))
            continue;
        const Decl *decl = map_get_slice(&keeper->decls, token.text.start, token.text.length);
        const char *name = arena_strndup(arena, token.text.start, token.text.length);
        // As in `int count = 0;` or `char *end;`
        bool is_declared = token_is(after, "=;[") && strchr(macro->text, ';') &&
                           ((before.kind == TOKEN_NAME && !slice_equal(before.text, "return")) ||
                            token_is(before, "*)"));
        if (!decl && is_declared)
            map_put(arena, &locals, name, name);
        else if (!decl || !is_available(keeper->plan, decl))
            return name;
        else if (visit)
            visit(keeper, decl);
    }
    return NULL;
}

static void add_name(Keeper *keeper, const char *name, const Decl *decl)
{
    if (name && !map_get(&keeper->decls, name))
        map_put(keeper->plan->arena, &keeper->decls, name, decl);
}

static void drop_incomplete(Keeper *keeper)
{
    Plan *plan = keeper->plan;
    for (bool has_dropped = true; has_dropped;) {
        has_dropped = false;
        FOR_EACH (decl, plan->model->decls) {
            Binding *binding = binding_of(plan, decl);
            const char *lacking =
                binding->is_kept ? read_names(keeper, macro_text_of(decl), NULL) : NULL;
            if (!lacking)
                continue;
            binding->is_kept = false;
            has_dropped = true;
            if (decl->kind == DECL_FUNCTION)
                binding->skipped = PROBLEM_WITH(USES_UNBOUND, lacking);
        }
    }
}

static void keep(void *context, const Decl *decl)
{
    Keeper *keeper = context;
    Plan *plan = keeper->plan;
    if (decl_header(decl)) {
        strings_add_once(plan->arena, &plan->headers_of_macros, decl_header(decl));
    } else if (binding_of(plan, decl)->is_kept && !map_get_address(&keeper->used, decl)) {
        map_put_address(plan->arena, &keeper->used, decl, decl);
        read_names(keeper, macro_text_of(decl), keep);
    }
}

void keep_macros(Plan *plan)
{
    Keeper keeper = {.plan = plan};
    Strings words = strings_split(plan->arena, keywords, " ");
    FOR_EACH (word, words)
        map_put(plan->arena, &keeper.keywords, word, word);
    FOR_EACH (decl, plan->model->decls) {
        binding_of(plan, decl)->is_kept =
            is_candidate(decl) && decl->problem.kind != PROBLEM_EMPTY_MACRO;
        add_name(&keeper, decl->name, decl);
        if (decl->kind == DECL_ENUM)
            FOR_EACH (enumerator, decl->enumeration.enumerators)
                add_name(&keeper, enumerator->name, decl);
    }
    drop_incomplete(&keeper);
    // A fragment with no parameters is worth having only for those that use it.
    FOR_EACH (decl, plan->model->decls)
        if (binding_of(plan, decl)->is_kept &&
            (decl->kind == DECL_FUNCTION || decl->macro.is_function_like))
            keep(&keeper, decl);
    FOR_EACH (decl, plan->model->decls)
        binding_of(plan, decl)->is_kept &= map_get_address(&keeper.used, decl) != NULL;
}
