// The side of this module for Windows. Names are UTF-8 in the program and UTF-16 here, and paths
// that come from the system get forward slashes.
#include "base/os/system.h"

#ifdef _WIN32

#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <windows.h>

#include <shellapi.h>

enum { LONGEST_TEXT = 32768, NAMES_TO_TRY = 100 };

// Conversions and the environment's values last as long as the process.
static _Thread_local Arena texts;
static CRITICAL_SECTION uninterruptible;
static const char *crash_message;

static wchar_t *wide(const char *text)
{
    int count = MultiByteToWideChar(CP_UTF8, 0, text, -1, NULL, 0);
    wchar_t *converted = ARENA_ARRAY(&texts, wchar_t, (size_t)count);
    MultiByteToWideChar(CP_UTF8, 0, text, -1, converted, count);
    return converted;
}

static char *narrow(Arena *arena, const wchar_t *text)
{
    int size = WideCharToMultiByte(CP_UTF8, 0, text, -1, NULL, 0, NULL, NULL);
    char *converted = arena_alloc(arena, (size_t)size);
    WideCharToMultiByte(CP_UTF8, 0, text, -1, converted, size, NULL, NULL);
    return converted;
}

static const char *narrow_path(Arena *arena, const wchar_t *text)
{
    char *path = narrow(arena, text);
    for (char *slash = path; (slash = strchr(slash, '\\'));)
        *slash = '/';
    if (text_starts_with(path, "//?/UNC/"))
        return CONCAT(arena, "/", path + strlen("//?/UNC"));
    return text_starts_with(path, "//?/") ? path + strlen("//?/") : path;
}

// Passes a result through, and leaves a failure's reason where os_error() looks.
static bool checked(BOOL succeeded)
{
    DWORD reason = succeeded ? ERROR_SUCCESS : GetLastError();
    if (reason == ERROR_FILE_NOT_FOUND || reason == ERROR_PATH_NOT_FOUND ||
        reason == ERROR_INVALID_NAME)
        errno = ENOENT;
    else if (reason == ERROR_ALREADY_EXISTS || reason == ERROR_FILE_EXISTS)
        errno = EEXIST;
    else if (reason == ERROR_DISK_FULL)
        errno = ENOSPC;
    else if (reason != ERROR_SUCCESS)
        errno = reason == ERROR_ACCESS_DENIED || reason == ERROR_SHARING_VIOLATION ? EACCES : EIO;
    return succeeded;
}

// Runs on a thread of its own. The lock is never released, because the process then ends.
static BOOL WINAPI on_interruption(DWORD event)
{
    (void)event;
    EnterCriticalSection(&uninterruptible);
    temporaries_remove_all();
    return FALSE;
}

void os_defer_interruptions(bool defers)
{
    (defers ? EnterCriticalSection : LeaveCriticalSection)(&uninterruptible);
}

static LONG WINAPI explain_crash(EXCEPTION_POINTERS *exception)
{
    (void)exception;
    temporaries_remove_all();
    fputs(crash_message, stderr);
    os_exit(EXIT_FAILURE);
}

void os_explain_crashes(const char *message)
{
    crash_message = message;
    SetUnhandledExceptionFilter(message ? explain_crash : NULL);
}

struct OsThread {
    HANDLE handle;
    void (*work)(void *);
    void *data;
};

static DWORD WINAPI call_work(void *data)
{
    const OsThread *thread = data;
    thread->work(thread->data);
    return 0;
}

