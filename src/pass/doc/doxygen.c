#include "pass/doc/doxygen.h"

// The commonest come first.
static const Markup commands[] = {
    {"p", MARKUP_WORD, SPAN_CODE, NULL},
    {"param", MARKUP_PARAMETER, SECTION_PARAMETERS, NULL},
    {"brief", MARKUP_SECTION, SECTION_BODY, NULL},
    {"return", MARKUP_SECTION, SECTION_RETURNS, NULL},
    {"sa", MARKUP_SECTION, SECTION_SEE_ALSO, NULL},
    {"returns", MARKUP_SECTION, SECTION_RETURNS, NULL},
    {"result", MARKUP_SECTION, SECTION_RETURNS, NULL},
    {"retval", MARKUP_PARAMETER, SECTION_RETURNS, NULL},
    {"see", MARKUP_SECTION, SECTION_SEE_ALSO, NULL},
    {"short", MARKUP_SECTION, SECTION_BODY, NULL},
    {"details", MARKUP_SECTION, SECTION_BODY, NULL},
    {"c", MARKUP_WORD, SPAN_CODE, NULL},
    {"a", MARKUP_WORD, SPAN_CODE, NULL},
    {"e", MARKUP_WORD, SPAN_EMPHASIS, NULL},
    {"em", MARKUP_WORD, SPAN_EMPHASIS, NULL},
    {"b", MARKUP_WORD, SPAN_STRONG, NULL},
    {"n", MARKUP_BREAK, 0, NULL},
    {"ref", MARKUP_REFERENCE, 0, NULL},
    {"link", MARKUP_REFERENCE, 0, NULL},
    {"note", MARKUP_CALLOUT, 0, "Note"},
    {"remark", MARKUP_CALLOUT, 0, "Note"},
    {"remarks", MARKUP_CALLOUT, 0, "Note"},
    {"warning", MARKUP_CALLOUT, 0, "Warning"},
    {"attention", MARKUP_CALLOUT, 0, "Attention"},
    {"deprecated", MARKUP_CALLOUT, 0, "Deprecated"},
    {"bug", MARKUP_CALLOUT, 0, "Bug"},
    {"todo", MARKUP_CALLOUT, 0, "To do"},
    {"since", MARKUP_CALLOUT, 0, "Since"},
    {"pre", MARKUP_CALLOUT, 0, "Requires"},
    {"post", MARKUP_CALLOUT, 0, "Ensures"},
    {"author", MARKUP_CALLOUT, 0, "Author"},
    {"version", MARKUP_CALLOUT, 0, "Version"},
    {"threadsafety", MARKUP_CALLOUT, 0, "Thread safety"},
    {"throws", MARKUP_CALLOUT, 0, "Throws"},
    {"exception", MARKUP_CALLOUT, 0, "Throws"},
    {"invariant", MARKUP_CALLOUT, 0, "Invariant"},
    {"copydoc", MARKUP_SECTION, SECTION_SEE_ALSO, NULL},
    {"li", MARKUP_BLOCK, BLOCK_ITEM, NULL},
    {"arg", MARKUP_BLOCK, BLOCK_ITEM, NULL},
    {"par", MARKUP_HEADING, 0, NULL},
    {"section", MARKUP_ANCHORED_HEADING, 0, NULL},
    {"subsection", MARKUP_ANCHORED_HEADING, 0, NULL},
    {"code", MARKUP_CODE, 0, "endcode"},
    {"verbatim", MARKUP_CODE, 0, "endverbatim"},
    {"xmlonly", MARKUP_SKIP_BLOCK, 0, "endxmlonly"},
    {"htmlonly", MARKUP_SKIP_BLOCK, 0, "endhtmlonly"},
    {"latexonly", MARKUP_SKIP_BLOCK, 0, "endlatexonly"},
    {"defgroup", MARKUP_SKIP_COMMENT, 0, NULL},
    {"addtogroup", MARKUP_SKIP_COMMENT, 0, NULL},
    {"name", MARKUP_SKIP_COMMENT, 0, NULL},
    {"file", MARKUP_SKIP_COMMENT, 0, NULL},
    {"page", MARKUP_SKIP_COMMENT, 0, NULL},
    {"mainpage", MARKUP_SKIP_COMMENT, 0, NULL},
    {"ingroup", MARKUP_SKIP_LINE, 0, NULL},
    {"anchor", MARKUP_SKIP_LINE, 0, NULL},
    {"cond", MARKUP_SKIP_LINE, 0, NULL},
    {"memberof", MARKUP_SKIP_LINE, 0, NULL},
    {"relates", MARKUP_SKIP_LINE, 0, NULL},
    {"headerfile", MARKUP_SKIP_LINE, 0, NULL},
    {"snippet", MARKUP_SKIP_LINE, 0, NULL},
    {"class", MARKUP_SUBJECT, 0, NULL},
    {"def", MARKUP_SUBJECT, 0, NULL},
    {"enum", MARKUP_SUBJECT, 0, NULL},
    {"fn", MARKUP_SUBJECT, 0, NULL},
    {"struct", MARKUP_SUBJECT, 0, NULL},
    {"typedef", MARKUP_SUBJECT, 0, NULL},
    {"union", MARKUP_SUBJECT, 0, NULL},
    {"var", MARKUP_SUBJECT, 0, NULL},
    {"endcond", MARKUP_IGNORE, 0, NULL},
    {"endlink", MARKUP_IGNORE, 0, NULL},
    {"hideinitializer", MARKUP_IGNORE, 0, NULL},
    {"internal", MARKUP_IGNORE, 0, NULL},
};

