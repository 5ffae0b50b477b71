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
    Target target = {.given = triple, .triple = triple_for_clang(arena, triple)};
    target.arch = arch_family(arena_strndup(arena, target.triple, strcspn(target.triple, "-")));
    target.os = os_of(target.triple);
    target.is_msvc = target.os == OS_WINDOWS && !strstr(target.triple, "-gnu") &&
                     !strstr(target.triple, "-mingw") && !strstr(target.triple, "-cygnus");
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

bool target_uses_elf(const Target *target)
{
    return target->os != OS_WINDOWS && target->os != OS_MACOS && !strstr(target->triple, "-aix") &&
           !strstr(target->triple, "-cygwin") && !text_starts_with(target->arch, "wasm");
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

static const struct {
    unsigned machine;
    const char *arch;
    const char *if_32_bit, *if_big_endian; // where the family then has another name
} elf_machines[] = {
    {3, .arch = "i386"},      {21, "powerpc64le", .if_big_endian = "powerpc64"},
    {40, .arch = "arm"},      {62, .arch = "x86_64"},
    {183, .arch = "aarch64"}, {243, "riscv64", .if_32_bit = "riscv32"},
};

const char *target_arch_of_elf(unsigned machine, bool is_64_bit, bool is_big_endian)
{
    for (size_t i = 0; i < COUNT(elf_machines); i++) {
        if (elf_machines[i].machine != machine)
            continue;
        if (!is_64_bit && elf_machines[i].if_32_bit)
            return elf_machines[i].if_32_bit;
        if (is_big_endian && elf_machines[i].if_big_endian)
            return elf_machines[i].if_big_endian;
        return elf_machines[i].arch;
    }
    return NULL;
}

bool target_has_elf_machine(const Target *target)
{
    for (size_t i = 0; i < COUNT(elf_machines); i++)
        if (target_is(target, elf_machines[i].arch))
            return true;
    return false;
}
