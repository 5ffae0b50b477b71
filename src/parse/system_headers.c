// Finds the C library of the target, and keeps the host's out of a parse for another.
//
// Clang falls back to /usr/include for many targets. That is useful for other libraries' headers,
// but glibc's `struct stat` is not musl's. So the target's own C library goes first, and a parse
// that still reads one of the host's C library's headers is refused.
#include "parse/steps.h"

#include "base/os.h"
#include "base/path.h"

#define HOST_HEADERS "/usr/include/"

static bool is_x86(const Target *target)
{
    return target_is(target, "x86_64") || target_is(target, "i386");
}

// The target's name in the names of cross compilers and their folders, as in
// arm-linux-gnueabihf-gcc.
static const char *toolchain_name(Arena *arena, const Target *target)
{
    const char *arch = target_is(target, "i386") ? "i686" : target->arch;
    const char *system = strstr(target->given, "-linux-");
    if (system)
        return CONCAT(arena, arch, text_ends_with(system, "san") ? "-linux-gnu" : system);
    if (target->os == OS_WINDOWS && !target->is_msvc)
        return CONCAT(arena, arch, "-w64-mingw32");
    if (strstr(target->triple, "-wasi"))
        return "wasm32-wasi";
    // A system such as NuttX has a C library of its own, which is not the toolchain's.
    if (!target_is_bare_metal(target) || !strstr(target->triple, "-none"))
        return target->triple;
    if (target_is(target, "arm"))
        return "arm-none-eabi";
    if (text_starts_with(arch, "riscv"))
        return "riscv64-unknown-elf";
    return target_is(target, "avr") ? arch : CONCAT(arena, arch, "-none-elf");
}

static bool is_served_by_host(Arena *arena, const Target *target)
{
    Target host = target_host(arena);
    // Only on Linux does clang read one system's headers for another.
    if (host.os != OS_LINUX)
        return host.os == target->os || host.os == OS_OTHER;
    bool has_glibc = os_file_kind(HOST_HEADERS "gnu-versions.h") == FILE_REGULAR;
    bool wants_glibc =
        strstr(target->given, "-linux-gnu") || text_ends_with(target->given, "-linux");
    if (has_glibc ? !wants_glibc : !strstr(target->given, "-linux-musl"))
        return false;
    if (target_is(target, host.arch))
        return true;
    // glibc's headers for x86 serve both widths, and Debian keeps each other machine's part apart.
    const char *own_part = CONCAT(arena, HOST_HEADERS, target_multiarch(arena, target), "/bits");
    return has_glibc &&
           ((is_x86(&host) && is_x86(target)) || os_file_kind(own_part) == FILE_DIRECTORY);
}

static const char *if_c_library(Arena *arena, const char *folder)
{
    return os_file_kind(path_join(arena, folder, "stdio.h")) == FILE_REGULAR ? folder : NULL;
}

static const char *find_under_prefix(Arena *arena, const char *prefix, const char *name)
{
    static const char *const layouts[][2] = {
        {"/", "/include"},
        {"/", "/sysroot/usr/include"},
        {"/", "/libc/usr/include"},
        {"/", "/sys-root/usr/include"},
        {"/", "/sys-root/mingw/include"},
        {"/include/", ""},
        {"/lib/", "/include"},
        {"/lib/picolibc/", "/include"},
    };
    const char *found = NULL;
    for (size_t i = 0; !found && i < COUNT(layouts); i++)
        found = if_c_library(arena, CONCAT(arena, prefix, layouts[i][0], name, layouts[i][1]));
    return found;
}

// The folder that has the target's stdio.h, or NULL.
static const char *find_c_library(Arena *arena, const Target *target)
{
    const char *name = toolchain_name(arena, target), *found = NULL;
    const char *names[] = {name, target->given, target_multiarch(arena, target)};
    // The last is only another spelling of the first for musl, which Debian keeps under i386.
    size_t name_count = strstr(name, "-linux-musl") ? COUNT(names) : COUNT(names) - 1;
    for (size_t i = 0; !found && i < name_count; i++) {
        const char *compiler = path_find_program(arena, CONCAT(arena, names[i], "-gcc"));
        compiler = compiler ? os_real_path(arena, compiler) : NULL;
        if (compiler)
            found = find_under_prefix(arena, path_parent(arena, path_parent(arena, compiler)),
                                      names[i]);
        found = found ? found : find_under_prefix(arena, "/usr", names[i]);
    }
    if (!found && text_equal(name, "arm-none-eabi"))
        found = if_c_library(arena, HOST_HEADERS "newlib");
    if (!found && strstr(name, "-linux-musl") && target_is(target, target_host(arena).arch)) {
        found = if_c_library(arena, "/usr/lib/musl/include");
        found = found ? found : if_c_library(arena, "/usr/local/musl/include");
    }
    return found;
}

