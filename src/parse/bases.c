// Finds the offsets of a class's bases, which libclang gives only from version 20.
//
// Both C++ ABIs put the bases that are not virtual one after another, starting with one that has a
// vtable. The result is checked against what clang does give: the offset of the first field, or
// else the size. For example, in
//
//     struct A { virtual ~A(); int a; };  struct B { int b; };  struct C : A, B { int c; };
//
// A's data ends at 12, so B is there, in A's padding, and `c` must be at 16. A base is left
// unplaced if the check fails, or if compilers may differ on where the one before it ends.
#include "parse/cpp.h"

typedef struct {
    CXCursor first, last;
    unsigned count;
} OuterFields;

static enum CXVisitorResult note_field(CXCursor field, CXClientData data)
{
    OuterFields *fields = data;
    fields->first = fields->count++ ? fields->first : field;
    fields->last = field;
    return CXVisit_Continue;
}

// A reference is measured as what it refers to.
static uint64_t measure(const Reader *reader, CXCursor field, long long (*ask)(CXType))
{
    enum CXTypeKind kind = cursor_canonical_type(field).kind;
    if (kind == CXType_LValueReference || kind == CXType_RValueReference)
        return reader->unit->target.pointer_size;
    long long answer = ask(clang.getCursorType(field));
    return answer > 0 ? (uint64_t)answer : 0;
}

static uint64_t end_of(const Reader *reader, CXCursor field)
{
    uint64_t bits = clang.Cursor_isBitField(field)
                        ? (uint64_t)clang.getFieldDeclBitWidth(field)
                        : measure(reader, field, clang.Type_getSizeOf) * 8;
    return ((uint64_t)clang.Cursor_getOffsetOfField(field) + bits + 7) / 8;
}

// Where the data so far ends. The two differ if compilers may.
typedef struct {
    uint64_t least, most;
    uint64_t align; // of the whole class, which caps that of each base under #pragma pack
    bool is_msvc, is_lost;
} Position;

static uint64_t smaller(uint64_t a, uint64_t b)
{
    return a < b ? a : b;
}

static void place(const Reader *reader, Position *at, Base *base)
{
    const Entry *entry = (const Entry *)type_record(base->type);
    const Record *record = &entry->decl.record;
    const ClassFacts *facts = entry->facts;
    // Its virtual bases are elsewhere, and their alignment does not count.
    uint64_t align = smaller(record->align, at->align), word = reader->unit->target.pointer_size;
    uint64_t least_align = record->cpp.has_virtual_bases ? smaller(word, align) : align;
    base->offset = align_up(at->most, align);
    at->is_lost |= base->offset != align_up(at->least, least_align);
    base->is_placed = !at->is_lost;
    bool is_known = !record->cpp.lacks_bases || facts->data_end;
    bool may_reuse = facts->may_reuse_tail && !at->is_msvc;
    bool must_reuse = facts->must_reuse_tail && !at->is_msvc && is_known;
    at->least = base->offset + (may_reuse ? facts->data_end : record->size);
    at->most = base->offset + (must_reuse ? facts->data_end : record->size);
}

// Whether what clang says of the class fits bases that end where `at` says.
static bool fits(const Reader *reader, CXType type, OuterFields fields, const Position *at)
{
    if (!fields.count) {
        uint64_t size = (uint64_t)clang.Type_getSizeOf(type);
        return size >= align_up(at->least, at->align) && size <= align_up(at->most, at->align);
    }
    uint64_t offset = (uint64_t)clang.Cursor_getOffsetOfField(fields.first) / 8;
    uint64_t align = clang.Cursor_hasAttrs(fields.first)
                         ? at->align
                         : measure(reader, fields.first, clang.Type_getAlignOf);
    return offset >= at->least && offset <= align_up(at->most, align ? align : 1);
}

static const Entry *entry_of(const Base *base)
{
    return (const Entry *)type_record(base->type);
}

// Whether `whole` may hold an object of the type `empty`, or of one of that type's bases.
static bool may_hold(const Entry *whole, const Entry *empty)
{
    const Class *class = &whole->decl.record.cpp;
    if (whole == empty || whole->facts->has_empty_field || class->lacks_bases ||
        (whole->facts->holds_empty && empty->decl.record.cpp.lacks_bases))
        return true;
    FOR_EACH (base, class->bases)
        if (may_hold(entry_of(base), empty))
            return true;
    FOR_EACH (base, empty->decl.record.cpp.bases)
        if (whole->facts->holds_empty && may_hold(whole, entry_of(base)))
            return true;
    return false;
}

// Two empty objects of one type cannot share an address, so a base may have to move aside.
static bool may_collide(const Class *class, size_t position)
{
    const Entry *base = entry_of(class->bases.items[position]);
    for (size_t i = 0; i < position; i++)
        if (entry_of(class->bases.items[i])->decl.record.cpp.is_empty &&
            may_hold(base, entry_of(class->bases.items[i])))
            return true;
    return false;
}

static void place_in_order(const Reader *reader, Entry *entry, Position *at, bool are_leading)
{
    const Class *class = &entry->decl.record.cpp;
    unsigned empty_count = 0;
    FOR_EACH (base, class->bases) {
        const Class *own = &entry_of(base)->decl.record.cpp;
        bool is_leading = at->is_msvc ? own->has_vtable : entry_of(base) == entry->facts->primary;
        if (base->is_virtual || is_leading != are_leading)
            continue;
        if (own->is_empty) {
            base->is_placed = !at->is_msvc && class->bases.count == 1;
            // Microsoft puts a byte between two empty things.
            at->is_lost |= at->is_msvc && ++empty_count > 1;
            continue;
        }
        if (at->is_msvc)
            at->is_lost |= empty_count && entry_of(base)->facts->holds_empty;
        else
            at->is_lost |= !is_leading && !at->most && may_collide(class, base_index);
        place(reader, at, base);
    }
}

void cpp_place_bases(Reader *reader, Entry *entry, CXType type)
{
    Class *class = &entry->decl.record.cpp;
    const Target *target = &reader->unit->target;
    Position at = {.align = (uint64_t)clang.Type_getAlignOf(type), .is_msvc = target->is_msvc};
    at.is_lost = class->lacks_bases || (at.is_msvc && class->has_virtual_bases);
    class->has_own_vtable &= !at.is_lost;
    if (class->has_own_vtable)
        at.least = at.most = align_up(target->pointer_size, at.is_msvc ? at.align : 1);
    place_in_order(reader, entry, &at, true);
    place_in_order(reader, entry, &at, false);

    OuterFields fields = {clang.getNullCursor(), clang.getNullCursor(), 0};
    if (entry->facts->may_reuse_tail)
        clang.Type_visitFields(type, note_field, &fields);
    bool can_check = at.most && (fields.count || !class->has_virtual_bases);
    if (class->bases.count && can_check && !fits(reader, type, fields, &at)) {
        at.is_lost = true;
        FOR_EACH (base, class->bases)
            base->is_placed &= entry_of(base) == entry->facts->primary;
    }
    if (entry->decl.record.is_union)
        entry->facts->data_end = (uint64_t)clang.Type_getSizeOf(type);
    else if (fields.count)
        entry->facts->data_end = end_of(reader, fields.last);
    else
        entry->facts->data_end = at.is_lost ? 0 : at.least;
    // Without a field of its own, it may not be known where it ends.
    entry->facts->must_reuse_tail &= fields.count || (!at.is_lost && at.least == at.most);
}