OsThread *os_start_thread(Arena *arena, void (*work)(void *), void *data)
{
    OsThread *thread = ARENA_NEW(arena, OsThread);
    *thread = (OsThread){.work = work, .data = data};
    thread->handle =
        CreateThread(NULL, STACK_SIZE, call_work, thread, STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
    return thread->handle ? thread : NULL;
}

void os_join_thread(OsThread *thread)
{
    WaitForSingleObject(thread->handle, INFINITE);
    CloseHandle(thread->handle);
}

int os_start(int (*run)(int argc, char **argv), int argc, char **argv)
{
    InitializeCriticalSection(&uninterruptible);
    SetConsoleCtrlHandler(on_interruption, TRUE);
    _setmode(_fileno(stdout), _O_BINARY);
    // main's arguments are in the system's code page, which cannot hold every name.
    wchar_t **words = CommandLineToArgvW(GetCommandLineW(), &argc);
    argv = ARENA_ARRAY(&texts, char *, (size_t)argc + 1);
    for (int i = 0; i < argc; i++)
        argv[i] = narrow(&texts, words[i]);
    return call_on_deep_stack(run, argc, argv);
}

// Windows gives large pages only to privileged processes.
void os_expect_large_heap(void)
{
}

void os_trim_heap(void)
{
}

_Noreturn void os_exit(int status)
{
    fflush(NULL);
    _exit(status);
}

const char *os_getenv(const char *name)
{
    const wchar_t *value = _wgetenv(wide(name));
    return value && *value ? narrow(&texts, value) : NULL;
}

void os_setenv(const char *name, const char *value)
{
    const wchar_t *assignment = wide(CONCAT(&texts, name, "=", value));
    _wputenv(assignment);
    // libclang's C runtime may be another than ours, with its own copy of the environment.
    HMODULE universal = GetModuleHandleW(L"ucrtbase.dll");
    void (*put)(void) = universal ? (void (*)(void))GetProcAddress(universal, "_wputenv") : NULL;
    if (put)
        ((int (*)(const wchar_t *))put)(assignment);
}

bool os_wants_colour(FILE *stream)
{
    HANDLE console = (HANDLE)_get_osfhandle(_fileno(stream));
    DWORD mode;
    return !os_getenv("NO_COLOR") && GetConsoleMode(console, &mode) &&
           SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

// A child splits its command line itself. Backslashes are special only before a quote.
static void write_argument(Buf *line, const char *argument)
{
    buf_puts(line, line->length ? " \"" : "\"");
    for (const char *at = argument;; at++) {
        size_t backslashes = strspn(at, "\\");
        at += backslashes;
        buf_repeat(line, '\\', *at == '"' || !*at ? backslashes * 2 + (*at == '"') : backslashes);
        buf_putc(line, *at ? *at : '"');
        if (!*at)
            return;
    }
}

int os_run(Strings arguments, Buf *output)
{
    Buf line = buf_new(output->arena);
    FOR_EACH (argument, arguments)
        write_argument(&line, argument);
    HANDLE from_child, to_parent;
    if (!checked(CreatePipe(&from_child, &to_parent, NULL, 0)))
        return -1;
    SetHandleInformation(to_parent, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    STARTUPINFOW start = {.cb = sizeof start,
                          .dwFlags = STARTF_USESTDHANDLES,
                          .hStdOutput = to_parent,
                          .hStdError = to_parent};
    PROCESS_INFORMATION child;
    bool has_started = checked(CreateProcessW(NULL, wide(buf_text(&line)), NULL, NULL, TRUE, 0,
                                              NULL, NULL, &start, &child));
    CloseHandle(to_parent);
    int descriptor = _open_osfhandle((intptr_t)from_child, _O_RDONLY | _O_BINARY);
    DWORD status = (DWORD)-1;
    if (has_started) {
        descriptor_read_all(descriptor, SIZE_MAX, 0, output);
        WaitForSingleObject(child.hProcess, INFINITE);
        GetExitCodeProcess(child.hProcess, &status);
        CloseHandle(child.hProcess);
        CloseHandle(child.hThread);
    }
    _close(descriptor);
    return (int)status < 0 ? -1 : (int)status;
}

int system_open(const char *path, OpenMode mode)
{
    static const int flags[] = {[OPEN_TO_READ] = _O_RDONLY,
                                [OPEN_TO_WRITE] = _O_WRONLY | _O_CREAT,
                                [OPEN_TO_OVERWRITE] = _O_WRONLY | _O_CREAT | _O_TRUNC,
                                [OPEN_NEW] = _O_WRONLY | _O_CREAT | _O_EXCL};
    return _wopen(wide(path), flags[mode] | _O_BINARY | _O_NOINHERIT, _S_IREAD | _S_IWRITE);
}

// A handle that can only be asked about the file or folder. NULL if there is none.
static HANDLE open_to_ask(const char *path)
{
    HANDLE file = CreateFileW(wide(path), 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                              NULL, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
    return checked(file != INVALID_HANDLE_VALUE) ? file : NULL;
}

static uint64_t joined(DWORD high, DWORD low)
{
    return (uint64_t)high << 32 | low;
}

FileFacts system_examine(const char *path)
{
    HANDLE file = open_to_ask(path);
    FileFacts facts = {.kind = file ? FILE_SPECIAL : FILE_MISSING};
    BY_HANDLE_FILE_INFORMATION info;
    if (file && GetFileType(file) == FILE_TYPE_DISK && GetFileInformationByHandle(file, &info))
        facts =
            (FileFacts){.kind = info.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? FILE_DIRECTORY
                                                                                 : FILE_REGULAR,
                        .size = joined(info.nFileSizeHigh, info.nFileSizeLow),
                        .modified = (int64_t)joined(info.ftLastWriteTime.dwHighDateTime,
                                                    info.ftLastWriteTime.dwLowDateTime),
                        .device = info.dwVolumeSerialNumber,
                        .number = joined(info.nFileIndexHigh, info.nFileIndexLow)};
    if (file)
        CloseHandle(file);
    return facts;
}

bool os_is_executable(const char *path)
{
    return os_file_kind(path) == FILE_REGULAR;
}

bool os_is_link(const char *path)
{
    DWORD attributes = GetFileAttributesW(wide(path));
    return attributes != INVALID_FILE_ATTRIBUTES && attributes & FILE_ATTRIBUTE_REPARSE_POINT;
}

const char *os_real_path(Arena *arena, const char *path)
{
    wchar_t real[LONGEST_TEXT];
    HANDLE file = open_to_ask(path);
    bool is_found = file && checked(GetFinalPathNameByHandleW(file, real, LONGEST_TEXT, 0) != 0);
    if (file)
        CloseHandle(file);
    return is_found ? narrow_path(arena, real) : NULL;
}

Strings os_list_directory(Arena *arena, const char *path)
{
    Strings names = {0};
    WIN32_FIND_DATAW entry;
    HANDLE search = FindFirstFileW(wide(CONCAT(arena, path, "/*")), &entry);
    if (search == INVALID_HANDLE_VALUE)
        return names;
    do {
        const char *name = narrow(arena, entry.cFileName);
        if (!text_equal(name, ".") && !text_equal(name, ".."))
            LIST_PUSH(arena, &names, name);
    } while (FindNextFileW(search, &entry));
    FindClose(search);
    return names;
}

bool os_make_directory(const char *path)
{
    return checked(CreateDirectoryW(wide(path), NULL)) || errno == EEXIST;
}

// A file takes its permissions from its folder, and the user's temporary folder is private.
unsigned long system_process_id(void)
{
    return GetCurrentProcessId();
}

bool system_is_running(unsigned long process_id)
{
    HANDLE process = OpenProcess(SYNCHRONIZE, FALSE, process_id);
    if (!process)
        return GetLastError() == ERROR_ACCESS_DENIED;
    bool is_running = WaitForSingleObject(process, 0) == WAIT_TIMEOUT;
    CloseHandle(process);
    return is_running;
}

bool os_make_executable(const char *path)
{
    return os_file_kind(path) != FILE_MISSING;
}

bool os_copy_permissions(const char *from, const char *to)
{
    return os_file_kind(from) != FILE_MISSING && os_file_kind(to) != FILE_MISSING;
}

bool system_make_public(const char *file, const char *path)
{
    (void)path;
    return os_file_kind(file) != FILE_MISSING;
}

bool os_rename(const char *from, const char *to)
{
    return checked(MoveFileExW(wide(from), wide(to), MOVEFILE_REPLACE_EXISTING));
}

bool system_make_private(char *pattern, size_t suffix_length, bool is_folder)
{
    static unsigned count;
    char *unique = pattern + strlen(pattern) - suffix_length - strlen("XXXXXX");
    for (int tries = 0; tries < NAMES_TO_TRY; tries++) {
        unsigned number = (unsigned)GetCurrentProcessId() * 4099 + count++;
        memcpy(unique, arena_printf(&texts, "%06x", number & 0xffffff), strlen("XXXXXX"));
        int descriptor = is_folder ? -1 : system_open(pattern, OPEN_NEW);
        if (is_folder ? checked(CreateDirectoryW(wide(pattern), NULL)) : descriptor >= 0)
            return is_folder || _close(descriptor) == 0;
        if (errno != EEXIST)
            break;
    }
    return false;
}

const char *system_temporary_root(Arena *arena)
{
    wchar_t folder[LONGEST_TEXT];
    return checked(GetTempPathW(LONGEST_TEXT, folder) != 0)
               ? os_real_path(arena, narrow(arena, folder))
               : NULL;
}

bool os_remove(const char *path)
{
    return checked(RemoveDirectoryW(wide(path)) || DeleteFileW(wide(path)));
}

void *os_load_library(const char *path)
{
    wchar_t *name = wide(path);
    for (wchar_t *slash = name; (slash = wcschr(slash, L'/'));)
        *slash = L'\\';
    // Never the current folder, which may hold anything.
    DWORD beside_it = wcschr(name, L'\\') ? LOAD_LIBRARY_SEARCH_DLL_LOAD_DIR : 0;
    return LoadLibraryExW(name, NULL, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS | beside_it);
}

void *os_library_symbol(void *library, const char *name)
{
    return (void *)GetProcAddress(library, name);
}

const char *os_library_path(Arena *arena, const void *symbol)
{
    HMODULE library;
    wchar_t path[LONGEST_TEXT];
    bool is_found = GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS, symbol, &library) &&
                    GetModuleFileNameW(library, path, LONGEST_TEXT);
    return is_found ? narrow_path(arena, path) : NULL;
}

const char *os_library_error(void)
{
    wchar_t message[512] = L"";
    FormatMessageW(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS |
                       FORMAT_MESSAGE_MAX_WIDTH_MASK,
                   NULL, GetLastError(), 0, message, COUNT(message), NULL);
    return narrow(&texts, message);
}

#endif
