// Decides how a C++ type crosses the shim.
#include "parse/api/reader.h"

enum { MOST_NESTING = 8 };

typedef struct {
    ApiReader *reader;
    TypeUse use;
    unsigned depth; // 0 unless it is an item of something
    bool is_lent;   // C++ gives it, but keeps it, so nothing can be moved out of it
    bool is_const;  // it is within something const
} Context;

typedef enum {
    STD_NONE,
    STD_STRING,
    STD_STRING_VIEW,
    STD_SEQUENCE,
    STD_SET,
    STD_MAP,
    STD_SPAN,
    STD_LIST,
    STD_OPTIONAL,
    STD_PAIR,
    STD_UNIQUE,
    STD_SHARED,
    STD_FUNCTION,
    STD_INPUT,
    STD_OUTPUT,
    STD_OTHER,
} StdKind;

static ApiType *convert(Context context, CXType type);

static StdKind std_kind_of(Arena *arena, CXType type)
{
    static const struct {
        const char *name;
        StdKind kind;
    } known[] = {{"basic_string", STD_STRING},
                 {"basic_string_view", STD_STRING_VIEW},
                 {"vector", STD_SEQUENCE},
                 {"deque", STD_SEQUENCE},
                 {"list", STD_SEQUENCE},
                 {"set", STD_SET},
                 {"unordered_set", STD_SET},
                 {"map", STD_MAP},
                 {"unordered_map", STD_MAP},
                 {"span", STD_SPAN},
                 {"initializer_list", STD_LIST},
                 {"optional", STD_OPTIONAL},
                 {"pair", STD_PAIR},
                 {"unique_ptr", STD_UNIQUE},
                 {"shared_ptr", STD_SHARED},
                 {"function", STD_FUNCTION},
                 {"basic_istream", STD_INPUT},
                 {"basic_ostream", STD_OUTPUT}};
    CXCursor cursor = clang.getTypeDeclaration(type);
    if (type.kind != CXType_Record || !is_in_std(cursor) || is_std_class(cursor))
        return STD_NONE;
    const char *name = cursor_name(arena, cursor);
    for (size_t i = 0; name && i < COUNT(known); i++)
        if (text_equal(name, known[i].name))
            return known[i].kind;
    return STD_OTHER;
}

static bool goes_to_cpp(Context context)
{
    return context.use == USE_ARGUMENT || context.use == USE_CALLBACK_RESULT;
}

static bool is_parameter(Context context)
{
    return !context.depth && (context.use == USE_ARGUMENT || context.use == USE_CALLBACK_ARGUMENT);
}

static ApiType *new_type(Context context, ApiType type)
{
    ApiType *copy = ARENA_NEW(context.reader->arena, ApiType);
    *copy = type;
    return copy;
}

static CXType argument_of(CXType instance, unsigned position)
{
    return clang.getCanonicalType(clang.Type_getTemplateArgumentAsType(instance, position));
}

static bool is_plain_char(CXType type)
{
    return type.kind == CXType_Char_S || type.kind == CXType_Char_U;
}

static ApiType *convert_item(Context context, CXType type)
{
    context.depth++;
    bool is_reference = type.kind == CXType_LValueReference || type.kind == CXType_RValueReference;
    ApiType *item = context.depth > MOST_NESTING || is_reference ? NULL : convert(context, type);
    if (!item || item->kind == API_VOID)
        return NULL;
    item->cpp = shim_spelling(context.reader, type);
    choose_words(context.reader->arena, type, item);
    return item;
}

static ApiType *holding(Context context, ApiKind kind, const ApiType *item)
{
    return item ? new_type(context, (ApiType){kind, .item = item}) : NULL;
}

// What a set or a map is ordered by is const.
static ApiType *convert_first(Context context, CXType type, bool is_key)
{
    context.is_const |= is_key;
    return convert_item(context, argument_of(type, 0));
}

static ApiType *convert_pair(Context context, CXType type, bool is_entry)
{
    ApiType *pair = holding(context, API_PAIR, convert_first(context, type, is_entry));
    if (pair)
        pair->second = convert_item(context, argument_of(type, 1));
    return pair && pair->second ? pair : NULL;
}

static ApiType *convert_map(Context context, CXType type)
{
    ApiType *pair = convert_pair(context, type, true);
    if (!pair)
        return NULL;
    pair->cpp =
        CONCAT(context.reader->arena, "std::pair<", pair->item->cpp, ", ", pair->second->cpp, ">");
    pair->word = pair->exact_word = "pair";
    return new_type(context, (ApiType){API_SEQUENCE, .is_map = true, .item = pair});
}

