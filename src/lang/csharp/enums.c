// Enums and their enumerators.
#include "lang/csharp/emitter.h"

#include "pass/names.h"

static const char *number_of(CsEmitter *e, const Decl *decl, const Enumerator *enumerator)
{
    return cs_scalar(e, &(Value){.integer = enumerator->value}, type_resolve(decl->type));
}

// The enumerators are also constants of the class, so that `using static` gives C's own names.
void cs_enum(CsEmitter *e, const Decl *decl)
{
    const char **names = binding_of(e->plan, decl)->enumeration.enumerator_names;
    const char *type = cs_type(e, &(Type){.kind = TYPE_NAMED, .named = decl});
    bool is_enum = plan_is_distinct_enum(e->plan, decl);
    const char **inner = ARENA_ARRAY(e->arena, const char *, decl->enumeration.enumerators.count);
    cs_separate(e);
    if (is_enum) {
        cs_decl_notes(e, decl, NULL);
        CS_LINE(e, "public enum ", type, " : ",
                cs_integer_type(decl->type->size, type_is_signed(decl->type)));
        cs_open(e);
        Map scope = {0};
        FOR_EACH (enumerator, decl->enumeration.enumerators) {
            inner[enumerator_index] =
                cs_name(e, names_claim(e->plan, &scope, names_escape(e->plan, enumerator->name),
                                       enumerator));
            cs_notes(e, enumerator->notes, NULL);
            CS_LINE(e, inner[enumerator_index], " = ", number_of(e, decl, enumerator), ",");
        }
        cs_close(e);
        cs_separate(e);
    }
    FOR_EACH (enumerator, decl->enumeration.enumerators) {
        if (!names[enumerator_index])
            continue;
        cs_notes(e,
                 (Notes){is_enum ? NULL : enumerator->notes.comment, enumerator->notes.deprecated},
                 NULL);
        CS_LINE(e, "public const ", type, " ", cs_name(e, names[enumerator_index]), " = ",
                is_enum ? CONCAT(e->arena, type, ".", inner[enumerator_index])
                        : number_of(e, decl, enumerator),
                ";");
    }
    cs_separate(e);
}
