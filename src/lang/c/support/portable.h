/* What C, C++ and their compilers each write in their own way. */
#ifndef SDKBIND_PORTABLE_2
#define SDKBIND_PORTABLE_2

#ifdef __cplusplus
#define SDKBIND_NAME(name) name##_ /* for a name that C allows and C++ does not */
#define SDKBIND_GLOBAL :: /* before a typedef that a member of the same name hides */
#define SDKBIND_BOOL bool
#define SDKBIND_NULL nullptr
#define SDKBIND_ATOMIC(...) __typeof__(__VA_ARGS__)
#define SDKBIND_ZEROS {}
#define SDKBIND_ALIGNOF alignof
#define SDKBIND_ASSERT static_assert
#else
#define SDKBIND_NAME(name) name
#define SDKBIND_GLOBAL
#define SDKBIND_BOOL _Bool
#define SDKBIND_NULL ((void *)0)
#define SDKBIND_ATOMIC(...) _Atomic(__VA_ARGS__)
#define SDKBIND_ZEROS {0}
#define SDKBIND_ALIGNOF _Alignof
#define SDKBIND_ASSERT _Static_assert
#endif

/* For a name that C99 took, and that C89 and C++ still allow. */
#if defined __STDC_VERSION__ && __STDC_VERSION__ >= 199901L
#define SDKBIND_OLD_NAME(name) name##_
#else
#define SDKBIND_OLD_NAME(name) name
#endif

/* g++ refuses a flexible array in many places where C allows one. */
#if defined __GNUG__ && !defined __clang__
#define SDKBIND_FLEXIBLE 0
#else
#define SDKBIND_FLEXIBLE
#endif

#define SDKBIND_CHECK(fact) SDKBIND_ASSERT(fact, "this header was generated for another target")
#define SDKBIND_SET_UP(type, size) \
    SDKBIND_ASSERT(sizeof(type) == size, "the size of " #type " is not that in the library: " \
                   "include this header first, or define _FILE_OFFSET_BITS and the like as it does")
#define SDKBIND_OFFSET(type, field, offset) \
    SDKBIND_CHECK(__builtin_offsetof(type, field) == offset)
#define SDKBIND_LAYOUT(type, size, align) \
    SDKBIND_CHECK(sizeof(type) == size && SDKBIND_ALIGNOF(type) == align)

#if defined __GNUC__ || defined __clang__
#define SDKBIND_ALIGNED(bytes) __attribute__((__aligned__(bytes)))
#define SDKBIND_DEPRECATED(why) __attribute__((__deprecated__(why)))
#define SDKBIND_MUST_USE __attribute__((__warn_unused_result__))
#define SDKBIND_NORETURN __attribute__((__noreturn__))
#define SDKBIND_COLD __attribute__((__cold__, __noinline__, __unused__))
#define SDKBIND_LABEL(symbol) __asm__(symbol)
#else
#define SDKBIND_ALIGNED(bytes) __declspec(align(bytes))
#define SDKBIND_DEPRECATED(why) __declspec(deprecated(why))
#define SDKBIND_MUST_USE
#define SDKBIND_NORETURN __declspec(noreturn)
#define SDKBIND_COLD __declspec(noinline) __inline
#define SDKBIND_LABEL(symbol)
#endif

/* One variable for all the translation units of a program or a shared library. */
#ifdef _WIN32
#define SDKBIND_SHARED __declspec(selectany)
#else
#define SDKBIND_SHARED __attribute__((__weak__, __visibility__("hidden")))
#endif

#endif
