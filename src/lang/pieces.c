#include "lang/pieces.h"

#include "base/text.h"

enum { MOST_VARIANTS = 64 };

void pieces_cut(Cutter *cutter, const Buf *out)
{
    if (!cutter || cutter->start == out->length)
        return;
    LIST_PUSH(out->arena, &cutter->pieces,
              arena_strndup(out->arena, out->bytes + cutter->start, out->length - cutter->start));
    cutter->start = out->length;
}

// Both lists keep their order, so a piece is shared only if it comes after the last one that was.
// Merging a, c, d into a, b, c shares a and c, and gives a, b, c, d.
void pieces_merge(Arena *arena, Pieces *merged, Strings pieces, size_t variant)
{
    Map places = {0};
    for (size_t i = merged->count; i-- > 0;)
        map_put(arena, &places, merged->items[i].text, &merged->items[i]);
    Pieces result = {0};
    size_t next = 0;
    FOR_EACH (text, pieces) {
        const Piece *same = map_get(&places, text);
        if (next < merged->count && text_equal(merged->items[next].text, text))
            same = &merged->items[next];
        if (same && (size_t)(same - merged->items) >= next)
            while (next <= (size_t)(same - merged->items))
                LIST_PUSH(arena, &result, merged->items[next++]);
        else
            LIST_PUSH(arena, &result, ((Piece){text, 0}));
        result.items[result.count - 1].variants |= (VariantSet)1 << variant;
    }
    while (next < merged->count)
        LIST_PUSH(arena, &result, merged->items[next++]);
    *merged = result;
}

VariantSet variants_all(VersionPlans versions)
{
    return UINT64_MAX >> (MOST_VARIANTS - versions.count);
}

bool variants_share_platform(const VersionPlan *a, const VersionPlan *b)
{
    const Target *first = &a->plan->model->target, *second = &b->plan->model->target;
    return first->os == second->os && text_equal(first->arch, second->arch);
}

bool variants_check(VersionPlans versions)
{
    const Plan *first = versions.items[0].plan;
    const char *language = first->language->title;
    if (versions.count > MOST_VARIANTS) {
        diag_error(first->diags, NOWHERE, "cannot merge more than %d models into %s", MOST_VARIANTS,
                   language);
        return false;
    }
    FOR_EACH (version, versions) {
        const char *triple = version.plan->model->target.triple;
        if (version.plan->model->target.os == OS_OTHER) {
            diag_error(first->diags, NOWHERE,
                       "%s chooses only among Linux, Windows and macOS, so it cannot choose %s",
                       language, triple);
            return false;
        }
        for (size_t i = 0; i < version_index; i++) {
            const VersionPlan *other = &versions.items[i];
            if (!variants_share_platform(other, &version) ||
                targets_are_one(&other->plan->model->target, &version.plan->model->target))
                continue;
            diag_hint(diag_error(first->diags, NOWHERE, "%s cannot tell %s from %s", language,
                                 other->plan->model->target.triple, triple),
                      "keep one of them");
            return false;
        }
    }
    return true;
}
