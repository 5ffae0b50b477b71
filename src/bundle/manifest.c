#include "bundle/manifest.h"

#include "base/json.h"
#include "base/os.h"
#include "base/outputs.h"
#include "base/path.h"
#include "base/text.h"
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
        json_load(&file, path, MOST_MANIFEST_BYTES, &ignored);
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

static cJSON *add_entry(cJSON *array)
{
    cJSON *entry = cJSON_CreateObject();
    cJSON_AddItemToArray(array, entry);
    return entry;
}

static void describe_input(cJSON *entry, const Member *member)
{
    static const char *const formats[] = {
        [FORMAT_ELF] = "elf", [FORMAT_MACH_O] = "mach-o", [FORMAT_PE] = "pe"};
    cJSON_AddStringToObject(entry, "path", member->place);
    cJSON_AddStringToObject(entry, "format", formats[member->binary->format]);
    cJSON *array = cJSON_AddArrayToObject(entry, "rpaths");
    Strings rpaths = member->edits ? member->edits->rpaths : member->binary->rpaths;
    FOR_EACH (rpath, rpaths)
        cJSON_AddItemToArray(array, cJSON_CreateString(rpath));
}

static void describe_copy(cJSON *entry, const BundlePlan *plan, const Member *member,
                          const cJSON *earlier)
{
    const char *file = plan->request->options->is_dry_run ? member->source : member->place;
    cJSON_AddStringToObject(entry, "name", member->name);
    cJSON_AddStringToObject(entry, "path", member->place);
    cJSON_AddStringToObject(entry, "source", source_of(plan->arena, member, earlier));
    cJSON_AddNumberToObject(entry, "size", (double)os_file_size(file));
}

static void describe_external(cJSON *entry, External external)
{
    static const char *const reasons[] = {
        [OUTSIDE_SYSTEM] = "system",     [OUTSIDE_DRIVER] = "driver",
        [OUTSIDE_EXCLUDED] = "excluded", [OUTSIDE_UNSELECTED] = "excluded",
        [OUTSIDE_WHEEL] = "wheel",       [OUTSIDE_WEAK] = "weak"};
    cJSON_AddStringToObject(entry, "name", external.name);
    cJSON_AddStringToObject(entry, "reason", reasons[external.reason]);
}

static const char *manifest_text(const BundlePlan *plan, const cJSON *earlier)
{
    cJSON *root = cJSON_CreateObject();
    cJSON_AddNumberToObject(root, "format", MANIFEST_FORMAT);
    cJSON *binaries = cJSON_AddArrayToObject(root, "binaries");
    cJSON *libraries = cJSON_AddArrayToObject(root, "libraries");
    cJSON *externals = cJSON_AddArrayToObject(root, "external");
    FOR_EACH (member, plan->members) {
        if (member->kind == MEMBER_INPUT)
            describe_input(add_entry(binaries), member);
        else
            describe_copy(add_entry(libraries), plan, member, earlier);
    }
    FOR_EACH (external, plan->externals)
        describe_external(add_entry(externals), external);
    return CONCAT(plan->arena, cJSON_Print(root), "\n");
}

bool manifest_write(const BundlePlan *plan)
{
    const BundleOptions *options = plan->request->options;
    if (!options->manifest)
        return true;
    const char *path = manifest_is_printed(options) ? NULL : options->manifest;
    JsonFile earlier = read_earlier_manifest(plan->arena, path);
    const char *text = manifest_text(plan, earlier.root);
    if (earlier.text && text_equal(earlier.text, text))
        return true;

    Strings inputs = {0};
    FOR_EACH (member, plan->members) {
        LIST_PUSH(plan->arena, &inputs, member->source);
        LIST_PUSH(plan->arena, &inputs, member->place);
    }
    Outputs outputs = {.arena = plan->arena};
    buf_puts(outputs_add(&outputs, path), text);
    return outputs_write(&outputs, inputs, plan->diags);
}
