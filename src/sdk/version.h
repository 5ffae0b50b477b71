// Reads an SDK's version from the text of a header, with no need for libclang.
#pragma once

#include "sdk/discover.h"

// Returns false after reporting why.
bool version_read(const VersionRule *rule, const char *header, SdkVersion *into, Diags *diags);
