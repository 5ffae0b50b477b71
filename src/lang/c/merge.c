// One header for several versions and targets. A macro at its top holds one bit for the variant
// that is being compiled, and each run of pieces that some variant lacks is behind a test of that
// macro.
#include "base/text.h"
#include "lang/c/emitter.h"
#include "lang/project.h"

// NULL if we do not know how compilers announce it.
static const char *processor_test(const Target *target)
{
    static const char *const tests[][2] = {
        {"x86_64", "(defined __x86_64__ || defined _M_X64) && !defined __ILP32__"},
        {"aarch64", "(defined __AARCH64EL__ || defined _M_ARM64) && !defined __ILP32__"},
        {"i386", "(defined __i386__ || defined _M_IX86)"},
        {"powerpc64le", "defined __powerpc64__ && defined __LITTLE_ENDIAN__"},
        {"riscv64", "defined __riscv && defined __LP64__"},
        {"s390x", "defined __s390x__"},
    };
    for (size_t i = 0; i < COUNT(tests); i++)
        if (target_is(target, tests[i][0]))
            return tests[i][1];
    return NULL;
}

static const char *system_test(const Target *target)
{
    if (target->os == OS_WINDOWS)
        return target->is_msvc ? "defined _MSC_VER" : "defined __MINGW32__";
    if (target->os == OS_MACOS)
        return "defined __APPLE__";
    return strstr(target->triple, "-android") ? "defined __ANDROID__"
                                              : "defined __linux__ && !defined __ANDROID__";
}

// Such as SDKBIND_FOO_2010, for the version foo-2010.
static const char *switch_of(Arena *arena, const VersionPlan *version)
{
    return CONCAT(arena, "SDKBIND_",
                  text_upper(arena, project_identifier(arena, version->feature)));
}

static void write_choice(Buf *out, VersionPlans versions, const char *macro)
{
    Arena *arena = out->arena;
    FOR_EACH (version, versions) {
        const Target *target = &version.plan->model->target;
        BUF_CAT(out, version_index ? "#elif " : "#if ", system_test(target), " && \\\n    ",
                processor_test(target));
        Strings terms = {0};
        if (!variant_is_newest(versions, version_index))
            LIST_PUSH(arena, &terms,
                      CONCAT(arena, " && \\\n    defined ", switch_of(arena, &version)));
        FOR_EACH (other, versions)
            if (!text_equal(other.feature, version.feature))
                strings_add_once(arena, &terms,
                                 CONCAT(arena, " && \\\n    !defined ", switch_of(arena, &other)));
        buf_printf(out, "%s\n#define %s 0x%llx\n", strings_join(arena, terms, ""), macro,
                   1ULL << version_index);
    }
    BUF_CAT(
        out,
        "#else\n#error \"this loader was not generated for this target and version\"\n#endif\n\n");
}

static bool check_processors(VersionPlans versions)
{
    FOR_EACH (version, versions) {
        const Target *target = &version.plan->model->target;
        if (!processor_test(target)) {
            diag_hint(diag_error(version.plan->diags, NOWHERE, "cannot write an #if for %s",
                                 target->triple),
                      "generate a header for that target alone");
            return false;
        }
    }
    return true;
}

void c_merge(VersionPlans versions, const char *path, Outputs *outputs)
{
    if (!variants_check(versions) || !check_processors(versions))
        return;
    Arena *arena = outputs->arena;
    Buf *out = outputs_add(outputs, path);
    const char *macro = NULL;
    Pieces pieces = {0};
    for (size_t i = versions.count; i-- > 0;) {
        Buf body = buf_new(arena), opening = buf_new(arena);
        Cutter cutter = {0}, opening_cutter = {0};
        CEmitter e = c_write_body(versions.items[i].plan, &body, &cutter);
        if (!macro)
            macro = CONCAT(arena, c_write_guard(&e, out), "_VARIANT");
        c_write_opening(&e, &opening, &opening_cutter);
        strings_extend(arena, &opening_cutter.pieces, cutter.pieces);
        pieces_merge(arena, &pieces, opening_cutter.pieces, i);
    }
    write_choice(out, versions, macro);
    BUF_CAT(out, "#ifdef ", macro, "\n");
    VariantSet all = variants_all(versions), open = all;
    FOR_EACH (piece, pieces) {
        if (piece.variants != open && open != all)
            buf_puts(out, "#endif\n");
        if (piece.variants != open && piece.variants != all)
            buf_printf(out, "#if %s & 0x%llx\n", macro, (unsigned long long)piece.variants);
        open = piece.variants;
        buf_puts(out, piece.text);
    }
    BUF_CAT(out, open != all ? "#endif\n" : "", "#endif\n#endif\n");
}
