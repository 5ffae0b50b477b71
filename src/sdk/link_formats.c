#include "sdk/link_formats.h"

#include "base/json_write.h"
#include "base/path.h"
#include "base/text.h"
#include "sdk/link_flags.h"

const char *const link_format_names[] = {"cargo", "flags",      "cflags", "ldflags", "make",
                                         "cmake", "pkg-config", "cgo",    "json",    NULL};

enum { MOST_MINOR_CFGS = 100 };

typedef struct {
    Arena *arena;
    Buf *out;
    const char *format;
    const LinkPlan *plan;
    const Dependencies *read;
    Diags *diags;
    // All NULL without an SDK, except the name.
    const char *name, *title, *root, *version;
} Writer;

// No format can hold a line break, and some have no way to write a few other things.
static void refuse(const Writer *writer, const char *text, const char *const *parts)
{
    const char *fault = strpbrk(text, "\r\n") ? "a line break" : NULL;
    for (; parts && *parts && !fault; parts++)
        fault = strstr(text, *parts) ? CONCAT(writer->arena, "'", *parts, "'") : NULL;
    if (fault && !writer->diags->error_count)
        diag_hint(diag_error(writer->diags, NOWHERE, "the %s format cannot hold '%s': it has %s",
                             writer->format, text_printable(writer->arena, text), fault),
                  "reach the SDK through a symbolic link with a plainer path");
}

// CMake takes one for a separator, which it is only on Windows. NULL there.
static const char *backslash(const Writer *writer)
{
    return target_host(writer->arena).os == OS_WINDOWS ? NULL : "\\";
}

typedef void WordWriter(const Writer *writer, const char *word);

static void write_line(const Writer *writer, const char *start, Strings words, WordWriter *write)
{
    buf_puts(writer->out, start);
    FOR_EACH (word, words) {
        buf_puts(writer->out, word_index || *start ? " " : "");
        write(writer, word);
    }
    buf_putc(writer->out, '\n');
}

static Strings one_word(Arena *arena, const char *word)
{
    Strings words = {0};
    if (word)
        LIST_PUSH(arena, &words, word);
    return words;
}

// Flags

static void write_shell_word(const Writer *writer, const char *word)
{
    refuse(writer, word, NULL);
    // cmd.exe knows only double quotes, and these mean the same in sh for most words.
    if (writer->plan->target->is_msvc && strpbrk(word, " &()^'") && !strpbrk(word, "\"$`\\!"))
        BUF_CAT(writer->out, "\"", word, "\"");
    else
        shell_quote(writer->out, word);
}

static void write_flags(const Writer *writer)
{
    Strings flags = link_compile_flags(writer->arena, writer->plan);
    if (writer->plan->target->is_msvc)
        LIST_PUSH(writer->arena, &flags, "/link");
    strings_extend(writer->arena, &flags, link_linker_flags(writer->arena, writer->plan));
    write_line(writer, "", flags, write_shell_word);
}

static void write_cflags(const Writer *writer)
{
    write_line(writer, "", link_compile_flags(writer->arena, writer->plan), write_shell_word);
}

static void write_ldflags(const Writer *writer)
{
    write_line(writer, "", link_linker_flags(writer->arena, writer->plan), write_shell_word);
}

// Make

static void write_make_word(const Writer *writer, const char *word)
{
    Buf quoted = buf_new(writer->arena);
    refuse(writer, word, (const char *const[]){"\\#", NULL});
    shell_quote(&quoted, word);
    for (const char *at = buf_text(&quoted); *at; at++) {
        if (is_one_of(*at, "$#"))
            buf_putc(writer->out, *at == '$' ? '$' : '\\');
        buf_putc(writer->out, *at);
    }
}

static void write_make(const Writer *writer)
{
    Arena *arena = writer->arena;
    const struct {
        const char *suffix;
        Strings words;
    } variables[] = {{"_SDK_ROOT :=", one_word(arena, writer->root)},
                     {"_SDK_VERSION :=", one_word(arena, writer->version)},
                     {"_CFLAGS :=", link_compile_flags(arena, writer->plan)},
                     {"_LIBS :=", link_linker_flags(arena, writer->plan)}};
    for (size_t i = 0; i < COUNT(variables); i++)
        write_line(writer, CONCAT(arena, text_upper(arena, writer->name), variables[i].suffix),
                   variables[i].words, write_make_word);
}

