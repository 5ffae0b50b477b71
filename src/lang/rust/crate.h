// What the files that write a crate share.
#pragma once

#include "lang/project.h"

#define TEMPLATE(name) "src/lang/rust/project/" name ".in"

// build_script.c

// Those that choose the SDK's version, oldest first.
Strings rust_sdk_features(const Project *project);
void rust_write_build_script(const Project *project, Buf *out);
