// The output languages.
#pragma once

#include "pass/language.h"

// Each has a folder here that defines NAME_language.
#ifdef ONLY_FOR_CARGO
#define LANGUAGES(X) X(rust) X(c) X(json)
#else
#define LANGUAGES(X) X(rust) X(python) X(c) X(go) X(csharp) X(json)
#endif

#define X(name) extern const Language name##_language;
LANGUAGES(X)
#undef X

// As --lang takes them. Ends with NULL.
extern const char *const language_names[];

// These return NULL if there is no such language.
const Language *language_named(const char *name);
const Language *language_of_file(const char *path);