static const Markup tags[] = {
    {"tt", MARKUP_STYLED, SPAN_CODE, NULL},
    {"code", MARKUP_STYLED, SPAN_CODE, NULL},
    {"b", MARKUP_STYLED, SPAN_STRONG, NULL},
    {"strong", MARKUP_STYLED, SPAN_STRONG, NULL},
    {"i", MARKUP_STYLED, SPAN_EMPHASIS, NULL},
    {"em", MARKUP_STYLED, SPAN_EMPHASIS, NULL},
    {"pre", MARKUP_CODE, 0, "</pre>"},
    {"li", MARKUP_BLOCK, BLOCK_ITEM, NULL},
    {"tr", MARKUP_BLOCK, BLOCK_ROW, NULL},
    {"td", MARKUP_CELL, 0, NULL},
    {"th", MARKUP_CELL, 0, NULL},
    {"p", MARKUP_BREAK, 0, NULL},
    {"ul", MARKUP_BREAK, 0, NULL},
    {"ol", MARKUP_BREAK, 0, NULL},
    {"table", MARKUP_BREAK, 0, NULL},
    {"br", MARKUP_IGNORE, 0, NULL},
    {"small", MARKUP_IGNORE, 0, NULL},
    {"sub", MARKUP_IGNORE, 0, NULL},
    {"thead", MARKUP_IGNORE, 0, NULL},
    {"tbody", MARKUP_IGNORE, 0, NULL},
};

static const Markup *find(const Markup *table, size_t count, Slice name)
{
    for (size_t i = 0; name.length && i < count; i++)
        if (*table[i].name == *name.start && slice_equal(name, table[i].name))
            return &table[i];
    return NULL;
}

const Markup *doxygen_command(Slice name)
{
    return find(commands, COUNT(commands), name);
}

const Markup *doxygen_tag(Slice name)
{
    return find(tags, COUNT(tags), name);
}

bool doxygen_is_never_a_name(Slice name)
{
    return slice_equal(name, "return") || slice_equal(name, "returns") ||
           slice_equal(name, "brief");
}

bool doxygen_is_directive(const char *text)
{
    static const char *const directives[] = {"#define", "#include", "#if",    "#ifdef", "#ifndef",
                                             "#else",   "#endif",   "#undef", "#pragma"};
    for (size_t i = 0; *text == '#' && i < COUNT(directives); i++)
        if (text_starts_with(text, directives[i]) && !is_word_char(text[strlen(directives[i])]))
            return true;
    return false;
}
