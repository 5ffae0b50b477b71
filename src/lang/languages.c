#include "lang/languages.h"

#include "base/path.h"
#include "base/text.h"

#define ADDRESS(name) &name##_language,
const Language *const languages[LANGUAGE_COUNT] = {LANGUAGES(ADDRESS)};

const Language *language_named(const char *name)
{
    for (size_t i = 0; i < LANGUAGE_COUNT; i++)
        if (text_equal(languages[i]->name, name))
            return languages[i];
    return NULL;
}

const Language *language_of_file(const char *path)
{
    for (size_t i = 0; i < LANGUAGE_COUNT; i++)
        if (text_equal(languages[i]->extension, path_extension(path)))
            return languages[i];
    return NULL;
}
