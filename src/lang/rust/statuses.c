// What a library's status type gains: a Debug that prints its name and, with --idiomatic, the
// traits of an error.
#include "lang/rust/emitter.h"

#include "pass/statuses.h"

const char *rust_number_of(const Emitter *e, const Type *type, const char *value)
{
    return CONCAT(e->arena, "__calls::cast::<_, ",
                  rust_primitive_integer(type->size, type_is_signed(type)), ">(", value, ")");
}

const char *rust_is_among(const Emitter *e, const Type *type, const char *value,
                          NamedIntegers numbers)
{
    Buf text = buf_new(e->arena);
    BUF_CAT(&text, "::std::matches!(", rust_number_of(e, type, value), ", ");
    FOR_EACH (number, numbers) {
        buf_puts(&text, number_index ? " | " : "");
        integer_write(&text, number.value, type_is_signed(type));
    }
    buf_putc(&text, ')');
    return buf_text(&text);
}

static void write_name_arms(Emitter *e, const Type *type, NamedIntegers names)
{
    names = lookup_first_names(e->arena, names);
    FOR_EACH (name, names) {
        START(e, integer_text(e->arena, name.value, type_is_signed(type)), " => ");
        rust_string_literal(e->out, name.name);
        buf_puts(e->out, ",\n");
    }
}

bool rust_debugs_by_name(Emitter *e, const Decl *decl)
{
    const Style *style = style_of(e->plan, decl);
    if (decl->kind != DECL_ENUM || !style->must_use || !style_is_newtype(style->enum_style) ||
        e->rust->is_compatible || !(rust_decl_traits(e, decl)->derived & TRAIT_DEBUG) ||
        !decl->enumeration.enumerators.count || type_resolve(decl->type)->kind != TYPE_INT)
        return false;
    FOR_EACH (loadable, e->plan->model->origin.libraries)
        if (lower_library(e->plan, loadable).status_enum == decl)
            return true;
    return false;
}

void rust_debug_by_name(Emitter *e, const Decl *decl)
{
    const char *name = name_of(e->plan, decl), *f = names_local(e->plan, "f");
    NamedIntegers names = {0};
    lookup_enumerators(e->arena, decl, &names);
    rust_separate(e);
    ITEM_OPEN(e, "impl ", e->std, "::fmt::Debug for ", name);
    OPEN(e, "fn fmt(&self, ", f, ": &mut ", e->std, "::fmt::Formatter<'_>) -> ", e->std,
         "::fmt::Result");
    OPEN(e, "let sdkbind_name = match self.0");
    write_name_arms(e, decl->type, names);
    LINE(e, "_ => return ", f, ".debug_tuple(\"", name, "\").field(&self.0).finish(),");
    e->indent -= INDENT;
    LINE(e, "};");
    LINE(e, f, ".pad(sdkbind_name)");
    rust_close(e);
    rust_close(e);
}

const char *rust_describer(const Emitter *e, const IdiomStatus *status)
{
    // A typedef may be another type to Rust than what it names, as size_t is.
    const Type *type = status->type;
    char *name = CONCAT(e->arena, "__describe_", status->library ? status->library : "", "_",
                        type->kind == TYPE_NAMED ? decl_describe(e->arena, type->named)
                                                 : type_keywords(type),
                        "_", status->message_function ? status->message_function->name : "");
    for (char *at = name; *at; at++)
        if (!is_word_char(*at))
            *at = '_';
    return name;
}

static void write_message(Emitter *e, const IdiomStatus *status)
{
    const Decl *function = status->message_function;
    if (!function) {
        LINE(e, "let sdkbind_message = ::std::option::Option::None;");
        return;
    }
    const Type *taken = function->type->function->params.items[0].type;
    const char *call =
        CONCAT(e->arena, "super::", name_of(e->plan, function), "(__calls::cast(sdkbind_number as ",
               rust_primitive_integer(taken->size, type_is_signed(taken)), ")");
    if (status->stores_message) {
        LINE(e, "let mut sdkbind_text = ::std::ptr::null();");
        LINE(e, "let _ = unsafe { ", call, ", __calls::cast(&mut sdkbind_text)) };");
    } else {
        LINE(e, "let sdkbind_text = unsafe { __calls::cast(", call, ")) };");
    }
    LINE(e, "let sdkbind_message = unsafe { __calls::copied(sdkbind_text) };");
}

