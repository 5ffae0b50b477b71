// Finds the types whose `aligned` attributes gcc and clang combine differently.
//
// Clang takes the largest of them. gcc applies a type's attributes one at a time, so the last
// `aligned` wins, and a `vector_size` after it starts again from the vector's own alignment. So
// `typedef float v __attribute__((aligned(4), vector_size(16)))` is aligned to 4 only for clang.
#include "parse/reader.h"

#include "base/tokens.h"

#include <stdlib.h>

// The arguments of the declaration's `aligned` attributes, as clang prints them.
static Strings printed_alignments(Reader *reader, CXCursor cursor)
{
    Strings arguments = {0};
    const char *at = cursor_printed(reader->arena, cursor);
    for (Token token; (token = token_next(&at)).kind != TOKEN_END;) {
        if (!slice_equal(token.text, "aligned") || !is_one_of(token.text.start[-1], "(:"))
            continue;
        const char *start = at;
        if (*at == '(') {
            at++;
            tokens_skip_group(&at);
        }
        LIST_PUSH(reader->arena, &arguments,
                  arena_strndup(reader->arena, start, (size_t)(at - start)));
    }
    return arguments;
}

// 0 unless it is a plain number, such as "(16)".
static long long value_of(const char *argument)
{
    char *end = NULL;
    long long value = *argument ? strtoll(argument + 1, &end, 0) : 0;
    return end && text_equal(end + strspn(end, "UL"), ")") ? value : 0;
}

static bool are_all_alike(Strings arguments)
{
    FOR_EACH (argument, arguments)
        if (!text_equal(argument, arguments.items[0]))
            return false;
    return true;
}

static unsigned count_aligned(Reader *reader, CXCursor cursor)
{
    unsigned count = 0;
    Cursors children = cursor_attributes(reader->arena, cursor);
    FOR_EACH (child, children)
        count += child.kind == CXCursor_AlignedAttr;
    return count;
}

// gcc applies the attributes after a declaration's name first, in order. Then it applies those
// before the name, and takes each `__attribute__` there in order, but not always the several of
// them.
typedef enum { BEFORE_NAME, AFTER_NAME } Side;

typedef struct {
    Side side;
    unsigned group, position;
} Place;

typedef struct {
    Place vector_size, first_aligned,
        last_aligned;       // zeros for one that precedes the declaration's first keyword
    unsigned aligned_count; // of those that do not
    // gcc gives an attribute that follows a star to that pointer type, and clang to what is
    // declared.
    bool follows_star, precedes_star;
} Order;

static Order order_of(Reader *reader, CXCursor cursor)
{
    const char *name = cursor_name(reader->arena, cursor);
    Strings words = declaration_words(reader, cursor);
    Order order = {0};
    Place place = {0};
    bool has_star = false;
    FOR_EACH (word, words) {
        place.position++;
        place.group += text_starts_with(word, "__attribute");
        if (name && text_equal(word, name)) {
            place.side = AFTER_NAME;
        } else if (*word == '*' && place.side == BEFORE_NAME) {
            has_star = true;
            order.precedes_star |= order.follows_star;
        } else if (is_attribute_word(word, "vector_size")) {
            order.vector_size = place;
        } else if (is_attribute_word(word, "aligned")) {
            order.first_aligned = order.first_aligned.position ? order.first_aligned : place;
            order.last_aligned = place;
            order.aligned_count++;
            order.follows_star |= has_star && place.side == BEFORE_NAME;
        }
    }
    return order;
}

static bool is_surely_applied_before(Place a, Place b)
{
    if (a.side != b.side)
        return a.side == AFTER_NAME;
    return a.position && a.position < b.position && (a.side == AFTER_NAME || a.group == b.group);
}

static bool is_record_disputed(Reader *reader, CXCursor record)
{
    Strings arguments = printed_alignments(reader, record);
    long long align = clang.Type_getAlignOf(clang.getCursorType(record));
    if (!arguments.count || are_all_alike(arguments) ||
        value_of(arguments.items[arguments.count - 1]) == align)
        return false;
    // If none of them gives the record its alignment, a member does.
    FOR_EACH (argument, arguments)
        if (!value_of(argument) || value_of(argument) == align)
            return true;
    return false;
}

// On a field an alignment can only rise, but on a pointer type it can fall too.
static bool is_field_disputed(Reader *reader, CXCursor field)
{
    CXType type = cursor_canonical_type(field);
    while (type.kind == CXType_ConstantArray)
        type = clang.getElementType(type);
    Order order = type.kind == CXType_Pointer ? order_of(reader, field) : (Order){0};
    if (!order.follows_star)
        return false;
    Strings arguments = printed_alignments(reader, field);
    return order.precedes_star || !arguments.count || !are_all_alike(arguments) ||
           value_of(arguments.items[0]) < clang.Type_getAlignOf(type);
}

static bool is_typedef_disputed(Reader *reader, CXCursor cursor, unsigned count)
{
    CXType written = clang.getTypedefDeclUnderlyingType(cursor);
    long long align = clang.Type_getAlignOf(clang.getCursorType(cursor));
    Order order = order_of(reader, cursor);
    if (order.precedes_star && clang.getCanonicalType(written).kind == CXType_Pointer)
        return true;
    if (written.kind == CXType_Vector && align != clang.Type_getAlignOf(written) &&
        !(is_surely_applied_before(order.vector_size, order.first_aligned) &&
          is_surely_applied_before(order.vector_size, order.last_aligned)))
        return true;
    Strings arguments = count > 1 ? printed_alignments(reader, cursor) : (Strings){0};
    if (are_all_alike(arguments))
        return false;
    bool is_in_order = order.aligned_count == count &&
                       order.first_aligned.side == order.last_aligned.side &&
                       is_surely_applied_before(order.first_aligned, order.last_aligned);
    return !is_in_order || value_of(arguments.items[arguments.count - 1]) != align;
}

bool alignment_is_disputed(Reader *reader, CXCursor declaration)
{
    unsigned count = count_aligned(reader, declaration);
    if (declaration.kind == CXCursor_TypedefDecl || declaration.kind == CXCursor_TypeAliasDecl)
        return count && is_typedef_disputed(reader, declaration, count);
    if (declaration.kind == CXCursor_FieldDecl)
        return count && is_field_disputed(reader, declaration);
    return count > 1 && is_record_disputed(reader, declaration);
}
