// Merges the texts that an emitter wrote for several versions and targets, without reading them.
//
// The emitter cuts its text into pieces as it writes. Equal pieces become one, which knows the
// variants that have it. Taking only one variant's pieces gives back exactly that variant's text.
#pragma once

#include "pass/plan.h"

// One bit for each of the VersionPlans, by position.
typedef uint64_t VariantSet;
enum { MOST_VARIANTS = 64 };

typedef struct {
    size_t start;        // of the piece that is being written
    const Decl *subject; // the declaration that it belongs to, if the emitter has said
    Strings pieces;
    LIST(const Decl *) subjects; // one for each piece
} Cutter;

typedef struct {
    const char *text;
    VariantSet variants;
} Piece;

typedef LIST(Piece) Pieces;

// Makes a piece of what has been written since the last cut. It does nothing without a cutter.
void pieces_cut(Cutter *cutter, const Buf *out);
// The same, and what follows belongs to the declaration, or to none.
void pieces_start(Cutter *cutter, const Buf *out, const Decl *subject);
void pieces_merge(Arena *arena, Pieces *merged, Strings pieces, size_t variant);
VariantSet variants_all(VersionPlans versions);
// Whether a program that knows only its system and its processor takes the two for one target.
bool variants_share_platform(const VersionPlan *a, const VersionPlan *b);
// Whether no later variant is for the same platform, so that this one is the default there.
bool variant_is_newest(VersionPlans versions, size_t variant);
// Reports too many variants, and those that such a program cannot choose between.
bool variants_check(VersionPlans versions);
