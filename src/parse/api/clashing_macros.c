// Finds the macros that would break the shim's own C++, as `#define text 1` or `#define min(a, b)`
// do. The shim spells everything as the compiler saw it, and so may undefine them.
#include "parse/api/reader.h"

#include "parse/macro_screen.h"

#include <ctype.h>

// The shim, or the C++ library's headers, need these.
static bool must_stay(const char *name)
{
    static const char *const needed[] = {"assert", "errno", "offsetof", "SDKBIND_EXPORT", NULL};
    // No directive of C++'s may name these.
    static const char *const operators[] = {"and",     "and_eq", "bitand", "bitor", "compl",
                                            "defined", "not",    "not_eq", "or",    "or_eq",
                                            "xor",     "xor_eq", NULL};
    return name[0] == '_' || text_starts_with(name, "va_") || text_index(name, needed) >= 0 ||
           text_index(name, operators) >= 0;
}

static Strings support_words(ApiSession *session)
{
    Arena *arena = session->parse.arena;
    // The C++ library uses these two, and <windows.h> defines them.
    Strings words = strings_split(arena, "min max", " ");
    Map seen = {0};
    for (const char *at = session->request->support, *end; *at; at = end) {
        for (end = at; is_word_char(*end);)
            end++;
        if (end == at) {
            end += text_starts_with(at, "//") ? strcspn(at, "\n") : 1;
            continue;
        }
        const char *word = arena_strndup(arena, at, (size_t)(end - at));
        if (!is_digit(*word) && !must_stay(word) && !map_get(&seen, word))
            LIST_PUSH(arena, &words, word);
        map_put(arena, &seen, word, word);
    }
    return words;
}

enum { LINES_PER_WORD = 3 };

const char *clashing_macros_probe(ApiSession *session)
{
    Buf out = buf_new(session->parse.arena);
    Strings words = support_words(session);
    FOR_EACH (word, words)
        BUF_CAT(&out, "#ifdef ", word, "\n#error\n#endif\n");
    return buf_text(&out);
}

static bool has_capital(const char *name)
{
    while (*name && !isupper((unsigned char)*name))
        name++;
    return *name;
}

bool clashing_macros_find(ApiSession *session)
{
    Arena *arena = session->parse.arena;
    Strings words = {0}, *clashing = &session->clashing_macros;
    // Any of these could be a name in the C++ library.
    FOR_EACH (macro, session->parse.macros.all)
        if (macro->definitions && !has_capital(macro->name) && !must_stay(macro->name))
            LIST_PUSH(arena, clashing, macro->name);
    unsigned count = clang.getNumDiagnostics(session->unit.handle);
    for (unsigned i = 0; i < count; i++) {
        CXDiagnostic error = clang.getDiagnostic(session->unit.handle, i);
        if (clang.getDiagnosticSeverity(error) < CXDiagnostic_Error)
            continue;
        words = words.count ? words : support_words(session);
        unsigned line = session_line_of(session, clang.getDiagnosticLocation(error));
        if (line && line / LINES_PER_WORD < words.count)
            strings_add_once(arena, clashing, words.items[line / LINES_PER_WORD]);
    }
    return words.count && clashing->count;
}

static const char *pragmas(ApiSession *session, const char *pragma)
{
    Buf out = buf_new(session->parse.arena);
    FOR_EACH (name, session->clashing_macros)
        BUF_CAT(&out, "#pragma ", pragma, "(\"", name, "\")\n");
    return buf_text(&out);
}

const char *api_undefines(ApiSession *session)
{
    Buf out = buf_new(session->parse.arena);
    FOR_EACH (name, session->clashing_macros)
        BUF_CAT(&out, name_index ? "" : "// These would be in the way of what follows.\n",
                "#undef ", name, "\n");
    return buf_text(&out);
}

const char *clashing_macros_hidden_from(ApiSession *session, const char *text)
{
    return CONCAT(session->parse.arena, pragmas(session, "push_macro"), api_undefines(session),
                  text, pragmas(session, "pop_macro"));
}
