// Versions: read from the text of a header, with no need for libclang, and compared with ranges.
#pragma once

#include "base/diag.h"

enum { VERSION_MAJOR, VERSION_MINOR, VERSION_PATCH, VERSION_PARTS };

typedef struct {
    unsigned parts[VERSION_PARTS];
    unsigned number;  // as the SDK's own macro has it, such as 13020
    const char *text; // such as "13.2"; NULL if the version is unknown
} SdkVersion;

// Where a version is written: in one macro, or in one macro for each part.
typedef struct {
    Strings headers; // the first that exists counts
    Strings number;  // the first that is defined holds major * major_scale + minor * minor_scale...
    Strings parts;
    unsigned major_scale, minor_scale;
    Strings other_macros; // that also say nothing but the version
    Strings releases;     // the versions that code may ask for by name
} VersionRule;

// Fails if the header does not define the rule's macros. A rule with none gives no version.
bool version_read(Arena *arena, const VersionRule *rule, const char *header, SdkVersion *into);
// Returns the first of the headers that gives the version, or NULL.
const char *version_read_first(Arena *arena, const VersionRule *rule, Strings headers,
                               SdkVersion *into);
void version_report_unreadable(const VersionRule *rule, const char *header, Diags *diags);

// Takes "12", "12.4" or "12.4.1".
bool version_parse(const char *text, SdkVersion *into);

// A range is comparisons such as ">=12.4,<13". Each compares only the parts that it gives, so "12"
// and "<=12" both hold for 12.9.
bool version_range_is_valid(const char *range);
// Any version is in a NULL range, and an unknown version is in no other.
bool version_is_in(const SdkVersion *version, const char *range);
