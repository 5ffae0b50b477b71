// Stand-ins for the C library's headers, for a target whose own are not on this machine.
//
// Many SDKs include <stdlib.h> and use nothing from it but size_t. These headers declare only what
// is the same in every C library, so a header that needs a layout fails on that type's name.
#include "parse/steps.h"

#define SIZES "#include <stddef.h>\n"
#define UNKNOWN(type) "#define " type " a_sysroot_is_needed_for_" type "\n"

static const struct {
    const char *name, *text;
} stand_ins[] = {
    {"assert.h", "#undef assert\n#define assert(x) ((x) ? (void)0 : __builtin_trap())\n"
                 "#ifndef __cplusplus\n#define static_assert _Static_assert\n#endif\n"},
    {"inttypes.h", "#include <stdint.h>\n"},
    {"math.h", "double fabs(double), sqrt(double);\nfloat fabsf(float), sqrtf(float);\n"},
    {"memory.h", "#include <string.h>\n"},
    // Clang guesses these, and each C library has its own idea of them.
    {"stdint.h", "#include_next <stdint.h>\n" UNKNOWN("int_fast16_t") UNKNOWN("uint_fast16_t")
                     UNKNOWN("int_fast32_t") UNKNOWN("uint_fast32_t")},
    {"stdio.h", SIZES "#ifdef _WIN32\ntypedef struct _iobuf FILE;\n#else\n"
                      "typedef struct _IO_FILE FILE;\n#endif\n"},
    {"stdlib.h", SIZES},
    {"string.h",
     SIZES "void *memcpy(void *, const void *, size_t), *memset(void *, int, size_t);\n"},
    {"time.h", SIZES},
};

VirtualFiles stand_in_headers(Arena *arena)
{
    VirtualFiles files = {0};
    for (size_t i = 0; i < COUNT(stand_ins); i++)
        LIST_PUSH(
            arena, &files,
            virtual_file(CONCAT(arena, STAND_IN_FOLDER "/", stand_ins[i].name), stand_ins[i].text));
    return files;
}
