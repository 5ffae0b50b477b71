// Knows which of gcc's flags can change the ABI, so that a project can hand on all of its own.
#include "parse/steps.h"

static bool holds_any(Arena *arena, const char *flag, const char *words)
{
    Strings list = strings_split(arena, words, " ");
    FOR_EACH (word, list)
        if (strstr(flag, word))
            return true;
    return false;
}

// gcc has a thousand -f flags, and the few that bear on types, symbols or calls have these words.
static const char abi_words[] =
    "-abi -fabi short enum pack struct signed wchar char8 charset underscore "
    "extensions call-used- call-saved- fixed "
    "gnu89 cond-mismatch single-precision excess-precision eval-methods";

// A flag for one machine may do anything, so only those with these words are known to be harmless.
// They tune code, harden it or trace it.
static const char tuning_words[] =
    "tune indirect-branch function-return harden-sls mcount fentry profile-kernel stack-protector "
    "stack-boundary stackrealign incoming-stack accumulate-outgoing push-args stringop memcpy "
    "memset branch-cost prefer- vzeroupper avx256-split skip-rax-setup "
    "tls-dialect tls-direct direct-extern-access cld force-drap fix- longcalls long-calls "
    "text-section-literals thumb-interwork sched-prolog poke-function-name pic-data "
    "single-pic-base word-relocations slow-flash-data low-precision track-speculation "
    "outline-atomics save-restore strict-align explicit-relocs cmodel record-return "
    "instrument-return cet-switch manual-endbr recip fancy-math stack-guard warn-";

bool gcc_flag_is_harmless(Arena *arena, const char *flag)
{
    static const char *const others[] = {"-g", "-O",       "-W",      "-d",          "-p",
                                         "-Q", "--param=", "-no-pie", "-static-lib", "-save-temps"};
    const char *name = arena_strndup(arena, flag, strcspn(flag, "="));
    if (text_starts_with(flag, "-f"))
        return !holds_any(arena, name, abi_words) || text_starts_with(flag, "-fdump-") ||
               text_starts_with(flag, "-fipa-") || text_starts_with(flag, "-fzero-call-");
    if (text_starts_with(flag, "-m"))
        return holds_any(arena, name, tuning_words);
    // Distributions add their hardening flags in this way. Other files can choose a C library.
    if (strstr(flag, "-specs="))
        return holds_any(arena, flag, "/dpkg/ /rpm/ nosys.specs");
    for (size_t i = 0; i < COUNT(others); i++)
        if (text_starts_with(flag, others[i]))
            return true;
    return false;
}

bool gcc_flag_is_lost(const char *flag, const Target *target)
{
    static const char *const everywhere[] = {"-funsigned-bitfields", "-fno-signed-bitfields", NULL};
    if (text_equal(flag, "-mabi=ms"))
        return target->os != OS_WINDOWS;
    if (text_equal(flag, "-mabi=sysv"))
        return target->os == OS_WINDOWS;
    return text_index(flag, everywhere) >= 0;
}

const char *gcc_flags_find_regparm(Strings flags, const Target *target)
{
    if (!target_is(target, "i386"))
        return NULL;
    const char *last = NULL;
    FOR_EACH (flag, flags)
        if (text_starts_with(flag, "-mregparm="))
            last = flag;
    return last && !text_equal(last, "-mregparm=0") ? last : NULL;
}

static bool starts_with_any(const char *text, const char *const *prefixes)
{
    while (*prefixes && !text_starts_with(text, *prefixes))
        prefixes++;
    return *prefixes != NULL;
}

Strings parse_flags_for_compiler(Arena *arena, Strings clang_arguments, bool is_cpp)
{
    static const char *const with_value[] = {"-I",       "-D",       "-U",         "-F",
                                             "-isystem", "-iquote",  "-idirafter", "-isysroot",
                                             "-include", "-imacros", "--sysroot",  NULL};
    static const char *const alone[] = {"-m",
                                        "-pthread",
                                        "-nostdinc",
                                        "-ffreestanding",
                                        "-fshort-",
                                        "-fpack-struct",
                                        "-fsigned-char",
                                        "-funsigned-char",
                                        "-fno-short-",
                                        "-fno-pack-struct",
                                        "-fno-signed-char",
                                        "-fno-unsigned-char",
                                        "-fms-extensions",
                                        NULL};
    Strings flags = {0};
    bool is_value = false;
    FOR_EACH (argument, clang_arguments) {
        bool is_own_standard =
            text_starts_with(argument, "-std=") && !strstr(argument, "++") == !is_cpp;
        if (is_value || is_own_standard || starts_with_any(argument, with_value) ||
            starts_with_any(argument, alone))
            LIST_PUSH(arena, &flags, argument);
        is_value = !is_value && text_index(argument, with_value) >= 0;
    }
    return flags;
}
