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

static bool loads_same_file(const LoadedLibrary *library, const Plan *other)
{
    FOR_EACH (each, other->loading.libraries)
        FOR_EACH (name, each.system_names)
            if (strings_contain(library->system_names, name))
                return true;
    return false;
}

// A library that no other version on the platform loads under the same name, or NULL.
static const LoadedLibrary *telling_library(VersionPlans versions, size_t variant)
{
    const VersionPlan *own = &versions.items[variant];
    for (size_t i = 0; i < own->plan->loading.libraries.count; i++) {
        const LoadedLibrary *library = &own->plan->loading.libraries.items[i];
        bool tells = true;
        FOR_EACH (other, versions)
            if (other_index != variant && variants_share_platform(own, &other))
                tells &= library->system_names.count && !loads_same_file(library, other.plan);
        if (tells)
            return library;
    }
    return NULL;
}

static void write_list(Buf *out, const char *key, Strings strings)
{
    BUF_CAT(out, "        \"", key, "\": ");
    python_strings(out, strings);
    buf_puts(out, ",\n");
}

static void write_choice(Buf *out, VersionPlans versions)
{
    buf_puts(out, "_VARIANT = _choose_variant([\n");
    FOR_EACH (version, versions) {
        const Model *model = version.plan->model;
        const LoadedLibrary *library = telling_library(versions, version_index);
        BUF_CAT(out, "    {\n        \"version\": \"", version.feature,
                "\",\n        \"triple\": ");
        python_string(out, target_plain_triple(out->arena, &model->target));
        BUF_CAT(out, ",\n        \"platform\": (\"", python_platform(&model->target), "\", ");
        python_string(out, model->target.arch);
        buf_printf(out, ", %u),\n", model->target.pointer_size);
        Strings all_files = {0};
        FOR_EACH (each, version.plan->loading.libraries)
            strings_extend(out->arena, &all_files, each.file_names);
        write_list(out, "system_names", library->system_names);
        write_list(out, "files", library->file_names);
        write_list(out, "all_files", all_files);
        write_list(out, "variables", model->origin.variables);
        write_list(out, "roots", model->origin.roots);
        write_list(out, "folders", model->origin.folders);
        buf_puts(out, "    },\n");
    }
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

static bool check_versions(VersionPlans versions)
{
    FOR_EACH (version, versions) {
        if (telling_library(versions, version_index))
            continue;
        diag_hint(
            diag_error(version.plan->diags, NOWHERE,
                       "Python could not tell %s from another version, which loads the same files",
                       version.feature),
            "keep one version for each name of the library's file");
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
