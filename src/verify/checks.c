#include "verify/checks.h"

#include "base/text.h"
#include "lang/c/declarator.h"
#include "verify/verify.h"

typedef struct {
    Arena *arena;
    bool is_cpp, is_big_endian, has_asked_char;
    const Decl *decl; // that is being asked about
    Map names, reached_tags;
    Questions questions;
} Asker;

// A record, as C code reaches it.
typedef struct {
    const char *type, *title;
    uint64_t size;
    const Check *size_check;
} Holder;

static Check *ask(Asker *asker, Check check)
{
    Check *stored = ARENA_NEW(asker->arena, Check);
    *stored = check;
    stored->decl = asker->decl;
    Questions *questions = &asker->questions;
    bool is_macro = asker->decl && asker->decl->is_macro;
    LIST_PUSH(asker->arena, is_macro ? &questions->of_macros : &questions->of_declarations, stored);
    return stored;
}

static const char *subject(const Asker *asker, const char *property, const char *title)
{
    return CONCAT(asker->arena, "the ", property, " of '", title, "'");
}

static Check *ask_count(Asker *asker, const char *about, const char *expression, uint64_t count)
{
    return ask(asker, (Check){CHECK_NUMBER, .subject = about, .expression = expression,
                              .number.value = integer_from(count, false)});
}

static void ask_truth(Asker *asker, const char *about, const char *condition)
{
    ask(asker, (Check){CHECK_TRUTH, .subject = about, .expression = condition});
}

static void ask_claim(Asker *asker, const char *about, const char *condition)
{
    ask(asker, (Check){CHECK_CLAIM, .subject = about, .expression = condition});
}

static Check *ask_size(Asker *asker, const char *title, const char *operand, uint64_t size)
{
    return ask_count(asker, subject(asker, "size", title),
                     CONCAT(asker->arena, "sizeof(", operand, ")"), size);
}

// In C++ a pointer in the model may be a reference, and sizeof then measures what it refers to.
static bool can_be_measured(const Asker *asker, const Type *type)
{
    return type->size && !(asker->is_cpp && type_resolve(type)->kind == TYPE_POINTER);
}

static const char *sign_of_ones(const Type *type)
{
    return type_is_signed(type) ? " < 0" : " > 0";
}

static void ask_sign(Asker *asker, const char *name, const Type *type)
{
    ask_truth(asker, subject(asker, "sign", name),
              CONCAT(asker->arena, "(", name, ")-1", sign_of_ones(type)));
}

static void use_name(Asker *asker, const char *name)
{
    // `defined` may name a member, but no macro.
    if (!name || text_equal(name, "defined") || map_get(&asker->names, name))
        return;
    map_put(asker->arena, &asker->names, name, name);
    LIST_PUSH(asker->arena, &asker->questions.names, name);
}

static void ask_members(Asker *asker, const Holder *holder, const Decl *record, uint64_t bit_base);

static const Check *ask_measures(Asker *asker, const Holder *holder, uint64_t align)
{
    const Check *size = ask_size(asker, holder->title, holder->type, holder->size);
    ask_count(asker, subject(asker, "alignment", holder->title),
              CONCAT(asker->arena, "SDKBIND_ALIGNOF(", holder->type, ")"), align);
    return size;
}

// Follows pointers and arrays from `object` to a type that no declaration answers for.
static void ask_within(Asker *asker, const char *title, const char *object, const Type *type)
{
    for (; type->kind == TYPE_POINTER || type->kind == TYPE_ARRAY;
         type = type->kind == TYPE_ARRAY ? type->array.of : type->inner)
        object = CONCAT(asker->arena, object, "[0]");
    if (type->kind == TYPE_INT && type->integer.rank == INT_PLAIN_CHAR && !asker->has_asked_char) {
        asker->has_asked_char = true;
        ask_sign(asker, "char", type);
    }
    const Decl *record = type->resolved ? NULL : type_record(type);
    if (!record || decl_c_name(record) || map_get_address(&asker->reached_tags, record))
        return;
    map_put_address(asker->arena, &asker->reached_tags, record, record);
    Holder holder = {CONCAT(asker->arena, "__typeof__(", object, ")"), title, record->record.size,
                     NULL};
    holder.size_check = ask_size(asker, title, holder.type, holder.size);
    ask_members(asker, &holder, record, 0);
}

