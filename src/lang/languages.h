// The output languages. Each has a folder here that defines NAME_language.
#pragma once

#include "pass/language.h"

#ifdef ONLY_FOR_CARGO
#define LANGUAGES(X) X(rust) X(c)
#else
#define LANGUAGES(X) X(rust) X(python) X(c) X(go) X(csharp)
#endif

#define X(name) extern const Language name##_language;
LANGUAGES(X)
#undef X

typedef enum {
#define X(name) LANGUAGE_##name,
    LANGUAGES(X)
#undef X
        LANGUAGE_COUNT
} LanguageIndex;

// The first is the default.
extern const Language *const languages[LANGUAGE_COUNT];

// These return NULL if there is no such language.
const Language *language_named(const char *name);
const Language *language_of_file(const char *path);
