// What the tables of options that shape bindings share.
#pragma once

#include "cli/options.h"

extern const OptionGroup rust_options, trait_options, bindgen_options;

#define PATTERNS(name, field, text)                                                                \
    {name, "REGEX", OPTION_PATTERNS, CONFIG(settings.field), .help = (text)}
#define SWITCH(name, field, text)                                                                  \
    {name, NULL, OPTION_SWITCH, CONFIG(settings.field), .help = (text)}
#define CHOICE(name, value, field, list, text)                                                     \
    {name, value, OPTION_CHOICE, CONFIG(settings.field), .help = (text), .choices = (list)}
#define CUSTOM(name, value, field, read, text)                                                     \
    {name,           value,           OPTION_CUSTOM,        CONFIG(settings.field),                \
     .help = (text), .apply = (read), .is_repeatable = true}
