// One package for several versions and targets. Each declaration goes in the file of its library
// and of the variants that have it, and that file's build constraint holds for just those.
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

static void write_pieces(Buf *out, Pieces pieces, VariantSet variants, const char *package)
{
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

static Strings pieces_in(const Cutter *cutter, const ProjectPart *part, const Plan *plan)
{
    const PartVersion *version = project_part_in(part, plan);
    Strings own = {0};
    FOR_EACH (subject, cutter->subjects)
        if (version && (subject ? part_holds(version, subject) : !part->library))
            LIST_PUSH(plan->arena, &own, cutter->pieces.items[subject_index]);
    return own;
}

// Go would take the end of a name such as foo_windows.go or foo_test.go for a constraint.
static const char *file_of(const Project *project, const ProjectPart *part, VariantSet variants)
{
    Arena *arena = project->arena;
    const char *stem = part->library ? CONCAT(arena, part->name, "_bindings") : "bindings";
    if (variants != variants_all(project->versions))
        stem = arena_printf(arena, "%s_part%llx", stem, (unsigned long long)variants);
    return project_path(project, CONCAT(arena, stem, ".go"));
}

static void write_part(const Project *project, const ProjectPart *part, const Cutter *cutters,
                       const char *package)
{
    VersionPlans versions = project->versions;
    Pieces pieces = {0};
    for (size_t i = versions.count; i-- > 0;)
        pieces_merge(project->arena, &pieces, pieces_in(&cutters[i], part, versions.items[i].plan),
                     i);
    Strings written = {0};
    FOR_EACH (piece, pieces) {
        const char *path = file_of(project, part, piece.variants);
        if (strings_contain(written, path))
            continue;
        LIST_PUSH(project->arena, &written, path);
        Buf *out = outputs_add(project->bindings, path);
        BUF_CAT(out, GO_GENERATED_LINE "\n//go:build ",
                go_constraint_for(out->arena, versions, piece.variants), "\n\n");
        if (!part->library && piece.variants == variants_all(versions))
            go_package_comment(out, versions.items[0].plan, package);
        write_pieces(out, pieces, piece.variants, package);
    }
}

void go_merge(const Project *project, const char *package)
{
    Arena *arena = project->arena;
    VersionPlans versions = project->versions;
    if (!variants_check(versions))
        return;
    Cutter *cutters = ARENA_ARRAY(arena, Cutter, versions.count);
    FOR_EACH (version, versions) {
        Buf text = buf_new(arena);
        Emitter e = go_emitter(version.plan, &text, &cutters[version_index]);
        go_declarations(&e);
        if (!e.plan->settings->is_compiled)
            continue;
        const char *file = arena_printf(arena, "bindings_%zu_cgo.go", version_index);
        e.out = outputs_add(project->bindings, project_path(project, file));
        go_cgo_engine(&e, package, constraint_of(arena, versions, version_index));
    }
    FOR_EACH (part, project->parts)
        write_part(project, part, cutters, package);
    write_refusal(outputs_add(project->bindings, project_path(project, "bindings_others.go")),
                  versions, package);
}
