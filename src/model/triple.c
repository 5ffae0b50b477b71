// Translates the triples that rustc knows into clang's, with the flags that make clang follow the
// target's usual C compiler.
#include "model/target.h"

#include "base/text.h"

typedef struct {
    const char *from, *to;
} Rewrite;

// Rust adds an instruction set's extensions to its name.
static const char *clang_arch(const char *arch)
{
    static const Rewrite prefixes[] = {
        {"riscv64", "riscv64"},      {"riscv32", "riscv32"},    {"wasm32", "wasm32"},
        {"thumbv7neon", "thumbv7a"}, {"aarch64v8r", "aarch64"},
    };
    for (size_t i = 0; i < COUNT(prefixes); i++)
        if (text_starts_with(arch, prefixes[i].from))
            return prefixes[i].to;
    return arch;
}

const char *triple_for_clang(Arena *arena, const char *triple)
{
    // The first that matches is used.
    static const Rewrite endings[] = {
        {"-sim", "-simulator"},
        {"-espidf", "-elf"},
        {"-gnullvm", "-gnu"},
        {"i686-unknown-uefi", "i686-unknown-windows-gnu"},
        {"-uefi", "-windows"},
        {"-illumos", "-solaris2.11"},
        {"armv6-unknown-freebsd", "armv6-unknown-freebsd-gnueabihf"},
        {"armv7-unknown-freebsd", "armv7-unknown-freebsd-gnueabihf"},
        {"-nintendo-3ds", "-none-eabihf"},
        {"-vex-v5", "-none-eabihf"},
        {"-sony-vita-newlibeabihf", "-none-eabihf"},
        {"-nintendo-switch-freestanding", "-none-elf"},
        {"-wali-linux-musl", "-unknown-linux-muslwali"},
        {"-softfloat", ""},
        {"-spe", ""},
        {"-sgx", "-elf"},
        {"-uclibc", "-gnu"},
        {"-uclibceabi", "-gnueabi"},
        {"-uclibceabihf", "-gnueabihf"},
        {"-gnuabiv2", "-gnu"},
        {"-gnuabiv2hf", "-gnu"},
        {"-gnuasan", "-gnu"},
        {"-gnumsan", "-gnu"},
        {"-gnutsan", "-gnu"},
        {"-gnuspe", "-gnu"},
        {"-muslspe", "-musl"},
    };
    const char *version = strstr(triple, "-qnx");
    size_t kept = version ? (size_t)(version - triple) : strlen(triple);
    const char *ending = "";
    for (size_t i = 0; !version && i < COUNT(endings); i++) {
        if (text_ends_with(triple, endings[i].from)) {
            kept -= strlen(endings[i].from);
            ending = endings[i].to;
            break;
        }
    }
    triple = CONCAT(arena, arena_strndup(arena, triple, kept), ending);
    size_t arch_length = strcspn(triple, "-");
    return CONCAT(arena, clang_arch(arena_strndup(arena, triple, arch_length)),
                  triple + arch_length);
}

const char *target_plain_triple(Arena *arena, const Target *target)
{
    const char *triple = target->given, *msvc = strstr(triple, "-msvc");
    return msvc ? arena_strndup(arena, triple, (size_t)(msvc - triple) + strlen("-msvc")) : triple;
}

bool target_is_bare_metal(const Target *target)
{
    static const char *const marks[] = {"-none", "-elf", "-nuttx", "-rtems", "-solid_asp3"};
    if (target->os != OS_OTHER)
        return strstr(target->given, "-uefi") != NULL;
    for (size_t i = 0; i < COUNT(marks); i++)
        if (strstr(target->triple, marks[i]))
            return true;
    return text_ends_with(target->triple, "-unknown-eabi") ||
           text_ends_with(target->triple, "-unknown-eabihf");
}

// Its floating-point registers decide the size of such types as jmp_buf.
static const char *riscv_flags(const char *triple)
{
    static const Rewrite prefixes[] = {
        {"riscv64gc-", "-march=rv64gc -mabi=lp64d"},
        {"riscv32gc-", "-march=rv32gc -mabi=ilp32d"},
        {"riscv32imafc-", "-march=rv32imafc -mabi=ilp32f"},
    };
    for (size_t i = 0; i < COUNT(prefixes); i++)
        if (text_starts_with(triple, prefixes[i].from))
            return prefixes[i].to;
    return "";
}

const char *target_implied_flags(const Target *target, bool is_cpp)
{
    // gcc, which builds most of these libraries, has these defaults, and clang does not.
    bool is_bare = target_is_bare_metal(target);
    if (is_bare && target_is(target, "arm"))
        return "-fshort-enums";
    bool is_mingw = target->os == OS_WINDOWS && !target->is_msvc && !is_bare &&
                    !strstr(target->given, "-gnullvm");
    if ((is_mingw || text_equal(target->given, "x86_64-pc-cygwin")) && !is_cpp)
        return "-fms-extensions"; // a member with a tag but no name is an anonymous member
    if (strstr(target->given, "-nto"))
        return "-D__QNX__ -D__QNXNTO__";
    return is_bare ? riscv_flags(target->given) : "";
}

// The vendor and a system's version do not change a layout; the C library can.
static const char *environment_of(const Target *target)
{
    const char *last = strrchr(target->triple, '-');
    if (target->os != OS_LINUX || !last)
        return "";
    return text_equal(last, "-linux") ? "-gnu" : last;
}

// The name of a system that TargetOs does not tell from others, without its version.
static Slice system_of(const Target *target)
{
    const char *vendor = strchr(target->triple, '-');
    const char *system = vendor ? strchr(vendor + 1, '-') : NULL;
    if (target->os == OS_LINUX || target->os == OS_WINDOWS || !system ||
        text_starts_with(system, "-darwin") || text_starts_with(system, "-macos"))
        return (Slice){"", 0};
    return (Slice){system, strcspn(system, "0123456789")};
}

bool targets_agree(const Target *a, const Target *b)
{
    return text_equal(a->arch, b->arch) && a->os == b->os && a->is_msvc == b->is_msvc &&
           text_equal(environment_of(a), environment_of(b));
}

bool targets_are_one(const Target *a, const Target *b)
{
    Slice first = system_of(a), second = system_of(b);
    return targets_agree(a, b) && first.length == second.length &&
           memcmp(first.start, second.start, first.length) == 0;
}
