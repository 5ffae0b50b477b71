// The lines that come before the loader's own code: the system's headers, set up as the original
// headers had them.
//
// Programs may also rely on a loader for <stdio.h> and a few more. Those are left out if the
// library uses one of their names for something else, which is why their names are listed here.
#include "lang/c/emitter.h"

#include "base/text.h"

static const char usual_headers[] = "stdarg.h stddef.h stdint.h stdio.h stdlib.h string.h";

// What support/ takes from the system besides.
static const char other_imports[] =
    "GetLastError GetModuleHandleA GetProcAddress LoadLibraryExA SetLastError __errno "
    "__errno_location __error _access _errno _fullpath _ultoa _write access dladdr dlclose dlerror "
    "dlinfo dlopen dlsym dlvsym write";

// What those headers declare, without the names that start with an underscore.
typedef struct {
    const char *types;
    const char *functions; // without the endings that base_name() removes
    const char *macros;    // those that take no arguments
} UsualNames;

static const UsualNames common_names = {
    .types = "FILE div_t fpos_t ldiv_t lldiv_t max_align_t off64_t off_t ptrdiff_t size_t ssize_t "
             "time_t va_list wchar_t",
    .functions =
        "abort abs alloca atexit atof atoi atol atoll bsearch calloc clearerr div ecvt exit "
        "fclose fcloseall fcvt fdopen feof ferror fflush fgetc fgetpos fgets fileno fopen fprintf "
        "fputc fputs fread free freopen fscanf fseek fseeko fsetpos ftell ftello fwrite gcvt getc "
        "getchar getenv getw labs ldiv llabs lldiv malloc mblen mbstowcs mbtowc memccpy memchr "
        "memcmp memcpy memmove mempcpy memset mkstemp offsetof perror printf putc putchar putenv "
        "puts putw qsort rand realloc remove rename rewind scanf setbuf setvbuf snprintf sprintf "
        "srand sscanf strcat strchr strcmp strcoll strcpy strcspn strdup strerror strlen strncat "
        "strncmp strncpy strnlen strpbrk strrchr strspn strstr strtod strtof strtok strtol "
        "strtold strtoll strtoul strtoull strxfrm system tempnam tmpfile tmpnam ungetc va_arg "
        "va_copy va_end va_start vfprintf vfscanf vprintf vscanf vsnprintf vsprintf vsscanf "
        "wcstombs wctomb",
    .macros =
        "BUFSIZ EOF EXIT_FAILURE EXIT_SUCCESS FILENAME_MAX FOPEN_MAX L_tmpnam MB_CUR_MAX NULL "
        "PTRDIFF_MAX PTRDIFF_MIN P_tmpdir RAND_MAX SEEK_CUR SEEK_END SEEK_SET SIG_ATOMIC_MAX "
        "SIG_ATOMIC_MIN SIZE_MAX TMP_MAX WCHAR_MAX WCHAR_MIN WINT_MAX WINT_MIN stderr stdin "
        "stdout",
};

