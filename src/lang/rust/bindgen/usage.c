// Finds options that cannot go together, whether a user, a profile or a model gave them.
#include "lang/rust/bindgen/bindgen.h"

#include "base/text.h"

static bool needs_rust(const LanguageSetup *setup, unsigned minor, const char *what)
{
    const RustSettings *rust = setup->own_settings;
    if (rust_is_at_least(rust, minor))
        return true;
    diag_usage(setup->diags, "%s needs Rust 1.%u, but --rust-target is 1.%u", what, minor,
               rust->target);
    return false;
}

static bool check_abi(const LanguageSetup *setup, const char *abi)
{
    static const struct {
        const char *name;
        unsigned since;
    } abis[] = {{"C", 0},         {"system", 0},    {"stdcall", 0},   {"fastcall", 0},
                {"aapcs", 0},     {"win64", 0},     {"sysv64", 0},    {"efiapi", 68},
                {"C-unwind", 71}, {"thiscall", 73}, {"vectorcall", 0}};
    Strings names = {0};
    for (size_t i = 0; i < COUNT(abis); i++) {
        if (text_equal(abi, abis[i].name))
            return needs_rust(setup, abis[i].since,
                              CONCAT(setup->diags->arena, "--override-abi with ", abi));
        LIST_PUSH(setup->diags->arena, &names, abis[i].name);
    }
    diag_hint(diag_usage(setup->diags, "--override-abi cannot choose '%s'", abi), "use one of: %s",
              strings_join(setup->diags->arena, names, ", "));
    return false;
}

static bool check_dynamic(const LanguageSetup *setup)
{
    const RustSettings *rust = setup->own_settings;
    if (!rust->uses_core)
        return needs_rust(setup, 82, "--dynamic");
    diag_hint(diag_usage(setup->diags, "--dynamic needs std, which --use-core rules out"),
              "leave out one of the two");
    return false;
}

bool bindgen_start(const LanguageSetup *setup)
{
    const RustSettings *rust = setup->own_settings;
    bool ok = true;
    if (rust->edition == EDITION_2021)
        ok &= needs_rust(setup, 56, "--rust-edition 2021");
    if (rust->edition == EDITION_2024)
        ok &= needs_rust(setup, 85, "--rust-edition 2024");
    if (rust->has_c_strings)
        ok &= needs_rust(setup, rust->uses_core ? 64 : 59, "--generate-cstr");
    if (setup->settings->is_dynamic)
        ok &= check_dynamic(setup);
    FOR_EACH (rule, rust->abis)
        ok &= check_abi(setup, rule->text);
    return ok && bindgen_read_own_items(setup->own_settings, setup->diags);
}
