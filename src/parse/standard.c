// Knows the headers that come with the compiler or the system, which any C program can include.
#include "parse/steps.h"

#include "base/text.h"

// The headers of ISO C, then of POSIX, then the common ones of Linux, macOS and Windows.
static const char headers[] =
    " assert complex ctype errno fenv float inttypes iso646 limits locale math setjmp signal"
    " stdalign stdarg stdatomic stdbit stdbool stdckdint stddef stdint stdio stdlib stdnoreturn"
    " string tgmath threads time uchar wchar wctype"
    " aio arpa/inet dirent dlfcn fcntl fnmatch glob grp langinfo net/if netdb netinet/in"
    " netinet/tcp poll pthread pwd regex sched semaphore spawn strings sys/ipc sys/mman sys/msg"
    " sys/resource sys/select sys/sem sys/shm sys/socket sys/stat sys/statvfs sys/time sys/times"
    " sys/types sys/uio sys/un sys/utsname sys/wait syslog termios unistd utime"
    " alloca arm_neon byteswap endian features malloc memory sys/cdefs sys/epoll sys/file"
    " sys/ioctl sys/param sys/poll sys/syscall sys/sysmacros TargetConditionals"
    " basetsd crtdefs io process windef windows winsock2 ws2tcpip ";

// Some compilers lack these, or have them in one language only.
static const char unportable_headers[] =
    " arm_neon complex iso646 stdalign stdatomic stdbit stdckdint stdnoreturn tgmath threads uchar ";

static const char markers[] =
    " _mingw bits/alltypes bits/wordsize corecrt stdc-predef sys/cdefs vcruntime winapifamily ";

static const char feature_macros[] =
    " FD_SETSIZE NOGDI NOMINMAX NOUSER NTDDI_VERSION NO_STRICT STRICT UNICODE WIN32_LEAN_AND_MEAN"
    " WINVER _DARWIN_USE_64_BIT_INODE _DARWIN_UNLIMITED_SELECT _FILE_OFFSET_BITS _LARGE_FILES"
    " _REENTRANT _THREAD_SAFE _TIME_BITS _UNICODE _USE_32BIT_TIME_T _USE_MATH_DEFINES _WIN32_IE"
    " _WIN32_WINNT _WINSOCKAPI_ _XOPEN_SOURCE_EXTENDED __APPLE_USE_RFC_3542 __EXTENSIONS__"
    " __FAVOR_BSD __MINGW_USE_VC2005_COMPAT __USE_GNU __USE_MINGW_ANSI_STDIO __USE_XOPEN ";

static bool is_listed(const char *list, const char *word, size_t length)
{
    for (const char *space = list; space[1]; space = strchr(space + 1, ' '))
        if (strncmp(space + 1, word, length) == 0 && space[length + 1] == ' ')
            return true;
    return false;
}

static bool is_listed_header(const char *list, const char *name)
{
    return text_ends_with(name, ".h") && is_listed(list, name, strlen(name) - strlen(".h"));
}

bool is_kernel_header(const char *name)
{
    return text_starts_with(name, "linux/") || text_starts_with(name, "asm/");
}

bool is_standard_header(const char *name)
{
    return is_kernel_header(name) || text_ends_with(name, "intrin.h") ||
           is_listed_header(headers, name);
}

bool is_portable_header(const char *name)
{
    return !is_kernel_header(name) && !text_ends_with(name, "intrin.h") &&
           !is_listed_header(unportable_headers, name);
}

// Libraries that are built for several processors include <bits/wordsize.h>.
bool is_private_header(const char *name)
{
    return text_starts_with(name, "bits/") && !text_equal(name, "bits/wordsize.h");
}

bool marks_c_library(const char *name)
{
    return is_listed_header(markers, name);
}

// _FORTIFY_SOURCE changes no type, and is for the program's own build to choose.
bool is_feature_macro(const char *name)
{
    if (name[0] == '_' && text_ends_with(name, "_SOURCE"))
        return !text_equal(name, "_FORTIFY_SOURCE");
    if (text_starts_with(name, "__STDC_WANT_"))
        return true;
    // This is asked of every macro, and few start as those in the list do.
    return is_one_of(name[0], "FNSUW_") && strstr(feature_macros, name) &&
           is_listed(feature_macros, name, strlen(name));
}
