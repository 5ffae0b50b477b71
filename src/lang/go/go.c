// Writes one Go package in one file.
#include "base/embedded.h"
#include "base/path.h"
#include "lang/go/emitter.h"
#include "lang/languages.h"
#include "pass/handles.h"
#include "pass/names.h"

// Names from the headers start with a capital, so these matter only to parameters. After Go's own
// come the names that function bodies use.
static const char keywords[] = GO_KEYWORDS
    "_ "
    "bool byte complex64 complex128 float32 float64 int int8 int16 int32 int64 nil uint8 uint16 "
    "uint32 uint64 uintptr purego unsafe "
    "alignedCopy cEngine checkAligned cSymbols cTarget keep loadAt missingText placeVariadic "
    "pointerAt reinterpret returned variadicArgs variadicRest zeroOf "
    "cSlot emptySlots failMissing newTable doubleOfWord wordOfBool wordOfDouble wordOfSingle "
    "false new panic true addAtomic byteDistance compareExchange copyBytes countOnes eitherOf "
    "fillBytes floatZero infinity inlineAddress isTrue leadingZeros literalAt loadAtomic loadVolatile "
    "memoryFence notANumber offsetBy storeAtomic storeRecord storeVolatile swapBytes symbolAt "
    "trailingZeros wideLiteralAt "
    "alignedSlice copyBack "
    "borrowScratch callMistake cError cFailures countFor cRaw cResult cRoom cScratch cSize cStatus "
    "cTurn cutTo isShort kernelArguments lendCallback lengthIn longest newResults scratchPool startCell "
    "startOf startOfAny textAt textFor textIn textsFor";

static const char *const exported_helpers[] = {
    "CString",    "GoString",    "FuncPtr",       "NewFuncPtr",   "LoadLibrary",
    "HasLibrary", "HasFunction", "SymbolAddress", "StatusError",  "Errno",
    "SetErrno",   "IsCompiled",  "Raw",           "RawFunctions", "BytesOf"};

static const char *const class_helpers[] = {
    "CppObject", "CppError",  "Pair",     "Owned",      "NewOwned",     "Adopt",
    "Disown",    "AddressOf", "ObjectAt", "NullString", "IsNullString", "OnCallbackPanic"};

typedef struct {
    Patterns integer_handles;
} GoSettings;

static const Option options[] = {
    {"integer-handle", "REGEX", OPTION_PATTERNS, offsetof(GoSettings, integer_handles),
     .help = "make these typedefs of void * integers, because they may hold numbers"},
    {0},
};

static const OptionGroup option_group = {"Go", options, .is_for_profiles = true,
                                         .is_for_models = true};
static const OptionGroup *const option_groups[] = {&option_group, NULL};

const char *go_claim(Emitter *e, const char *preferred)
{
    const char *name = names_global(e->plan, preferred);
    while (map_get(&e->made_up, name))
        name = names_global(e->plan, CONCAT(e->arena, name, "_"));
    map_put(e->arena, &e->made_up, name, name);
    return name;
}

const char *go_helper(const Emitter *e, const char *name)
{
    return map_get(&e->renamed_helpers, name);
}

static void write_support(Emitter *e, const char *file)
{
    const char *text = embedded_text(CONCAT(e->arena, "src/lang/go/support/", file, ".go"));
    pieces_cut(e->cutter, e->out);
    for (const char *at = strstr(text, "\n)\n") + strlen("\n)\n"); *at;) {
        size_t length = 1;
        while (is_word_char(*at) && is_word_char(at[length]))
            length++;
        // After a dot it is another package's name, as in syscall.Errno.
        const char *helper = at[-1] == '.' ? NULL : map_get_slice(&e->renamed_helpers, at, length);
        buf_write(e->out, helper ? helper : at, helper ? strlen(helper) : length);
        at += length;
    }
    pieces_cut(e->cutter, e->out);
}

static void write_declaration(Emitter *e, const Decl *decl)
{
    switch (decl->kind) {
    case DECL_CONSTANT:
        go_constant(e, decl);
        break;
    case DECL_RECORD:
        go_record(e, decl);
        break;
    case DECL_ENUM:
        (decl_is_incomplete(decl) ? go_record : go_enum)(e, decl);
        break;
    case DECL_TYPEDEF:
        (binding_of(e->plan, decl)->layout ? go_record : go_typedef)(e, decl);
        break;
    case DECL_FUNCTION: // go_symbols() writes these two
    case DECL_VARIABLE:
    case DECL_MACRO:
        break;
    }
}

void go_declarations(Emitter *e)
{
    FOR_EACH (decl, e->plan->model->decls)
        if (plan_declares(e->plan, decl)) {
            pieces_start(e->cutter, e->out, decl);
            write_declaration(e, decl);
        }
    // What follows each of these is about no one declaration, until it says so.
    static void (*const writers[])(Emitter *) = {go_classes,         go_symbols, go_translations,
                                                 go_function_tables, go_idioms,  go_adapters,
                                                 go_purego_engine,   go_tables};
    for (size_t i = 0; i < COUNT(writers); i++) {
        writers[i](e);
        pieces_start(e->cutter, e->out, NULL);
    }
    write_support(e, "loading");
    write_support(e, "opened");
    if (e->plan->model->target.os == OS_WINDOWS) {
        write_support(e, "system_windows");
    } else {
        write_support(e, "system_posix");
        write_support(e, "linking");
    }
    write_support(e, "calls");
    write_support(e, "variadic");
    write_support(e, "memory");
    if (e->plan->idioms)
        write_support(e, "idioms");
    if (e->plan->translations.count)
        write_support(e, "bodies");
    if (e->plan->tables.count)
        write_support(e, "tables");
    if (e->classes) {
        write_support(e, "objects");
        write_support(e, "lifetimes");
        write_support(e, "crossing");
        write_support(e, "callbacks");
    }
}

