// Reads headers for AArch64 with 32-bit pointers. Clang accepts that triple, but still makes
// pointers and longs 64 bits wide. The target has the widths of 32-bit Arm and all else of AArch64,
// so the headers are read for both, and are bound only if that makes no difference.
#include "diff/compare.h"
#include "driver/steps.h"

static Model *all_selected(Arena *arena, const Model *model)
{
    Model *copy = model_copy(arena, model);
    FOR_EACH (decl, copy->decls)
        decl->selection.state = SELECTION_SELECTED;
    return copy;
}

ParseResult parse_for_ilp32(Run *run, ParseRequest request)
{
    Arena *arena = run->arena;
    ParseResult wide = parse_headers(arena, &request, run->diags);
    if (!wide.model || wide.model->target.pointer_size == 4)
        return wide;
    Target arm =
        target_from_triple(arena, wide.model->target.is_big_endian ? "armeb-unknown-linux-gnueabihf"
                                                                   : "arm-unknown-linux-gnueabihf");
    request.target = &arm;
    ParseResult narrow = parse_headers(arena, &request, &(Diags){.arena = arena});
    const Comparison *comparison = narrow.model
                                       ? models_compare(arena, all_selected(arena, wide.model),
                                                        all_selected(arena, narrow.model))
                                       : NULL;
    if (comparison && !comparison->changes.count) {
        wide.model->target.pointer_size = 4;
        return wide;
    }
    diag_error(run->diags, NOWHERE,
               "clang cannot target %s, and '%s' may depend on the width of pointers and longs",
               run->target.given,
               comparison ? comparison->changes.items[0]->name : "the C library");
    return (ParseResult){0};
}