static const UsualNames posix_names = {
    .types =
        "blkcnt64_t blkcnt_t blksize_t caddr_t clock_t clockid_t comparison_fn_t "
        "cookie_close_function_t cookie_io_functions_t cookie_read_function_t "
        "cookie_seek_function_t cookie_write_function_t daddr_t dev_t drand48_data fd_mask fd_set "
        "fpos64_t fsblkcnt64_t fsblkcnt_t fsfilcnt64_t fsfilcnt_t fsid_t gid_t id_t ino64_t ino_t "
        "key_t locale_t loff_t mode_t nlink_t pid_t pthread_attr_t pthread_barrier_t "
        "pthread_barrierattr_t pthread_cond_t pthread_condattr_t pthread_key_t pthread_mutex_t "
        "pthread_mutexattr_t pthread_once_t pthread_rwlock_t pthread_rwlockattr_t "
        "pthread_spinlock_t pthread_t quad_t random_data register_t sigset_t suseconds_t timer_t "
        "timespec timeval u_char u_int u_int16_t u_int32_t u_int64_t u_int8_t u_long u_quad_t "
        "u_short uid_t uint ulong useconds_t ushort",
    .functions =
        "FD_CLR FD_ISSET FD_SET FD_ZERO WEXITSTATUS WIFCONTINUED WIFEXITED WIFSIGNALED WIFSTOPPED "
        "WSTOPSIG WTERMSIG a64l aligned_alloc arc4random arc4random_buf arc4random_uniform "
        "asprintf at_quick_exit basename bcmp bcopy be16toh be32toh be64toh bzero "
        "canonicalize_file_name clearenv ctermid cuserid dprintf drand48 erand48 explicit_bzero "
        "ffs ffsl ffsll flockfile fmemopen fopencookie ftrylockfile funlockfile getdelim getline "
        "getloadavg getpt getsubopt grantpt htobe16 htobe32 htobe64 htole16 htole32 htole64 index "
        "initstate jrand48 l64a lcong48 le16toh le32toh le64toh lrand48 memfrob memmem memrchr "
        "mkdtemp mkostemp mkostemps mkstemps mktemp mrand48 nrand48 obstack_printf "
        "obstack_vprintf on_exit open_memstream pclose popen posix_memalign posix_openpt pselect "
        "ptsname qecvt qfcvt qgcvt quick_exit random rawmemchr reallocarray realpath renameat "
        "renameat2 rindex rpmatch secure_getenv seed48 select setbuffer setenv setlinebuf "
        "setstate sigabbrev_np sigdescr_np srand48 srandom stpcpy stpncpy strcasecmp strcasestr "
        "strchrnul strdupa strerrordesc_np strerrorname_np strfromd strfromf strfromf32 "
        "strfromf32x strfromf64x strfroml strfry strncasecmp strndup strndupa strsep strsignal "
        "strtof32 strtof32x strtof64 strtof64x strtoq strtouq strverscmp unlockpt unsetenv valloc "
        "vasprintf vdprintf",
    .macros =
        "BIG_ENDIAN BYTE_ORDER FD_SETSIZE LITTLE_ENDIAN L_ctermid L_cuserid NFDBITS PDP_ENDIAN "
        "PTRDIFF_WIDTH RENAME_EXCHANGE RENAME_NOREPLACE RENAME_WHITEOUT SEEK_DATA SEEK_HOLE "
        "SIG_ATOMIC_WIDTH SIZE_WIDTH WCHAR_WIDTH WCONTINUED WEXITED WINT_WIDTH WNOHANG WNOWAIT "
        "WSTOPPED WUNTRACED",
};

static const UsualNames windows_names = {
    .types =
        "LC_ID LPLC_ID errno_t localeinfo_struct off32_t pthreadlocinfo pthreadmbcinfo rsize_t "
        "tagLC_ID threadlocaleinfostruct threadlocinfo threadmbcinfostruct wctype_t wint_t",
    .functions =
        "fgetchar fgetwc fgetws flushall fputchar fputwc fputws fwprintf fwscanf gets getwc "
        "getwchar itoa lltoa lltow ltoa memicmp onexit putwc putwchar rmtmp snwprintf strcmpi "
        "stricmp strlwr strnicmp strnset strrev strset strupr swab swprintf swscanf ulltoa ulltow "
        "ultoa ungetwc unlink vfwprintf vfwscanf vsnwprintf vswprintf vswscanf vwprintf vwscanf "
        "wcscat wcschr wcscmp wcscoll wcscpy wcscspn wcsdup wcsicmp wcsicoll wcslen wcslwr "
        "wcsncat wcsncmp wcsncpy wcsnicmp wcsnlen wcsnset wcspbrk wcsrchr wcsrev wcsset wcsspn "
        "wcsstr wcstod wcstof wcstok wcstol wcstold wcstoul wcsupr wcsxfrm wprintf wscanf wtoll",
    .macros =
        "CHAR_BIT CHAR_MAX CHAR_MIN E2BIG EACCES EADDRINUSE EADDRNOTAVAIL EAFNOSUPPORT EAGAIN "
        "EALREADY EBADF EBADMSG EBUSY ECANCELED ECHILD ECONNABORTED ECONNREFUSED ECONNRESET "
        "EDEADLK EDEADLOCK EDESTADDRREQ EDOM EEXIST EFAULT EFBIG EHOSTUNREACH EIDRM EILSEQ "
        "EINPROGRESS EINTR EINVAL EIO EISCONN EISDIR ELOOP EMFILE EMLINK EMSGSIZE ENAMETOOLONG "
        "ENETDOWN ENETRESET ENETUNREACH ENFILE ENOBUFS ENODATA ENODEV ENOENT ENOEXEC ENOFILE "
        "ENOLCK ENOLINK ENOMEM ENOMSG ENOPROTOOPT ENOSPC ENOSR ENOSTR ENOSYS ENOTCONN ENOTDIR "
        "ENOTEMPTY ENOTRECOVERABLE ENOTSOCK ENOTSUP ENOTTY ENXIO EOPNOTSUPP EOVERFLOW EOWNERDEAD "
        "EPERM EPIPE EPROTO EPROTONOSUPPORT EPROTOTYPE ERANGE EROFS ESPIPE ESRCH ETIME ETIMEDOUT "
        "ETXTBSY EWOULDBLOCK EXDEV LLONG_MAX LLONG_MIN LONG_LONG_MAX LONG_LONG_MIN LONG_MAX "
        "LONG_MIN L_tmpnam_s MB_LEN_MAX PATH_MAX SCHAR_MAX SCHAR_MIN SHRT_MAX SHRT_MIN SSIZE_MAX "
        "STDERR_FILENO STDIN_FILENO STDOUT_FILENO STRUNCATE SYS_OPEN TMP_MAX_S UCHAR_MAX "
        "ULLONG_MAX ULONG_LONG_MAX ULONG_MAX UNALIGNED USHRT_MAX WEOF environ errno onexit_t "
        "pclose popen strcasecmp strncasecmp sys_errlist sys_nerr wcswcs wpopen",
};

