// The options of every command, and those that say what to write.
#include "cli/options.h"

#include "cli/manual/manual.h"
#include "emit/languages.h"
#include "sdk/link_formats.h"

static const Option general[] = {
    {"verbose", NULL, OPTION_SWITCH, CONFIG(is_verbose), .help = "list everything that was skipped",
     .letter = 'v'},
    {"help", NULL, OPTION_SWITCH, CONFIG(wants_help), .help = "show this help", .letter = 'h'},
    {"version", NULL, OPTION_SWITCH, CONFIG(wants_version),
     .help = "show the version, and the libclang in use", .letter = 'V'},
    {"generate-shell-completions", "SHELL", OPTION_TEXT, CONFIG(manual),
     .help = "print completions for a shell", .choices = manual_shell_names},
    {"generate-manual", "FORMAT", OPTION_TEXT, CONFIG(manual),
     .help = "print the reference for every command", .choices = manual_format_names},
    {0},
};

const OptionGroup general_options = {"General", general};

static const Option output[] = {
    {"output", "FILE", OPTION_LIST, CONFIG(outputs),
     .help = "write bindings here, in the language of the extension; may be repeated",
     .letter = 'o'},
    {"lang", "LANGUAGE", OPTION_TEXT, CONFIG(language),
     .help = "the language for standard output, or for a file whose extension names none",
     .choices = language_names},
    {"types-from", "LIBS=MODULE", OPTION_LIST, CONFIG(sdk.type_sources),
     .help = "take the types of an SDK's libraries from the module that was generated for them"},
    {0},
};

const OptionGroup output_options = {"Output", output};

static const Option build[] = {
    {"link", "FORMAT", OPTION_TEXT, CONFIG(link_format), .help = "also print link directives",
     .choices = link_format_names},
    {"wrap-static-fns-path", "FILE", OPTION_TEXT, CONFIG(wrapper_path),
     .help = "where the C wrappers go; by default NAME_extern.c beside the first output"},
    {"check", NULL, OPTION_SWITCH, CONFIG(only_checks),
     .help = "write no file, and exit with 1 if an output is stale"},
    {"depfile", "FILE", OPTION_TEXT, CONFIG(depfile),
     .help =
         "write what was read, as rules for Make or Ninja; if the name ends in .mk, also the environment variables, for GNU Make"},
    {"depfile-target", "NAME", OPTION_LIST, CONFIG(depfile_targets),
     .help = "the target of the depfile's rule; by default the outputs"},
    {0},
};

const OptionGroup build_options = {"Build", build};
