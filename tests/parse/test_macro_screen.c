#include "../support/unit.h"

#include "parse/macro_screen.h"

// The objection to the macro X, before clang has said which definitions are real.
static ProblemKind objection(Arena *arena, const char *header)
{
    MacroTable table = {.arena = arena, .generation = 1, .line = buf_new(arena)};
    macros_scan(&table, (SourceText){"input.h", header, header + strlen(header)});
    return macro_objection(&table, map_get(&table.by_name, "X")).kind;
}

// Otherwise the branch that is not taken would cost a second parse. libstdc++ has one.
TEST(a_macro_is_probed_if_any_definition_is_free_of_its_place)
{
    assert_false(objection(arena, "#if A\n#define X __FILE__\n#else\n#define X \"x\"\n#endif"));
    assert_true(objection(arena, "#if A\n#define X __FILE__\n#else\n#define X __DATE__\n#endif"));
}

TEST(a_macro_is_not_probed_if_any_definition_is_unbalanced)
{
    assert_true(objection(arena, "#if A\n#define X (1\n#else\n#define X 1\n#endif"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_macro_is_probed_if_any_definition_is_free_of_its_place),
        cmocka_unit_test(a_macro_is_not_probed_if_any_definition_is_unbalanced),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