// CMake

static void write_cmake_list(const Writer *writer, const char *start, Strings items,
                             const char *end)
{
    BUF_CAT(writer->out, start, " \"");
    FOR_EACH (item, items) {
        refuse(writer, item,
               (const char *const[]){";", "$<", "[", "]", "|", backslash(writer), NULL});
        buf_puts(writer->out, item_index ? ";" : "");
        backslash_escape(writer->out, item, "\\\"$");
    }
    BUF_CAT(writer->out, "\"", end, "\n");
}

static void write_cmake_target(const Writer *writer, const char *target, const char *kind)
{
    BUF_CAT(writer->out, "if(NOT TARGET ", target, ")\n  add_library(", target, " ", kind,
            " IMPORTED)\nendif()\nset_target_properties(", target, " PROPERTIES\n");
}

// CMake gives the folder of a shared library an rpath, which a stub must not have. The name is
// below that of the SDK's target, so that the CMake module renames both together.
static const char *write_cmake_driver(const Writer *writer, const LinkedLibrary *library)
{
    const char *target = arena_printf(writer->arena, "sdkbind::%s::driver_%zu", writer->name,
                                      (size_t)(library - writer->plan->libraries.items));
    write_cmake_target(writer, target, "STATIC");
    write_cmake_list(writer, "  IMPORTED_LOCATION", one_word(writer->arena, library->path), ")");
    return target;
}

static void write_cmake(const Writer *writer)
{
    Arena *arena = writer->arena;
    const LinkPlan *plan = writer->plan;
    const char *set = CONCAT(arena, "set(", text_upper(arena, writer->name));
    write_cmake_list(writer, CONCAT(arena, set, "_SDK_ROOT"), one_word(arena, writer->root), ")");
    write_cmake_list(writer, CONCAT(arena, set, "_SDK_VERSION"), one_word(arena, writer->version),
                     ")");
    Strings libraries = {0}, options = {0};
    FOR_EACH (library, plan->libraries) {
        const char *item = library.path;
        if (library.is_driver)
            item = write_cmake_driver(writer, &plan->libraries.items[library_index]);
        else if (!item)
            item = strings_join(arena, link_library_flags(arena, plan, &library), " ");
        LIST_PUSH(arena, &libraries, item);
    }
    // CMake's own rpaths are dropped on installing. They split at a comma, and its options mangle a
    // dollar.
    FOR_EACH (rpath, plan->rpaths) {
        refuse(writer, rpath, (const char *const[]){",", NULL});
        if (!strchr(rpath, '$'))
            strings_extend(arena, &options, link_rpath_flags(arena, rpath));
    }
    strings_extend(arena, &options, link_opened_flags(arena, plan));
    Strings folders = {0};
    FOR_EACH (path, plan->preloaded)
        strings_add_once(arena, &folders, path_parent(arena, path));

    write_cmake_target(writer, CONCAT(arena, "sdkbind::", writer->name), "INTERFACE");
    write_cmake_list(writer, "  INTERFACE_INCLUDE_DIRECTORIES", plan->include_folders, "");
    write_cmake_list(writer, "  INTERFACE_COMPILE_DEFINITIONS", plan->defines, "");
    write_cmake_list(writer, "  INTERFACE_LINK_LIBRARIES", libraries, "");
    if (folders.count)
        write_cmake_list(writer, "  INTERFACE_LINK_DIRECTORIES", folders, "");
    write_cmake_list(writer, "  INTERFACE_LINK_OPTIONS", options, ")");
}

// pkg-config

static void write_pkg_config_word(const Writer *writer, const char *word)
{
    refuse(writer, word, (const char *const[]){"${", "\\#", NULL});
    backslash_escape(writer->out, word, " \t\\\"'#");
}

