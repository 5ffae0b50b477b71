#include "emit/languages.h"

#include "base/path.h"
#include "base/text.h"

#define NAME(name) #name,
const char *const language_names[] = {LANGUAGES(NAME) NULL};

#define ADDRESS(name) &name##_language,
static const Language *const languages[] = {LANGUAGES(ADDRESS) NULL};

const Language *language_named(const char *name)
{
    int index = text_index(name, language_names);
    return index < 0 ? NULL : languages[index];
}

const Language *language_of_file(const char *path)
{
    const Language *const *language = languages;
    while (*language && !text_equal((*language)->extension, path_extension(path)))
        language++;
    return *language;
}
