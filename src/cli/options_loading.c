// The options that say how libraries are loaded at run time.
#include "cli/options.h"

static const Option options[] = {
    {"dynamic", NULL, OPTION_SWITCH, CONFIG(settings.is_dynamic),
     .help = "make Rust load libraries when they are first used, as the other languages do"},
    {"library", "NAME_OR_PATH", OPTION_LIST, CONFIG(libraries),
     .help =
         "the library to load, or with --link to link, where no profile names it; LIB=PATH replaces a profile's"},
    {"dynamic-loading", "NAME", OPTION_TEXT, CONFIG(settings.library_struct),
     .help = "as in bindgen: put Rust's functions in a struct that the libloading crate fills"},
    {"dynamic-link-require-all", NULL, OPTION_SWITCH, CONFIG(settings.requires_all_symbols),
     .help = "make that struct's constructor fail if any symbol is missing"},
    {0},
};

const OptionGroup loading_options = {"Loading", options};
