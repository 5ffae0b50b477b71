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

bool is_standard_header(const char *name)
{
    if (text_starts_with(name, "linux/") || text_starts_with(name, "asm/") ||
        text_ends_with(name, "intrin.h"))
        return true;
    if (!text_ends_with(name, ".h"))
        return false;
    size_t length = strlen(name) - strlen(".h");
    for (const char *space = headers; space[1]; space = strchr(space + 1, ' '))
        if (strncmp(space + 1, name, length) == 0 && space[length + 1] == ' ')
            return true;
    return false;
}
