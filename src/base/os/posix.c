// The side of this module for Linux, macOS and their kind.
#define _GNU_SOURCE // dladdr, mkstemps and environ

#include "base/os/system.h"

#ifndef _WIN32

#include "base/text.h"

#include <dirent.h>
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __GLIBC__
#include <limits.h>
#include <malloc.h>
#include <sys/mman.h>
#else
extern char **environ;
#endif

#ifdef __APPLE__
#define st_mtim st_mtimespec
#endif

// Global because a signal handler reads them.
static const char *volatile crash_message;
static volatile sig_atomic_t defers_interruptions, deferred_signal;

static void explain_crash(int number)
{
    (void)number;
    temporaries_remove_all();
    ssize_t written = write(STDERR_FILENO, crash_message, strlen(crash_message));
    (void)written;
    _exit(EXIT_FAILURE);
}

void os_explain_crashes(const char *message)
{
    static const int crashes[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGTRAP, SIGABRT};
    static struct sigaction earlier[COUNT(crashes)];
    // The handler needs a stack of its own, because running out of stack is the usual cause.
    static char stack[64 << 10];
    stack_t current;
    if (sigaltstack(NULL, &current) == 0 && current.ss_flags & SS_DISABLE)
        sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, NULL);
    struct sigaction action = {.sa_handler = explain_crash, .sa_flags = SA_ONSTACK};
    crash_message = message;
    for (size_t i = 0; i < COUNT(crashes); i++)
        sigaction(crashes[i], message ? &action : &earlier[i], message ? &earlier[i] : NULL);
}

static void remove_temporaries_and_die(int number)
{
    if (defers_interruptions) {
        deferred_signal = number;
        return;
    }
    // NOLINTNEXTLINE(bugprone-signal-handler,cert-msc54-cpp,cert-sig30-c): it only unlinks
    temporaries_remove_all();
    signal(number, SIG_DFL);
    raise(number);
}

void os_defer_interruptions(bool defers)
{
    defers_interruptions += defers ? 1 : -1;
    if (!defers_interruptions && deferred_signal)
        remove_temporaries_and_die(deferred_signal);
}

struct OsThread {
    pthread_t handle;
    void (*work)(void *);
    void *data;
};

static void *call_work(void *data)
{
    const OsThread *thread = data;
    thread->work(thread->data);
    return NULL;
}

OsThread *os_start_thread(Arena *arena, void (*work)(void *), void *data)
{
    OsThread *thread = ARENA_NEW(arena, OsThread);
    *thread = (OsThread){.work = work, .data = data};
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_SIZE);
    bool has_started = pthread_create(&thread->handle, &attributes, call_work, thread) == 0;
    pthread_attr_destroy(&attributes);
    return has_started ? thread : NULL;
}

void os_join_thread(OsThread *thread)
{
    pthread_join(thread->handle, NULL);
}

int os_start(int (*run)(int argc, char **argv), int argc, char **argv)
{
    static const int interruptions[] = {SIGHUP, SIGINT, SIGTERM};
    for (size_t i = 0; i < COUNT(interruptions); i++)
        if (signal(interruptions[i], remove_temporaries_and_die) == SIG_IGN)
            signal(interruptions[i], SIG_IGN);
    // A closed pipe or a size limit then fails the write, which is reported and cleaned up.
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
#ifdef __GLIBC__
    mallopt(M_ARENA_MAX, 1); // a thread's own heap would grow a page at a time
#endif
    return call_on_deep_stack(run, argc, argv);
}

#ifdef __GLIBC__
// It costs only addresses, so it is smaller only where those are scarce.
static int heap_reserve(void)
{
    struct rlimit limit;
    bool is_roomy = sizeof(void *) == sizeof(uint64_t) && getrlimit(RLIMIT_AS, &limit) == 0 &&
                    limit.rlim_cur == RLIM_INFINITY;
    return is_roomy ? 512 << 20 : 128 << 20;
}
#endif

void os_expect_large_heap(void)
{
#ifdef __GLIBC__
    // A third of a parse goes on page faults, so the heap grows once, and into huge pages.
    mallopt(M_MMAP_THRESHOLD, 2 << 20);
    mallopt(M_TRIM_THRESHOLD, INT_MAX);
    mallopt(M_TOP_PAD, heap_reserve());
    char *start = sbrk(0);
    void *volatile growth = malloc(1 << 20);
    free(growth);
    mallopt(M_TOP_PAD, 1 << 20);
    madvise(start, (size_t)((char *)sbrk(0) - start), MADV_HUGEPAGE);
#endif
}

void os_trim_heap(void)
{
#ifdef __GLIBC__
    malloc_trim((size_t)heap_reserve());
#endif
}

_Noreturn void os_exit(int status)
{
#if defined(__SANITIZE_ADDRESS__) || defined(SDKBIND_COVERAGE)
    exit(status); // their reports are written by exit handlers
#else
    fflush(NULL);
    _exit(status);
#endif
}