static void add_words(Arena *arena, Map *map, const char *text)
{
    Strings words = strings_split(arena, text, " ");
    FOR_EACH (word, words)
        map_put(arena, map, word, word);
}

static void add_usual_names(CEmitter *e, const UsualNames *names)
{
    add_words(e->arena, &e->usual.types, names->types);
    add_words(e->arena, &e->usual.functions, names->functions);
    add_words(e->arena, &e->usual.macros, names->macros);
}

static void add_integer_names(CEmitter *e)
{
    Arena *arena = e->arena;
    Strings kinds = strings_split(
        arena,
        "8 16 32 64 ptr max _least8 _least16 _least32 _least64 _fast8 _fast16 _fast32 _fast64",
        " ");
    FOR_EACH (kind, kinds) {
        const char *upper = text_upper(arena, kind);
        add_words(arena, &e->usual.types, CONCAT(arena, "int", kind, "_t uint", kind, "_t"));
        add_words(arena, &e->usual.macros,
                  CONCAT(arena, "INT", upper, "_MIN INT", upper, "_MAX UINT", upper, "_MAX"));
    }
}

// The length of "strtok" in strtok_r.
static size_t base_name(const char *name)
{
    static const char *const endings[] = {"_unlocked", "_r", "_l", "_s", "64"};
    for (size_t i = 0; i < COUNT(endings); i++)
        if (text_ends_with(name, endings[i]))
            return strlen(name) - strlen(endings[i]);
    return strlen(name);
}

bool c_is_usual_macro(const CEmitter *e, const char *name)
{
    return name && map_get(&e->usual.macros, name);
}

static bool is_usual_name(const CEmitter *e, const char *name)
{
    return c_is_usual_macro(e, name) || map_get(&e->usual.types, name) ||
           map_get(&e->usual.functions, name) ||
           map_get_slice(&e->usual.functions, name, base_name(name));
}

// The loader's own calls of `free` must not reach a static function of that name.
const char *c_label(const CEmitter *e, const char *name)
{
    if (!map_get(&e->usual.functions, name) && !map_get(&e->usual.imports, name))
        return "";
    return CONCAT(e->arena, " SDKBIND_LABEL(\"sdkbind_to_", name, "\")");
}

// C lets a typedef be repeated, and many headers have their own `uint`.
static bool repeats_usual_typedef(const CEmitter *e, const Decl *decl)
{
    const Target *target = &e->plan->model->target;
    bool has_wide_long = target->pointer_size == 8 && target->os == OS_LINUX;
    const char *const typedefs[][2] = {
        {"signed char", " int8_t "},
        {"short", " int16_t "},
        {"int", " int32_t "},
        {"long", has_wide_long ? " int64_t intptr_t ptrdiff_t ssize_t off_t " : ""},
        {"long long", has_wide_long ? "" : " int64_t "},
        {"unsigned char", " u_char u_int8_t uint8_t "},
        {"unsigned short", " u_short ushort u_int16_t uint16_t "},
        {"unsigned int", " u_int uint u_int32_t uint32_t "},
        {"unsigned long", " u_long ulong "},
        {"unsigned long", has_wide_long ? " u_int64_t uint64_t uintptr_t size_t " : ""},
        {"unsigned long long", has_wide_long ? "" : " u_int64_t uint64_t "},
    };
    const Type *type = type_resolve(decl->type);
    for (size_t i = 0; type->kind == TYPE_INT && i < COUNT(typedefs); i++)
        if (text_equal(type_keywords(type), typedefs[i][0]) &&
            strstr(typedefs[i][1], CONCAT(e->arena, " ", decl->name, " ")))
            return true;
    return false;
}

