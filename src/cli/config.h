// Everything that the command line can say.
#pragma once

#include "bundle/options.h"
#include "cli/bindgen_config.h"
#include "pass/settings.h"
#include "sdk/sdk.h"

typedef struct {
    Strings operands;        // headers, after any of the command's own
    Strings clang_arguments; // those after "--"
    bool wants_help, wants_version, is_verbose;
    const char *manual; // the completions or reference to print
    const char *target;
    SdkOptions sdk;
    Settings settings;
    BindgenConfig bindgen;
    BundleOptions bundle;

    Strings libraries; // as --library gave them
    Strings models;    // saved ones, to start from instead of headers
    Strings outputs;
    const char *language;
    const char *link_format;
    int diff_format; // a DiffFormat
    const char *wrapper_path;
    bool only_checks, is_strict;
    const char *depfile;
    Strings depfile_targets;
} Config;
