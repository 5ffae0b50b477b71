// This reads words and braces, and does not parse Rust. If it finds a name that the crate does not
// define, no harm is done: that macro is still bound.
#include "lang/rust/bindgen/bindgen.h"

#include "base/os.h"
#include "base/text.h"

enum { MOST_FILE_BYTES = 64 << 20, MOST_NESTING = 64 };

static bool comes_before_name(const char *word)
{
    static const char *const keywords[] = {"const",  "enum", "fn",    "mut", "static",
                                           "struct", "type", "union", NULL};
    return text_index(word, keywords) >= 0;
}

static size_t word_length(const char *at)
{
    size_t length = 0;
    while (is_word_char(at[length]) || (unsigned char)at[length] > 0x7f)
        length++;
    return length;
}

// Reads to the end of a module. Its names count only if it includes a file. Returns where it ends.
static const char *read_module(Arena *arena, const char *at, unsigned nesting, Map *own_items)
{
    Strings names = {0};
    const char *previous = "";
    bool includes = false, is_in_import = false, is_in_heading = false;
    for (int braces = 0; *at && braces >= 0;) {
        size_t length = word_length(at);
        if (length) {
            const char *word = arena_strndup(arena, at, length);
            if (is_in_import || comes_before_name(previous))
                LIST_PUSH(arena, &names, word);
            includes |= text_starts_with(at, "include!");
            is_in_import |= text_equal(word, "use");
            is_in_heading = text_equal(previous, "mod");
            previous = word;
            at += length;
        } else if (*at == '{' && is_in_heading && nesting < MOST_NESTING) {
            at = read_module(arena, at + 1, nesting + 1, own_items);
            is_in_heading = false;
        } else {
            is_in_import &= *at != ';';
            braces += (*at == '{') - (*at == '}' && nesting > 0);
            at += text_starts_with(at, "//") ? strcspn(at, "\n") : 1;
        }
    }
    FOR_EACH (name, names)
        if (includes)
            map_put(arena, own_items, name, name);
    return at;
}

bool bindgen_read_own_items(RustSettings *rust, Diags *diags)
{
    Arena *arena = diags->arena;
    const char *raw_lines = strings_join(arena, rust->raw_lines, "\n");
    // They are in the bindings' module, as if it included them.
    read_module(arena, CONCAT(arena, "include!\n", raw_lines), 0, &rust->own_items);
    FOR_EACH (path, rust->including_files) {
        Buf text = buf_new(arena);
        if (!os_read_file(path, MOST_FILE_BYTES, &text)) {
            diag_error(diags, NOWHERE, "cannot read '%s' for --yield-to: %s", path, os_error());
            return false;
        }
        read_module(arena, buf_text(&text), 0, &rust->own_items);
    }
    return true;
}
