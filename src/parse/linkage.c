// Works out which symbol a C program reaches when it names a function or a variable.
//
// The compiler chooses a name first, which `__asm__("name")` can change. The assembler then applies
// the directives in file-scope asm. So after `__asm__(".symver get, get@V1")`, a call of `get`
// reaches the version V1 of that symbol, not the library's default.
#include "parse/linkage.h"

#include "base/tokens.h"

// What file-scope asm says of one of the assembler's names.
typedef struct {
    const char *target; // another name, which may end in @VERSION; NULL if it stands for itself
    bool is_weak;
} Directive;

static Directive *directive_for(Reader *reader, const char *name)
{
    Directive *directive = map_get(&reader->directives, name);
    if (!directive) {
        directive = ARENA_NEW(reader->arena, Directive);
        map_put(reader->arena, &reader->directives, name, directive);
    }
    return directive;
}

static void read_directive(Reader *reader, const char *statement)
{
    static const char *const renamers[] = {".symver", ".weakref", ".set", ".equ", ".equiv", NULL};
    Strings words = strings_split(reader->arena, statement, " \t,\"");
    if (words.count < 2)
        return;
    const char *keyword = words.items[0];
    if (text_equal(keyword, ".weak") || text_equal(keyword, ".weak_reference")) {
        for (size_t i = 1; i < words.count; i++)
            directive_for(reader, words.items[i])->is_weak = true;
    } else if (words.count > 2 && text_index(keyword, renamers) >= 0) {
        Directive *directive = directive_for(reader, words.items[1]);
        directive->target = words.items[2];
        directive->is_weak |= text_equal(keyword, ".weakref");
    } else if (words.count == 3 && text_equal(words.items[1], "=")) {
        directive_for(reader, keyword)->target = words.items[2];
    }
}

// libclang shows file-scope asm only by printing it, as `__asm ("text")`.
void linkage_read_assembly(Reader *reader, CXCursor cursor)
{
    unsigned child_count;
    cursor_last_child(cursor, &child_count);
    const char *printed = child_count ? "" : cursor_printed(reader->arena, cursor);
    if (!text_starts_with(printed, "__asm"))
        return;
    Strings statements = strings_split(reader->arena, decode_string(reader->arena, printed), "\n;");
    FOR_EACH (statement, statements)
        read_directive(reader, statement);
}

// The declarations as clang prints them, if they have an attribute that libclang has no kind for.
// Each is printed with only the attributes that it writes itself.
static const char *printed_attributes(Reader *reader, const Entry *entry)
{
    if (!cursor_has_attribute(entry->last, CXCursor_UnexposedAttr))
        return "";
    const char *last = cursor_printed(reader->arena, entry->last);
    bool is_redeclared = entry->first.data[0] != entry->last.data[0];
    return is_redeclared ? CONCAT(reader->arena, cursor_printed(reader->arena, entry->first), last)
                         : last;
}

// The first token of an attribute, where it is spelled. That is its name, or a scope such as `gnu`.
static const char *attribute_start(Reader *reader, CXCursor attribute)
{
    CXTranslationUnit unit = reader->unit->handle;
    CXSourceLocation location = clang.getCursorLocation(attribute);
    CXToken *tokens;
    unsigned count;
    clang.tokenize(unit, clang.getRange(location, location), &tokens, &count);
    const char *word =
        count ? clang_text(reader->arena, clang.getTokenSpelling(unit, *tokens)) : "";
    clang.disposeTokens(unit, tokens, count);
    return word;
}

// Printing is slow, so it is only for an attribute with a scope.
static bool is_weak_attribute(Reader *reader, const Entry *entry, CXCursor attribute)
{
    const char *word = attribute_start(reader, attribute);
    if (is_attribute_word(word, "gnu") || text_equal(word, "clang"))
        return strstr(printed_attributes(reader, entry), "::weak") != NULL;
    return is_attribute_word(word, "weak") || is_attribute_word(word, "weak_import");
}

static bool is_declared_weak(Reader *reader, const Entry *entry)
{
    Cursors children = cursor_attributes(reader->arena, entry->last);
    FOR_EACH (child, children)
        if (child.kind == CXCursor_UnexposedAttr && is_weak_attribute(reader, entry, child))
            return true;
    // A pragma that took effect leaves an attribute, which libclang counts but does not show.
    return clang.Cursor_hasAttrs(entry->last) &&
           map_get(&reader->unit->session->macros.weak_names, entry->decl.name);
}

static const char *alias_target(Reader *reader, const char *printed)
{
    const char *alias = strstr(printed, "((alias(\"");
    alias = alias ? alias : strstr(printed, "::alias(\"");
    return alias ? decode_string(reader->arena, alias) : NULL;
}

