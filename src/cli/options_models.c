// The options for saved models.
#include "cli/source_saved.h"

static const Option options[] = {
    {"from", "MODEL.json", OPTION_LIST, CONFIG(models),
     .help = "start from a saved model instead of headers; several are merged into one Rust file"},
    {0},
};

const OptionGroup model_options = {"Saved models", options};
