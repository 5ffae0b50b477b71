#include "../support/unit.h"

#include "base/json.h"
#include "base/map.h"
#include "base/path.h"
#include "base/regex.h"
#include "base/text.h"

TEST(a_map_keeps_every_key_as_it_grows)
{
    Map map = {0};
    for (int i = 0; i < 5000; i++)
        map_put(arena, &map, arena_printf(arena, "key%d", i), arena_printf(arena, "%d", i));
    map_put(arena, &map, "key7", "replaced");
    assert_int_equal(map.count, 5000);
    assert_string_equal(map_get(&map, "key4999"), "4999");
    assert_string_equal(map_get_slice(&map, "key77", 4), "replaced");
    assert_null(map_get(&map, "key5000"));
}

TEST(a_loop_over_a_list_can_break_and_can_extend_the_list)
{
    LIST(int) numbers = {0};
    LIST_PUSH(arena, &numbers, 1);
    FOR_EACH (number, numbers) {
        if (number == 512)
            break;
        LIST_PUSH(arena, &numbers, number * 2);
    }
    assert_int_equal(numbers.count, 10);
}

TEST(formatted_text_may_be_longer_than_the_first_guess)
{
    Buf buf = buf_new(arena);
    buf_printf(&buf, "%1000d|", 7);
    buf_number(&buf, UINT64_MAX);
    assert_string_equal(buf_text(&buf) + 999, "7|18446744073709551615");
}

TEST(versions_are_ordered_by_number)
{
    assert_true(text_compare_versions("cuda-9.2", "cuda-12.0") < 0);
    assert_true(text_compare_versions("cuda-12.10", "cuda-12.9") > 0);
    assert_true(text_compare_versions("cuda-12", "cuda-12.1") < 0);
    assert_int_equal(text_compare_versions("v1.2", "v1.2"), 0);
}

TEST(only_a_close_name_is_suggested)
{
    Strings names = strings_split(arena, "allowlist-type allowlist-var output", " ");
    assert_string_equal(text_nearest(arena, "alowlist-typ", names), "allowlist-type");
    assert_null(text_nearest(arena, "frobnicate", names));
}

TEST(bytes_that_are_not_utf8_stand_for_themselves)
{
    assert_string_equal(text_printable(arena, "caf\xc3\xa9 caf\xe9\n"), "café café?");
    assert_string_equal(text_printable(arena, "\xed\xa0\x80"), "í\u00a0?"); // a surrogate
}

TEST(shell_words_are_quoted_only_when_they_must_be)
{
    Buf buf = buf_new(arena);
    shell_quote(&buf, "-L/opt/x");
    shell_quote(&buf, " it's $HOME");
    assert_string_equal(buf_text(&buf), "-L/opt/x' it'\\''s $HOME'");
}

TEST(shell_words_lose_their_quotes_and_windows_paths_keep_their_backslashes)
{
    Strings words = {0};
    assert_true(shell_split(arena, " a\\ b 'c\\' \"d \\\"e\" '' \\(f\\) C:\\g\\..\\h\n", &words));
    assert_string_equal(strings_join(arena, words, "|"), "a b|c\\|d \"e||(f)|C:\\g\\..\\h");
    assert_false(shell_split(arena, "a 'b", &words));
}

TEST(paths_split_at_their_last_slash)
{
    assert_string_equal(path_parent(arena, "/usr"), "/");
    assert_string_equal(path_parent(arena, "C:/a.h"), "C:/");
    assert_string_equal(path_absolute(arena, "C://"), "C:/");
    assert_string_equal(path_parent(arena, "a.h"), ".");
    assert_string_equal(path_extension("v1.2/name"), "");
    assert_string_equal(path_absolute(arena, "/opt/sdk//"), "/opt/sdk");
    assert_string_equal(path_join(arena, "sdk", "C:/other"), "C:/other");
}

static bool matches(Arena *arena, const char *pattern, const char *name)
{
    Diags diags = {.arena = arena};
    Patterns patterns = {0};
    assert_true(patterns_add(&patterns, (Pattern){.text = pattern, .option = "x"}, &diags));
    return patterns_match(&patterns, name) != NULL;
}

TEST(a_pattern_must_match_a_whole_name)
{
    assert_true(matches(arena, "foo_.*", "foo_"));
    assert_true(matches(arena, "a|ab", "ab"));
    assert_true(matches(arena, "colou?r", "color"));
    assert_true(matches(arena, "ab{0}", "a"));
    assert_true(matches(arena, "(?i)FOO", "foo"));
    assert_false(matches(arena, "foo", "foo_bar"));
    assert_false(matches(arena, "a|b", "ab"));
    assert_false(matches(arena, "oo.*", "foo"));
}

TEST(json_nodes_know_their_lines)
{
    Diags diags = {.arena = arena};
    JsonFile file;
    assert_true(
        json_parse(&file, "p.json", "{\"a\": \"[,\\\"\", \"b\": [],\n \"c\": [1,\n  2]}", &diags));
    const cJSON *c = cJSON_GetObjectItem(file.root, "c");
    assert_int_equal(json_locate(&file, c).line, 2);
    assert_int_equal(json_locate(&file, c->child->next).line, 3);
    assert_int_equal(json_locate(&file, c->child->next).column, 3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_map_keeps_every_key_as_it_grows),
        cmocka_unit_test(a_loop_over_a_list_can_break_and_can_extend_the_list),
        cmocka_unit_test(formatted_text_may_be_longer_than_the_first_guess),
        cmocka_unit_test(versions_are_ordered_by_number),
        cmocka_unit_test(only_a_close_name_is_suggested),
        cmocka_unit_test(bytes_that_are_not_utf8_stand_for_themselves),
        cmocka_unit_test(shell_words_are_quoted_only_when_they_must_be),
        cmocka_unit_test(shell_words_lose_their_quotes_and_windows_paths_keep_their_backslashes),
        cmocka_unit_test(paths_split_at_their_last_slash),
        cmocka_unit_test(a_pattern_must_match_a_whole_name),
        cmocka_unit_test(json_nodes_know_their_lines),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
