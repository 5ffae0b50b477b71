// A profile's libraries: reading them, and laying a variant or an extension over one.
#include "sdk/profile_json.h"

#include "base/text.h"

// The parts that are read in a second step.
typedef struct {
    SdkLibrary library;
    Strings headers;
    const cJSON *opens;
    const cJSON *version, *file_names, *system_needs, *status, *tables, *default_rules, *options,
        *variants;
} LibraryJson;

// What can differ between versions of the SDK.
#define VARYING_FIELDS                                                                             \
    PROFILE_FIELD(LibraryJson, "header", JSON_STRINGS, headers),                                   \
        PROFILE_FIELD(LibraryJson, "needs_headers", JSON_STRINGS, library.needs_headers),          \
        PROFILE_FIELD(LibraryJson, "include", JSON_STRINGS, library.include),                      \
        PROFILE_FIELD(LibraryJson, "link", JSON_STRING, library.link),                             \
        PROFILE_FIELD(LibraryJson, "files", JSON_OBJECT, file_names),                              \
        PROFILE_FIELD(LibraryJson, "static", JSON_STRINGS, library.archives),                      \
        PROFILE_FIELD(LibraryJson, "static_warning", JSON_STRING, library.static_warning),         \
        PROFILE_FIELD(LibraryJson, "install", JSON_STRING, library.install_hint)

static const JsonField variant_fields[] = {
    PROFILE_FIELD(LibraryJson, "when", JSON_STRING, library.when),
    PROFILE_FIELD(LibraryJson, "os", JSON_STRING, library.os),
    VARYING_FIELDS,
    {0},
};

static const JsonField library_fields[] = {
    VARYING_FIELDS,
    PROFILE_FIELD(LibraryJson, "version", JSON_OBJECT, version),
    PROFILE_FIELD(LibraryJson, "stores_version", JSON_STRING, library.stores_version),
    PROFILE_FIELD(LibraryJson, "returns_version", JSON_STRING, library.returns_version),
    PROFILE_FIELD(LibraryJson, "variables", JSON_STRINGS, library.variables),
    PROFILE_FIELD(LibraryJson, "roots", JSON_STRINGS, library.roots),
    PROFILE_FIELD(LibraryJson, "static_needs", JSON_OBJECT, system_needs),
    PROFILE_FIELD(LibraryJson, "opens", JSON_OBJECT, opens),
    PROFILE_FIELD(LibraryJson, "cpp", JSON_BOOL, library.is_cpp),
    PROFILE_FIELD(LibraryJson, "fallback", JSON_STRING, library.fallback),
    PROFILE_FIELD(LibraryJson, "driver", JSON_BOOL, library.is_driver),
    PROFILE_FIELD(LibraryJson, "status", JSON_OBJECT, status),
    PROFILE_FIELD(LibraryJson, "tables", JSON_OBJECT, tables),
    PROFILE_FIELD(LibraryJson, "default_rules", JSON_ARRAY, default_rules),
    PROFILE_FIELD(LibraryJson, "trial", JSON_STRING, library.trial_function),
    PROFILE_FIELD(LibraryJson, "trial_code", JSON_STRINGS, library.trial_code),
    PROFILE_FIELD(LibraryJson, "static_functions", JSON_STRINGS, library.static_functions),
    PROFILE_FIELD(LibraryJson, "options", JSON_OBJECT, options),
    PROFILE_FIELD(LibraryJson, "variants", JSON_ARRAY, variants),
    {0},
};

static LibraryJson *read_fields(const JsonFile *file, const cJSON *node, const JsonField *fields,
                                const SdkLibrary *base)
{
    LibraryJson *json = ARENA_NEW(file->diags->arena, LibraryJson);
    SdkLibrary *library = &json->library;
    if (base)
        *library = *base;
    json_read_object(file, node, fields, json);
    read_by_os(file, json->file_names, &library->file_names);
    check_conditions(file, node, library->when, library->os);
    if (json->headers.count) {
        library->header = json->headers.items[0];
        library->more_headers = (Strings){0};
    }
    FOR_EACH (header, json->headers) {
        check_file_name(file, place_of(node, "header"), header);
        if (header_index)
            LIST_PUSH(file->diags->arena, &library->more_headers, header);
    }
    check_file_name(file, place_of(node, "link"), library->link);
    FOR_EACH (archive, library->archives)
        check_file_name(file, place_of(node, "static"), archive);
    return json;
}

SdkLibrary *library_read(const JsonFile *file, const cJSON *node, const SdkLibrary *base)
{
    size_t errors_before = file->diags->error_count;
    LibraryJson *json = read_fields(file, node, library_fields, base);
    SdkLibrary *library = &json->library;
    library->name = node->string;
    if (!library->header && file->diags->error_count == errors_before)
        diag_error(file->diags, json_locate(file, node), "'header' is missing");
    check_identifier(file, node, library->name);
    check_identifier(file, place_of(node, "trial"), library->trial_function);
    check_identifier(file, place_of(node, "stores_version"), library->stores_version);
    check_identifier(file, place_of(node, "returns_version"), library->returns_version);
    FOR_EACH (variable, library->variables)
        check_identifier(file, place_of(node, "variables"), variable);
    read_version_rule(file, json->version, &library->version);
    read_by_os(file, json->system_needs, &library->system_needs);
    read_by_os(file, json->opens, &library->opens);
    read_options(file, json->options, &library->options);
    read_default_rules(file, json->default_rules, &library->default_rules);
    read_tables(file, json->tables, &library->tables);
    if (json->status)
        read_status(file, json->status, &library->status);
    if (json->variants)
        library->variants = (SdkLibraries){0};
    for (node = first_child(json->variants); node; node = node->next) {
        const SdkLibrary *variant = &read_fields(file, node, variant_fields, NULL)->library;
        LIST_PUSH(file->diags->arena, &library->variants, variant);
    }
    return library;
}

static void override_text(const char **text, const char *with)
{
    *text = with ? with : *text;
}

static void override_list(Strings *list, Strings with)
{
    *list = with.count ? with : *list;
}

const SdkLibrary *library_variant(Arena *arena, const SdkLibrary *library,
                                  const SdkVersion *version, const Target *target)
{
    SdkLibrary *result = ARENA_NEW(arena, SdkLibrary);
    *result = *library;
    FOR_EACH (variant, library->variants) {
        if (!version_is_in(version, variant->when) ||
            (variant->os && !text_equal(variant->os, target_os_names[target->os])))
            continue;
        override_text(&result->header, variant->header);
        if (variant->header)
            result->more_headers = variant->more_headers;
        override_text(&result->link, variant->link);
        override_text(&result->install_hint, variant->install_hint);
        override_text(&result->static_warning, variant->static_warning);
        override_list(&result->needs_headers, variant->needs_headers);
        override_list(&result->include, variant->include);
        override_list(&result->archives, variant->archives);
        for (size_t os = 0; os <= OS_OTHER; os++)
            override_list(&result->file_names.on[os], variant->file_names.on[os]);
    }
    return result;
}

const SdkLibrary *profile_library(const Profile *profile, const char *name)
{
    FOR_EACH (library, profile->libraries)
        if (text_equal(library->name, name))
            return library;
    return NULL;
}

Strings library_names(Arena *arena, SdkLibraries libraries)
{
    Strings names = {0};
    FOR_EACH (library, libraries)
        LIST_PUSH(arena, &names, library->name);
    return names;
}
