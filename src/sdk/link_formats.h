// Spells a link plan for each build system.
#pragma once

#include "sdk/link_plan.h"

// What a run read, for build systems that rerun it when that changes.
typedef struct {
    Strings files, variables;
} Dependencies;

// As --link and --format take them. Ends with NULL.
extern const char *const link_format_names[];

// Reports a name that the format cannot hold.
bool link_write(Buf *out, const char *format, const LinkPlan *plan, const Dependencies *read,
                Diags *diags);