static ApiType *convert_span(Context context, CXType type)
{
    CXType element = argument_of(type, 0);
    context.is_lent = true;
    context.is_const = false;
    ApiType *span = holding(context, API_SEQUENCE, convert_item(context, element));
    // One of a fixed length is spelled with it.
    const char *comma = strrchr(type_spelling(context.reader->arena, type), ',');
    bool is_fixed = comma && is_digit(comma[2]) && !strchr(comma, '>')[1];
    if (!span || is_fixed)
        return NULL;
    span->is_view = true;
    span->is_writable = !clang.isConstQualifiedType(element) && is_parameter(context);
    bool is_shared_memory = span->item->kind == API_NUMBER || span->item->kind == API_ENUM;
    return span->is_writable && !is_shared_memory ? NULL : span;
}

static ApiType *convert_initializer_list(Context context, CXType type)
{
    context.is_lent = context.is_const = true;
    ApiType *list = holding(context, API_SEQUENCE, convert_item(context, argument_of(type, 0)));
    if (list)
        list->is_view = list->is_initializer_list = true;
    return list;
}

static ApiType *convert_object(Context context, CXType type, Hold hold)
{
    Arena *arena = context.reader->arena;
    if (type.kind != CXType_Record || std_kind_of(arena, type) != STD_NONE ||
        !type_has_name(arena, type) || strstr(type_spelling(arena, type), "__va_list"))
        return NULL;
    ApiType *object = object_type(context.reader, class_of(context.reader, type), hold);
    object->is_const = hold != HOLD_COPY && clang.isConstQualifiedType(type);
    return object;
}

static ApiType *spelled_pointer(Context context, const Type *c_type, const char *cpp)
{
    return new_type(context, (ApiType){API_POINTER, c_type, .is_nullable = true, .cpp = cpp,
                                       .is_pointer = true});
}

// Memory that C++ is to free in the caller's way is a pair: its address, and a C function.
static ApiType *convert_deleted_memory(Context context, CXType type)
{
    Arena *arena = context.reader->arena;
    CXType deleter = argument_of(type, 1);
    CXType function = std_kind_of(arena, deleter) == STD_FUNCTION ? argument_of(deleter, 0)
                                                                  : clang.getPointeeType(deleter);
    const Type *c_function =
        function.kind == CXType_FunctionProto ? c_pointer_to(context.reader, function) : NULL;
    if (!c_function || !goes_to_cpp(context) || argument_of(type, 0).kind != CXType_Void)
        return NULL;
    ApiType *pair = holding(context, API_PAIR,
                            spelled_pointer(context, untyped_pointer(context.reader), "void *"));
    pair->second =
        spelled_pointer(context, c_function,
                        CONCAT(arena, "sdkbind::type<", type_spelling(arena, function), "> *"));
    return pair;
}

static ApiType *convert_smart(Context context, CXType type, StdKind kind)
{
    Arena *arena = context.reader->arena;
    bool is_peeked = kind == STD_UNIQUE && context.is_lent && !goes_to_cpp(context);
    bool has_deleter =
        kind == STD_UNIQUE && !is_peeked &&
        !text_starts_with(type_spelling(arena, argument_of(type, 1)), "std::default_delete<");
    if (has_deleter && context.use != USE_RESULT)
        return convert_deleted_memory(context, type);
    // A shared_ptr can take over any deleter.
    Hold hold = kind == STD_SHARED || has_deleter ? HOLD_SHARED : HOLD_OWNED;
    ApiType *object =
        convert_object(context, argument_of(type, 0), is_peeked ? HOLD_BORROWED : hold);
    if (object)
        object->is_smart = object->is_nullable = true;
    return object;
}

static ApiType *convert_function(Context context, CXType type)
{
    ApiReader *reader = context.reader;
    if (!goes_to_cpp(context))
        return object_type(reader, class_of(reader, type),
                           context.is_lent ? HOLD_BORROWED : HOLD_COPY);
    if (context.depth || context.use != USE_ARGUMENT)
        return NULL;
    CXType function = argument_of(type, 0);
    const char *spelling = type_spelling(reader->arena, function);
    ApiCallback *callback = map_get(&reader->closures, spelling);
    if (!callback) {
        callback = ARENA_NEW(reader->arena, ApiCallback);
        if (read_callback(reader, function, clang.getNullCursor(), callback).kind)
            return NULL;
        map_put(reader->arena, &reader->closures, spelling, callback);
    }
    return new_type(context, (ApiType){API_FUNCTION, .is_nullable = true, .callback = callback});
}

// An object that is held by value.
static ApiType *convert_held(Context context, CXType type)
{
    bool is_borrowed = context.is_lent && !goes_to_cpp(context);
    ApiType *object = convert_object(context, type, is_borrowed ? HOLD_BORROWED : HOLD_COPY);
    if (object && is_borrowed)
        object->is_const |= context.is_const;
    return object;
}

