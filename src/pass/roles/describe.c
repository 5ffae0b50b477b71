// Puts a function's roles and its shape into words.
#include "pass/roles/idioms.h"

#include "base/text.h"

static const char *param_name(const Plan *plan, const Idiom *idiom, size_t position)
{
    const char *name = idiom->function->type->function->params.items[position].name;
    return name ? name : arena_printf(plan->arena, "parameter %zu", position + 1);
}

static void write_sentence(Buf *out, const char *start, Strings items, const char *end)
{
    if (!items.count)
        return;
    BUF_CAT(out, out->length ? " " : "", start);
    FOR_EACH (item, items)
        BUF_CAT(out, !item_index ? "" : item_index + 1 == items.count ? " and " : ", ", item);
    buf_puts(out, end);
}

const char *idiom_summary(const Plan *plan, const Idiom *idiom)
{
    Arena *arena = plan->arena;
    Strings results = {0}, supplied = {0};
    if (idiom_returns_status(idiom))
        LIST_PUSH(arena, &results, "the status");
    if (idiom->returns == RETURN_VALUE || idiom->returns == RETURN_STRING)
        LIST_PUSH(arena, &results, "C's result");
    for (size_t i = 0; i < idiom->function->type->function->params.count; i++) {
        Use use = idiom->params[i].use;
        if (use_is_result(use))
            LIST_PUSH(arena, &results, param_name(plan, idiom, i));
        else if (!use_is_given(use))
            LIST_PUSH(arena, &supplied, param_name(plan, idiom, i));
    }
    Buf out = buf_new(arena);
    write_sentence(&out, "Returns ", results, ".");
    write_sentence(&out, "Supplies ", supplied, " itself.");
    if (idiom->status.type)
        BUF_CAT(&out, out.length ? " " : "", "A failing status becomes an error.");
    return buf_text(&out);
}

const Decl *idiom_documented(const Plan *plan, const Idiom *idiom)
{
    Decl *copy = ARENA_NEW(plan->arena, Decl);
    *copy = *idiom->function;
    const char *summary = idiom_summary(plan, idiom), *comment = copy->notes.comment;
    if (*summary)
        copy->notes.comment =
            CONCAT(plan->arena, "/// ", summary, "\n///\n",
                   comment ? "/// The C function is described as follows.\n///\n" : "",
                   comment ? comment : "");
    return copy;
}

static const char *describe_role(const Plan *plan, const char *name, const IdiomParam *param)
{
    bool is_added = param->is_optional && !param->role->has[ROLE_OPTIONAL];
    return CONCAT(plan->arena, "role of ", name, ": ", param->role->text,
                  is_added ? ",optional" : "", ", from ", param->role->source);
}

Strings idiom_explanation(const Plan *plan, const Decl *function)
{
    Strings lines = {0};
    const Idiom *idiom = plan->known_idioms ? plan->known_idioms[function->index] : NULL;
    if (!idiom)
        return lines;
    if (idiom->result.role)
        LIST_PUSH(plan->arena, &lines, describe_role(plan, "the result", &idiom->result));
    for (size_t i = 0; i < function->type->function->params.count; i++)
        if (idiom->params[i].role)
            LIST_PUSH(plan->arena, &lines,
                      describe_role(plan, param_name(plan, idiom, i), &idiom->params[i]));
    const char *summary = idiom_summary(plan, idiom);
    if (*summary)
        LIST_PUSH(plan->arena, &lines, CONCAT(plan->arena, "with --idiomatic: ", summary));
    return lines;
}
