#include "model/target.h"

#include "base/text.h"

#if defined(__x86_64__)
#define HOST_ARCH "x86_64"
#elif defined(__aarch64__)
#define HOST_ARCH "aarch64"
#elif defined(__i386__)
#define HOST_ARCH "i686"
#elif defined(__powerpc64__) && defined(__LITTLE_ENDIAN__)
#define HOST_ARCH "powerpc64le"
#elif defined(__riscv)
#define HOST_ARCH "riscv64"
#elif defined(__s390x__)
#define HOST_ARCH "s390x"
#else
#define HOST_ARCH "unknown"
#endif

#if defined(_WIN32)
#define HOST_SYSTEM "pc-windows-msvc"
#elif defined(__APPLE__)
#define HOST_SYSTEM "apple-darwin"
#elif defined(__linux__)
#define HOST_SYSTEM "unknown-linux-gnu"
#else
#define HOST_SYSTEM "unknown-unknown"
#endif

const char *const target_os_names[] = {"linux", "windows", "macos", "other", NULL};

typedef struct {
    const char *from, *to;
} Rename;

// The parts of a triple that Rust spells in a way that clang does not know.
static const char *clang_part(const char *part, bool is_arch)
{
    static const Rename arch_prefixes[] = {{"riscv64", "riscv64"}, {"riscv32", "riscv32"}};
    static const Rename others[] = {
        {"sim", "simulator"}, {"espidf", "elf"}, {"gnullvm", "gnu"}, {"uefi", "windows"}};
    for (size_t i = 0; is_arch && i < COUNT(arch_prefixes); i++)
        if (text_starts_with(part, arch_prefixes[i].from))
            return arch_prefixes[i].to;
    for (size_t i = 0; !is_arch && i < COUNT(others); i++)
        if (text_equal(part, others[i].from))
            return others[i].to;
    return part;
}

static const char *arch_family(const char *arch)
{
    static const Rename prefixes[] = {
        {"x86_64", "x86_64"}, {"amd64", "x86_64"}, {"i486", "i386"},
        {"i586", "i386"},     {"i686", "i386"},    {"arm64", "aarch64"},
        {"arm", "arm"},       {"thumb", "arm"},    {"ppc64le", "powerpc64le"}};
    for (size_t i = 0; i < COUNT(prefixes); i++)
        if (text_starts_with(arch, prefixes[i].from))
            return prefixes[i].to;
    return arch;
}

static TargetOs os_of(const char *triple)
{
    if (strstr(triple, "-linux"))
        return OS_LINUX;
    if (strstr(triple, "-windows") || strstr(triple, "-mingw"))
        return OS_WINDOWS;
    return strstr(triple, "-apple") ? OS_MACOS : OS_OTHER;
}

Target target_from_triple(Arena *arena, const char *triple)
{
    Strings parts = strings_split(arena, triple, "-");
    FOR_EACH (part, parts)
        parts.items[part_index] = clang_part(part, part_index == 0);
    Target target = {.triple = strings_join(arena, parts, "-"),
                     .arch = parts.count ? arch_family(parts.items[0]) : ""};
    target.os = os_of(target.triple);
    target.is_msvc = target.os == OS_WINDOWS && !strstr(target.triple, "-gnu") &&
                     !strstr(target.triple, "-mingw");
    return target;
}

Target target_host(Arena *arena)
{
    return target_from_triple(arena, HOST_ARCH "-" HOST_SYSTEM);
}

bool target_is(const Target *target, const char *arch)
{
    return text_equal(target->arch, arch);
}

bool target_has_gcc(const Target *target)
{
    return target->os != OS_MACOS && !target->is_msvc && !strstr(target->triple, "-android");
}

const char *target_multiarch(Arena *arena, const Target *target)
{
    const char *system = strstr(target->triple, "-linux-");
    return CONCAT(arena, target->arch, system ? system : "-linux-gnu");
}

bool target_prefixes_symbols(const Target *target)
{
    return target->os == OS_MACOS || (target->os == OS_WINDOWS && target_is(target, "i386"));
}

bool target_has_signed_char(const Target *target)
{
    static const char *const unsigned_on[] = {"aarch64", "arm", "powerpc", "riscv", "s390x"};
    for (size_t i = 0; i < COUNT(unsigned_on); i++)
        if (text_starts_with(target->arch, unsigned_on[i]))
            return target->os == OS_MACOS || target->os == OS_WINDOWS;
    return true;
}