static const char *apple_platform(const Target *target)
{
    static const char *const platforms[][3] = {
        {"-ios", "iPhoneOS", "iPhoneSimulator"},   {"-tvos", "AppleTVOS", "AppleTVSimulator"},
        {"-watchos", "WatchOS", "WatchSimulator"}, {"-visionos", "XROS", "XRSimulator"},
        {"-xros", "XROS", "XRSimulator"},
    };
    bool is_simulator = strstr(target->triple, "-simulator") || is_x86(target);
    for (size_t i = 0; i < COUNT(platforms) && !strstr(target->triple, "-macabi"); i++)
        if (strstr(target->triple, platforms[i][0]))
            return platforms[i][is_simulator ? 2 : 1];
    return "MacOSX";
}

// Looks where xcrun does, which takes longer to run than most headers take to parse.
static const char *find_apple_sdk(Arena *arena, const Target *target)
{
    const char *chosen = os_getenv("DEVELOPER_DIR"), *platform = apple_platform(target);
    const char *usual[] = {"/var/db/xcode_select_link", "/Applications/Xcode.app",
                           "/Library/Developer/CommandLineTools"};
    const char *in_xcode = CONCAT(arena, "/Platforms/", platform, ".platform/Developer");
    const char *insides[] = {in_xcode, CONCAT(arena, "/Contents/Developer", in_xcode), ""};
    for (size_t i = 0; i < (chosen ? 1 : COUNT(usual)); i++) {
        for (size_t j = 0; j < COUNT(insides); j++) {
            const char *sdk =
                CONCAT(arena, chosen ? chosen : usual[i], insides[j], "/SDKs/", platform, ".sdk");
            if (os_file_kind(sdk) == FILE_DIRECTORY)
                return sdk;
        }
    }
    return NULL;
}

static const char *find_sysroot(Arena *arena, const Target *target)
{
    if (target->os == OS_MACOS)
        return os_getenv("SDKROOT") ? NULL : find_apple_sdk(arena, target); // clang reads that
    const char *kit = strstr(target->triple, "-android") ? os_getenv("ANDROID_NDK_HOME") : NULL;
    Strings found =
        kit ? path_expand(arena, kit, "toolchains/llvm/prebuilt/*/sysroot") : (Strings){0};
    return found.count ? found.items[0] : NULL;
}

static bool users_flags_choose(Strings arguments)
{
    static const char *const prefixes[] = {"--sysroot", "-isysroot", "-nostdlibinc"};
    FOR_EACH (argument, arguments) {
        for (size_t i = 0; i < COUNT(prefixes); i++)
            if (text_starts_with(argument, prefixes[i]))
                return true;
        if (text_equal(argument, "-nostdinc"))
            return true;
    }
    return false;
}

// newlib takes these types from the compiler, and gcc's are wider than clang's.
static void add_gcc_fast_types(Arena *arena, Strings *flags)
{
    static const char *const names[] = {"INT_FAST8", "INT_FAST16", "UINT_FAST8", "UINT_FAST16"};
    for (size_t i = 0; i < COUNT(names); i++) {
        bool is_signed = *names[i] == 'I';
        LIST_PUSH(arena, flags,
                  CONCAT(arena, "-D__", names[i], "_TYPE__=", is_signed ? "int" : "unsigned"));
        LIST_PUSH(arena, flags,
                  CONCAT(arena, "-D__", names[i],
                         "_MAX__=", is_signed ? "__INT_MAX__" : "(__INT_MAX__ * 2U + 1)"));
    }
}

Strings system_headers_flags(Arena *arena, const Target *target, Strings users_arguments)
{
    Strings flags = {0};
    if (users_flags_choose(users_arguments))
        return flags;
    const char *sysroot = find_sysroot(arena, target);
    if (sysroot) {
        LIST_PUSH(arena, &flags, target->os == OS_MACOS ? "-isysroot" : "--sysroot");
        LIST_PUSH(arena, &flags, sysroot);
        return flags;
    }
    bool is_bare = target_is_bare_metal(target);
    // Beside such a compiler clang finds the C library itself, and puts it after the C++ library.
    const char *cross_gcc = CONCAT(arena, "/usr/lib/gcc-cross/", toolchain_name(arena, target));
    bool is_at_home =
        is_served_by_host(arena, target) && target_is(target, target_host(arena).arch);
    if (!is_bare && (is_at_home || os_file_kind(cross_gcc) == FILE_DIRECTORY))
        return flags;
    // Without the host's, clang's own <stdint.h> and <limits.h> stand alone.
    if (is_bare)
        LIST_PUSH(arena, &flags, "-nostdlibinc");
    const char *folder = find_c_library(arena, target);
    if (folder) {
        LIST_PUSH(arena, &flags, is_bare || target->os == OS_WINDOWS ? "-idirafter" : "-isystem");
        LIST_PUSH(arena, &flags, folder);
    }
    if (folder && is_bare && !target_is(target, "avr"))
        add_gcc_fast_types(arena, &flags);
    return flags;
}