const char *os_getenv(const char *name)
{
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

void os_setenv(const char *name, const char *value)
{
    setenv(name, value, 1);
}

bool os_wants_colour(FILE *stream)
{
    const char *terminal = os_getenv("TERM");
    return !os_getenv("NO_COLOR") && terminal && !text_equal(terminal, "dumb") &&
           isatty(fileno(stream));
}

int os_run(Strings arguments, Buf *output)
{
    int ends[2];
    if (pipe(ends) != 0)
        return -1;
    char **argv = ARENA_ARRAY(output->arena, char *, arguments.count + 1);
    FOR_EACH (argument, arguments)
        argv[argument_index] = (char *)argument;

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDERR_FILENO);
    posix_spawn_file_actions_addclose(&actions, ends[0]);
    pid_t child;
    int failure = posix_spawnp(&child, arguments.items[0], &actions, NULL, argv, environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    descriptor_read_all(ends[0], SIZE_MAX, 0, output);
    close(ends[0]);

    int status;
    errno = failure ? failure : EINTR;
    if (failure || waitpid(child, &status, 0) < 0 || !WIFEXITED(status))
        return -1;
    return WEXITSTATUS(status);
}

bool os_is_executable(const char *path)
{
    return access(path, X_OK) == 0 && os_file_kind(path) == FILE_REGULAR;
}

bool os_is_link(const char *path)
{
    struct stat file;
    return lstat(path, &file) == 0 && S_ISLNK(file.st_mode);
}

const char *os_real_path(Arena *arena, const char *path)
{
    char *real = realpath(path, NULL);
    const char *copy = real ? arena_strdup(arena, real) : NULL;
    free(real);
    return copy;
}

Strings os_list_directory(Arena *arena, const char *path)
{
    Strings names = {0};
    DIR *directory = opendir(path);
    if (!directory)
        return names;
    for (const struct dirent *entry; (entry = readdir(directory));)
        if (!text_equal(entry->d_name, ".") && !text_equal(entry->d_name, ".."))
            LIST_PUSH(arena, &names, arena_strdup(arena, entry->d_name));
    closedir(directory);
    return names;
}

bool os_make_directory(const char *path)
{
    return mkdir(path, 0777) == 0 || errno == EEXIST;
}

unsigned long system_process_id(void)
{
    return (unsigned long)getpid();
}

bool system_is_running(unsigned long process_id)
{
    return process_id > 0 && process_id <= INT32_MAX &&
           (kill((pid_t)process_id, 0) == 0 || errno == EPERM);
}

bool os_make_executable(const char *path)
{
    return chmod(path, 0700) == 0;
}

bool os_copy_permissions(const char *from, const char *to)
{
    struct stat file;
    return stat(from, &file) == 0 && chmod(to, file.st_mode & 0777) == 0;
}

bool os_rename(const char *from, const char *to)
{
    return rename(from, to) == 0;
}

int system_open(const char *path, OpenMode mode)
{
    static const int flags[] = {[OPEN_TO_READ] = O_RDONLY,
                                [OPEN_TO_WRITE] = O_WRONLY | O_CREAT,
                                [OPEN_TO_OVERWRITE] = O_WRONLY | O_CREAT | O_TRUNC,
                                [OPEN_NEW] = O_WRONLY | O_CREAT | O_EXCL};
    return open(path, flags[mode] | O_CLOEXEC, 0666);
}

FileFacts system_examine(const char *path)
{
    struct stat file;
    if (stat(path, &file) != 0)
        return (FileFacts){FILE_MISSING, 0, 0, 0, 0};
    FileKind other = S_ISDIR(file.st_mode) ? FILE_DIRECTORY : FILE_SPECIAL;
    return (FileFacts){.kind = S_ISREG(file.st_mode) ? FILE_REGULAR : other,
                       .size = (uint64_t)file.st_size,
                       .modified = (int64_t)file.st_mtim.tv_sec * 1000000000 + file.st_mtim.tv_nsec,
                       .device = (uint64_t)file.st_dev,
                       .number = (uint64_t)file.st_ino};
}

bool system_make_private(char *pattern, size_t suffix_length, bool is_folder)
{
    if (is_folder)
        return mkdtemp(pattern) != NULL;
    int descriptor = mkstemps(pattern, (int)suffix_length);
    return descriptor >= 0 && close(descriptor) == 0;
}

const char *system_temporary_root(Arena *arena)
{
    return os_real_path(arena, os_getenv("TMPDIR") ? os_getenv("TMPDIR") : "/tmp");
}

bool system_make_public(const char *file, const char *path)
{
    mode_t mask = umask(0);
    umask(mask);
    return os_file_kind(path) == FILE_MISSING ? chmod(file, 0666 & ~mask) == 0
                                              : os_copy_permissions(path, file);
}

bool os_remove(const char *path)
{
    return rmdir(path) == 0 || unlink(path) == 0;
}

void *os_load_library(const char *path)
{
    return dlopen(path, RTLD_LAZY | RTLD_LOCAL);
}

void *os_library_symbol(void *library, const char *name)
{
    return dlsym(library, name);
}

const char *os_library_path(Arena *arena, const void *symbol)
{
    Dl_info found;
    return dladdr(symbol, &found) ? arena_strdup(arena, found.dli_fname) : NULL;
}

const char *os_library_error(void)
{
    return dlerror();
}

#endif
