// Reads enums and their constants.
#include "parse/reader.h"

#include "parse/cpp.h"

// Clang gives a comment that stands before one enumerator to the uncommented ones after it too.
static void drop_borrowed_comment(Notes *notes, const char **previous)
{
    const char *comment = notes->comment;
    if (comment && *previous && comment[3] != '<' && text_equal(comment, *previous))
        notes->comment = NULL;
    *previous = comment;
}

const char *enumerator_name(Reader *reader, CXCursor enumerator)
{
    const char *name = cursor_name(reader->arena, enumerator);
    return reader->unit->is_cpp ? cpp_enumerator_name(reader, enumerator, name) : name;
}

// The constant may be narrower than its enum, and is then extended by the enum's sign.
Integer enumerator_value(CXCursor enumerator, const Type *type)
{
    bool is_signed = type_is_signed(type);
    return integer_from(is_signed ? (uint64_t)clang.getEnumConstantDeclValue(enumerator)
                                  : clang.getEnumConstantDeclUnsignedValue(enumerator),
                        is_signed);
}

// To find an enumerator's comment, clang reads back to the comment before it or to the enum's
// start. That is quadratic, so in a long enum it is asked only where a comment may be near.
static bool may_have_comment_after(Reader *reader, Cursors all, size_t index)
{
    enum { SHORT_ENUM = 32 };
    if (index < SHORT_ENUM || index + 1 == all.count ||
        strings_contain(reader->request->clang_arguments, "-fparse-all-comments"))
        return true;
    Slice gap = unit_text_between(reader->unit, all.items[index], all.items[index + 1]);
    return !gap.length || has_doc_comment(gap);
}

// Inside a template clang leaves the constants at zero, and the type open unless it is written.
static void evaluate_in_template(Decl *decl, Cursors children)
{
    static const Type plain = {
        .kind = TYPE_INT, .size = 4, .align = 4, .integer = {INT_INT, true, CHARACTER_NONE}};
    if (!type_integer(decl->type) || decl->type->resolved)
        decl->type = type_integer(decl->type) ? type_integer(decl->type) : &plain;
    Value value = {.integer = {UINT64_MAX, UINT64_MAX}};
    Enumerator **next = decl->enumeration.enumerators.items;
    FOR_EACH (child, children) {
        if (child.kind != CXCursor_EnumConstantDecl)
            continue;
        CXCursor expression = cursor_last_child(child, NULL);
        value.integer = integer_from(value.integer.low + 1, true);
        bool is_known = !clang.isExpression(expression.kind) || evaluate_number(expression, &value);
        (*next)->value = integer_truncate(value.integer, (unsigned)decl->type->size * 8,
                                          type_is_signed(decl->type));
        if (!is_known || (*next++)->value.low != value.integer.low) {
            decl->problem = PROBLEM(DEPENDS_ON_USE);
            decl->enumeration.enumerators.count = 0;
            return;
        }
    }
}

void read_enum(Reader *reader, Entry *entry)
{
    Decl *decl = &entry->decl;
    CXType integer = clang.getEnumDeclIntegerType(entry->last);
    if (integer.kind == CXType_Invalid && !decl->generic.is_dependent)
        return;
    decl->type = integer.kind ? read_type(reader, integer, clang.getNullCursor()) : &(Type){0};
    if (decl->type->size > sizeof(uint64_t))
        decl->problem = PROBLEM(WIDE_ENUM);
    else if (measures_disputed_type(reader, entry->last))
        decl->problem = PROBLEM(MEASURES_DISPUTED);
    else if (has_undefined_shift(reader, entry->last))
        decl->problem = PROBLEM(UNDEFINED_SHIFT);

    const char *previous_comment = NULL;
    bool may_follow_comment = true;
    bool lacks_values = decl->problem.kind == PROBLEM_WIDE_ENUM ||
                        decl->problem.kind == PROBLEM_MEASURES_DISPUTED ||
                        decl->problem.kind == PROBLEM_UNDEFINED_SHIFT;
    Cursors children = lacks_values ? (Cursors){0} : cursor_children(reader->arena, entry->last);
    FOR_EACH (child, children) {
        if (child.kind != CXCursor_EnumConstantDecl)
            continue;
        Enumerator *enumerator = ARENA_NEW(reader->arena, Enumerator);
        *enumerator = (Enumerator){.name = enumerator_name(reader, child),
                                   .value = enumerator_value(child, decl->type)};
        const char *own_name = reader->unit->is_cpp ? cursor_name(reader->arena, child) : NULL;
        if (own_name && !text_equal(own_name, enumerator->name))
            enumerator->own_name = own_name;
        bool may_precede_comment = may_have_comment_after(reader, children, child_index);
        if (may_follow_comment || may_precede_comment) {
            enumerator->notes = read_notes(reader, child);
            drop_borrowed_comment(&enumerator->notes, &previous_comment);
        } else {
            enumerator->notes.deprecated = cursor_deprecation(reader->arena, child);
        }
        may_follow_comment = may_precede_comment;
        LIST_PUSH(reader->arena, &decl->enumeration.enumerators, enumerator);
    }
    if (decl->problem.kind == PROBLEM_CPP_TEMPLATE)
        evaluate_in_template(decl, children);
}
