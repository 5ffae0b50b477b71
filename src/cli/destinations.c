#include "cli/destinations.h"

#include "base/os.h"
#include "base/text.h"
#include "emit/languages.h"

static const char *known_extensions(Arena *arena)
{
    Strings extensions = {0};
    for (const char *const *name = language_names; *name; name++)
        LIST_PUSH(arena, &extensions, language_named(*name)->extension);
    return strings_join(arena, extensions, ", ");
}

static bool is_written(const Run *run, const Language *language, Destinations destinations)
{
    FOR_EACH (destination, destinations)
        if (destination.language == language)
            return true;
    diag_hint(diag_usage(run->diags, "--lang asks for %s, but '%s' is named for another language",
                         language->title, destinations.items[0].path),
              "end its name in %s", language->extension);
    return false;
}

bool destinations_choose(const Run *run, Destinations *into)
{
    const Config *config = run->config;
    const Language *fallback = language_named(config->language ? config->language : "rust");
    *into = (Destinations){0};
    if (!config->outputs.count)
        LIST_PUSH(run->arena, into, ((Destination){NULL, fallback}));
    FOR_EACH (path, config->outputs) {
        const Language *language = language_of_file(path);
        if (text_equal(path, "-")) {
            diag_hint(diag_usage(run->diags, "-o needs a file, not '-'"),
                      "with no -o, bindings go to standard output");
            return false;
        }
        if (!language && !config->language && os_file_kind(path) != FILE_SPECIAL) {
            diag_hint(diag_usage(run->diags, "cannot tell the language of '%s'", path),
                      "end its name in one of %s, or pass --lang", known_extensions(run->arena));
            return false;
        }
        LIST_PUSH(run->arena, into, ((Destination){path, language ? language : fallback}));
    }
    return !config->language || is_written(run, fallback, *into);
}
