// Spells a word of a record from its fields, as in `uintptr(size.X)|uintptr(size.Y)<<32`. Go keeps
// a small struct in registers, and reading it back through memory would take as long as half a
// call.
#include "lang/go/shapes.h"

#include "pass/layout.h"

enum { LARGEST_SPELLED = 64, MOST_PARTS = 128 };

typedef struct {
    Emitter *e;
    uint64_t start, end; // of the word, in the record
    unsigned parts_left;
    Strings terms;
    const char *whole_float; // the field that is all of the word, if that is a float
} WordParts;

static void add_scalar(WordParts *word, const char *place, const Type *type, uint64_t offset)
{
    Arena *arena = word->e->arena;
    const Scalar *scalar = go_scalar_of(word->e, type);
    const char *bits = CONCAT(arena, "uintptr(", place, ")");
    if (scalar->letter == 'b')
        bits = CONCAT(arena, "wordOfBool(", place, ")");
    else if (scalar->letter == 'p')
        bits = CONCAT(arena, "uintptr(unsafe.Pointer(", place, "))");
    else if (scalar_is_float(scalar))
        bits = CONCAT(arena, type->size == 4 ? "wordOfSingle(" : "wordOfDouble(", place, ")");
    else if (scalar->size && scalar->in_go[0] == 'i') // its sign must not spread
        bits = CONCAT(arena, "uintptr(u", scalar->in_go, "(", place, "))");
    if (scalar_is_float(scalar) && type->size == word->end - word->start)
        word->whole_float = place;
    if (offset > word->start)
        bits = arena_printf(arena, "%s<<%u", bits, (unsigned)(offset - word->start) * 8);
    LIST_PUSH(arena, &word->terms, bits);
}

// Returns false if some of the word is not in a plain field.
static bool add_parts(WordParts *word, const char *place, const Type *type, uint64_t offset)
{
    Emitter *e = word->e;
    const Type *inner = go_underlying(e, type);
    if (!type->size || offset >= word->end || offset + type->size <= word->start)
        return true;
    if (!word->parts_left || inner->resolved || layout_is_bytes(e->plan, inner))
        return false;
    word->parts_left--;
    bool is_plain = true;
    if (inner->kind == TYPE_ARRAY) {
        for (uint64_t i = 0; i < inner->array.count && is_plain; i++)
            is_plain = add_parts(word, arena_printf(e->arena, "%s[%u]", place, (unsigned)i),
                                 inner->array.of, offset + i * inner->array.of->size);
    } else if (type_record(inner)) {
        const Layout *layout = binding_of(e->plan, inner->named)->layout;
        is_plain = layout && !layout->is_opaque;
        FOR_EACH (field, inner->named->record.fields) {
            const char *name = is_plain ? go_field_name(e, inner->named, field_index) : NULL;
            is_plain = name && add_parts(word, CONCAT(e->arena, place, ".", name), field->type,
                                         offset + field->bit_offset / 8);
        }
    } else {
        is_plain = (type_integer(inner) || inner->kind == TYPE_POINTER ||
                    (inner->kind == TYPE_FLOAT && inner->real != FLOAT_HALF)) &&
                   offset >= word->start && offset + type->size <= word->end;
        if (is_plain)
            add_scalar(word, place, type, offset);
    }
    return is_plain;
}

const char *go_word_of_record(Emitter *e, const char *record, const Type *type, uint64_t offset,
                              const Scalar *scalar)
{
    WordParts word = {e, offset, offset + (scalar->letter == 'f' ? 4 : 8),
                      .parts_left = MOST_PARTS};
    bool is_spelled = type_record(type) && type->size <= LARGEST_SPELLED &&
                      add_parts(&word, record, type, 0) && word.terms.count;
    if (is_spelled && scalar_is_float(scalar) && word.whole_float)
        return word.whole_float;
    if (!is_spelled || scalar->letter == 'f')
        return arena_printf(e->arena, "loadAt[%s](&%s, %llu)", scalar->in_go, record,
                            (unsigned long long)offset);
    const char *bits = strings_join(e->arena, word.terms, "|");
    return scalar->letter == 'd' ? CONCAT(e->arena, "doubleOfWord(", bits, ")") : bits;
}
