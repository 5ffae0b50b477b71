// The options that choose an SDK and a target.
#include "cli/options.h"

static const Option options[] = {
    {"sdk", "NAME", OPTION_TEXT, CONFIG(sdk.name),
     .help =
         "a built-in profile, or the path of your own; supplies the header unless you give one"},
    {"libs", "A,B", OPTION_LIST, CONFIG(sdk.libraries),
     .help = "which of the SDK's libraries to bind and link"},
    {"root", "DIR", OPTION_TEXT, CONFIG(sdk.root), .help = "the SDK's root, instead of searching"},
    {"sdk-version", "RANGE", OPTION_TEXT, CONFIG(sdk.versions),
     .help = "take only an installation of these versions, such as 12 or '>=12.4,<13'"},
    {"match-torch", NULL, OPTION_SWITCH, CONFIG(sdk.matches_torch),
     .help = "take the libraries that the active environment's PyTorch loads"},
    {"sdk-features", "A,B", OPTION_LIST, CONFIG(sdk.features),
     .help = "turn on the profile's optional defines, such as per-thread-stream"},
    {"static", NULL, OPTION_SWITCH, CONFIG(sdk.is_static),
     .help = "link the SDK's static libraries, and the system's libraries that they need"},
    {"target", "TRIPLE", OPTION_TEXT, CONFIG(target),
     .help = "the platform to generate for; by default the host, or TARGET under Cargo"},
    {0},
};

const OptionGroup sdk_options = {"SDK", options};
