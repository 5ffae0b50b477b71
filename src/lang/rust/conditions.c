#include "lang/rust/conditions.h"

#include "base/text.h"

typedef struct {
    const char *mark, *value;
} Spelling;

static const char *first_match(const char *triple, const Spelling *spellings, const char *otherwise)
{
    for (; spellings->mark; spellings++)
        if (strstr(triple, spellings->mark))
            return spellings->value;
    return otherwise;
}

static const char *os_of(const Target *target)
{
    static const Spelling systems[] = {
        {"-android", "android"}, {"-linux", "linux"},     {"-uefi", "uefi"},
        {"-windows", "windows"}, {"-mingw", "windows"},   {"-darwin", "macos"},
        {"-macos", "macos"},     {"-ios", "ios"},         {"-tvos", "tvos"},
        {"-watchos", "watchos"}, {"-freebsd", "freebsd"}, {"-netbsd", "netbsd"},
        {"-openbsd", "openbsd"}, {"-illumos", "illumos"}, {"-emscripten", "emscripten"},
        {"-wasi", "wasi"},       {"-none", "none"},       {0}};
    return first_match(target->given, systems, "");
}

static const char *arch_of(const Target *target)
{
    static const Spelling families[] = {{"i386", "x86"},
                                        {"powerpc64", "powerpc64"},
                                        {"aarch64", "aarch64"},
                                        {"mips64", "mips64"},
                                        {"mipsel", "mips"},
                                        {"sparcv9", "sparc64"},
                                        {0}};
    return first_match(target->arch, families, target->arch);
}

// The C library, on the systems that have a choice of them. Elsewhere it is "".
static const char *environment_of(const Target *target, const char *os)
{
    static const Spelling libraries[] = {
        {"-musl", "musl"}, {"-uclibc", "uclibc"}, {"-ohos", "ohos"}, {0}};
    if (text_equal(os, "linux"))
        return first_match(target->given, libraries, "gnu");
    if (text_equal(os, "windows"))
        return target->is_msvc ? "msvc" : "gnu";
    return "";
}

// Only on 32-bit Arm do two targets differ in this alone.
static const char *abi_of(const Target *target, const char *os)
{
    static const Spelling conventions[] = {{"eabihf", "eabihf"}, {"eabi", "eabi"}, {0}};
    bool has_choice = text_equal(os, "linux") || text_equal(os, "none");
    return has_choice ? first_match(target->given, conventions, "") : "";
}

const CfgVariant *rust_cfg_variant(Arena *arena, const VersionPlan *version,
                                   const char *own_feature)
{
    const Target *target = &version->plan->model->target;
    const char *os = os_of(target);
    CfgVariant *variant = ARENA_NEW(arena, CfgVariant);
    *variant =
        (CfgVariant){{[CFG_OWN_FEATURE] = own_feature,
                      [CFG_FEATURE] = version->feature,
                      [CFG_OS] = os,
                      [CFG_ARCH] = arch_of(target),
                      [CFG_ENV] = environment_of(target, os),
                      [CFG_ABI] = abi_of(target, os),
                      [CFG_POINTER_WIDTH] = number_text(arena, UINT64_C(8) * target->pointer_size),
                      [CFG_ENDIAN] = target->is_big_endian ? "big" : "little"},
                     target_plain_triple(arena, target)};
    return variant;
}

const char *rust_cfg_name(CfgKey key)
{
    static const char *const names[CFG_KEY_COUNT] = {"feature",
                                                     "feature",
                                                     "target_os",
                                                     "target_arch",
                                                     "target_env",
                                                     "target_abi",
                                                     "target_pointer_width",
                                                     "target_endian"};
    return names[key];
}

const char *rust_cfg_test(Arena *arena, CfgKey key, const char *value)
{
    Buf test = buf_new(arena);
    BUF_CAT(&test, rust_cfg_name(key), " = \"");
    backslash_escape(&test, text_printable(arena, value), "\\\"");
    buf_putc(&test, '"');
    return buf_text(&test);
}

const char *rust_cfg_any(Arena *arena, Strings conditions)
{
    return conditions.count == 1
               ? conditions.items[0]
               : CONCAT(arena, "any(", strings_join(arena, conditions, ", "), ")");
}

const char *rust_cfg_target(Arena *arena, const CfgVariant *variant)
{
    Strings tests = {0};
    for (CfgKey key = CFG_OS; key < CFG_KEY_COUNT; key++)
        if (*variant->values[key])
            LIST_PUSH(arena, &tests, rust_cfg_test(arena, key, variant->values[key]));
    return CONCAT(arena, "all(", strings_join(arena, tests, ", "), ")");
}

static CfgVariants having(Arena *arena, CfgVariants variants, CfgKey key, const char *value)
{
    CfgVariants found = {0};
    FOR_EACH (variant, variants)
        if (text_equal(variant->values[key], value))
            LIST_PUSH(arena, &found, variant);
    return found;
}

// The values of one key that leave the same question for the later keys.
typedef struct {
    Strings tests, rest;
} Branch;

// Splits the variants by one key, and asks the later keys about each part. Say that versions a and
// b are each on Linux and Windows. If both have an item on Windows, they make one branch that
// covers every version, which leaves `windows`. If only b has it there, it is `all(b, windows)`.
static Strings choose_from(Arena *arena, CfgVariants some, CfgVariants all, CfgKey key)
{
    Strings values = {0}, alternatives = {0};
    if (some.count == all.count || key == CFG_KEY_COUNT)
        return alternatives;
    // Variants are added newest first, and read best oldest first.
    for (size_t i = all.count; i-- > 0;)
        strings_add_once(arena, &values, all.items[i]->values[key]);
    LIST(Branch) branches = {0};
    FOR_EACH (value, values) {
        CfgVariants part = having(arena, some, key, value);
        if (!part.count)
            continue;
        Strings rest = choose_from(arena, part, having(arena, all, key, value), key + 1);
        size_t at = 0;
        while (at < branches.count && !strings_equal(branches.items[at].rest, rest))
            at++;
        if (at == branches.count)
            LIST_PUSH(arena, &branches, (Branch){.rest = rest});
        LIST_PUSH(arena, &branches.items[at].tests, rust_cfg_test(arena, key, value));
    }
    FOR_EACH (branch, branches) {
        if (branch.tests.count == values.count)
            return branch.rest;
        if (!branch.rest.count)
            strings_extend(arena, &alternatives, branch.tests);
        else
            LIST_PUSH(arena, &alternatives,
                      CONCAT(arena, "all(", rust_cfg_any(arena, branch.tests), ", ",
                             rust_cfg_any(arena, branch.rest), ")"));
    }
    return alternatives;
}

Strings rust_cfg_choosing(Arena *arena, CfgVariants some, CfgVariants all)
{
    return choose_from(arena, some, all, CFG_OWN_FEATURE);
}
