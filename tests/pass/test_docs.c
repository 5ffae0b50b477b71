#include "../support/unit.h"

#include "pass/doc/docs.h"

// Each block as SECTION/KIND[label]:spans, with a mark around each span that is not plain text.
static const char *outline(Arena *arena, const char *comment)
{
    static const char *const sections[] = {"", "params/", "returns/", "see/"};
    static const char *const blocks[] = {"p", "callout", "param", "item", "heading", "row", "code"};
    static const char *const marks[] = {"", "~", "`", "@", "_", "*", "<", "|"};
    Doc doc = doc_new(arena);
    doc_parse(&doc, comment);
    Buf out = buf_new(arena);
    FOR_EACH (block, doc.blocks) {
        BUF_CAT(&out, block_index ? "\n" : "", sections[block.section], blocks[block.kind]);
        if (block.label.length)
            buf_printf(&out, "[%.*s]", (int)block.label.length, block.label.start);
        buf_repeat(&out, '>', block.depth);
        buf_putc(&out, ':');
        for (size_t i = 0; i < block.span_count; i++) {
            Span span = doc.spans.items[block.first_span + i];
            buf_puts(&out, block.kind == BLOCK_CODE && i ? "~" : marks[span.kind]);
            if (span.text.length)
                buf_printf(&out, "%.*s%s", (int)span.text.length, span.text.start,
                           marks[span.kind]);
        }
    }
    return buf_text(&out);
}

TEST(every_style_of_comment_gives_the_same_text)
{
    static const char *const comments[] = {"/** One\n * two */", "/*! One\r\n *  two\r\n **/",
                                           "/// One\n/// two", "///< One\r   ///< two",
                                           "/**********\n * One\n * two\n **********/"};
    for (size_t i = 0; i < COUNT(comments); i++)
        assert_string_equal(outline(arena, comments[i]), "p:One~two");
}

TEST(commands_sort_text_into_sections)
{
    assert_string_equal(outline(arena, "/** \\brief Frees \\p *ptr.\n * @param[in] ptr - what\n"
                                       " *   to free\n * @return #OK\n *\n * More.\n"
                                       " * \\warning Slow.\n * \\sa ::other() */"),
                        "p:Frees `*ptr`.\nparams/param[ptr]:what~to free\nreturns/p:@OK@\np:More.\n"
                        "callout[Warning]:Slow.\nsee/p:@other@");
}

TEST(gtk_doc_parameters_are_parameters)
{
    assert_string_equal(outline(arena, "/**\n * @name: what it is called\n */"),
                        "params/param[name]:what it is called");
}

TEST(a_parameter_may_be_named_like_a_command)
{
    assert_string_equal(
        outline(arena, "/** @name: of @file\n * @version: its age\n *\n * @page gets @code. */"),
        "params/param[name]:of `file`\nparams/param[version]:its age\np:`page` gets `code`.");
    assert_string_equal(outline(arena, "/** Opens @file as @var says. */"),
                        "p:Opens @file as @var says.");
    assert_string_equal(outline(arena, "/** @return: zero */"), "returns/p:zero");
    assert_string_equal(outline(arena, "/** @{ @name Group */"), "");
}

TEST(punctuation_that_belongs_to_a_word_stays_in_it)
{
    assert_string_equal(outline(arena, "/** @param ... the rest */"), "params/param[...]:the rest");
    assert_string_equal(outline(arena, "/** Ends in '\\n'. */"), "p:Ends in '\\n'.");
    assert_string_equal(outline(arena, "/** http://a.org/b(c). */"), "p:<http://a.org/b(c)<.");
}

TEST(every_fence_makes_code)
{
    static const char *const comments[] = {
        "/** Use:\n * ```c\n * a * b\n * ```\n * Done. */",
        "/** Use:\n * ~~~\n * a * b\n * ~~~\n * Done. */",
        "/** Use:\n * ~~~~{.c}\n * a * b\n * ~~~~\n * Done. */",
        "/** Use:\n * |[<!-- language=\"C\" -->\n * a * b\n * ]|\n * Done. */"};
    for (size_t i = 0; i < COUNT(comments); i++)
        assert_string_equal(outline(arena, comments[i]), "p:Use:\ncode:a * b\np:Done.");
    assert_string_equal(outline(arena, "/** One\n * ~~~\n * text\n *\n * Two\n * ~~~ */"),
                        "p:One\np:text\np:Two");
}

TEST(code_keeps_its_shape)
{
    assert_string_equal(
        outline(arena, "/** \\code{.c}\n *   if (a)\n *\n *     b(\"\\n\");\n * \\endcode */"),
        "code:if (a)~~  b(\"\\n\");");
    assert_string_equal(outline(arena, "/** Use:\n *\n *     f(x);\n *\n * Done. */"),
                        "p:Use:\ncode:f(x);\np:Done.");
}

TEST(lists_and_tables_are_kept)
{
    assert_string_equal(outline(arena, "/** - a\n *   - b\n * 2. c */"),
                        "item:a\nitem>:b\nitem[2]:c");
    assert_string_equal(
        outline(arena, "/** <table><tr><th>a</th><th><b>b</b></th></tr></table> */"), "row:|a|*b*");
}

TEST(what_only_looks_like_markup_stays_text)
{
    assert_string_equal(outline(arena, "/** C:\\new a@b.org vector<int> #define x::y */"),
                        "p:C:\\new a@b.org vector<int> #define x::y");
    assert_string_equal(outline(arena, "/** (see https://example.org/a_b). */"),
                        "p:(see <https://example.org/a_b<).");
}

TEST(a_comment_about_a_group_is_not_about_the_next_declaration)
{
    assert_string_equal(outline(arena, "/** Memory. \\defgroup mem Memory\n @{ */\n/** Mine. */"),
                        "p:Mine.");
    assert_string_equal(outline(arena, "/** @} */"), "");
}

TEST(a_block_with_no_spans_can_be_walked)
{
    Doc doc = doc_new(arena);
    doc_parse(&doc, "/** \\param */");
    assert_int_equal(doc.blocks.count, 1);
    assert_int_equal(doc.blocks.items[0].span_count, 0);
    assert_non_null(doc.spans.items);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_style_of_comment_gives_the_same_text),
        cmocka_unit_test(commands_sort_text_into_sections),
        cmocka_unit_test(gtk_doc_parameters_are_parameters),
        cmocka_unit_test(a_parameter_may_be_named_like_a_command),
        cmocka_unit_test(punctuation_that_belongs_to_a_word_stays_in_it),
        cmocka_unit_test(every_fence_makes_code),
        cmocka_unit_test(code_keeps_its_shape),
        cmocka_unit_test(a_block_with_no_spans_can_be_walked),
        cmocka_unit_test(lists_and_tables_are_kept),
        cmocka_unit_test(what_only_looks_like_markup_stays_text),
        cmocka_unit_test(a_comment_about_a_group_is_not_about_the_next_declaration),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
