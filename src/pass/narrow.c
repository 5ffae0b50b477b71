
#include "pass/select.h"

void narrow_selection(Arena *arena, Model *model, const Filter *filter)
{
    Selection *saved = ARENA_ARRAY(arena, Selection, model->decls.count);
    FOR_EACH (decl, model->decls)
        saved[decl_index] = decl->selection;
    // A class was opaque when the model was saved, so what its members need was not selected.
    Filter widened = *filter;
    bool *may_come_back = ARENA_ARRAY(arena, bool, model->decls.count);
    for (size_t i = 0; i < model->decls.count; i++)
        may_come_back[i] = model->describes_classes && saved[i].state == SELECTION_UNMATCHED;
    widened.is_only_needed = may_come_back;
    select_declarations(arena, model, &widened);
    FOR_EACH (decl, model->decls) {
        if (saved[decl_index].state != SELECTION_SELECTED && decl_is_selected(decl) &&
            !may_come_back[decl_index])
            decl->selection = saved[decl_index];
        if (saved[decl_index].opaque_by)
            decl->selection.opaque_by = saved[decl_index].opaque_by;
    }
}

typedef struct {
    Arena *arena;
    bool *is_kept; // by Decl.index
    LIST(const Decl *) queue;
} Keeper;

static void keep(void *context, const Decl *decl)
{
    Keeper *keeper = context;
    if (!decl || keeper->is_kept[decl->index])
        return;
    keeper->is_kept[decl->index] = true;
    LIST_PUSH(keeper->arena, &keeper->queue, decl);
}

void narrow_to_needed(Arena *arena, Model *model)
{
    Keeper keeper = {arena, .is_kept = ARENA_ARRAY(arena, bool, model->decls.count)};
    FOR_EACH (decl, model->decls)
        if (decl->selection.state != SELECTION_UNMATCHED)
            keep(&keeper, decl);
    FOR_EACH (decl, keeper.queue) {
        keep(&keeper, decl->parent);
        decl_visit_references(decl, keep, &keeper);
    }
    Decls kept = {0};
    FOR_EACH (decl, model->decls) {
        if (keeper.is_kept[decl_index]) {
            decl->index = kept.count;
            LIST_PUSH(arena, &kept, decl);
        }
    }
    model->decls = kept;
}