static const char *package_name(const Emitter *e, const char *path)
{
    Arena *arena = e->arena;
    const char *folder = path ? path_name(path_parent(arena, path_absolute(arena, path))) : "";
    Buf name = buf_new(arena);
    for (const char *at = folder; *at; at++)
        if (is_letter(*at) || (name.length && is_word_char(*at)))
            buf_putc(&name, *at);
    const char *chosen = name.length ? buf_text(&name) : e->plan->loading.prefix;
    return map_get(&e->plan->keywords, chosen) ? CONCAT(arena, chosen, "_") : chosen;
}

void go_package_comment(Buf *out, const Plan *plan, const char *package)
{
    BUF_CAT(out, "// Package ", package, " binds ",
            text_printable(out->arena, plan->model->origin.title), ".\n");
}

void go_package_clause(Buf *out, const char *package, bool needs_bits)
{
    const char *standard =
        CONCAT(out->arena, "cmp errors math ", needs_bits ? "math/bits " : "",
               "os path/filepath reflect runtime slices strconv strings sync sync/atomic syscall");
    Strings imports = strings_split(out->arena, standard, " ");
    BUF_CAT(out, "package ", package, "\n\nimport (\n\t\"",
            strings_join(out->arena, imports, "\"\n\t\""),
            "\"\n\t\"unsafe\"\n\n\t\"github.com/ebitengine/purego\"\n)\n");
}

static void name_helpers(Emitter *e, const char *const *helpers, size_t count)
{
    for (size_t i = 0; i < count; i++)
        map_put(e->arena, &e->renamed_helpers, helpers[i], go_claim(e, helpers[i]));
}

Emitter go_emitter(const Plan *plan, Buf *out, Cutter *cutter)
{
    Emitter e = {.arena = plan->arena,
                 .plan = plan,
                 .doc = doc_new(plan->arena),
                 .out = out,
                 .cutter = cutter,
                 .accessors = ARENA_ARRAY(plan->arena, Accessors, plan->model->decls.count)};
    if (plan->model->api) {
        go_name_classes(&e);
        name_helpers(&e, class_helpers, COUNT(class_helpers));
    }
    name_helpers(&e, exported_helpers, COUNT(exported_helpers));
    return e;
}

static void emit_go(const Plan *plan, const char *path, Outputs *outputs)
{
    Emitter e = go_emitter(plan, outputs_add(outputs, path), NULL);
    const char *package = package_name(&e, path);
    buf_puts(e.out, GO_GENERATED_LINE "\n");
    go_package_comment(e.out, plan, package);
    go_package_clause(e.out, package, plan->translations.count > 0);
    go_declarations(&e);
    if (plan->settings->is_compiled && path && text_equal(path_extension(path), ".go")) {
        const char *stem = arena_strndup(e.arena, path, strlen(path) - strlen(".go"));
        e.out = outputs_add_unnamed(outputs, CONCAT(e.arena, stem, "_cgo.go"));
        go_cgo_engine(&e, package, NULL);
    }
}

static void choose_forms(Plan *plan)
{
    const GoSettings *settings = plan->own_settings;
    choose_integer_handles(plan, &settings->integer_handles);
}

// The collector stops the program at a pointer into the first page. A pointer to a function or to
// an incomplete type is an integer in Go, so it is safe.
static Problem refuses_value(const Plan *plan, const Value *value, const Type *type, bool is_item)
{
    enum { PAGE_SIZE = 4096 };
    if (is_integer_handle(plan, type))
        return PROBLEM(NONE);
    type = type_resolve(type);
    if (!is_item || type->kind != TYPE_POINTER || value->kind != VALUE_INTEGER ||
        type_signature(type))
        return PROBLEM(NONE);
    const Decl *record = type_record(type->inner);
    bool is_small = value->integer.low && value->integer.low < PAGE_SIZE;
    return is_small && !(record && decl_is_incomplete(record)) ? PROBLEM(SENTINEL_POINTER)
                                                               : PROBLEM(NONE);
}

// purego reads no result from the x87 registers there.
static Problem refuses_call(const Plan *plan, const Signature *signature)
{
    const Target *target = &plan->model->target;
    bool returns_float = type_resolve(signature->result)->kind == TYPE_FLOAT;
    return returns_float && target->os == OS_WINDOWS && target_is(target, "i386")
               ? PROBLEM_WITH(CANNOT_RETURN, type_keywords(type_resolve(signature->result)))
               : PROBLEM(NONE);
}

const Language go_language = {
    .name = "go",
    .title = "Go",
    .extension = ".go",
    .options = option_groups,
    .settings_size = sizeof(GoSettings),
    .abilities = {.placement = PLACE_NATURALLY,
                  .passing = PASS_AS_WORDS,
                  .built_code = BUILT_INTO_PROGRAM,
                  .has_placeholders = true,
                  .has_tables = true,
                  .has_idioms = true,
                  .lacks_variadics = true,
                  .lacks_conventions = true,
                  .has_opaque_enums = true,
                  .most_words = 32},
    .naming = {.keywords = keywords,
               .needs_capital = true,
               .table_methods = {NULL, "Has", "AddressOf"}},
    .choose_forms = choose_forms,
    .refuses_node = go_refuses_node,
    .refuses_result = go_refuses_result,
    .refuses_call = refuses_call,
    .refuses_value = refuses_value,
    .emit = emit_go,
    .packager = &go_packager,
};
