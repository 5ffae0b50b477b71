// Variables, members and elements: where they are, and how they are read and written.
#include "parse/bodies/translator.h"

#include "base/path.h"

Place place_at(const Node *address, CXType type)
{
    type = clang.getCanonicalType(type);
    Place place = {.address = address, .type = type};
    if (type.kind == CXType_Atomic) {
        place.type = clang.getCanonicalType(clang.Type_getValueType(type));
        place.order = ORDER_SEQUENTIAL;
    } else if (clang.isVolatileQualifiedType(type)) {
        place.order = ORDER_VOLATILE;
    }
    return place;
}

// The library's functions and variables

static _Noreturn void refuse_named(Translator *t, CXCursor declaration, const char *why)
{
    refuse(t, CONCAT(t->arena, "'", cursor_name(t->scratch, declaration), "', which ", why));
}

static bool has_reference(const Type *type)
{
    type = type_resolve(type);
    if (type->kind != TYPE_FUNCTION)
        return type->kind == TYPE_POINTER && type->reference;
    FOR_EACH (param, type->function->params)
        if (has_reference(param.type))
            return true;
    return has_reference(type->function->result);
}

const Decl *translate_symbol(Translator *t, CXCursor declaration)
{
    // Clang declares a built-in, or an unknown name that is called, where it is first used.
    Entry *entry =
        map_get_address(&t->reader->entry_by_cursor, clang.getCanonicalCursor(declaration).data[0]);
    if (!entry)
        refuse_named(t, declaration, "the headers do not declare");
    const Decl *decl = read_entry(t->reader, entry);
    if (!decl_linkage(decl) || (decl->kind == DECL_VARIABLE && !decl_symbol(decl)))
        refuse_named(t, declaration, "has no symbol");
    // Each program that includes the headers has its own, so the library may have none.
    CXCursor definition = clang.getCursorDefinition(declaration);
    if (decl_symbol(decl) && !clang.Cursor_isNull(definition) &&
        clang.getCursorLinkage(definition) == CXLinkage_External &&
        !clang.Cursor_isFunctionInlined(definition))
        refuse_named(t, declaration, "the headers define");
    if (decl_linkage(decl)->is_weak)
        refuse_named(t, declaration, "is weak");
    if (has_reference(decl->type))
        refuse_named(t, declaration, "has a C++ reference");
    return decl;
}

static const Node *make_text(Translator *t, const Value *text)
{
    return make_node(t, HEAD(TEXT, .repr = REPR_ADDRESS, .text = text), 0, NULL);
}

// A static array of constant integers is as good as a string. NULL for any other variable.
static const Node *constant_table(Translator *t, CXCursor variable)
{
    CXType written = cursor_canonical_type(variable), element = clang.getElementType(written);
    CXCursor definition = clang.getCursorDefinition(variable);
    CXCursor initializer = clang.Cursor_getVarDeclInitializer(definition);
    long long unit_size = written.kind == CXType_ConstantArray ? clang.Type_getSizeOf(element) : 0;
    if (!unit_size || unit_size > 4 || element.kind < CXType_Bool ||
        element.kind > CXType_LongLong || !clang.isConstQualifiedType(written) ||
        clang.Cursor_isNull(initializer) || size_of(t, written) > MOST_STORAGE_BYTES)
        return NULL;
    const Value *value =
        read_value(t->reader, initializer, read_type(t->reader, written, definition), definition);
    if (!value || value->kind == VALUE_STRING)
        return value ? make_text(t, value) : NULL;
    // A text ends in a zero.
    uint32_t *units = ARENA_ARRAY(t->arena, uint32_t, value->list.count + 1);
    for (size_t i = 0; i < value->list.count; i++)
        if (value->list.items[i])
            units[i] = (uint32_t)integer_truncate(value->list.items[i]->integer,
                                                  8 * (unsigned)unit_size, false)
                           .low;
    Value *text = ARENA_NEW(t->arena, Value);
    *text = (Value){VALUE_STRING, .string = {units, value->list.count + 1, (unsigned)unit_size}};
    return make_text(t, text);
}

