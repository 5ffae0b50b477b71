// Asks the linker which symbols the libraries export. Nothing is loaded, so it needs no driver.
#include "verify/verify.h"

#include "base/text.h"

const char *linker_name(Arena *arena, const Target *target, const Decl *decl)
{
    bool has_prefix = target_prefixes_symbols(target) && !decl_linkage(decl)->is_verbatim;
    const char *version = decl_linkage(decl)->version;
    return CONCAT(arena, has_prefix ? "_" : "", decl_symbol(decl), version ? "@" : "",
                  version ? version : "");
}

static void write_escaped(Buf *out, const char *text)
{
    for (; *text; text++)
        buf_printf(out, "\\%03o", (unsigned char)*text);
}

// The assembler takes a version only from a directive. Returns the name to refer to.
static const char *write_version(Buf *out, const char *name, size_t index)
{
    const char *alias = arena_printf(out->arena, "sdkbind_pinned_%zu", index);
    BUF_CAT(out, "__asm__(\".symver ", alias, ", \\\"");
    // These would end the assembler's own quotes.
    write_escaped(out, strings_join(out->arena, strings_split(out->arena, name, "\"\\\n"), "?"));
    buf_puts(out, "\\\"\");\n");
    return alias;
}

static Buf write_references(Arena *arena, const Target *target, Decls symbols, const Map *undefined)
{
    Buf out = buf_new(arena);
    FOR_EACH (decl, symbols) {
        const char *name = linker_name(arena, target, decl);
        if (map_get(undefined, name))
            continue;
        if (decl_linkage(decl)->version)
            name = write_version(&out, name, decl_index);
        buf_printf(&out, "extern %schar s%zu __asm__(\"",
                   decl->kind == DECL_VARIABLE && decl->variable.is_thread_local ? "__thread " : "",
                   decl_index);
        write_escaped(&out, name);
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
        if (strstr(line, "undefined reference to ") || strstr(line, "undefined symbol: ") ||
            strstr(line, " versioned symbol "))
            name = words.items[words.count - 1];
        else if (strstr(line, "\", referenced from:"))
            name = words.items[0];
        if (name)
            map_put(arena, undefined, name, name);
    }
    return undefined->count > known;
}

// A shared library links even if what the libraries need is not installed. But only a program can
// take an archive that was compiled without -fPIC.
static Strings link_arguments(Arena *arena, const Target *target, Strings libraries,
                              bool is_program)
{
    const char *kind = is_program ? "-no-pie -Wl,--allow-shlib-undefined" : "-shared";
    bool is_elf = target_uses_elf(target);
    Strings arguments = environment_words(arena, "LDFLAGS");
    strings_extend(arena, &arguments, strings_split(arena, kind, " "));
    strings_extend(arena, &arguments, strings_split(arena, "-w -fPIC -fno-lto", " "));
    strings_extend(arena, &arguments, libraries);
    if (is_elf)
        strings_extend(arena, &arguments,
                       strings_split(arena, "-Wl,-z,defs,--no-demangle,--no-gc-sections -lm", " "));
    return arguments;
}

bool exports_find_missing(const Compiler *compiler, const Target *target, Strings libraries,
                          Decls symbols, Decls *missing)
{
    Arena *arena = compiler->diags->arena;
    // Some linkers stop after a few errors, and only a link that succeeds proves the rest.
    Map undefined = {0};
    Compilation compilation;
    Buf result;
    for (bool is_program = false;;) {
        Buf source = write_references(arena, target, symbols, &undefined);
        buf_puts(&source, is_program ? "int main(void) { return 0; }\n" : "");
        result = buf_new(arena);
        compilation = compiler_run(compiler, &source,
                                   link_arguments(arena, target, libraries, is_program), &result);
        if (compilation != REJECTED)
            break;
        if (!is_program && strstr(buf_text(&result), "recompile with -fPIC"))
            is_program = true;
        else if (!note_undefined(arena, buf_text(&result), &undefined))
            break;
    }
    if (compilation == REJECTED)
        diag_hint(compiler_report(compiler, "cannot link to the libraries", buf_text(&result)),
                  "give --library the path of a shared library, or name its folder in LDFLAGS");
    FOR_EACH (decl, symbols)
        if (map_get(&undefined, linker_name(arena, target, decl)))
            LIST_PUSH(arena, missing, decl);
    return compilation == COMPILED;
}