static ApiType *convert_record(Context context, CXType type)
{
    context.is_const |= clang.isConstQualifiedType(type) != 0;
    StdKind kind = std_kind_of(context.reader->arena, type);
    switch (kind) {
    case STD_NONE:
        return convert_held(context, type);
    case STD_STRING:
    case STD_STRING_VIEW:
        if (!is_plain_char(argument_of(type, 0)))
            return NULL;
        return new_type(context, (ApiType){API_STRING, .is_view = kind == STD_STRING_VIEW});
    case STD_SEQUENCE:
    case STD_SET:
        return holding(context, API_SEQUENCE, convert_first(context, type, kind == STD_SET));
    case STD_MAP:
        return convert_map(context, type);
    case STD_SPAN:
        return convert_span(context, type);
    case STD_LIST:
        return convert_initializer_list(context, type);
    case STD_OPTIONAL:
        return holding(context, API_OPTIONAL, convert_item(context, argument_of(type, 0)));
    case STD_PAIR:
        return convert_pair(context, type, false);
    case STD_UNIQUE:
    case STD_SHARED:
        return convert_smart(context, type, kind);
    case STD_FUNCTION:
        return convert_function(context, type);
    case STD_INPUT:
    case STD_OUTPUT:
    case STD_OTHER:
        break;
    }
    return NULL;
}

static ApiType *raw_pointer(Context context, CXType pointee)
{
    const Type *c_type = c_pointer_to(context.reader, pointee);
    return c_type ? new_type(context, (ApiType){API_POINTER, .c_type = c_type}) : NULL;
}

static bool points_to_class(Arena *arena, CXType type)
{
    CXType pointee = clang.getCanonicalType(clang.getPointeeType(type));
    return type.kind == CXType_Pointer && pointee.kind == CXType_Record &&
           std_kind_of(arena, pointee) == STD_NONE;
}

// `target` is what a pointer or a reference that is not const leads to.
static ApiType *convert_cell(Context context, CXType target)
{
    // What C++ leaves in it is moved out. A callback is only shown what it held.
    context.is_lent = context.use == USE_CALLBACK_ARGUMENT;
    ApiType *cell = holding(context, API_CELL, convert_item(context, target));
    bool is_simple = cell && api_type_is_value(cell->item) && cell->item->kind != API_OBJECT;
    if (!cell || cell->item->is_view || (context.use == USE_CALLBACK_ARGUMENT && !is_simple) ||
        (cell->item->kind == API_OBJECT && !cell->item->is_nullable))
        return NULL;
    return cell;
}

static bool is_cell(Context context, CXType target)
{
    Arena *arena = context.reader->arena;
    return is_parameter(context) && !clang.isConstQualifiedType(target) &&
           (std_kind_of(arena, target) != STD_NONE ||
            (points_to_class(arena, target) && context.use == USE_ARGUMENT));
}

static ApiType *convert_pointee(Context context, CXType pointee)
{
    Arena *arena = context.reader->arena;
    if (is_plain_char(pointee) && clang.isConstQualifiedType(pointee))
        return new_type(context,
                        (ApiType){API_C_STRING, .c_type = c_pointer_to(context.reader, pointee)});
    if (is_cell(context, pointee))
        return convert_cell(context, pointee);
    if (pointee.kind != CXType_Record)
        return raw_pointer(context, pointee);
    if (std_kind_of(arena, pointee) == STD_NONE)
        return convert_object(context, pointee, HOLD_BORROWED);
    if (goes_to_cpp(context) && !is_parameter(context))
        return NULL;
    context.is_lent = true;
    context.is_const = false;
    return holding(context, API_OPTIONAL, convert_item(context, pointee));
}

// An input stream is made from a string, and what goes to an output stream is added to one.
static ApiType *convert_stream(Context context, CXType stream, StdKind kind)
{
    if (context.depth || !is_plain_char(argument_of(stream, 0)))
        return NULL;
    if (context.use == USE_RESULT) // it is the one that was passed in
        return new_type(context, (ApiType){API_VOID, .c_type = api_void(false), .is_stream = true});
    if (context.use != USE_ARGUMENT)
        return NULL;
    ApiType *text = new_type(context, (ApiType){API_STRING, .cpp = "std::string"});
    ApiType *type = kind == STD_INPUT ? text : holding(context, API_CELL, text);
    type->is_stream = true;
    return type;
}

