// Describes a finished bundle as JSON. docs/bundling.md lists the keys.
#include "bundle/steps.h"

#include "base/json_write.h"
#include "base/os.h"
#include "base/outputs.h"
#include "base/path.h"
#include "base/text.h"
#include "bundle/members.h"
#include "bundle/places.h"

enum { MANIFEST_FORMAT = 1, MOST_MANIFEST_BYTES = 16 << 20 };

bool manifest_is_printed(const BundleOptions *options)
{
    return options->manifest && text_equal(options->manifest, "-");
}

static JsonFile read_earlier_manifest(Arena *arena, const char *path)
{
    JsonFile file = {0};
    Diags ignored = {.arena = arena}; // it is about to be replaced
    if (path && os_file_kind(path) == FILE_REGULAR)
        json_load(arena, &file, path, MOST_MANIFEST_BYTES, &ignored);
    return file;
}

static const char *string_at(const cJSON *object, const char *key)
{
    return cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(object, key));
}

// Only an earlier manifest knows where an earlier copy came from.
static const char *source_of(Arena *arena, const Member *member, const cJSON *earlier)
{
    const cJSON *libraries = cJSON_GetObjectItemCaseSensitive(earlier, "libraries"), *library;
    if (member_moves(member))
        return path_join(arena, place_of_folder(arena, path_parent(arena, member->source)),
                         path_name(member->source));
    cJSON_ArrayForEach(library, libraries)
    {
        const char *path = string_at(library, "path"), *source = string_at(library, "source");
        if (path && source && text_equal(path, member->place))
            return source;
    }
    return member->place;
}

static void describe_input(cJSON *entry, const Member *member)
{
    static const char *const formats[] = {
        [FORMAT_ELF] = "elf", [FORMAT_MACH_O] = "mach-o", [FORMAT_PE] = "pe"};
    json_add_text(entry, "path", member->place);
    json_add_text(entry, "format", formats[member->binary->format]);
    json_add_texts(entry, "rpaths", member->edits ? member->edits->rpaths : member->binary->rpaths);
}

static void describe_copy(cJSON *entry, const BundlePlan *plan, const Member *member,
                          const cJSON *earlier)
{
    const char *file = plan->request->options->is_dry_run ? member->source : member->place;
    json_add_text(entry, "name", member->name);
    json_add_text(entry, "path", member->place);
    json_add_text(entry, "source", source_of(plan->arena, member, earlier));
    cJSON_AddNumberToObject(entry, "size", (double)os_file_size(file));
}

static void describe_external(cJSON *entry, External external)
{
    static const char *const reasons[] = {
        [OUTSIDE_SYSTEM] = "system",     [OUTSIDE_DRIVER] = "driver",
        [OUTSIDE_EXCLUDED] = "excluded", [OUTSIDE_UNSELECTED] = "excluded",
        [OUTSIDE_WHEEL] = "wheel",       [OUTSIDE_WEAK] = "weak"};
    json_add_text(entry, "name", external.name);
    json_add_text(entry, "reason", reasons[external.reason]);
}

static const cJSON *describe_bundle(const BundlePlan *plan, const cJSON *earlier)
{
    cJSON *root = cJSON_CreateObject();
    cJSON_AddNumberToObject(root, "format", MANIFEST_FORMAT);
    cJSON *binaries = cJSON_AddArrayToObject(root, "binaries");
    cJSON *libraries = cJSON_AddArrayToObject(root, "libraries");
    cJSON *externals = cJSON_AddArrayToObject(root, "external");
    FOR_EACH (member, plan->members) {
        if (member->kind == MEMBER_INPUT)
            describe_input(json_append_object(binaries), member);
        else
            describe_copy(json_append_object(libraries), plan, member, earlier);
    }
    FOR_EACH (external, plan->externals)
        describe_external(json_append_object(externals), external);
    return root;
}

bool manifest_write(const BundlePlan *plan)
{
    const BundleOptions *options = plan->request->options;
    if (!options->manifest)
        return true;
    const char *path = manifest_is_printed(options) ? NULL : options->manifest;
    JsonFile earlier = read_earlier_manifest(plan->arena, path);
    Outputs outputs = {.arena = plan->arena};
    Buf *text = outputs_add(&outputs, path);
    json_write(text, describe_bundle(plan, earlier.root));
    if (earlier.text && text_equal(earlier.text, buf_text(text)))
        return true;

    Strings inputs = {0};
    FOR_EACH (member, plan->members) {
        LIST_PUSH(plan->arena, &inputs, member->source);
        LIST_PUSH(plan->arena, &inputs, member->place);
    }
    return outputs_write(&outputs, inputs, plan->diags);
}
