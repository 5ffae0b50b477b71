// The Rust of several versions as one tree of items, each of which knows the versions that have it.
//
// It reads the emitter's text, whose indentation shows where items start and end. So a version's
// items are exactly those that it has alone, whatever the options and the support code are.
#pragma once

#include "base/map.h"
#include "base/text.h"

typedef struct RustItem RustItem;
struct RustItem {
    Slice notes;   // the comments above it, in the first version that had it
    Slice code;    // whole lines; for a block, up to the one that opens it
    Slice closing; // the last line of a block, whose items are `children`; otherwise empty
    size_t indent;
    bool follows_blank;
    Strings features; // in the order that versions were added
    RustItem *next, *children;
    RustItem *repeat; // the next among its siblings with the same code
    Map by_code;      // of its children
};

// Adds one version's file under `root`. Items that differ only in their comments are the same.
void rust_items_add(Arena *arena, RustItem *root, const char *text, const char *feature);