bool system_headers_are_missing(Arena *arena, const Target *target, Strings users_arguments)
{
    if (is_served_by_host(arena, target) || users_flags_choose(users_arguments) ||
        (target->os != OS_LINUX && target->os != OS_WINDOWS) || find_sysroot(arena, target) ||
        (target->is_msvc && os_getenv("INCLUDE")))
        return false;
    // A folder may be a word of its own, or be joined to its flag.
    FOR_EACH (argument, users_arguments) {
        const char *folder = argument;
        if (text_starts_with(argument, "-I"))
            folder += strlen("-I");
        else if (text_starts_with(argument, "-isystem"))
            folder += strlen("-isystem");
        if (*folder && if_c_library(arena, folder) && !os_same_file(folder, HOST_HEADERS))
            return false;
    }
    return !find_c_library(arena, target);
}

static bool is_of_host_c_library(Arena *arena, const char *file, const Target *target)
{
    if (!text_starts_with(file, HOST_HEADERS))
        return false;
    Target host = target_host(arena);
    const char *name = file + strlen(HOST_HEADERS);
    const char *own_part = CONCAT(arena, target_multiarch(arena, &host), "/");
    name += text_starts_with(name, own_part) ? strlen(own_part) : 0;
    // The kernel's headers go with any C library, and those in linux/ with any machine.
    if (text_starts_with(name, "linux/"))
        return target->os != OS_LINUX;
    if (text_starts_with(name, "asm/"))
        return target->os != OS_LINUX ||
               !(target_is(target, host.arch) || (is_x86(target) && is_x86(&host)));
    return text_starts_with(name, "bits/") || is_standard_header(name);
}

const char *system_headers_hint(Arena *arena, const Target *target)
{
    if (target->os == OS_MACOS)
        return "a sysroot is needed: install Xcode's command line tools, or set SDKROOT to the SDK";
    if (is_served_by_host(arena, target) && target_is(target, target_host(arena).arch))
        return "install the C library's development package, or name a sysroot that has it: pass "
               "-- --sysroot=DIR";
    return CONCAT(arena, "a sysroot for ", target->given,
                  " is needed: install that target's C library, or pass -- --sysroot=DIR");
}

bool system_headers_check(const ParseSession *session)
{
    Arena *arena = session->arena;
    const Target *target = session->request->target;
    if (!target || is_served_by_host(arena, target) ||
        strings_contain(session->request->clang_arguments, "--sysroot=/"))
        return true;
    FOR_EACH (file, session->files) {
        if (is_of_host_c_library(arena, file, target)) {
            diag_hint(diag_error(session->diags, NOWHERE,
                                 "the headers include '%s', which is for this machine, not for %s",
                                 file, target->given),
                      "%s", system_headers_hint(arena, target));
            return false;
        }
    }
    return true;
}

typedef struct {
    const ParseSession *session;
    const Decl *guess;
} GuessSearch;

static bool is_clangs_own(const ParseSession *session, const Decl *decl)
{
    return decl->loc.file &&
           text_starts_with(decl->loc.file, session->libclang->resource_directory);
}

// With no C library, clang makes each fast type the narrowest. Microsoft and gcc make these an int.
static void find_guess(void *context, const Decl *decl)
{
    GuessSearch *search = context;
    if (decl->kind != DECL_TYPEDEF || !is_clangs_own(search->session, decl))
        return;
    if (text_ends_with(decl->name, "int_fast16_t") ||
        (text_ends_with(decl->name, "int_fast8_t") && !search->session->request->target->is_msvc))
        search->guess = decl;
}

void system_headers_check_guesses(const ParseSession *session, const Model *model)
{
    const Target *target = session->request->target;
    if (!target || !session->libclang->resource_directory ||
        !(target->is_msvc ||
          (target_is_bare_metal(target) && !text_starts_with(target->arch, "wasm"))) ||
        strings_contain(session->users_arguments, "-ffreestanding"))
        return;
    GuessSearch search = {.session = session};
    FOR_EACH (decl, model->decls) {
        if (!is_clangs_own(session, decl))
            decl_visit_needs(decl, find_guess, &search);
        if (search.guess) {
            diag_hint(diag_error(session->diags, decl->loc,
                                 "only the C library of %s knows how wide '%s' is", target->given,
                                 search.guess->name),
                      "%s", system_headers_hint(session->arena, target));
            return;
        }
    }
}