// pkg-config prints the first three for a shell unquoted, and CMake splits or changes the rest.
static void write_pkg_config_flag(const Writer *writer, const char *word)
{
    refuse(writer, word,
           (const char *const[]){"$", "(", ")", ";", "[", "]", "|", backslash(writer), NULL});
    write_pkg_config_word(writer, word);
}

// CMake drops every -L, having looked up each -lNAME itself, but it cannot look up -l:FILE. It
// passes on a flag for the linker as it is.
static Strings folders_for_cmake(Arena *arena, const LinkPlan *plan)
{
    Strings files = {0}, flags = {0};
    FOR_EACH (library, plan->libraries)
        if (library.kind == LINK_BY_FILE_NAME && library.path && plan->target->os != OS_MACOS)
            LIST_PUSH(arena, &files, library.path);
    strings_extend(arena, &files, plan->preloaded);
    FOR_EACH (folder, plan->search_folders)
        FOR_EACH (file, files)
            if (text_equal(path_parent(arena, file), folder))
                strings_add_once(arena, &flags, CONCAT(arena, "-Wl,-L", folder));
    return flags;
}

static void write_pkg_config(const Writer *writer)
{
    Arena *arena = writer->arena;
    LinkPlan plan = link_plan_for_gcc(writer->arena, writer->plan);
    Strings libraries = link_linker_flags(arena, &plan), folders = folders_for_cmake(arena, &plan);
    // A comma needs -Xlinker, whose repeats pkg-config drops.
    FOR_EACH (rpath, plan.rpaths)
        refuse(writer, rpath, (const char *const[]){",", NULL});
    FOR_EACH (flag, folders)
        refuse(writer, flag + strlen("-Wl,-L"), (const char *const[]){",", NULL});
    strings_extend(arena, &libraries, folders);
    buf_puts(writer->out, "prefix=");
    write_line(writer, "", one_word(arena, writer->root), write_pkg_config_word);
    BUF_CAT(writer->out, "\nName: ", writer->name, "\n");
    write_line(writer, "Description:",
               strings_split(arena, writer->title ? writer->title : writer->name, " "),
               write_pkg_config_word);
    BUF_CAT(writer->out, "Version: ", writer->version ? writer->version : "0", "\n");
    write_line(writer, "Cflags:", link_compile_flags(arena, &plan), write_pkg_config_flag);
    write_line(writer, "Libs:", libraries, write_pkg_config_flag);
}

// cgo

static void write_cgo_word(const Writer *writer, const char *word)
{
    // Go refuses any other ASCII character in a directive, however it is quoted.
    const char *stray = word;
    while (is_word_char(*stray) || is_one_of(*stray, "+-.,/=:$@%! ~^") ||
           (unsigned char)*stray > 127)
        stray++;
    const char refused[] = {*stray, '\0'};
    refuse(writer, word, (const char *const[]){*stray ? refused : NULL, NULL});
    const char *quote = strchr(word, ' ') ? "\"" : "";
    BUF_CAT(writer->out, quote, word, quote);
}

static void write_cgo(const Writer *writer)
{
    LinkPlan plan = link_plan_for_gcc(writer->arena, writer->plan);
    FOR_EACH (rpath, plan.rpaths)
        refuse(writer, rpath, (const char *const[]){",", NULL});
    write_line(writer, "#cgo CFLAGS:", link_compile_flags(writer->arena, &plan), write_cgo_word);
    // Go takes these flags only one by one, and keeps their order.
    Strings preloaded = plan.preloaded;
    plan.preloaded = (Strings){0};
    Strings flags = link_linker_flags(writer->arena, &plan);
    FOR_EACH (path, preloaded) {
        const char *words[] = {"-Wl,--push-state", "-Wl,--no-as-needed",
                               CONCAT(writer->arena, "-l:", path_name(path)), "-Wl,--pop-state"};
        strings_extend(writer->arena, &flags, (Strings){words, COUNT(words), COUNT(words)});
    }
    write_line(writer, "#cgo LDFLAGS:", flags, write_cgo_word);
}

// Cargo