// gcc's attribute gives the function another name, such as "get@V1", and it reaches us as an
// annotation.
static const char *symver_attribute(Reader *reader, CXCursor cursor)
{
    if (!reader->unit->session->annotates_symver)
        return NULL;
    Cursors children = cursor_attributes(reader->arena, cursor);
    FOR_EACH (child, children) {
        const char *text =
            child.kind == CXCursor_AnnotateAttr ? cursor_name(reader->arena, child) : NULL;
        if (text && text_starts_with(text, SYMVER_ANNOTATION))
            return text + strlen(SYMVER_ANNOTATION);
    }
    return NULL;
}

// Whether `mangled` is only what the target makes of any C name: _name, _name@8 or @name@8.
static bool is_decorated(const char *mangled, const char *name)
{
    return is_one_of(mangled[0], "_@") && text_starts_with(mangled + 1, name) &&
           (mangled[1 + strlen(name)] == '\0' || mangled[1 + strlen(name)] == '@');
}

// The name that the compiler gives the assembler.
static const char *compiled_name(Reader *reader, const Entry *entry)
{
    const char *name = entry->decl.name;
    bool has_prefix = target_prefixes_symbols(&reader->unit->target);
    // In C only an attribute can change the symbol, and asking is slow.
    if (clang.Cursor_hasAttrs(entry->last) || reader->unit->is_cpp) {
        const char *mangled = clang_text(reader->arena, clang.Cursor_getMangling(entry->last));
        if (*mangled && !(has_prefix && is_decorated(mangled, name)))
            return mangled;
    }
    return has_prefix ? CONCAT(reader->arena, "_", name) : name;
}

static const char *assembled_name(Reader *reader, const char *name, Linkage *linkage)
{
    // The count ends a cycle, which the assembler would reject.
    for (size_t steps = reader->directives.count; steps > 0; steps--) {
        const Directive *directive = map_get(&reader->directives, name);
        linkage->is_weak |= directive && directive->is_weak;
        if (!directive || !directive->target)
            break;
        name = directive->target;
    }
    return name;
}

static bool is_plain_word(const char *text, const char *other_characters)
{
    const char *at = text;
    while (is_word_char(*at) || is_one_of(*at, other_characters))
        at++;
    return at > text && !*at;
}

static void set_symbol(Reader *reader, Decl *decl, const char *compiled)
{
    const Target *target = &reader->unit->target;
    Linkage *linkage = decl_linkage(decl);
    const char *name = assembled_name(reader, compiled, linkage);
    bool is_renamed = name != compiled;
    const char *at = target_uses_elf(target) && *name ? strchr(name + 1, '@') : NULL;
    if (at) {
        linkage->version = at + strspn(at, "@");
        name = arena_strndup(reader->arena, name, (size_t)(at - name));
    }
    linkage_set_linker_name(linkage, name, target);
    // `.set` can also give a name a number or a sum.
    if ((is_renamed && (is_digit(*name) || !is_plain_word(name, ".$@"))) ||
        (at && !is_plain_word(linkage->version, "-./"))) {
        linkage->version = NULL;
        decl->problem = PROBLEM(ASSEMBLY);
    }
}

static bool is_defined(Reader *reader, const Entry *entry)
{
    return !clang.Cursor_isNull(clang.getCursorDefinition(entry->last)) ||
           alias_target(reader, printed_attributes(reader, entry));
}

bool linkage_read(Reader *reader, Entry *entry)
{
    Linkage *linkage = decl_linkage(&entry->decl);
    bool is_hidden = clang.getCursorVisibility(entry->last) == CXVisibility_Hidden;
    bool is_weak = is_declared_weak(reader, entry);
    if ((is_hidden || is_weak) && is_defined(reader, entry)) {
        // A program's weak variable is the one that its libraries use too.
        if (is_hidden || entry->decl.kind == DECL_FUNCTION)
            return false;
        is_weak = false;
    }
    linkage->is_weak = is_weak;
    linkage->is_dllimport = reader->unit->target.os == OS_WINDOWS &&
                            cursor_has_attribute(entry->last, CXCursor_DLLImport);
    const char *versioned = symver_attribute(reader, entry->last);
    set_symbol(reader, &entry->decl, versioned ? versioned : compiled_name(reader, entry));
    return true;
}

bool linkage_read_weak_reference(Reader *reader, Entry *entry)
{
    const char *printed = printed_attributes(reader, entry);
    const char *name = strstr(printed, "weakref(") ? alias_target(reader, printed) : NULL;
    if (!name || !*name)
        return false;
    bool has_prefix = target_prefixes_symbols(&reader->unit->target);
    decl_linkage(&entry->decl)->is_weak = true;
    set_symbol(reader, &entry->decl, CONCAT(reader->arena, has_prefix ? "_" : "", name));
    return true;
}
