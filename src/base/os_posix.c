#define _GNU_SOURCE // dladdr, mkstemps and environ

#include "base/os.h"

#include "base/text.h"

#include <dirent.h>
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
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

enum { STACK_SIZE = 256 << 20, HEAP_RESERVE = 128 << 20, READ_SIZE = 64 << 10 };

typedef struct Temporary {
    const char *path;
    struct Temporary *next;
} Temporary;

// Global because a signal handler reads them.
static Temporary *volatile temporaries;
static const char *volatile crash_message;
static volatile sig_atomic_t defers_interruptions, deferred_signal;

const char *os_error(void)
{
    return strerror(errno);
}

static void remove_temporaries(void)
{
    for (const Temporary *file = temporaries; file; file = file->next)
        if (unlink(file->path) != 0)
            rmdir(file->path);
}

static void explain_crash(int number)
{
    (void)number;
    remove_temporaries();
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
    remove_temporaries();
    signal(number, SIG_DFL);
    raise(number);
}

void os_defer_interruptions(bool defers)
{
    defers_interruptions = defers;
    if (!defers && deferred_signal)
        remove_temporaries_and_die(deferred_signal);
}

typedef struct {
    int (*run)(int, char **);
    int argc;
    char **argv;
    int status;
} MainCall;

static void *call_main(void *data)
{
    MainCall *call = data;
    call->status = call->run(call->argc, call->argv);
    return NULL;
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

    MainCall call = {run, argc, argv, 0};
    pthread_attr_t attributes;
    pthread_t thread;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_SIZE);
    if (pthread_create(&thread, &attributes, call_main, &call) == 0)
        pthread_join(thread, NULL);
    else
        call_main(&call);
    pthread_attr_destroy(&attributes);
    return call.status;
}