static bool tag_clashes(const CEmitter *e, const Decl *decl)
{
    bool clashes = c_is_usual_macro(e, decl->name) || (decl->name && !decl_is_incomplete(decl) &&
                                                       map_get(&e->usual.types, decl->name));
    if (decl->kind == DECL_RECORD)
        FOR_EACH (field, decl->record.fields)
            clashes |= c_is_usual_macro(e, field->name);
    else
        FOR_EACH (enumerator, decl->enumeration.enumerators)
            clashes |= is_usual_name(e, enumerator->name);
    return clashes;
}

// A macro is defined after everything else, so it cannot clash.
static bool clashes(const CEmitter *e, const Decl *decl)
{
    const char *header = decl_header(decl);
    // The kernel's headers have their own `struct timeval`, and more.
    bool is_kernels =
        header && (text_starts_with(header, "linux/") || text_starts_with(header, "asm/"));
    if (decl->is_macro || (header && !is_kernels) || !decl->loc.file)
        return false;
    bool is_written = decl_is_type(decl) ? e->written[decl->index] : plan_declares(e->plan, decl);
    if (!is_kernels && !is_written)
        return false;
    switch (decl->kind) {
    case DECL_RECORD:
    case DECL_ENUM:
        return tag_clashes(e, decl);
    case DECL_TYPEDEF:
        return (is_kernels || decl_is_selected(decl)) && is_usual_name(e, decl->name) &&
               !repeats_usual_typedef(e, decl);
    case DECL_FUNCTION:
        return is_usual_name(e, decl->name) && !c_is_reached_by_address(decl);
    case DECL_CONSTANT:
        return is_usual_name(e, decl->name);
    case DECL_VARIABLE:
    case DECL_MACRO:
        break;
    }
    return false;
}

void c_read_setup(CEmitter *e)
{
    add_usual_names(e, &common_names);
    add_usual_names(e, e->plan->model->target.os == OS_WINDOWS ? &windows_names : &posix_names);
    add_integer_names(e);
    add_words(e->arena, &e->usual.imports, other_imports);
    FOR_EACH (step, e->plan->model->setup)
        if (step.kind == SETUP_DEFINE)
            map_put(e->arena, &e->feature_macros, step.name, step.name);
}

static void write_include(CEmitter *e, Buf *out, Strings *included, const char *header)
{
    if (!strings_contain(*included, header))
        BUF_CAT(out, "#include <", header, ">\n");
    LIST_PUSH(e->arena, included, header);
}

void c_prologue(CEmitter *e, Buf *out)
{
    const Model *model = e->plan->model;
    Strings included = {0}, undefined = {0};
    FOR_EACH (step, model->setup) {
        switch (step.kind) {
        case SETUP_DEFINE:
            BUF_CAT(out, "#ifndef ", step.name, "\n#define ", step.name, step.value ? " " : "",
                    step.value ? step.value : "", "\n#endif\n");
            break;
        case SETUP_INCLUDE:
            write_include(e, out, &included, step.name);
            break;
        case SETUP_UNDEFINE:
            LIST_PUSH(e->arena, &undefined, step.name);
            break;
        }
    }
    bool has_clash = false;
    FOR_EACH (decl, model->decls)
        has_clash |= clashes(e, decl);
    Strings headers = strings_split(e->arena, has_clash ? "" : usual_headers, " ");
    strings_extend(e->arena, &headers, e->standard_headers);
    FOR_EACH (header, headers)
        write_include(e, out, &included, header);
    if (c_searches_folders(e))
        buf_puts(out, "#ifdef _WIN32\n#include <io.h>\n#else\n#include <dirent.h>\n#endif\n");
    FOR_EACH (name, undefined)
        BUF_CAT(out, "#undef ", name, "\n");
}
