// What every unit test includes.
#pragma once

#include "base/arena.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

// Declares a test. It has `arena` to allocate from, which is freed after it.
#define TEST(name)                                                                                 \
    static void name##_body(Arena *arena __attribute__((unused)));                                 \
    static void name(void **state)                                                                 \
    {                                                                                              \
        (void)state;                                                                               \
        Arena own_arena = {0};                                                                     \
        name##_body(&own_arena);                                                                   \
        arena_free(&own_arena);                                                                    \
    }                                                                                              \
    static void name##_body(Arena *arena __attribute__((unused)))