void os_expect_large_heap(void)
{
#ifdef __GLIBC__
    // A third of a parse goes on page faults, so the heap grows once, and into huge pages.
    mallopt(M_MMAP_THRESHOLD, 2 << 20);
    mallopt(M_TRIM_THRESHOLD, INT_MAX);
    mallopt(M_TOP_PAD, HEAP_RESERVE);
    char *start = sbrk(0);
    void *volatile growth = malloc(1 << 20);
    free(growth);
    mallopt(M_TOP_PAD, 1 << 20);
    madvise(start, (size_t)((char *)sbrk(0) - start), MADV_HUGEPAGE);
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

static bool read_all(int descriptor, size_t limit, size_t expected, Buf *into)
{
    for (size_t step = expected + 1; limit > 0; step = READ_SIZE) {
        step = step < limit ? step : limit;
        ssize_t count = read(descriptor, buf_reserve(into, step), step);
        if (count < 0)
            return false;
        into->length += (size_t)count;
        limit -= (size_t)count;
        if (count == 0 || (size_t)count == expected)
            break;
        expected = 0;
    }
    return true;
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
    read_all(ends[0], SIZE_MAX, 0, output);
    close(ends[0]);

    int status;
    errno = failure ? failure : EINTR;
    if (failure || waitpid(child, &status, 0) < 0 || !WIFEXITED(status))
        return -1;
    return WEXITSTATUS(status);
}

FileKind os_file_kind(const char *path)
{
    struct stat file;
    if (stat(path, &file) != 0)
        return FILE_MISSING;
    if (S_ISREG(file.st_mode))
        return FILE_REGULAR;
    return S_ISDIR(file.st_mode) ? FILE_DIRECTORY : FILE_SPECIAL;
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

uint64_t os_file_size(const char *path)
{
    struct stat file;
    return stat(path, &file) == 0 ? (uint64_t)file.st_size : 0;
}

bool os_is_newer(const char *a, const char *b)
{
    struct stat first, second;
    if (stat(a, &first) != 0 || stat(b, &second) != 0)
        return false;
    if (first.st_mtim.tv_sec != second.st_mtim.tv_sec)
        return first.st_mtim.tv_sec > second.st_mtim.tv_sec;
    return first.st_mtim.tv_nsec > second.st_mtim.tv_nsec;
}

bool os_same_file(const char *a, const char *b)
{
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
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

// Closes the file, and keeps the reason for an earlier failure.
static bool finish(int descriptor, bool succeeded)
{
    int reason = errno;
    bool closed = close(descriptor) == 0;
    if (!succeeded)
        errno = reason;
    return succeeded && closed;
}

bool os_read_file(const char *path, size_t limit, Buf *into)
{
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return false;
    struct stat file;
    return finish(descriptor, fstat(descriptor, &file) == 0 &&
                                  read_all(descriptor, limit, (size_t)file.st_size, into));
}

bool os_read_at(const char *path, uint64_t offset, void *into, size_t size)
{
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    return descriptor >= 0 &&
           finish(descriptor, pread(descriptor, into, size, (off_t)offset) == (ssize_t)size);
}

static bool write_all(int descriptor, const char *bytes, size_t length)
{
    for (size_t written = 0; written < length;) {
        ssize_t count = write(descriptor, bytes + written, length - written);
        if (count < 0)
            return false;
        written += (size_t)count;
    }
    return true;
}

bool os_write_file(const char *path, const Buf *contents)
{
    // Truncating an empty file makes ext4 flush it on closing, so only a used one is.
    struct stat file;
    int truncation = stat(path, &file) == 0 && file.st_size > 0 ? O_TRUNC : 0;
    int descriptor = open(path, O_WRONLY | O_CREAT | O_CLOEXEC | truncation, 0666);
    return descriptor >= 0 &&
           finish(descriptor, write_all(descriptor, contents->bytes, contents->length));
}

static bool copy_all(int from, int to)
{
    char bytes[4 * READ_SIZE];
    ssize_t count;
    while ((count = read(from, bytes, sizeof bytes)) > 0)
        if (!write_all(to, bytes, (size_t)count))
            return false;
    return count == 0;
}

bool os_copy_file(const char *from, const char *to)
{
    int source = open(from, O_RDONLY | O_CLOEXEC);
    if (source < 0)
        return false;
    int copy = open(to, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    return finish(source, copy >= 0 && finish(copy, copy_all(source, copy)));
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

void os_mark_temporary(Arena *arena, const char *path)
{
    Temporary *file = ARENA_NEW(arena, Temporary);
    *file = (Temporary){path, temporaries};
    temporaries = file;
}

const char *os_temporary_folder(Arena *arena, const char *directory)
{
    char *path = CONCAT(arena, directory, "/.sdkbind-XXXXXX");
    if (!mkdtemp(path))
        return NULL;
    os_mark_temporary(arena, path);
    return path;
}

const char *os_temporary_file(Arena *arena, const char *directory, const char *suffix)
{
    if (!directory)
        directory = os_real_path(arena, os_getenv("TMPDIR") ? os_getenv("TMPDIR") : "/tmp");
    if (!directory)
        return NULL;
    char *path = CONCAT(arena, directory, "/.sdkbind-XXXXXX", suffix);
    int descriptor = mkstemps(path, (int)strlen(suffix));
    if (descriptor < 0)
        return NULL;
    close(descriptor);
    os_mark_temporary(arena, path);
    return path;
}

static void forget_temporary(const char *path)
{
    Temporary *volatile *link = &temporaries;
    while (*link && (*link)->path != path)
        link = &(*link)->next;
    if (*link)
        *link = (*link)->next;
}

void os_remove_temporary(const char *path)
{
    remove(path);
    forget_temporary(path);
}

bool os_replace_with_temporary(const char *path, const char *temporary)
{
    mode_t mask = umask(0);
    umask(mask);
    struct stat old;
    mode_t mode = stat(path, &old) == 0 ? old.st_mode & 0777 : 0666 & ~mask;
    if (chmod(temporary, mode) != 0 || rename(temporary, path) != 0)
        return false;
    forget_temporary(temporary);
    return true;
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