static void write_describer(Emitter *e, const IdiomStatus *status)
{
    const Statuses *statuses = status->library ? statuses_of(e->plan, status->library) : NULL;
    NamedIntegers names = statuses ? statuses->names : (NamedIntegers){0};
    if (!statuses && type_enum(status->type))
        lookup_enumerators(e->arena, type_enum(status->type), &names);
    rust_separate(e);
    ITEM_START(e, "fn ", rust_describer(e, status), "(sdkbind_status: ");
    rust_finish_with_type(e, status->type, ") -> ::std::string::String {");
    e->indent += INDENT;
    LINE(e, "let sdkbind_number = unsafe { ", rust_number_of(e, status->type, "sdkbind_status"),
         " };");
    OPEN(e, "let sdkbind_name = match sdkbind_number");
    write_name_arms(e, status->type, names);
    LINE(e, "_ => \"\",");
    e->indent -= INDENT;
    LINE(e, "};");
    write_message(e, status);
    LINE(e, "__calls::described(sdkbind_name, sdkbind_number, sdkbind_message)");
    rust_close(e);
}

static void write_error_traits(Emitter *e, const Decl *decl, const IdiomStatus *status)
{
    const char *name = name_of(e->plan, decl);
    rust_separate(e);
    ITEM_OPEN(e, "impl ::std::fmt::Display for ", name);
    OPEN(e, "fn fmt(&self, sdkbind_f: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result");
    LINE(e, "sdkbind_f.pad(&", rust_describer(e, status),
         "(unsafe { __calls::cast(self.clone()) }))");
    rust_close(e);
    rust_close(e);
    rust_separate(e);
    if (rust_decl_traits(e, decl)->implemented & TRAIT_DEBUG)
        ITEM_LINE(e, "impl ::std::error::Error for ", name, " {}");
    const Statuses *statuses = statuses_of(e->plan, status->library);
    NamedIntegers successes =
        statuses ? statuses->successes : (NamedIntegers){&(NamedInteger){0}, 1, 1};
    bool has_several = successes.count > 1;
    rust_separate(e);
    ITEM_OPEN(e, "impl ", name);
    LINE(e, "/// `Ok` if the status is a success, and otherwise the status as an error.");
    LINE(e, "#[inline]");
    OPEN(e, "pub fn result(self) -> ::std::result::Result<", has_several ? "Self" : "()",
         ", Self>");
    OPEN(e, "match unsafe { ", rust_is_among(e, status->type, "self.clone()", successes), " }");
    LINE(e, "true => ::std::result::Result::Ok(", has_several ? "self" : "()", "),");
    LINE(e, "false => ::std::result::Result::Err(self),");
    rust_close(e);
    rust_close(e);
    rust_close(e);
}

void rust_status_items(Emitter *e)
{
    Map written = {0};
    FOR_EACH (decl, e->plan->model->decls) {
        const Idiom *idiom = idiom_of(e->plan, decl);
        const IdiomStatus *status = idiom && idiom->status.type ? &idiom->status : NULL;
        if (!status || map_get(&written, rust_describer(e, status)))
            continue;
        const Decl *tag = status->library ? type_enum(status->type) : NULL;
        // The module that a type is imported from has its traits.
        bool gains_traits = tag && style_is_own_type(style_of(e->plan, tag)->enum_style) &&
                            !tag->selection.imported_from && rust_holds(e, tag) &&
                            !map_get(&written, name_of(e->plan, tag));
        if (!gains_traits && !rust_holds(e, decl))
            continue;
        map_put(e->arena, &written, rust_describer(e, status), status);
        write_describer(e, status);
        if (gains_traits) {
            map_put(e->arena, &written, name_of(e->plan, tag), tag);
            write_error_traits(e, tag, status);
        }
    }
}
