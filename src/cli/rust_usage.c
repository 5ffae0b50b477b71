#include "cli/rust_usage.h"

#include "base/text.h"

static bool needs_rust(const Run *run, unsigned minor, const char *what)
{
    const RustSettings *rust = &run->config->settings.rust;
    if (rust_is_at_least(rust, minor))
        return true;
    diag_usage(run->diags, "%s needs Rust 1.%u, but --rust-target is 1.%u", what, minor,
               rust->target);
    return false;
}

static bool check_abi(const Run *run, const char *abi)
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
            return needs_rust(run, abis[i].since, CONCAT(run->arena, "--override-abi with ", abi));
        LIST_PUSH(run->arena, &names, abis[i].name);
    }
    diag_hint(diag_usage(run->diags, "--override-abi cannot choose '%s'", abi), "use one of: %s",
              strings_join(run->arena, names, ", "));
    return false;
}

static bool check_dynamic(const Run *run)
{
    if (!run->config->settings.rust.uses_core)
        return needs_rust(run, 82, "--dynamic");
    diag_hint(diag_usage(run->diags, "--dynamic needs std, which --use-core rules out"),
              "leave out one of the two");
    return false;
}

bool rust_usage_check(const Run *run)
{
    const RustSettings *rust = &run->config->settings.rust;
    bool ok = true;
    if (rust->edition == EDITION_2021)
        ok &= needs_rust(run, 56, "--rust-edition 2021");
    if (rust->edition == EDITION_2024)
        ok &= needs_rust(run, 85, "--rust-edition 2024");
    if (rust->has_c_strings)
        ok &= needs_rust(run, rust->uses_core ? 64 : 59, "--generate-cstr");
    if (run->config->settings.is_dynamic)
        ok &= check_dynamic(run);
    FOR_EACH (rule, rust->abis)
        ok &= check_abi(run, rule->text);
    return ok;
}
