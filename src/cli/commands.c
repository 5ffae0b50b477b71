// The commands, and the options that say what a run reads and writes.
#include "cli/commands.h"

#include "cli/manual/manual.h"
#include "diff/diff_formats.h"
#include "sdk/link_formats.h"

#define NAME(name) #name,
static const char *const output_names[] = {LANGUAGES(NAME) MODEL_NAME, NULL};

static const Option general[] = {
    {"verbose", NULL, OPTION_SWITCH, REQUEST(is_verbose),
     .help = "list everything that was skipped", .letter = 'v'},
    {"help", NULL, OPTION_SWITCH, REQUEST(wants_help), .help = "show this help", .letter = 'h'},
    {"version", NULL, OPTION_SWITCH, REQUEST(wants_version),
     .help = "show the version, and the libclang in use", .letter = 'V'},
    {"generate-shell-completions", "SHELL", OPTION_TEXT, REQUEST(manual),
     .help = "print completions for a shell", .choices = manual_shell_names},
    {"generate-manual", "FORMAT", OPTION_TEXT, REQUEST(manual),
     .help = "print the reference for every command", .choices = manual_format_names},
    {0},
};

static const OptionGroup general_group = {"General", .options = general};

static const Option sdk[] = {
    {"sdk", "NAME", OPTION_TEXT, REQUEST(sdk.name),
     .help =
         "a built-in profile, or the path of your own; supplies the header unless you give one"},
    {"libs", "A,B", OPTION_LIST, REQUEST(sdk.libraries),
     .help = "which of the SDK's libraries to bind and link"},
    {"root", "DIR", OPTION_TEXT, REQUEST(sdk.root), .help = "the SDK's root, instead of searching"},
    {"sdk-version", "RANGE", OPTION_TEXT, REQUEST(sdk.versions),
     .help = "take only an installation of these versions, such as 12 or '>=12.4,<13'"},
    {"match-torch", NULL, OPTION_SWITCH, REQUEST(sdk.matches_torch),
     .help = "take the libraries that the active environment's PyTorch loads"},
    {"sdk-features", "A,B", OPTION_LIST, REQUEST(sdk.features),
     .help = "turn on the profile's optional defines, such as per-thread-stream"},
    {"static", NULL, OPTION_SWITCH, REQUEST(sdk.is_static),
     .help = "link the SDK's static libraries, and the system's libraries that they need"},
    {"target", "TRIPLE", OPTION_TEXT, REQUEST(target),
     .help =
         "the platform to generate for; by default the host, or TARGET under Cargo; may be repeated"},
    {0},
};

static const OptionGroup sdk_group = {"SDK", .options = sdk};

static const Option models[] = {
    {"from", "MODEL.json", OPTION_LIST, REQUEST(models),
     .help =
         "start from a saved model instead of headers; those of several versions and targets are merged"},
    {0},
};

static const OptionGroup models_group = {"Saved models", .options = models};

static const Option output[] = {
    {"output", "FILE", OPTION_LIST, REQUEST(outputs),
     .help = "write bindings here, in the language of the extension; may be repeated",
     .letter = 'o'},
    {"lang", "LANGUAGE", OPTION_TEXT, REQUEST(language),
     .help = "the language for standard output, or for a file whose extension names none",
     .choices = output_names},
    {"types-from", "LIBS=MODULE", OPTION_LIST, REQUEST(sdk.type_sources),
     .help = "take the types of an SDK's libraries from the module that was generated for them"},
    {0},
};

static const OptionGroup output_group = {"Output", .options = output};

static const Option build[] = {
    {"link", "FORMAT", OPTION_TEXT, REQUEST(link_format), .help = "also print link directives",
     .choices = link_format_names},
    {"wrap-static-fns-path", "FILE", OPTION_TEXT, REQUEST(wrapper_path),
     .help = "where the C wrappers go; by default NAME_extern.c beside the first output"},
    {"check", NULL, OPTION_SWITCH, REQUEST(only_checks),
     .help = "write no file, and exit with 1 if an output is stale"},
    {"depfile", "FILE", OPTION_TEXT, REQUEST(depfile),
     .help =
         "write what was read, as rules for Make or Ninja; if the name ends in .mk, also the environment variables, for GNU Make"},
    {"depfile-target", "NAME", OPTION_LIST, REQUEST(depfile_targets),
     .help = "the target of the depfile's rule; by default the outputs"},
    {0},
};

