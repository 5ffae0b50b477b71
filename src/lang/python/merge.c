// The merged module chooses a variant when it is imported, and its tables then take only that
// variant's entries. support/variants.py makes the choice.
#include "lang/python/merge.h"

#include "base/path.h"

void python_end_piece(Emitter *e)
{
    pieces_cut(e->parts ? &e->parts->cutter : NULL, e->out);
}

void python_end_part(Emitter *e, PartKind kind)
{
    if (!e->parts)
        return;
    python_end_piece(e);
    LIST_PUSH(e->arena, &e->parts->parts, ((Part){kind, e->parts->cutter.pieces}));
    e->parts->cutter.pieces = (Strings){0};
}

const char *python_variant_stem(Arena *arena, const char *stem, size_t variant)
{
    return arena_printf(arena, "%s_%zu", stem, variant);
}

static void write_library(Buf *out, LoadedLibrary library)
{
    buf_puts(out, "            _Library(");
    python_string(out, library.name);
    buf_puts(out, ", ");
    python_strings(out, library.system_names);
    buf_puts(out, ", ");
    python_strings(out, library.file_names);
    buf_puts(out, ", \"\", ");
    python_strings(out, library.opens);
    buf_puts(out, library.is_driver ? ", is_driver=True),\n" : "),\n");
}

static void write_places(Buf *out, const Origin *origin)
{
    buf_puts(out, "        places={\n            \"VARIABLES\": ");
    python_strings(out, origin->variables);
    buf_puts(out, ",\n            \"ROOTS\": ");
    python_strings(out, origin->roots);
    buf_puts(out, ",\n            \"FOLDERS\": ");
    python_strings(out, origin->folders);
    buf_puts(out, ",\n        },\n");
}

static void write_version_functions(Buf *out, const Origin *origin)
{
    buf_puts(out, "        version_functions={\n");
    FOR_EACH (library, origin->libraries) {
        if (!origin_can_ask_version(origin, &library))
            continue;
        buf_puts(out, "            ");
        python_string(out, library.name);
        buf_puts(out, ": (");
        python_string(out,
                      library.stores_version ? library.stores_version : library.returns_version);
        buf_puts(out, library.stores_version ? ", True),\n" : ", False),\n");
    }
    buf_puts(out, "        },\n");
}

static void write_variant(Buf *out, VersionPlan version)
{
    const Target *target = &version.plan->model->target;
    const Origin *origin = &version.plan->model->origin;
    BUF_CAT(out, "    _Variant(\n        \"", version.feature, "\",\n        ");
    python_string(out, target_plain_triple(out->arena, target));
    BUF_CAT(out, ",\n        platform=(\"", python_platform(target), "\", ");
    python_string(out, target->arch);
    buf_printf(out, ", %u),\n        number=%u,\n        scales=(%u, %u),\n", target->pointer_size,
               origin->version_number, origin->major_scale ? origin->major_scale : 1,
               origin->minor_scale ? origin->minor_scale : 1);
    write_places(out, origin);
    buf_puts(out, "        libraries=[\n");
    FOR_EACH (library, version.plan->loading.libraries)
        if (!library.is_c_library)
            write_library(out, library);
    buf_puts(out, "        ],\n");
    write_version_functions(out, origin);
    buf_puts(out, "    ),\n");
}

static void write_choice(Buf *out, VersionPlans versions)
{
    buf_puts(out, "_VARIANT = _choose_variant([\n");
    FOR_EACH (version, versions)
        write_variant(out, version);
    buf_puts(out, "])\n");
}

static const char *condition_for(Arena *arena, VariantSet variants)
{
    Strings numbers = {0};
    for (unsigned i = 0; variants; i++, variants >>= 1)
        if (variants & 1)
            LIST_PUSH(arena, &numbers, arena_printf(arena, "%u", i));
    return CONCAT(arena, "_VARIANT in {", strings_join(arena, numbers, ", "), "}");
}

static void write_part(Buf *out, PartKind kind, Pieces pieces, VariantSet all)
{
    for (size_t at = 0; at < pieces.count;) {
        VariantSet variants = pieces.items[at].variants;
        Buf run = buf_new(out->arena);
        while (at < pieces.count && pieces.items[at].variants == variants)
            buf_puts(&run, pieces.items[at++].text);
        if (variants == all || kind == PART_SUPPORT) {
            buf_puts(out, buf_text(&run));
        } else if (kind == PART_ENTRIES) {
            BUF_CAT(out, "    **({\n", buf_text(&run), "    } if ",
                    condition_for(out->arena, variants), " else {}),\n");
        } else {
            BUF_CAT(out, "if ", condition_for(out->arena, variants), ":\n");
            buf_indented(out, buf_text(&run), 4);
        }
    }
}

static bool share_a_file(Loadable a, Loadable b)
{
    FOR_EACH (name, a.file_names)
        if (strings_contain(b.file_names, name))
            return true;
    return false;
}

// Some library must have other files in the two, or say which major and minor version it is of.
static bool can_tell_apart(const Origin *a, const Origin *b)
{
    FOR_EACH (first, a->libraries)
        FOR_EACH (second, b->libraries) {
            bool says = origin_can_ask_version(a, &first) && origin_can_ask_version(b, &second) &&
                        a->version_number / a->minor_scale != b->version_number / b->minor_scale;
            if (text_equal(first.name, second.name) && (says || !share_a_file(first, second)))
                return true;
        }
    return false;
}

static bool check_versions(VersionPlans versions)
{
    FOR_EACH (version, versions)
        FOR_EACH (older, versions) {
            if (older_index >= version_index || !variants_share_platform(&older, &version) ||
                can_tell_apart(&older.plan->model->origin, &version.plan->model->origin))
                continue;
            diag_hint(diag_error(version.plan->diags, NOWHERE,
                                 "Python could not tell %s from %s by a library that both have",
                                 version.feature, older.feature),
                      "keep one of them, or save both with a library whose files differ, or whose "
                      "profile has \"stores_version\" or \"returns_version\"");
            return false;
        }
    return true;
}

void python_merge(VersionPlans versions, const char *path, Outputs *outputs)
{
    if (!variants_check(versions) || !check_versions(versions))
        return;
    Arena *arena = outputs->arena;
    Buf *out = outputs_add(outputs, path);
    const char *stem =
        path ? arena_strndup(arena, path, strlen(path) - strlen(path_extension(path))) : NULL;
    ModuleParts *modules = ARENA_ARRAY(arena, ModuleParts, versions.count);
    Buf stub = buf_new(arena);
    FOR_EACH (version, versions) {
        Buf text = buf_new(arena);
        stub.length = 0;
        Emitter e = {.arena = arena,
                     .plan = version.plan,
                     .out = &text,
                     .stub = &stub,
                     .parts = &modules[version_index]};
        bool has_engine = stem && version.plan->settings->is_compiled;
        python_write_module(
            &e,
            has_engine ? CONCAT(arena, python_variant_stem(arena, stem, version_index), ".py")
                       : NULL,
            outputs);
    }
    // A type checker cannot know what is installed, so it is shown the newest.
    if (path && text_equal(path_extension(path), ".py"))
        *outputs_add_unnamed(outputs, CONCAT(arena, path, "i")) = stub;
    FOR_EACH (part, modules[0].parts) {
        Pieces pieces = {0};
        for (size_t i = versions.count; i-- > 0;)
            pieces_merge(arena, &pieces, modules[i].parts.items[part_index].pieces, i);
        write_part(out, part.kind, pieces, variants_all(versions));
        if (part.kind == PART_SUPPORT)
            write_choice(out, versions);
    }
}
