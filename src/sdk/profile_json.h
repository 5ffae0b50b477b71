// Reads a profile's JSON over what it extends. Both functions report every fault that they find.
#pragma once

#include "base/embedded.h"
#include "base/json.h"
#include "sdk/profile.h"

#include <stddef.h>

#define PROFILE_FIELD(Struct, key, kind, member)                                                   \
    {key, kind, offsetof(Struct, member), .is_required = false}
#define PROFILE_NEEDS(Struct, key, kind, member)                                                   \
    {key, kind, offsetof(Struct, member), .is_required = true}

// `profile` is zeroed, or a copy of the one that this extends.
bool profile_read(const JsonFile *file, Profile *profile);

// `base` is the library of the same name in the profile that is extended, or NULL.
SdkLibrary *library_read(const JsonFile *file, const cJSON *node, const SdkLibrary *base);

// The parts that profiles and libraries have in common. A NULL node leaves `into` as it is.
void read_by_os(const JsonFile *file, const cJSON *node, StringsByOs *into);
void read_version_rule(const JsonFile *file, const cJSON *node, VersionRule *into);
void read_options(const JsonFile *file, const cJSON *node, ProfileOptions *into);

// profile_rules.c. The last two add to what `into` has inherited.
void read_status(const JsonFile *file, const cJSON *node, StatusRule *status);
void read_default_rules(const JsonFile *file, const cJSON *node, DefaultRules *into);
void read_tables(const JsonFile *file, const cJSON *node, TableRules *into);

// These report a wrong text, and pass a NULL one.
void check_identifier(const JsonFile *file, const cJSON *node, const char *text);
void check_conditions(const JsonFile *file, const cJSON *object, const char *when, const char *os);
void check_file_name(const JsonFile *file, const cJSON *node, const char *text);
void check_regex(const JsonFile *file, const cJSON *node, const char *regex);

static inline bool is_built_in(const JsonFile *file)
{
    return file->text == embedded_text(file->path);
}

static inline const cJSON *first_child(const cJSON *node)
{
    return node ? node->child : NULL;
}

// The member, or the object itself if it has none, as the place for a message.
static inline const cJSON *place_of(const cJSON *object, const char *key)
{
    const cJSON *member = cJSON_GetObjectItemCaseSensitive(object, key);
    return member ? member : object;
}