static const OptionGroup build_group = {"Build", .options = build};

// This stands for all the groups that shape bindings, which depend on the languages.
static const OptionGroup binding_groups;

static const Command generate_command = {
    .name = "generate",
    .usage = "[HEADER...] [OPTIONS] [-- CLANG_ARGUMENTS]",
    .summary = "Write bindings for C headers or for an installed SDK.",
    .example = "sdkbind foo.h --allowlist-function 'foo_.*' -o foo.rs -- -Iinclude",
    .operands = OPERANDS_HEADERS,
    .groups = {&sdk_group, &models_group, &output_group, &binding_groups, &general_group,
               &build_group},
    .takes_several_models = true,
    .run = run_generate,
};

static const Option linking[] = {
    {"format", "FORMAT", OPTION_TEXT, REQUEST(link_format),
     .help = "how to print the directives, by default as flags", .choices = link_format_names},
    {"dynamic", NULL, OPTION_SWITCH, REQUEST(settings.is_dynamic),
     .help = "leave out the libraries, for a program that loads them itself"},
    {0},
};

static const OptionGroup linking_group = {"Output", .options = linking};

static const Command link_command = {
    .name = "link",
    .usage = "--sdk NAME [OPTIONS]",
    .summary = "Print what a program needs to compile against and link to an SDK.",
    .example = "cc main.c $(sdkbind link --sdk NAME)",
    .operands = OPERANDS_NONE,
    .groups = {&sdk_group, &package_options, &linking_group, &general_group},
    .run = run_link,
};

const Command *const default_command = &generate_command;

// The Rust crate builds only the commands that a build script uses.
#ifdef ONLY_FOR_CARGO
const Command *const commands[] = {&generate_command, &link_command, NULL};
#else

static const Option packaging[] = {
    {"lang", "LANGUAGE", OPTION_TEXT, REQUEST(language), .help = "the package's language"},
    {"name", "NAME", OPTION_TEXT, REQUEST(package_name),
     .help = "what the package is published as"},
    {"into", "DIR", OPTION_TEXT, REQUEST(package_folder),
     .help = "the project's folder: a new one, or the one that this command wrote before"},
    {"check", NULL, OPTION_SWITCH, REQUEST(only_checks),
     .help = "write no file, and exit with 1 if the project is stale"},
    {0},
};

static const OptionGroup packaging_group = {"Package", .options = packaging};

static const Command package_command = {
    .name = "package",
    .usage = "--lang LANGUAGE --name NAME --into DIR [HEADER...] [OPTIONS] [-- CLANG_ARGUMENTS]",
    .summary = "Write or update a project that is ready to publish.",
    .example = "sdkbind package --lang rust --name foo-sys --into foo-sys --from models/*.json",
    .operands = OPERANDS_HEADERS,
    .groups = {&packaging_group, &sdk_group, &models_group, &binding_groups, &general_group},
    .takes_several_models = true,
    .run = run_package,
};

static const Option doctor[] = {
    {"json", NULL, OPTION_SWITCH, REQUEST(sdk.wants_json), .help = "print the report as JSON"},
    {"dynamic", NULL, OPTION_SWITCH, REQUEST(settings.is_dynamic),
     .help = "leave the libraries out of the trial build"},
    {0},
};

static const OptionGroup doctor_group = {"Output", .options = doctor};

static const Command doctor_command = {
    .name = "doctor",
    .usage = "[--sdk NAME] [OPTIONS]",
    .summary = "Say what was found, where and why; with --sdk, also try a build.",
    .example = "sdkbind doctor --sdk NAME --json",
    .operands = OPERANDS_NONE,
    .groups = {&sdk_group, &doctor_group, &general_group},
    .run = run_doctor,
};

static const Command explain_command = {
    .name = "explain",
    .usage = "SYMBOL [HEADER...] [OPTIONS] [-- CLANG_ARGUMENTS]",
    .summary = "Say why a name is bound, left out or renamed.",
    .example = "sdkbind explain foo_open foo.h --allowlist-function 'foo_.*'",
    .operands = OPERANDS_NAME_AND_HEADERS,
    .groups = {&sdk_group, &models_group, &output_group, &binding_groups, &general_group},
    .run = run_explain,
};

