#include "model/lookup.h"

#include "base/map.h"
#include "base/text.h"

#include <errno.h>
#include <stdlib.h>

void lookup_enumerators(Arena *arena, const Decl *enumeration, NamedIntegers *into)
{
    FOR_EACH (enumerator, enumeration->enumeration.enumerators)
        LIST_PUSH(arena, into, ((NamedInteger){enumerator->name, enumerator->value}));
}

NamedIntegers lookup_first_names(Arena *arena, NamedIntegers all)
{
    NamedIntegers firsts = {0};
    Map seen = {0};
    FOR_EACH (each, all) {
        const char *digits = integer_text(arena, each.value, false);
        if (!map_get(&seen, digits))
            LIST_PUSH(arena, &firsts, each);
        map_put(arena, &seen, digits, digits);
    }
    return firsts;
}

NamedIntegers lookup_integers(Arena *arena, const Model *model)
{
    NamedIntegers all = {0};
    FOR_EACH (decl, model->decls) {
        if (decl->kind == DECL_ENUM)
            lookup_enumerators(arena, decl, &all);
        const Value *value = decl->kind == DECL_CONSTANT ? decl->constant.value : NULL;
        if (value && value->kind == VALUE_INTEGER && type_integer(decl->type))
            LIST_PUSH(arena, &all, ((NamedInteger){decl->name, value->integer}));
    }
    return all;
}

bool lookup_number(const char *text, Integer *value)
{
    if (!is_digit(text[*text == '-']))
        return false;
    char *end;
    errno = 0;
    *value = integer_from((uint64_t)strtoll(text, &end, 10), true);
    return !*end && !errno;
}

bool lookup_integer(Arena *arena, const Model *model, const char *text, Integer *value)
{
    if (lookup_number(text, value))
        return true;
    NamedIntegers all = lookup_integers(arena, model);
    FOR_EACH (constant, all) {
        if (text_equal(constant.name, text)) {
            *value = constant.value;
            return true;
        }
    }
    return false;
}

const Decl *lookup_function(const Model *model, const char *name)
{
    FOR_EACH (decl, model->decls)
        if (decl->kind == DECL_FUNCTION && text_equal(decl->name, name))
            return decl;
    return NULL;
}

const Decl *lookup_record(const Model *model, const char *name)
{
    FOR_EACH (decl, model->decls) {
        if (!decl_is_type(decl) || !decl->name || !text_equal(decl->name, name))
            continue;
        if (decl->kind == DECL_RECORD)
            return decl;
        if (decl->kind == DECL_TYPEDEF && type_record(decl->type))
            return type_record(decl->type);
    }
    return NULL;
}

Patterns lookup_patterns(Strings regexes, Diags *diags)
{
    Patterns patterns = {0};
    FOR_EACH (regex, regexes)
        patterns_add(&patterns, (Pattern){.text = regex, .option = "sdk"}, diags);
    return patterns;
}
