// One Rust file for many versions: what they share appears once, and the rest is behind features.
#pragma once

#include "model/model.h"

typedef struct {
    const char *feature;
    char *rust; // what the version gives alone
} VersionedRust;

// Oldest first.
typedef LIST(VersionedRust) RustVersions;

// Such as "foo-2010". A model with no version number takes the name of its file.
const char *merge_feature_name(Arena *arena, const Model *model, const char *path);

// Gives each declaration that `diff` finds unchanged the parameter names of the newer model, so
// that both are spelled alike.
void merge_harmonize(Arena *arena, Model *older, const Model *newer);

// Raw lines can be any text, which must not be taken for items. So each version is emitted with
// this one line in their place, and merge_rust puts them back.
#define MERGE_RAW_LINES_MARK "raw_lines!();"

void merge_rust(Buf *out, RustVersions versions, Strings raw_lines);

// For Cargo.toml.
void merge_write_features(Buf *out, Strings features);
