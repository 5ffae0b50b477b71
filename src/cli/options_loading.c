// The options that say how libraries are loaded at run time.
#include "cli/options.h"

static const Option options[] = {
    {"dynamic", NULL, OPTION_SWITCH, CONFIG(settings.is_dynamic),
     .help = "make Rust load libraries when they are first used, as the other languages do"},
    {"library", "NAME_OR_PATH", OPTION_LIST, CONFIG(libraries),
     .help = "the library to load, where no profile names it; LIB=PATH replaces a profile's"},
    {0},
};

const OptionGroup loading_options = {"Loading", options};
