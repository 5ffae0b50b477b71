#include "lang/pieces.h"

#include "base/text.h"

void pieces_cut(Cutter *cutter, const Buf *out)
{
    if (!cutter || cutter->start == out->length)
        return;
    LIST_PUSH(out->arena, &cutter->pieces,
              arena_strndup(out->arena, out->bytes + cutter->start, out->length - cutter->start));
    LIST_PUSH(out->arena, &cutter->subjects, cutter->subject);
    cutter->start = out->length;
}

void pieces_start(Cutter *cutter, const Buf *out, const Decl *subject)
{
    pieces_cut(cutter, out);
    if (cutter)
        cutter->subject = subject;
}

// For each of the new pieces, the merged piece that it is to share, or NULL. Both lists keep their
// order, so this takes the longest run of matches that ascends. If the new pieces are at 0, 9, 1
// and 2 among the merged ones, it takes 0, 1 and 2, where taking 9 would have lost the other two.
static const Piece **find_matches(Arena *arena, Pieces merged, Strings pieces)
{
    Map places = {0};
    for (size_t i = merged.count; i-- > 0;)
        map_put(arena, &places, merged.items[i].text, &merged.items[i]);
    const Piece **found = ARENA_ARRAY(arena, const Piece *, pieces.count + 1);
    // ends[n] is the piece that ends the best run of n + 1 matches, and before[] links each run.
    size_t *ends = ARENA_ARRAY(arena, size_t, pieces.count + 1);
    size_t *before = ARENA_ARRAY(arena, size_t, pieces.count + 1), longest = 0;
    FOR_EACH (text, pieces) {
        const Piece *same = found[text_index] = map_get(&places, text);
        if (!same)
            continue;
        size_t low = 0, high = longest;
        while (low < high) {
            size_t middle = (low + high) / 2;
            if (found[ends[middle]] < same)
                low = middle + 1;
            else
                high = middle;
        }
        before[text_index] = low ? ends[low - 1] : 0;
        ends[low] = text_index;
        longest += low == longest;
    }
    const Piece **matches = ARENA_ARRAY(arena, const Piece *, pieces.count + 1);
    for (size_t at = longest ? ends[longest - 1] : 0; longest-- > 0; at = before[at])
        matches[at] = found[at];
    return matches;
}

void pieces_merge(Arena *arena, Pieces *merged, Strings pieces, size_t variant)
{
    const Piece **matches = find_matches(arena, *merged, pieces);
    Pieces result = {0};
    size_t next = 0;
    FOR_EACH (text, pieces) {
        const Piece *same = matches[text_index];
        Piece piece = same ? *same : (Piece){text, 0};
        while (same && &merged->items[next] < same)
            LIST_PUSH(arena, &result, merged->items[next++]);
        next += same != NULL;
        piece.variants |= (VariantSet)1 << variant;
        LIST_PUSH(arena, &result, piece);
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

bool variant_is_newest(VersionPlans versions, size_t variant)
{
    for (size_t i = variant + 1; i < versions.count; i++)
        if (variants_share_platform(&versions.items[variant], &versions.items[i]))
            return false;
    return true;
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
