// The rest of bindgen's options: those about formatting and callbacks, those that ask for what is
// done anyway, and those that are refused.
#include "lang/rust/bindgen/bindgen.h"

#define NEEDLESS(name, value, why) {name, value, OPTION_NEEDLESS, 0, .help = (why)}
#define REFUSED(name, value, why) {name, value, OPTION_REFUSED, 0, .help = (why)}

static const char *const formatters[] = {"none", "rustfmt", "prettyplease", NULL};

static const char NO_BLOCKS[] = "Objective-C and blocks are reported, not bound";
static const char NO_IR[] = "it shows bindgen's internals; -o FILE.json writes sdkbind's model";

static bool open_callbacks(void *field, const GivenOption *given, Diags *diags)
{
    Callbacks *callbacks = callbacks_open(given->value, diags);
    *(Callbacks **)field = callbacks;
    return callbacks != NULL;
}

static const Option options[] = {
    {"formatter", "FORMATTER", OPTION_TEXT, offsetof(RustSettings, formatter),
     .choices = formatters,
     .help = "rustfmt runs it on Rust output, which the others leave as sdkbind formats it"},
    {"rustfmt-configuration-file", "FILE", OPTION_TEXT,
     offsetof(RustSettings, rustfmt_configuration), .help = "run rustfmt with this configuration"},
    {"no-rustfmt-bindings", NULL, OPTION_SWITCH, offsetof(RustSettings, no_rustfmt),
     .help = "the same as --formatter none"},
    {"callbacks", "QUESTIONS", OPTION_CUSTOM, offsetof(RustSettings, callbacks),
     .apply = open_callbacks,
     .help = "ask these questions, or all, on standard output; the Rust crate answers them"},
    {"clang-macro-fallback", NULL, OPTION_SWITCH, offsetof(RustSettings, has_macro_fallback),
     .help = "with --bindgen-compatible, bind every macro that is an integer"},
    {"enable-function-attribute-detection", NULL, OPTION_SWITCH,
     offsetof(RustSettings, reads_function_attributes),
     .help = "with --bindgen-compatible, write #[must_use] for warn_unused_result"},

    NEEDLESS("merge-extern-blocks", NULL, "there is always one extern block for each ABI"),
    NEEDLESS("sort-semantically", NULL, "items are always grouped by their kind"),
    NEEDLESS("wrap-unsafe-ops", NULL, "unsafe operations are always in unsafe blocks"),
    NEEDLESS("clang-macro-fallback-build-dir", "DIR", "evaluating macros leaves no files"),
    NEEDLESS("no-include-path-detection", NULL, "no compiler is ever run to find include paths"),
    NEEDLESS("builtins", NULL, "the compiler's own types are always bound where they are used"),
    NEEDLESS("generate-deleted-functions", NULL, "they have no symbol, and are reported instead"),
    NEEDLESS("emit-diagnostics", NULL, "whatever is left out is always reported"),
    NEEDLESS("experimental", NULL, "no feature needs it"),
    NEEDLESS("objc-extern-crate", NULL, NO_BLOCKS),
    NEEDLESS("generate-block", NULL, NO_BLOCKS),
    NEEDLESS("block-extern-crate", NULL, NO_BLOCKS),

    REFUSED("time-phases", NULL, "it times bindgen's internals"),
    REFUSED("emit-ir", NULL, NO_IR),
    REFUSED("emit-ir-graphviz", "FILE", NO_IR),
    REFUSED("emit-clang-ast", NULL, "clang -fsyntax-only -Xclang -ast-dump prints the same tree"),
    REFUSED("dump-preprocessed-input", NULL, "clang -E prints the same text"),
    {0},
};

const OptionGroup bindgen_other_options = {"More of bindgen's", .options = options};