static ApiType *convert_reference(Context context, CXType target, Reference reference)
{
    bool is_changeable = reference == REFERENCE_LVALUE && !clang.isConstQualifiedType(target);
    bool is_class =
        target.kind == CXType_Record && std_kind_of(context.reader->arena, target) == STD_NONE;
    if (is_class) {
        bool is_moved = reference == REFERENCE_RVALUE && goes_to_cpp(context);
        return convert_object(context, target, is_moved ? HOLD_MOVED : HOLD_BORROWED);
    }
    StdKind kind = std_kind_of(context.reader->arena, target);
    if (kind == STD_INPUT || kind == STD_OUTPUT)
        return is_changeable ? convert_stream(context, target, kind) : NULL;
    if (is_changeable && is_cell(context, target))
        return convert_cell(context, target);
    bool is_array = target.kind == CXType_ConstantArray || target.kind == CXType_FunctionProto;
    if (is_array || (is_changeable && target.kind != CXType_Record))
        return raw_pointer(context, target);
    // There would be nothing for the reference to refer to, once the callback had returned. The
    // shim keeps only strings.
    if (context.use == USE_CALLBACK_RESULT &&
        (kind != STD_STRING || is_changeable || reference != REFERENCE_LVALUE))
        return NULL;
    context.is_lent |= reference == REFERENCE_LVALUE;
    ApiType *type = convert(context, target);
    if (type && type->kind == API_OBJECT && type->hold == HOLD_OWNED && context.is_lent)
        type->hold = HOLD_BORROWED; // a const unique_ptr, which the callee cannot take from
    return type;
}

static ApiType *convert(Context context, CXType type)
{
    ApiReader *reader = context.reader;
    type = clang.getCanonicalType(type);
    CXType target = clang.getCanonicalType(clang.getPointeeType(type));
    if (type.kind == CXType_Void)
        return new_type(context, (ApiType){API_VOID, .c_type = api_void(false)});
    if (type.kind == CXType_Record)
        return convert_record(context, type);
    if (type.kind == CXType_LValueReference || type.kind == CXType_RValueReference) {
        Reference reference =
            type.kind == CXType_LValueReference ? REFERENCE_LVALUE : REFERENCE_RVALUE;
        ApiType *referred = convert_reference(context, target, reference);
        if (referred)
            referred->reference = reference;
        return referred;
    }
    if (type.kind == CXType_Pointer) {
        ApiType *pointer = convert_pointee(context, target);
        if (pointer)
            pointer->is_pointer = pointer->is_nullable = true;
        return pointer;
    }
    if (type.kind == CXType_NullPtr && context.use == USE_ARGUMENT && !context.depth)
        return new_type(context,
                        (ApiType){API_POINTER, untyped_pointer(reader), .is_always_null = true});
    const Type *number = c_number_of(reader, type);
    bool is_enum = type.kind == CXType_Enum && type_has_name(reader->arena, type);
    if (!number)
        return NULL;
    return new_type(
        context,
        (ApiType){is_enum ? API_ENUM : API_NUMBER, .c_type = number,
                  .enumeration = is_enum ? enum_of(reader, clang.getTypeDeclaration(type)) : NULL});
}

ApiType *object_type(ApiReader *reader, ClassEntry *entry, Hold hold)
{
    ApiType *type = ARENA_NEW(reader->arena, ApiType);
    const char *word = entry->class.scope->name;
    *type = (ApiType){API_OBJECT,   .hold = hold,       .class = &entry->class,
                      .word = word, .exact_word = word, .cpp = entry->class.cpp};
    return type;
}

// Whether C++ would be left with the address of the caller's own memory.
static bool refers_to_caller(const ApiType *type)
{
    return type->is_view || type->kind == API_C_STRING;
}

static bool is_shared(const ApiType *type)
{
    return type->kind == API_OBJECT && type->hold == HOLD_SHARED;
}

static bool fits_use(const ApiType *type, TypeUse use)
{
    if (use != USE_CALLBACK_RESULT || type->kind == API_C_STRING)
        return true;
    return !is_shared(type) && !api_type_any(type, refers_to_caller);
}

static bool is_named_size(Arena *arena, CXType type)
{
    CXCursor alias = clang.getTypeDeclaration(type);
    if (alias.kind != CXCursor_TypedefDecl && alias.kind != CXCursor_TypeAliasDecl)
        return false;
    return text_equal(clang_text(arena, clang.getCursorSpelling(alias)), "size_t") ||
           is_named_size(arena, clang.getTypedefDeclUnderlyingType(alias));
}

ApiType *read_api_type(ApiReader *reader, CXType passed, CXType written, TypeUse use,
                       Problem *problem)
{
    CXType canonical = clang.getCanonicalType(passed);
    bool is_unique = std_kind_of(reader->arena, canonical) == STD_UNIQUE;
    Context context = {
        reader, use, .is_lent = use == USE_STORED || (use == USE_CALLBACK_ARGUMENT && !is_unique)};
    ApiType *type = convert(context, canonical);
    if (!type || !fits_use(type, use)) {
        *problem = PROBLEM_WITH(SHIM_TYPE, written_spelling(reader->arena, written));
        return NULL;
    }
    type->cpp = shim_spelling(reader, canonical);
    type->is_size = type->kind == API_NUMBER && is_named_size(reader->arena, written);
    choose_words(reader->arena, written, type);
    return type;
}