static void cargo_directive(const Writer *writer, const char *key, const char *value)
{
    if (!value)
        return;
    refuse(writer, value, NULL);
    BUF_CAT(writer->out, "cargo:", key, value, "\n");
}

static void cargo_library(const Writer *writer, const LinkedLibrary *library)
{
    static const char *const kinds[] = {[LINK_SHARED] = "dylib=",
                                        [LINK_BY_FILE_NAME] = "dylib:+verbatim=",
                                        [LINK_ARCHIVE] = "static=",
                                        [LINK_SYSTEM] = "dylib=",
                                        [LINK_FRAMEWORK] = "framework="};
    Arena *arena = writer->arena;
    const char *file = linked_file_name(library);
    if (library->kind == LINK_ARCHIVE && text_ends_with(file, ".a") &&
        !text_equal(file, CONCAT(arena, "lib", library->name, ".a")))
        cargo_directive(writer, "rustc-link-lib=static:+verbatim=", file);
    else
        cargo_directive(writer, CONCAT(arena, "rustc-link-lib=", kinds[library->kind]),
                        library->kind == LINK_BY_FILE_NAME ? file : library->name);
}

static void cargo_cfg(const Writer *writer, const char *suffix, Strings values)
{
    const char *name = CONCAT(writer->arena, writer->name, suffix);
    BUF_CAT(writer->out, "cargo:rustc-check-cfg=cfg(", name, ", values(any()))\n");
    FOR_EACH (value, values)
        BUF_CAT(writer->out, "cargo:rustc-cfg=", name, "=\"", value, "\"\n");
}

static void cargo_version(const Writer *writer, const Sdk *sdk)
{
    Arena *arena = writer->arena;
    const SdkVersion *version = &sdk->installation->version;
    unsigned major = version->parts[VERSION_MAJOR], minor = version->parts[VERSION_MINOR];
    const char *own = arena_printf(arena, "%u.%u", major, minor);
    Strings reached = {0};
    FOR_EACH (release, sdk->profile->version.releases)
        if (version_is_in(version, CONCAT(arena, ">=", release)))
            LIST_PUSH(arena, &reached, release);
    for (unsigned earlier = 0; earlier < minor && earlier < MOST_MINOR_CFGS; earlier++)
        strings_add_once(arena, &reached, arena_printf(arena, "%u.%u", major, earlier));
    strings_add_once(arena, &reached, own);
    cargo_directive(writer, "version=", version->text);
    cargo_directive(writer, "version_number=", arena_printf(arena, "%u", version->number));
    cargo_cfg(writer, "_major", one_word(arena, arena_printf(arena, "%u", major)));
    cargo_cfg(writer, "_version", one_word(arena, own));
    cargo_cfg(writer, "_at_least", reached);
}

// The folder that dependents need for an rpath of their own, because Cargo passes none on.
static const char *library_folder(Arena *arena, const LinkPlan *plan)
{
    FOR_EACH (library, plan->libraries)
        if (library.path && !library.is_driver)
            return path_parent(arena, library.path);
    return NULL;
}

static void cargo_warning(const Writer *writer, const Diag *diag)
{
    cargo_directive(writer, "warning=", text_printable(writer->arena, diag->message));
    FOR_EACH (line, diag->lines)
        cargo_directive(writer, "warning=  ", text_printable(writer->arena, line));
}

