// One package for several versions and targets. Each declaration goes in the file of the variants
// that have it, and that file's build constraint holds for just those.
#include "lang/go/emitter.h"

// Such as foo_2010, for the version foo-2010.
static const char *tag_of(Arena *arena, const VersionPlan *version)
{
    const char *tag = project_identifier(arena, version->feature);
    return is_letter(*tag) ? tag : CONCAT(arena, "v", tag);
}

// A version is chosen by its tag. A platform's newest is also chosen by no tag at all.
static const char *constraint_of(Arena *arena, VersionPlans versions, size_t variant)
{
    const VersionPlan *own = &versions.items[variant];
    const Target *target = &own->plan->model->target;
    Strings terms = {0};
    LIST_PUSH(arena, &terms, go_system_name(target));
    LIST_PUSH(arena, &terms, project_identifier(arena, go_processor_name(target)));
    if (!variant_is_newest(versions, variant))
        LIST_PUSH(arena, &terms, tag_of(arena, own));
    FOR_EACH (other, versions)
        if (!text_equal(other.feature, own->feature))
            strings_add_once(arena, &terms, CONCAT(arena, "!", tag_of(arena, &other)));
    return strings_join(arena, terms, " && ");
}

const char *go_constraint_for(Arena *arena, VersionPlans versions, VariantSet variants)
{
    Strings each = {0};
    for (size_t i = 0; i < versions.count; i++)
        if (variants >> i & 1)
            LIST_PUSH(arena, &each, constraint_of(arena, versions, i));
    return each.count == 1 ? each.items[0]
                           : CONCAT(arena, "(", strings_join(arena, each, ") || ("), ")");
}

static void write_file(Buf *out, VersionPlans versions, Pieces pieces, VariantSet variants,
                       const char *package)
{
    BUF_CAT(out, GO_GENERATED_LINE "\n//go:build ",
            go_constraint_for(out->arena, versions, variants), "\n\n");
    if (variants == variants_all(versions))
        go_package_comment(out, versions.items[0].plan, package);
    go_package_clause(out, package, true);
    buf_puts(
        out,
        "\n// Not every file needs every package.\nvar (\n"
        "\t_ = cmp.Less[int]\n\t_ = errors.New\n\t_ = math.Abs\n\t_ = bits.Len\n\t_ = os.Getenv\n"
        "\t_ = filepath.Join\n\t_ = reflect.TypeOf\n\t_ = runtime.KeepAlive\n\t_ = slices.Max[[]int]\n"
        "\t_ = strconv.Itoa\n\t_ = strings.Cut\n\t_ = sync.NewCond\n\t_ = atomic.LoadInt32\n"
        "\t_ = syscall.Getpid\n\t_ = unsafe.Pointer(nil)\n\t_ = purego.SyscallN\n)\n");
    FOR_EACH (piece, pieces)
        if (piece.variants == variants)
            buf_puts(out, piece.text);
}

static void write_refusal(Buf *out, VersionPlans versions, const char *package)
{
    const char *any = go_constraint_for(out->arena, versions, variants_all(versions));
    BUF_CAT(out, GO_GENERATED_LINE "\n//go:build !(", any, ")\n\npackage ", package,
            "\n\n// The build fails here, so that it never gets another platform's layouts.\n"
            "const _ int = \"the bindings were not generated for this platform and version\"\n");
}

void go_merge_as(VersionPlans versions, const char *path, const char *package, Outputs *outputs)
{
    Arena *arena = outputs->arena;
    if (!variants_check(versions))
        return;
    const char *stem = arena_strndup(arena, path, strlen(path) - strlen(".go"));
    Buf *shared = outputs_add(outputs, path);
    Pieces pieces = {0};
    for (size_t i = versions.count; i-- > 0;) {
        Buf text = buf_new(arena);
        Cutter cutter = {0};
        Emitter e = go_emitter(versions.items[i].plan, &text, &cutter);
        go_declarations(&e);
        pieces_merge(arena, &pieces, cutter.pieces, i);
        if (!e.plan->settings->is_compiled)
            continue;
        e.out = outputs_add_unnamed(outputs, arena_printf(arena, "%s_%zu_cgo.go", stem, i));
        go_cgo_engine(&e, package, constraint_of(arena, versions, i));
    }
    write_file(shared, versions, pieces, variants_all(versions), package);
    Strings written = {0};
    FOR_EACH (piece, pieces) {
        if (piece.variants == variants_all(versions))
            continue;
        const char *part =
            arena_printf(arena, "%s_part%llx.go", stem, (unsigned long long)piece.variants);
        if (!strings_contain(written, part))
            write_file(outputs_add_unnamed(outputs, part), versions, pieces, piece.variants,
                       package);
        strings_add_once(arena, &written, part);
    }
    write_refusal(outputs_add_unnamed(outputs, CONCAT(arena, stem, "_others.go")), versions,
                  package);
}
