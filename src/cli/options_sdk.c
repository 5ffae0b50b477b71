// The options that choose an SDK and a target.
#include "cli/options.h"

static const Option options[] = {
    {"sdk", "NAME", OPTION_TEXT, CONFIG(sdk.name),
     .help =
         "a built-in profile, or the path of your own; supplies the header unless you give one"},
    {"libs", "A,B", OPTION_LIST, CONFIG(sdk.libraries),
     .help = "which of the SDK's libraries to bind and link"},
    {"root", "DIR", OPTION_TEXT, CONFIG(sdk.root), .help = "the SDK's root, instead of searching"},
    {"target", "TRIPLE", OPTION_TEXT, CONFIG(target),
     .help = "the platform to generate for; by default the host, or TARGET under Cargo"},
    {0},
};

const OptionGroup sdk_options = {"SDK", options};