// C++ cannot initialise a class's bit-field from outside, so it reads one from chosen bytes. The
// field must see none of the bits around it, and both its first and its last.
static void ask_cpp_bitfield(Asker *asker, const Holder *holder, const Field *field,
                             uint64_t offset)
{
    Arena *arena = asker->arena;
    const char *title = CONCAT(arena, holder->title, ".", field->name);
    BitField named = {holder->type, field->name, asker->is_big_endian};
    BitRange all = {offset, field->bit_width}, first = {offset, 1};
    BitRange last = {offset + all.width - 1, 1};
    // A bool's upper bits are not part of its value.
    if (type_integer(field->type)->kind == TYPE_BOOL)
        first = last = all;
    const Check *place = ask(
        asker, (Check){CHECK_CLAIM, .subject = subject(asker, "place", title),
                       .expression = CONCAT(arena, "!", claim_read_bits(arena, &named, all, true),
                                            " && ", claim_read_bits(arena, &named, first, false),
                                            " && ", claim_read_bits(arena, &named, last, false)),
                       .only_if = holder->size_check});
    ask(asker, (Check){CHECK_CLAIM, .subject = subject(asker, "sign", title),
                       .expression = CONCAT(arena, claim_read_bits(arena, &named, all, false),
                                            sign_of_ones(field->type)),
                       .only_if = place});
}

static void ask_bitfield(Asker *asker, const Holder *holder, const Field *field, uint64_t offset)
{
    Arena *arena = asker->arena;
    const char *title = CONCAT(arena, holder->title, ".", field->name);
    const char *ones = CONCAT(arena, "{.", field->name, " = -1}");
    ask(asker, (Check){CHECK_BITS, .subject = subject(asker, "place", title), .expression = ones,
                       .only_if = holder->size_check,
                       .bits = {holder->type, holder->size, offset, field->bit_width}});
    const char *read = CONCAT(arena, "((", holder->type, ")", ones, ").", field->name);
    if (type_integer(field->type))
        ask_claim(asker, subject(asker, "sign", title),
                  CONCAT(arena, claim_copy(arena, "double", read), sign_of_ones(field->type)));
}

static void ask_field(Asker *asker, const Holder *holder, const Field *field, uint64_t offset)
{
    Arena *arena = asker->arena;
    const char *title = CONCAT(arena, holder->title, ".", field->name);
    const char *object = CONCAT(arena, "((", holder->type, " *)0)->", field->name);
    const Check *place = ask_count(
        asker, subject(asker, "offset", title),
        CONCAT(arena, "__builtin_offsetof(", holder->type, ", ", field->name, ")"), offset);
    if (can_be_measured(asker, field->type))
        ask_size(asker, title, object, field->type->size)->only_if = place;
    // A float and an integer of one size still travel in different registers.
    bool is_float = type_resolve(field->type)->kind == TYPE_FLOAT;
    if (is_float || type_integer(field->type))
        ask_truth(asker, subject(asker, "type", title),
                  CONCAT(arena, "__builtin_classify_type(", object,
                         is_float ? ") == " : ") != ", "__builtin_classify_type(0.0)"));
    ask_within(asker, title, object, field->type);
}

static void ask_members(Asker *asker, const Holder *holder, const Decl *record, uint64_t bit_base)
{
    FOR_EACH (field, record->record.fields) {
        if (field->is_implicit || field->protection != PROTECTION_PUBLIC)
            continue;
        uint64_t bit_offset = bit_base + field->bit_offset;
        use_name(asker, field->name);
        if (field->name && field->is_bitfield && asker->is_cpp && type_integer(field->type))
            ask_cpp_bitfield(asker, holder, field, bit_offset);
        else if (field->name && field->is_bitfield)
            ask_bitfield(asker, holder, field, bit_offset);
        else if (field->name)
            ask_field(asker, holder, field, bit_offset / 8);
        else if (type_record(field->type))
            ask_members(asker, holder, type_record(field->type), bit_offset);
    }
}

static void ask_integer(Asker *asker, const char *name, const char *cast, Integer value,
                        bool is_signed)
{
    ask(asker, (Check){CHECK_NUMBER, .subject = subject(asker, "value", name),
                       .expression = CONCAT(asker->arena, cast, "(", name, ")"),
                       .number = {value, is_signed}});
}

static void ask_record(Asker *asker, const Decl *decl, uint64_t align)
{
    const char *type = decl_describe(asker->arena, decl);
    Holder holder = {type, type, decl->record.size, NULL};
    holder.size_check = ask_measures(asker, &holder, align);
    ask_members(asker, &holder, decl, 0);
}

static void ask_type(Asker *asker, const char *name, const Type *type, uint64_t align)
{
    ask_measures(asker, &(Holder){name, name, type->size, NULL}, align);
    if (type_integer(type) && !asker->is_cpp)
        ask_sign(asker, name, type);
}

