#include "model/problem.h"

#include "base/text.h"

#define NAME(id, name, text, hint) name,
const char *const header_problem_names[] = {"none", HEADER_PROBLEMS(NAME) NULL};

#define HEADER_WORDING(id, name, text, hint) {text, hint},
#define LANGUAGE_WORDING(id, text, hint) {text, hint},
static const struct {
    const char *text, *hint;
} wordings[] = {{NULL, NULL}, HEADER_PROBLEMS(HEADER_WORDING) LANGUAGE_PROBLEMS(LANGUAGE_WORDING)};

static const char *fill_in(Arena *arena, const char *text, const char *mark, const char *value)
{
    const char *found = text ? strstr(text, mark) : NULL;
    if (!found)
        return text;
    return CONCAT(arena, arena_strndup(arena, text, (size_t)(found - text)), value ? value : "",
                  found + strlen(mark));
}

const char *problem_text(Arena *arena, Problem problem, const char *language)
{
    const char *text = fill_in(arena, wordings[problem.kind].text, "{language}", language);
    return fill_in(arena, text, "{detail}", problem.detail);
}

const char *problem_hint(Arena *arena, Problem problem, const char *name)
{
    const char *hint = fill_in(arena, wordings[problem.kind].hint, "{name}", name);
    return fill_in(arena, hint, "{detail}", problem.detail);
}