static const Option verifying[] = {
    {"strict", NULL, OPTION_SWITCH, REQUEST(is_strict),
     .help = "also fail on symbols that are not exported, and on macros that differ"},
    {0},
};

static const OptionGroup verifying_group = {"Verifying", .options = verifying};

static const Command verify_command = {
    .name = "verify",
    .usage = "[HEADER...] [OPTIONS] [-- CLANG_ARGUMENTS]",
    .summary = "Check bindings against your C compiler and the libraries.",
    .example = "CC=gcc sdkbind verify foo.h --library foo --strict",
    .operands = OPERANDS_HEADERS,
    .groups = {&verifying_group, &sdk_group, &models_group, &output_group, &binding_groups,
               &general_group},
    .run = run_verify,
};

static const Option report[] = {
    {"format", "FORMAT", OPTION_CHOICE, REQUEST(diff_format), .help = "how to print the changes",
     .choices = diff_format_names},
    {0},
};

static const OptionGroup report_group = {"Report", .options = report};

static const Command diff_command = {
    .name = "diff",
    .usage = "OLD.json NEW.json [OPTIONS]",
    .summary = "List the API and ABI changes between two saved models; exit 1 if one breaks.",
    .example = "sdkbind diff foo-1.9.json foo-2.0.json --format markdown",
    .operands = OPERANDS_TWO_MODELS,
    .groups = {&report_group, &selection_options, &wrapper_options, &general_group},
    .takes_several_models = true,
    .run = run_diff,
};

static const Option bundling[] = {
    {"into", "DIR", OPTION_TEXT, REQUEST(bundle.into),
     .help = "the folder for the libraries; DLLs go beside the binary instead"},
    {"wheel", "DIR", OPTION_TEXT, REQUEST(bundle.wheel_root),
     .help = "the folder that becomes site-packages; the libraries of other Python packages are "
             "then pointed at, not copied"},
    {"search", "DIR", OPTION_LIST, REQUEST(bundle.search),
     .help = "look here for libraries that no rpath finds"},
    {"only", "REGEX", OPTION_PATTERNS, REQUEST(bundle.only),
     .help = "touch only matching libraries, and the rpaths that led to them"},
    {"exclude", "REGEX", OPTION_PATTERNS, REQUEST(bundle.exclude),
     .help = "leave out matching libraries; the version after a name may be omitted"},
    {"keep-names", NULL, OPTION_SWITCH, REQUEST(bundle.keeps_names),
     .help = "do not give the libraries of a shared object unique names"},
    {"dry-run", NULL, OPTION_SWITCH, REQUEST(bundle.is_dry_run),
     .help = "say what would be done, and copy and edit nothing"},
    {"manifest", "FILE", OPTION_TEXT, REQUEST(bundle.manifest),
     .help = "describe the bundle as JSON here, or on standard output for '-'"},
    {0},
};

static const OptionGroup bundling_group = {"Bundle", .options = bundling};

static const Command bundle_command = {
    .name = "bundle",
    .usage = "BINARY... --into DIR [OPTIONS]",
    .summary = "Copy in the libraries that binaries need, and make the result relocatable.",
    .example = "sdkbind bundle dist/app --into dist/libs",
    .operands = OPERANDS_BINARIES,
    .groups = {&bundling_group, &sdk_group, &general_group},
    .run = run_bundle,
};

const Command *const commands[] = {&generate_command, &link_command,   &doctor_command,
                                   &explain_command,  &verify_command, &diff_command,
                                   &package_command,  &bundle_command, NULL};
#endif

OptionGroups command_groups(Arena *arena, const Command *command)
{
    LIST(const OptionGroup *) groups = {0};
    for (OptionGroups own = command->groups; *own; own++) {
        if (*own != &binding_groups)
            LIST_PUSH(arena, &groups, *own);
        else
            for (OptionGroups each = binding_option_groups(arena); *each; each++)
                LIST_PUSH(arena, &groups, *each);
    }
    LIST_PUSH(arena, &groups, NULL);
    return groups.items;
}