static Place place_of_name(Translator *t, const Syntax *name)
{
    CXCursor declaration = clang.getCursorReferenced(name->cursor);
    const Holder *holder = map_get_address(&t->holders, declaration.data[0]);
    Place place = place_at(NULL, clang.getCursorType(name->cursor));
    if (holder) {
        *(holder->is_in_memory ? &place.address : &place.variable) = holder->node;
        place.is_argument_of_macro = holder->is_argument_of_macro;
        place.order = place.order == ORDER_VOLATILE ? ORDER_PLAIN : place.order;
        return place;
    }
    if (declaration.kind == CXCursor_VarDecl &&
        clang.Cursor_getStorageClass(declaration) == CX_SC_Static &&
        !(place.address = constant_table(t, declaration)))
        refuse_named(t, declaration, "is a static variable");
    if (!place.address)
        place.address = make_node(
            t, HEAD(SYMBOL, .repr = REPR_ADDRESS, .decl = translate_symbol(t, declaration)), 0,
            NULL);
    return place;
}

// An assertion names its header, and bindings hold no path of the machine that made them.
static const Value *without_folders(Translator *t, Value *string)
{
    size_t length = string_length(string), start = 0;
    char *text = arena_alloc(t->scratch, length + 1);
    for (size_t i = 0; i < length; i++) {
        text[i] = (char)string->string.units[i];
        start = is_one_of(text[i], "/\\") ? i + 1 : start;
    }
    if (start && map_get(&t->reader->unit->session->file_names, path_trim(text))) {
        string->string.units += start;
        string->string.count -= start;
    }
    return string;
}

static Place place_of_string(Translator *t, const Syntax *literal)
{
    const Value *text = without_folders(t, read_string(t->reader, literal->cursor, NULL));
    return place_at(make_text(t, text), clang.getCursorType(literal->cursor));
}

// Members

Place place_of_field(Translator *t, Place record, CXCursor field, uint64_t bit_offset)
{
    CXType type = clang.getCursorType(field);
    Place place = place_at(record.address, type);
    place.order = place.order ? place.order : record.order;
    place.is_argument_of_macro = record.is_argument_of_macro;
    place.is_literal = record.is_literal;
    long long align = clang.Type_getAlignOf(place.type);
    place.is_misaligned =
        record.is_misaligned ||
        (align > 0 && (clang.Type_getAlignOf(record.type) < align ||
                       (!clang.Cursor_isBitField(field) && bit_offset % (8 * (uint64_t)align))));
    if (clang.Cursor_isBitField(field)) {
        place.bit_width = (unsigned)clang.getFieldDeclBitWidth(field);
        place.bit_offset = (unsigned)(bit_offset % 64);
        bit_offset -= place.bit_offset;
    }
    place.address = make_offset_by(t, place.address, bit_offset / 8);
    return place;
}

// Gcc has an attribute and a pragma that change the byte order of a record's members.
static void check_record(Translator *t, CXType record)
{
    size_of(t, record);
    CXCursor declaration = clang.getTypeDeclaration(record);
    if (record_has_other_byte_order(t->reader, clang.getCursorDefinition(declaration)))
        refuse(t, "a record that is stored in the other byte order");
}

static Place place_of_member(Translator *t, const Syntax *member)
{
    const Syntax *base = member->parts.items[0];
    CXType type = syntax_type(base);
    Place record = is_pointer(type) ? place_at(translate_value(t, base), pointee_of(type))
                                    : translate_place(t, base);
    check_record(t, record.type);
    CXCursor field = clang.getCursorReferenced(member->cursor);
    const char *name = arena_strndup(t->scratch, member->word.start, member->word.length);
    long long offset = clang.Type_getOffsetOf(record.type, name);
    if (offset < 0 || field.kind != CXCursor_FieldDecl)
        refuse(t, CONCAT(t->arena, "the member '", name, "', whose offset is not known"));
    return place_of_field(t, record, field, (uint64_t)offset);
}

static Place place_of_element(Translator *t, const Syntax *element)
{
    bool is_reversed = !is_pointer(syntax_type(element->parts.items[0]));
    const Syntax *base = element->parts.items[is_reversed], *array = syntax_as_written(base);
    repr_of(t, syntax_type(base));
    // Indexing an array does not let its address escape.
    Place whole = syntax_type(array).kind == CXType_ConstantArray
                      ? translate_place(t, array)
                      : (Place){.address = translate_value(t, base)};
    if (whole.variable) // a parameter that is written as an array
        whole = (Place){.address = whole.variable};
    CXType type = clang.getCursorType(element->cursor);
    const Node *index = translate_value(t, element->parts.items[!is_reversed]);
    Place place = place_at(advance_pointer(t, whole.address, type, index, false), type);
    place.is_argument_of_macro = whole.is_argument_of_macro;
    place.is_misaligned = whole.is_misaligned;
    place.is_literal = whole.is_literal;
    return place;
}

