// Spells a link plan for each build system.
#pragma once

#include "base/outputs.h"
#include "sdk/link_plan.h"

// As --link and --format take them. Ends with NULL.
extern const char *const link_format_names[];

// Reports a name that the format cannot hold.
bool link_write(Buf *out, const char *format, const LinkPlan *plan, const Dependencies *read,
                Diags *diags);
