// Sorts a compiler's answers by how much they matter, and writes them for the user.
#include "verify/verify.h"

#include "base/text.h"

static void add(Findings *findings, Strings *section, const Decl *decl, const char *text)
{
    Location loc = decl->loc;
    if (loc.file)
        text = arena_printf(findings->arena, "%s:%u:%u: %s", loc.file, loc.line, loc.column, text);
    LIST_PUSH(findings->arena, section, text);
}

// Each compiler has its own private names in headers such as <stddef.h>.
static bool is_standard(const Decl *decl)
{
    return !decl->loc.file || decl->standard_header;
}

static void add_checks(Findings *findings, Checks checks)
{
    Arena *arena = findings->arena;
    const Decl *last_unchecked = NULL;
    FOR_EACH (check, checks) {
        const Decl *decl = check->decl;
        if (!decl || (check->only_if && check->only_if->answer != ANSWER_SAME))
            continue;
        if (check->answer == ANSWER_SAME) {
            findings->agreed++;
        } else if (check->answer == ANSWER_DIFFERENT) {
            bool is_macro = decl->is_macro && (decl->kind == DECL_CONSTANT ||
                                               (decl->kind == DECL_FUNCTION && !decl->alias_of));
            add(findings, is_macro ? &findings->macros : &findings->mismatches, decl,
                check->detail ? CONCAT(arena, check->subject, " is ", check->detail)
                              : CONCAT(arena, check->subject, " differs"));
        } else if (check->kind == CHECK_SYMBOL) {
            continue; // not every name has a constant address, such as one that C++ overloads
        } else if (decl != last_unchecked && !is_standard(decl)) {
            last_unchecked = decl;
            add(findings, &findings->unchecked, decl,
                CONCAT(arena, check->subject, ": ",
                       check->detail ? check->detail : "the compiler gave no answer"));
        }
    }
}

void findings_add_answers(Findings *findings, const Questions *questions)
{
    add_checks(findings, questions->of_macros);
    add_checks(findings, questions->of_declarations);
}

void findings_add_unexported(Findings *findings, Decls missing)
{
    FOR_EACH (decl, missing) {
        const char *symbol = decl_symbol(decl), *version = decl_linkage(decl)->version;
        if (version)
            symbol = CONCAT(findings->arena, symbol, "@", version);
        add(findings, &findings->unexported, decl,
            text_equal(symbol, decl->name)
                ? symbol
                : CONCAT(findings->arena, decl->name, ", which links to ", symbol));
    }
}

static void write_section(Buf *out, const char *title, Strings lines)
{
    if (lines.count)
        buf_printf(out, "%s (%zu):\n  %s\n\n", title, lines.count,
                   strings_join(out->arena, lines, "\n  "));
}

void findings_write(Buf *out, const Findings *findings)
{
    write_section(out, "ABI mismatches", findings->mismatches);
    write_section(out, "Macros that differ between compilers", findings->macros);
    write_section(out, "Not checked, because the compiler reads the headers differently",
                  findings->unchecked);
    write_section(out, "Declared but not exported", findings->unexported);
}