Place translate_place(Translator *t, const Syntax *syntax)
{
    syntax = syntax_unwrapped(syntax);
    CXType type = clang.getCursorType(syntax->cursor);
    if (syntax->is_conversion && syntax->parts.items[0]->cursor.kind == CXCursor_StringLiteral)
        syntax = syntax->parts.items[0]; // __func__
    switch (syntax->cursor.kind) {
    case CXCursor_DeclRefExpr:
        return place_of_name(t, syntax);
    case CXCursor_StringLiteral:
        return place_of_string(t, syntax);
    case CXCursor_MemberRefExpr:
        return place_of_member(t, syntax);
    case CXCursor_ArraySubscriptExpr:
        return place_of_element(t, syntax);
    case CXCursor_CompoundLiteralExpr: {
        Place place = place_at(new_storage(t, NULL, type), type);
        translate_initializer(t, place, syntax->parts.items[0]);
        place.is_literal = true;
        return place;
    }
    default:
        if (syntax_is(syntax, CXCursor_UnaryOperator, "*"))
            return place_at(translate_value(t, syntax->parts.items[0]), type);
        if (!syntax->is_unreadable && repr_of(t, type) != REPR_RECORD)
            refuse(t, "an assignment to something that is not a variable or a member");
        return place_at(translate_value(t, syntax), type);
    }
}

const Node *place_address(Translator *t, Place place)
{
    if (place.is_argument_of_macro || !place.address)
        refuse(t, "the address of an argument");
    t->points_to_literal |= place.is_literal;
    return place.address;
}

// Bit-fields are reached in aligned pieces of 1, 2 or 4 bytes that hold nothing but their own
// bytes. So a field at bits 13 to 30 is byte 1, and then bytes 2 and 3 together.

typedef struct {
    const Node *address;
    Repr repr;
    unsigned shift, position; // of its share of the bits, in the piece and in the field's value
    uint64_t mask;
    unsigned end; // the bit after its share
} Piece;

static Piece piece_at(Translator *t, Place place, unsigned start)
{
    unsigned field_end = place.bit_offset + place.bit_width, byte = start / 8, size = 4;
    while (size > 1 && (byte % size || byte + size > (field_end + 7) / 8))
        size /= 2;
    unsigned piece_end = (byte + size) * 8, end = piece_end < field_end ? piece_end : field_end;
    bool is_big_endian = t->reader->unit->target.is_big_endian;
    return (Piece){.address = make_offset_by(t, place.address, byte),
                   .repr = repr_of_integer(size, false),
                   .shift = is_big_endian ? piece_end - end : start - byte * 8,
                   .position = is_big_endian ? field_end - end : start - place.bit_offset,
                   .mask = (UINT64_C(1) << (end - start)) - 1,
                   .end = end};
}

static const Node *load_piece(Translator *t, Place place, Piece piece)
{
    const Node *load = MAKE(t, HEAD(LOAD, .repr = piece.repr, .order = place.order), piece.address);
    return make_conversion(t, load, REPR_U64);
}

const Node *fit_to_place(Translator *t, Place place, const Node *value)
{
    value = convert_to_type(t, value, place.type);
    if (!place.bit_width)
        return value;
    Repr repr = value->repr;
    value = make_conversion(t, value, repr_is_signed(repr) ? REPR_I64 : REPR_U64);
    value = make_with(t, NODE_SHIFT_LEFT, value, 64 - place.bit_width);
    return make_conversion(t, make_with(t, NODE_SHIFT_RIGHT, value, 64 - place.bit_width), repr);
}

// A read may take in the field's neighbours, so one load will do where its type's unit holds it
// all.
static const Node *load_from_unit(Translator *t, Place place)
{
    unsigned bits = (unsigned)size_of(t, place.type) * 8, start = place.bit_offset % bits;
    if (place.is_misaligned || place.order || start + place.bit_width > bits ||
        clang.Type_getAlignOf(place.type) * 8 != bits)
        return NULL;
    Repr repr = repr_of(t, place.type);
    const Node *unit = MAKE(t, HEAD(LOAD, .repr = repr),
                            make_offset_by(t, place.address, (place.bit_offset - start) / 8));
    unit = make_conversion(t, unit, repr_of_integer(bits > 32 ? 8 : 4, repr_is_signed(repr)));
    unsigned below = t->reader->unit->target.is_big_endian ? bits - start - place.bit_width : start;
    unsigned spare = repr_bits(unit->repr) - place.bit_width;
    unit = make_with(t, NODE_SHIFT_LEFT, unit, spare - below);
    return make_conversion(t, make_with(t, NODE_SHIFT_RIGHT, unit, spare), repr);
}

