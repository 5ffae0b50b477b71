// What the files that write a crate share.
#pragma once

#include "lang/project.h"

#define TEMPLATE(name) "src/lang/rust/project/" name ".in"
#define SOURCES_FOLDER "native/"

// crate.c

// What starts the name under which compiled code calls a function of the bindings.
const char *rust_forwarding_prefix(const Project *project);

// build_script.c

// Those that choose the SDK's version, oldest first.
Strings rust_sdk_features(const Project *project);
void rust_write_build_script(const Project *project, Buf *out);
