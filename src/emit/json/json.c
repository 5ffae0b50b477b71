// The model is chosen like a language, but no pass decides anything for it: see source_save().
#include "emit/languages.h"

const Language json_language = {.title = "JSON", .extension = ".json", .keywords = ""};