static void write_cargo(const Writer *writer)
{
    Arena *arena = writer->arena;
    const LinkPlan *plan = writer->plan;
    FOR_EACH (folder, plan->search_folders)
        cargo_directive(writer, "rustc-link-search=native=", folder);
    FOR_EACH (library, plan->libraries)
        cargo_library(writer, &library);
    Strings flags = {0};
    FOR_EACH (rpath, plan->rpaths)
        strings_extend(arena, &flags, link_rpath_flags(arena, rpath));
    strings_extend(arena, &flags, link_opened_flags(arena, plan));
    FOR_EACH (flag, flags)
        cargo_directive(writer, "rustc-link-arg=", flag);
    cargo_directive(writer, "root=", writer->root);
    cargo_directive(writer, "libdir=", library_folder(arena, plan));
    const char *separator = target_host(arena).os == OS_WINDOWS ? ";" : ":";
    if (plan->rpaths.count)
        cargo_directive(writer, "rpaths=", strings_join(arena, plan->rpaths, separator));
    if (plan->include_folders.count)
        cargo_directive(writer, "include=", strings_join(arena, plan->include_folders, separator));
    cargo_directive(writer, "shim=", plan->shim);
    FOR_EACH (flag, plan->shim_flags)
        cargo_directive(writer, "shim_flag=", flag);
    if (writer->version)
        cargo_version(writer, plan->sdk);
    FOR_EACH (variable, writer->read->variables)
        cargo_directive(writer, "rerun-if-env-changed=", variable);
    FOR_EACH (file, writer->read->files)
        cargo_directive(writer, "rerun-if-changed=", file);

    // Cargo hides a build script's standard error unless the script fails.
    FOR_EACH (diag, writer->diags->all)
        if (diag->severity == SEVERITY_WARNING)
            cargo_warning(writer, diag);
}

// JSON

static void write_json(const Writer *writer)
{
    static const char *const kinds[] = {[LINK_SHARED] = "shared",
                                        [LINK_BY_FILE_NAME] = "shared",
                                        [LINK_ARCHIVE] = "static",
                                        [LINK_SYSTEM] = "system",
                                        [LINK_FRAMEWORK] = "framework"};
    const LinkPlan *plan = writer->plan;
    const Installation *installation = plan->sdk ? plan->sdk->installation : &(Installation){0};
    cJSON *root = cJSON_CreateObject();
    json_add_text(root, "name", plan->sdk ? writer->name : NULL);
    json_add_text(root, "title", writer->title);
    json_add_text(root, "version", writer->version);
    json_add_text(root, "root", writer->root);
    json_add_text(root, "source", installation->source);
    json_add_text(root, "target", plan->target->triple);
    json_add_texts(root, "include_dirs", plan->include_folders);
    json_add_texts(root, "defines", plan->defines);
    json_add_texts(root, "library_dirs", plan->search_folders);
    json_add_texts(root, "rpaths", plan->rpaths);
    json_add_texts(root, "dll_dirs", plan->dll_folders);
    cJSON *libraries = cJSON_AddArrayToObject(root, "libraries");
    FOR_EACH (library, plan->libraries) {
        cJSON *object = json_append_object(libraries);
        json_add_text(object, "name", library.name);
        json_add_text(object, "path", library.path);
        json_add_text(object, "kind", kinds[library.kind]);
        cJSON_AddBoolToObject(object, "driver", library.is_driver);
    }
    json_add_texts(root, "compile_flags", link_compile_flags(writer->arena, plan));
    json_add_texts(root, "link_flags", link_linker_flags(writer->arena, plan));
    if (plan->shim) {
        json_add_text(root, "shim", plan->shim);
        json_add_texts(root, "shim_flags", plan->shim_flags);
    }
    json_add_texts(root, "root_variables",
                   plan->sdk ? plan->sdk->profile->variables : (Strings){0});
    json_add_texts(root, "variables", writer->read->variables);
    json_add_texts(root, "files", writer->read->files);
    json_write(writer->out, root);
}

bool link_write(Buf *out, const char *format, const LinkPlan *plan, const Dependencies *read,
                Diags *diags)
{
    static void (*const writers[])(const Writer *) = {write_cargo,      write_flags, write_cflags,
                                                      write_ldflags,    write_make,  write_cmake,
                                                      write_pkg_config, write_cgo,   write_json};
    Writer writer = {out->arena, out, format, plan, read, diags, .name = "sdk"};
    if (plan->sdk) {
        writer.name = plan->sdk->profile->name;
        writer.title = sdk_title(out->arena, plan->sdk);
        writer.root = plan->sdk->installation->root;
        writer.version = plan->sdk->installation->version.text;
    }
    size_t errors_before = diags->error_count;
    writers[text_index(format, link_format_names)](&writer);
    return diags->error_count == errors_before;
}
