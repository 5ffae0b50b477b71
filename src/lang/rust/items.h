// The items of a Rust file, as the emitter records them while it writes, so that the files of
// several versions can be merged. An item is whatever can take a #[cfg] of its own.
#pragma once

#include "base/buf.h"
#include "base/list.h"

typedef struct RustItem RustItem;
typedef LIST(RustItem *) RustItems;

// Each text is whole lines, with their indentation.
struct RustItem {
    const char *comments; // those above it
    const char *code;     // for a block, up to the line that opens it
    const char *identity; // the code without the comments inside it
    const char *closing;  // the last line of a block, or ""
    unsigned indent;
    bool follows_blank;
    bool needs_one_version; // it is the module of all the bindings, or the import from it
    RustItems children;     // of a block: a module, an extern block, an impl, or the layouts' table
    RustItem *parent;
};

typedef struct {
    size_t start, end;
} ByteRange;

typedef struct {
    RustItem root;
    RustItem *block;          // the one whose children are being written
    size_t indent;            // of those children
    size_t start;             // where the next one starts in the emitter's buffer
    LIST(ByteRange) comments; // in the text since then
} Recorder;

typedef struct CrateModules CrateModules; // see modules.h

typedef struct {
    // Each is named after a hash of its items. Merged versions share the newest one's.
    const char *bindings, *support, *macros;
    CrateModules *crate; // NULL unless a crate is being written
} ModuleNames;
