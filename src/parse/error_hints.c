// The next step after one of clang's errors.
#include "parse/steps.h"

#include "base/path.h"
#include "parse/sources.h"

// The crate shows the same messages as the command line, so this has the spelling of each.
static const char *passing(Arena *arena, const char *advice, const char *arguments)
{
    const char *quoted = strings_join(arena, strings_split(arena, arguments, " "), "\", \"");
    return CONCAT(arena, advice, ": pass -- ", arguments, ", or in build.rs .clang_args([\"",
                  quoted, "\"])");
}

// What the message has in its first pair of quotes, or "".
static const char *subject_of(Arena *arena, const char *message)
{
    const char *quote = strchr(message, '\'');
    return quote ? arena_strndup(arena, quote + 1, strcspn(quote + 1, "'")) : "";
}

// Without its indentation and any comment.
static const char *line_of(Unit *unit, CXDiagnostic error)
{
    CXSourceLocation location = clang.getDiagnosticLocation(error);
    const SourceText *source = unit_source_at(unit, location);
    if (!source)
        return "";
    unsigned offset;
    Location loc = unit_locate(unit, location, &offset);
    const char *start = source->start + offset - (loc.column - 1), *end = start;
    while (end < source->end && !is_one_of(*end, "\r\n/"))
        end++;
    const char *line = arena_strndup(unit->session->arena, start, (size_t)(end - start));
    return line + strspn(line, " \t");
}

static bool is_cpp_line(const char *line)
{
    static const char *const starts[] = {
        "namespace ",  "class ",  "template<", "template <", "using ",
        "enum class ", "public:", "private:",  "virtual ",   "extern \"C"};
    for (size_t i = 0; i < COUNT(starts); i++)
        if (text_starts_with(line, starts[i]))
            return true;
    return strstr(line, "::") && !strstr(line, "[["); // C has [[gnu::packed]]
}

static const char *header_declaring(Arena *arena, const char *name)
{
    static const struct {
        const char *header, *names;
    } headers[] = {
        {"stddef.h", " size_t ptrdiff_t wchar_t NULL "},
        {"stdint.h", " int8_t int16_t int32_t int64_t intptr_t intmax_t"
                     " uint8_t uint16_t uint32_t uint64_t uintptr_t uintmax_t "},
        {"stdbool.h", " bool true false "},
        {"stdarg.h", " va_list "},
        {"stdio.h", " FILE "},
        {"time.h", " time_t "},
        {"sys/types.h", " ssize_t off_t pid_t mode_t "},
    };
    for (size_t i = 0; i < COUNT(headers); i++)
        if (strstr(headers[i].names, CONCAT(arena, " ", name, " ")))
            return headers[i].header;
    return NULL;
}

const char *error_hint(Unit *unit, CXDiagnostic error, const char *message)
{
    const ParseSession *session = unit->session;
    Arena *arena = session->arena;
    const char *subject = subject_of(arena, message);
    bool lacks_file = strstr(message, "' file not found");
    bool lacks_name = text_starts_with(message, "unknown type name") ||
                      text_starts_with(message, "use of undeclared identifier");
    bool looks_like_cpp =
        lacks_file ? !*path_extension(subject) : is_cpp_line(line_of(unit, error));
    if (looks_like_cpp && !arguments_choose_cpp(session))
        return passing(arena, "this looks like C++", "-x c++");
    if (lacks_file && !session->libclang->resource_directory)
        return CONCAT(arena, "clang's own headers, such as stddef.h, were not found beside '",
                      session->libclang->path, "': install its clang package");
    const Target *target = session->request->target;
    bool lacks_c_library = is_standard_header(subject) || text_starts_with(subject, "bits/") ||
                           text_starts_with(subject, "gnu/") || (target && looks_like_cpp);
    // The host's other headers, such as its C++ library's, may need glibc's own macros.
    bool needs_glibc =
        text_equal(subject, "__GLIBC_PREREQ") || text_equal(subject, "__BEGIN_DECLS");
    if ((lacks_file && lacks_c_library) || (target && needs_glibc)) {
        Target host = target_host(arena);
        return system_headers_hint(arena, target ? target : &host);
    }
    if (lacks_file)
        return passing(arena, "name the folder that holds it", "-Iinclude");
    const char *header = lacks_name ? header_declaring(arena, subject) : NULL;
    return header ? passing(arena, CONCAT(arena, "the header needs <", header, "> before it"),
                            CONCAT(arena, "-include ", header))
                  : NULL;
}
