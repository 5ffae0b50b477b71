// Replaces many files at once, or none. New contents are prepared beside their places and renamed
// into them, so a link is replaced and never written through.
#pragma once

#include "base/diag.h"

// An old file is kept beside its new contents, with this after its name.
#define BACKUP_SUFFIX "~"

typedef struct {
    const char *place;
    const char *path;   // of the new contents, which has the place's name
    const char *backup; // of the old
    bool has_backup, is_in_place, is_dropped;
} StagedFile;

typedef struct {
    Diags *diags;
    LIST(StagedFile *) files;
    Strings temporaries; // oldest first
    bool is_swapping;    // and so holds back interruptions until its end
} Transaction;

// Copies `source` to a file that will take `place`, a settled path. Returns NULL after reporting
// why not.
StagedFile *transaction_stage(Transaction *transaction, const char *source, const char *place);

// A free path beside `path`, with the same name. Returns NULL after reporting why not.
const char *transaction_scratch(Transaction *transaction, const char *path);

// Puts every file in its place, the first staged last. Reports a failure.
bool transaction_swap(Transaction *transaction);

// Must always be called. Unless it `keeps` the new files, it puts the old ones back.
void transaction_end(Transaction *transaction, bool keeps);