static void ask_enum(Asker *asker, const Decl *decl, const char *name)
{
    if (decl->name)
        ask_type(asker, decl_describe(asker->arena, decl), decl->type, decl->type->align);
    // A scoped enum of C++ is not a number until it is cast.
    const char *cast = asker->is_cpp
                           ? CONCAT(asker->arena, "(", type_keywords(type_resolve(decl->type)), ")")
                           : "";
    const char *scope = asker->is_cpp && name ? CONCAT(asker->arena, name, "::")
                                              : scopes_prefix(asker->arena, decl->scopes);
    FOR_EACH (enumerator, decl->enumeration.enumerators) {
        use_name(asker, enumerator->name);
        ask_integer(asker,
                    CONCAT(asker->arena, scope,
                           enumerator->own_name ? enumerator->own_name : enumerator->name),
                    cast, enumerator->value, type_is_signed(decl->type));
    }
}

static void ask_typedef(Asker *asker, const Decl *decl, const char *name)
{
    const Decl *tag = typedef_repeated_tag(decl);
    if (tag && tag->kind == DECL_RECORD && !tag->name)
        ask_record(asker, tag, decl->alias.align);
    else if (can_be_measured(asker, decl->type))
        ask_type(asker, name, decl->type, decl->alias.align);
    if (!decl->is_macro)
        ask_within(asker, name, CONCAT(asker->arena, "(*(", name, " *)0)"), decl->type);
}

static void ask_constant(Asker *asker, const Decl *decl, const char *name)
{
    const Value *value = decl->constant.value;
    const Type *type = type_resolve(decl->type);
    const char *about = subject(asker, "value", name);
    // C does not count a const variable as a constant, so only an optimiser knows its value.
    bool is_variable = !decl->is_macro || decl->alias_of;
    if (is_variable || type->size > sizeof(uint64_t) || value->kind > VALUE_FLOAT) {
        // The macro may be a bare list, which the type makes a compound literal.
        const Decl *record = is_variable ? NULL : type_record(type);
        if (record && decl_c_name(record))
            name = CONCAT(asker->arena, "(", decl_describe(asker->arena, record), ")", name);
        ask_claim(asker, about, claim_value(asker->arena, name, value, type));
    } else if (value->kind == VALUE_INTEGER) {
        bool is_pointer = type->kind == TYPE_POINTER;
        ask_integer(asker, name, is_pointer ? "(__UINTPTR_TYPE__)" : "", value->integer,
                    !is_pointer && type_is_signed(type));
    } else {
        const char *rounding = type->size == sizeof(float) ? "(float)(" : "(";
        ask(asker, (Check){CHECK_REAL, .subject = about, .real = value->real,
                           .expression = CONCAT(asker->arena, rounding, name, ")")});
    }
}

// Whether every compiler takes the model's spelling for the header's. An incomplete tag may belong
// to one prototype, and the model drops what does not change a call, such as gcc's _Float32.
static bool is_spelled_exactly(const Type *type)
{
    switch (type->kind) {
    case TYPE_NAMED:
        return decl_c_name(type->named) && !decl_is_incomplete(type->named);
    case TYPE_POINTER:
        return is_spelled_exactly(type->inner) &&
               !(type->inner->kind == TYPE_FUNCTION && type->inner->function->is_noreturn);
    case TYPE_ARRAY:
        return is_spelled_exactly(type->array.of) && type->array.of->size;
    case TYPE_FUNCTION:
        FOR_EACH (param, type->function->params)
            if (!is_spelled_exactly(param.written_type))
                return false;
        return type->function->convention != CONVENTION_OTHER &&
               is_spelled_exactly(type->function->result);
    default:
        return type->kind <= TYPE_FLOAT;
    }
}

static void ask_function(Asker *asker, const Decl *decl, const char *name)
{
    // Each compiler has intrinsics of its own, with types of its own.
    bool is_intrinsic = decl->standard_header && !decl_symbol(decl);
    bool is_private = decl->standard_header && (!decl->is_macro || *name == '_');
    const char *claim =
        is_private ? NULL : claim_translation(asker->arena, decl, name, asker->is_cpp);
    if (claim)
        ask_claim(asker, subject(asker, "translation", name), claim);
    bool has_no_type = decl->is_macro && !decl->alias_of;
    if (asker->is_cpp || is_intrinsic || has_no_type || !is_spelled_exactly(decl->type))
        return;
    const char *type = c_function_declaration(asker->arena, decl->type->function, "", NULL);
    ask_truth(
        asker, subject(asker, "type", name),
        CONCAT(asker->arena, "__builtin_types_compatible_p(__typeof__(", name, "), ", type, ")"));
}

static void ask_variable(Asker *asker, const Decl *decl, const char *name)
{
    if (can_be_measured(asker, decl->type))
        ask_size(asker, name, name, decl->type->size);
    if (!decl->is_macro)
        ask_within(asker, name, name, decl->type);
}

