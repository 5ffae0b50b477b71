#include "verify/exports.h"

#include "base/text.h"

static const char *linker_name(Arena *arena, const Target *target, const Decl *decl)
{
    bool has_prefix = target_prefixes_symbols(target) && !decl->linkage.is_verbatim;
    return CONCAT(arena, has_prefix ? "_" : "", decl->linkage.symbol);
}

static Buf write_references(Arena *arena, const Target *target, Decls symbols, const Map *undefined)
{
    Buf out = buf_new(arena);
    FOR_EACH (decl, symbols) {
        const char *name = linker_name(arena, target, decl);
        if (map_get(undefined, name))
            continue;
        buf_printf(&out, "extern %schar s%zu __asm__(\"",
                   decl->linkage.is_thread_local ? "__thread " : "", decl_index);
        for (; *name; name++)
            buf_printf(&out, "\\%o", (unsigned char)*name);
        buf_printf(&out, "\"); void *sdkbind_%zu(void) { return &s%zu; }\n", decl_index,
                   decl_index);
    }
    return out;
}

// Reads the messages of GNU's linkers, LLVM's and Apple's. Returns whether any name is new.
static bool note_undefined(Arena *arena, const char *messages, Map *undefined)
{
    size_t known = undefined->count;
    Strings lines = strings_split(arena, messages, "\r\n");
    FOR_EACH (line, lines) {
        Strings words = strings_split(arena, line, " `'\"");
        const char *name = NULL;
        if (strstr(line, "undefined reference to ") || strstr(line, "undefined symbol: "))
            name = words.items[words.count - 1];
        else if (strstr(line, "\", referenced from:"))
            name = words.items[0];
        if (name)
            map_put(arena, undefined, name, name);
    }
    return undefined->count > known;
}

bool exports_find_missing(const Compiler *compiler, const Target *target, Strings libraries,
                          Decls symbols, Decls *missing)
{
    Arena *arena = compiler->diags->arena;
    // A shared library, unlike a program, links even if what the libraries need is not installed.
    Strings arguments = strings_split(arena, "-w -shared -fPIC -fno-lto", " ");
    if (target->os != OS_WINDOWS && target->os != OS_MACOS)
        strings_extend(arena, &arguments,
                       strings_split(arena, "-Wl,-z,defs,--no-demangle -lm", " "));
    strings_extend(arena, &arguments, environment_words(arena, "LDFLAGS"));
    strings_extend(arena, &arguments, libraries);

    // Some linkers stop after a few errors, and only a link that succeeds proves the rest.
    Map undefined = {0};
    Compilation compilation;
    Buf result;
    do {
        Buf source = write_references(arena, target, symbols, &undefined);
        result = buf_new(arena);
        compilation = compiler_run(compiler, &source, arguments, &result);
    } while (compilation == REJECTED && note_undefined(arena, buf_text(&result), &undefined));
    if (compilation == REJECTED)
        diag_hint(compiler_report(compiler, "cannot link to the libraries", buf_text(&result)),
                  "give --library the path of a shared library, or name its folder in LDFLAGS");
    FOR_EACH (decl, symbols)
        if (map_get(&undefined, linker_name(arena, target, decl)))
            LIST_PUSH(arena, missing, decl);
    return compilation == COMPILED;
}