static const Node *load_bits(Translator *t, Place place)
{
    const Node *whole = load_from_unit(t, place);
    if (whole)
        return whole;
    place.address = reusable(t, place.address);
    const Node *value = NULL;
    for (unsigned start = place.bit_offset; start < place.bit_offset + place.bit_width;) {
        Piece piece = piece_at(t, place, start);
        const Node *bits = make_with(t, NODE_SHIFT_RIGHT, load_piece(t, place, piece), piece.shift);
        bits = make_with(t, NODE_BIT_AND, bits, piece.mask);
        bits = make_with(t, NODE_SHIFT_LEFT, bits, piece.position);
        value = value ? make_binary(t, NODE_BIT_OR, value, bits) : bits;
        start = piece.end;
    }
    Repr repr = repr_of(t, place.type);
    return repr_is_signed(repr) ? fit_to_place(t, place, value) : make_conversion(t, value, repr);
}

static void store_bits(Translator *t, Place place, const Node *value)
{
    place.address = reusable(t, place.address);
    value = snapshot(t, make_conversion(t, value, REPR_U64));
    for (unsigned start = place.bit_offset; start < place.bit_offset + place.bit_width;) {
        Piece piece = piece_at(t, place, start);
        const Node *bits = make_with(t, NODE_SHIFT_RIGHT, value, piece.position);
        bits = make_with(t, NODE_BIT_AND, bits, piece.mask);
        bits = make_with(t, NODE_SHIFT_LEFT, bits, piece.shift);
        const Node *others =
            make_with(t, NODE_BIT_AND, load_piece(t, place, piece), ~(piece.mask << piece.shift));
        bits = make_conversion(t, make_binary(t, NODE_BIT_OR, others, bits), piece.repr);
        emit(t, MAKE(t, HEAD(STORE, .order = place.order), piece.address, bits));
        start = piece.end;
    }
}

// Loads and stores

Repr place_repr(Translator *t, Place place)
{
    Repr repr = repr_of(t, place.type);
    if (place.order && (place.is_misaligned || repr == REPR_RECORD))
        refuse(t, "a volatile or atomic access to a record, or to a packed member");
    if (place.order < ORDER_RELAXED)
        return repr;
    if (repr_is_float(repr))
        refuse(t, "an atomic floating-point number");
    return repr_of_integer(size_of(t, place.type), false);
}

// Some compilers reject an access that they can see is to a null pointer.
static const Node *hidden_if_fixed(Translator *t, const Node *address)
{
    return address->kind == NODE_NUMBER ? snapshot(t, address) : address;
}

const Node *place_load(Translator *t, Place place)
{
    if (place.variable)
        return place.variable;
    Repr repr = place_repr(t, place);
    if (repr == REPR_VOID) {
        discard(t, place.address);
        return NULL;
    }
    if (repr == REPR_RECORD)
        return place.address;
    place.address = hidden_if_fixed(t, place.address);
    if (place.bit_width)
        return load_bits(t, place);
    const Node *load = MAKE(t, HEAD(LOAD, .repr = repr, .order = place.order), place.address);
    return make_conversion(t, load, repr_of(t, place.type));
}

void place_store(Translator *t, Place place, const Node *value)
{
    if (place.is_argument_of_macro)
        refuse(t, "an assignment to an argument");
    if (place.variable) {
        emit_set(t, place.variable, value);
        return;
    }
    Repr repr = place_repr(t, place);
    place.address = hidden_if_fixed(t, place.address);
    t->stores_address |= value->repr == REPR_ADDRESS && repr != REPR_RECORD;
    if (repr == REPR_RECORD)
        emit(t, MAKE(t, HEAD(COPY), place.address, value,
                     make_number(t, REPR_U64, size_of(t, place.type))));
    else if (place.bit_width)
        store_bits(t, place, value);
    else
        emit(t, MAKE(t, HEAD(STORE, .order = place.order), place.address,
                     make_conversion(t, value, repr)));
}