static void ask_decl(Asker *asker, const Decl *decl)
{
    const char *name = decl_qualified_name(asker->arena, decl);
    asker->decl = decl;
    use_name(asker, decl->is_macro ? NULL : decl->name);
    switch (decl->kind) {
    case DECL_RECORD:
        if (decl->name)
            ask_record(asker, decl, decl->record.align);
        break;
    case DECL_ENUM:
        ask_enum(asker, decl, name);
        break;
    case DECL_TYPEDEF:
        ask_typedef(asker, decl, name);
        break;
    case DECL_CONSTANT:
        ask_constant(asker, decl, name);
        break;
    case DECL_FUNCTION:
        ask_function(asker, decl, name);
        break;
    case DECL_VARIABLE:
        ask_variable(asker, decl, name);
        break;
    case DECL_MACRO:
        break;
    }
}

static void ask_target(Asker *asker, const Target *target)
{
    static const char *const named_by_macros[] = {"x86_64", "i386", "aarch64", "arm", NULL};
    Buf condition = buf_new(asker->arena);
    buf_printf(&condition, "sizeof(void *) == %u && __BYTE_ORDER__ == __ORDER_%s_ENDIAN__",
               target->pointer_size, target->is_big_endian ? "BIG" : "LITTLE");
    if (text_index(target->arch, named_by_macros) >= 0)
        BUF_CAT(&condition, " && __", target->arch, "__");
    if (target->os == OS_WINDOWS)
        buf_puts(&condition, " && _WIN32");
    ask_truth(asker, "the target", buf_text(&condition));
}

// Whether code outside its class can name it, as one thing that has a size or an address.
static bool can_be_named(const Decl *decl)
{
    const char *symbol = decl->kind == DECL_FUNCTION ? decl_symbol(decl) : NULL;
    bool is_mangled = symbol && (text_starts_with(symbol, "_Z") || *symbol == '?');
    bool is_made_up = decl->owner && decl_is_tag(decl);
    const Decl *outer = decl->parent ? decl->parent : decl->owner;
    return !is_mangled && !is_made_up && !decl->generic.is_dependent &&
           decl->protection == PROTECTION_PUBLIC && (!outer || can_be_named(outer));
}

static void ask_symbols(Asker *asker, const Model *model)
{
    Arena *arena = asker->arena;
    Map macros = {0};
    FOR_EACH (decl, model->decls)
        if (decl->is_macro || decl->kind == DECL_MACRO)
            map_put(arena, &macros, decl->name, decl);
    FOR_EACH (decl, model->decls) {
        if (!decl_is_selected(decl) || decl->problem.kind || !decl_symbol(decl) ||
            !can_be_named(decl) || (decl->kind == DECL_VARIABLE && decl->variable.is_thread_local))
            continue;
        const char *name = decl_qualified_name(arena, decl);
        Check *check = ARENA_NEW(arena, Check);
        *check = (Check){CHECK_SYMBOL, decl, .subject = subject(asker, "symbol", name),
                         .expression = CONCAT(arena, "(void *)&", name)};
        // Macros stay defined where they can, because only the user's compiler may see one that
        // renames it.
        bool is_hidden = !decl->is_macro && map_get(&macros, decl->name);
        Questions *questions = &asker->questions;
        LIST_PUSH(arena, is_hidden ? &questions->of_declarations : &questions->of_macros, check);
    }
}

Questions questions_of_model(Arena *arena, const Model *model, bool asks_symbols)
{
    Asker asker = {
        .arena = arena, .is_cpp = model->is_cpp, .is_big_endian = model->target.is_big_endian};
    ask_target(&asker, &model->target);
    FOR_EACH (decl, model->decls)
        if (decl_is_selected(decl) && !decl->problem.kind && !decl_is_incomplete(decl) &&
            can_be_named(decl))
            ask_decl(&asker, decl);
    if (asks_symbols)
        ask_symbols(&asker, model);
    return asker.questions;
}

Questions questions_of_cpp_types(Arena *arena, const Model *model)
{
    Asker asker = {.arena = arena, .is_cpp = true};
    ask_target(&asker, &model->target);
    FOR_EACH (decl, model->decls) {
        if (decl->kind != DECL_TYPEDEF || !decl_is_selected(decl) ||
            !strings_contain(model->origin.cpp_types, decl->name))
            continue;
        asker.decl = decl;
        const char *title = CONCAT(arena, decl->name, " in C++");
        ask_measures(&asker, &(Holder){decl->name, title, decl->type->size, NULL},
                     decl->alias.align);
    }
    return asker.questions;
}
