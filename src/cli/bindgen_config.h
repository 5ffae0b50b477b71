// The options of bindgen's that act before or after the passes.
#pragma once

#include "base/list.h"

#include <stdbool.h>

typedef struct {
    const char *callbacks; // the questions to ask
    const char *link_name_prefix;
    bool links_plain_names, links_inline_functions;
    const char *formatter, *rustfmt_configuration;
    bool no_rustfmt;
    Strings including_files;
} BindgenConfig;
