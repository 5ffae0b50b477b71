// Reads the annotations that settle a parameter's role: SAL, gcc's `access`, and `counted_by`.
//
// Clang drops them all, or sees macros that expand to nothing, so they are read from the header's
// text. A macro that stands for one is followed, in each of its definitions:
//
//     #define WRITES(at, count) __attribute__((access(write_only, at, count)))
//     void fill(int *values, int count) WRITES(1, 2);
//
// gives `values` the role "array(@2)".
#include "parse/reader.h"

#include "base/tokens.h"
#include "model/lookup.h"

enum { DEEPEST_MACRO = 8, MOST_MACROS = 256, NO_POSITION = -1 };

typedef struct {
    Reader *reader;
    Signature *signature;
    int position; // of the parameter whose text is being read
    unsigned depth, macro_count;
} Scan;

// A `%` stands for the annotation's first argument.
static const struct {
    const char *word, *role;
} annotations[] = {
    {"_In_", "in"},
    {"_In_opt_", "in,optional"},
    {"_In_z_", "string"},
    {"_In_opt_z_", "string,optional"},
    {"_Out_", "out"},
    {"_Out_opt_", "out"},
    {"_Outptr_", "out"},
    {"_Outptr_opt_", "out"},
    {"_Outptr_result_maybenull_", "out"},
    {"_Outptr_opt_result_maybenull_", "out"},
    {"_Inout_", "inout"},
    {"_In_reads_", "in,array(%)"},
    {"_In_reads_opt_", "in,array(%),optional"},
    {"_In_reads_bytes_", "in,array(%)"},
    {"_In_reads_bytes_opt_", "in,array(%),optional"},
    {"_Out_writes_", "array(%)"},
    {"_Out_writes_all_", "array(%)"},
    {"_Out_writes_opt_", "array(%),optional"},
    {"_Out_writes_z_", "string(%)"},
    {"_Out_writes_bytes_", "array(%)"},
    {"_Out_writes_bytes_all_", "array(%)"},
    {"_Out_writes_bytes_opt_", "array(%),optional"},
    {"_Inout_updates_", "array(%)"},
    {"_Inout_updates_opt_", "array(%),optional"},
    {"_Inout_updates_bytes_", "array(%)"},
    {"counted_by", "array(%)"},
    {"counted_by_or_null", "array(%),optional"},
    {"sized_by", "array(%)"},
    {"sized_by_or_null", "array(%),optional"},
};

static const char *skip_space(const char *at, const char *end)
{
    for (;;) {
        while (at < end && is_one_of(*at, " \t\r\n\\"))
            at++;
        if (end - at < 2 || at[0] != '/' || !is_one_of(at[1], "/*"))
            return at;
        bool is_block = at[1] == '*';
        for (at += 2; at < end && !(is_block ? at[-1] == '*' && *at == '/' : *at == '\n');)
            at++;
        at += at < end;
    }
}

// `at` is an opening parenthesis. Returns what is after the closing one, or NULL if there is none.
static const char *split_arguments(Arena *arena, const char *at, const char *end,
                                   Strings *arguments)
{
    int depth = 0;
    for (const char *start = at + 1; (at = skip_space(at, end)) < end; at++) {
        depth += (*at == '(') - (*at == ')');
        if (depth && (depth != 1 || *at != ','))
            continue;
        const char *first = skip_space(start, at), *last = at;
        while (last > first && is_one_of(last[-1], " \t\r\n"))
            last--;
        LIST_PUSH(arena, arguments, arena_strndup(arena, first, (size_t)(last - first)));
        start = at + 1;
        if (!depth)
            return start;
    }
    return NULL;
}

static bool is_simple(const char *text)
{
    return text_is_identifier(text) || (*text && !text[strspn(text, "0123456789")]);
}

// What the parameter points to, or NULL.
static const Type *target_at(const Scan *scan, int position)
{
    const Type *type = type_resolve(scan->signature->params.items[position].type);
    return type->kind == TYPE_POINTER ? type_resolve(type->inner) : NULL;
}

static bool is_character(const Type *pointer)
{
    const Type *type = type_resolve(pointer)->inner;
    while (type->resolved && !text_equal(type->named->name, "wchar_t"))
        type = type->named->type;
    return type->resolved || (type->kind == TYPE_INT && type->integer.rank == INT_PLAIN_CHAR);
}

static void read_access(Scan *scan, Strings arguments)
{
    Arena *arena = scan->reader->arena;
    Integer number;
    if (arguments.count < 2 || !lookup_number(arguments.items[1], &number) ||
        number.low - 1 >= scan->signature->params.count)
        return;
    Param *param = &scan->signature->params.items[number.low - 1];
    const Type *target = target_at(scan, (int)number.low - 1);
    bool reads = is_attribute_word(arguments.items[0], "read_only");
    bool writes = is_attribute_word(arguments.items[0], "write_only");
    if (!target || !(reads || writes || is_attribute_word(arguments.items[0], "read_write")))
        return;
    // With no size, gcc takes it for one object, which for bytes is only the start of a buffer.
    if (arguments.count > 2 && is_simple(arguments.items[2]))
        param->role = CONCAT(arena, reads ? "in," : "", "array(@", arguments.items[2], ")");
    else if (arguments.count == 2 && target->size > 1 && !is_character(param->type))
        param->role = CONCAT(arena, writes ? "" : "in", reads ? "" : "out");
}

static bool read_annotation(Scan *scan, const char *word, Strings arguments)
{
    if (is_attribute_word(word, "access")) {
        read_access(scan, arguments);
        return true;
    }
    for (size_t i = 0; i < COUNT(annotations) && scan->position != NO_POSITION; i++) {
        const char *name = annotations[i].word, *role = annotations[i].role,
                   *gap = strchr(role, '%');
        if (!is_attribute_word(word, name) &&
            !(text_starts_with(word, "__") && text_equal(word + 2, name)))
            continue;
        const Type *target = target_at(scan, scan->position);
        bool counts_bytes = strstr(name, "bytes") || strstr(name, "sized");
        if (!target || (counts_bytes && target->size > 1) ||
            (gap && (!arguments.count || !is_simple(arguments.items[0]))))
            return true;
        Arena *arena = scan->reader->arena;
        // On characters, `_In_` means a whole text, and the others may mean a buffer.
        const char *as_text = strstr(name, "opt") ? "string,optional" : "string";
        if (!gap && is_character(scan->signature->params.items[scan->position].type))
            role = text_starts_with(name, "_In_") ? as_text : NULL;
        scan->signature->params.items[scan->position].role =
            gap ? CONCAT(arena, arena_strndup(arena, role, (size_t)(gap - role)),
                         arguments.items[0], gap + 1)
                : role;
        return true;
    }
    return false;
}

static void scan_text(Scan *scan, const char *at, const char *end);

static void follow_macro(Scan *scan, const MacroDefinition *definition, Strings arguments)
{
    Arena *arena = scan->reader->arena;
    const char *list = definition->parameters ? definition->parameters : "";
    Strings names =
        strings_split(arena, arena_strndup(arena, list, strcspn(list, ")")), ", \t\\\r\n");
    Buf text = buf_new(arena);
    for (const char *at = definition->body; *at;) {
        size_t length = 0, which = 0;
        while (is_name_char(at[length]))
            length++;
        Slice word = {at, length ? length : 1};
        while (which < names.count && !slice_equal(word, names.items[which]))
            which++;
        if (slice_equal(word, "__VA_ARGS__"))
            for (size_t i = names.count - 1; i < arguments.count; i++)
                BUF_CAT(&text, i >= names.count ? "," : "", arguments.items[i]);
        else if (which < names.count && which < arguments.count)
            buf_puts(&text, arguments.items[which]);
        else
            buf_write(&text, word.start, word.length);
        at += word.length;
    }
    scan->depth++;
    scan_text(scan, buf_text(&text), text.bytes + text.length);
    scan->depth--;
}

static void follow_definitions(Scan *scan, const Macro *macro, Strings arguments)
{
    for (const MacroDefinition *each = macro->definitions; each; each = each->next)
        if (scan->depth < DEEPEST_MACRO && scan->macro_count++ < MOST_MACROS &&
            (arguments.count || !each->parameters))
            follow_macro(scan, each, arguments);
}

static bool may_be_annotation(Slice word)
{
    return *word.start == '_' || slice_equal(word, "access") ||
           text_starts_with(word.start, "counted_by") || text_starts_with(word.start, "sized_by");
}

static void scan_text(Scan *scan, const char *at, const char *end)
{
    Reader *reader = scan->reader;
    while ((at = skip_space(at, end)) < end) {
        Slice word = {at, 0};
        while (at < end && is_name_char(*at))
            at++;
        word.length = (size_t)(at - word.start);
        at += !word.length;
        const Macro *macro =
            map_get_slice(&reader->unit->session->macros.by_name, word.start, word.length);
        if (!word.length || (!macro && !may_be_annotation(word)))
            continue;
        const char *name = arena_strndup(reader->arena, word.start, word.length),
                   *next = skip_space(at, end);
        Strings arguments = {0};
        const char *after = next < end && *next == '('
                                ? split_arguments(reader->arena, next, end, &arguments)
                                : NULL;
        // These make what is inside them depend on a condition, or apply it to something else.
        bool is_conditional = text_equal(name, "_When_") || text_equal(name, "_At_") ||
                              text_equal(name, "_At_buffer_");
        if (is_conditional || read_annotation(scan, name, arguments)) {
            at = after ? after : at;
            continue;
        }
        if (macro)
            follow_definitions(scan, macro, arguments);
    }
}

void read_annotations(Reader *reader, CXCursor function, Signature *signature)
{
    if (reader->request->ignores_annotations)
        return;
    bool has_pointer = false;
    FOR_EACH (param, signature->params)
        has_pointer |= type_resolve(param.type)->kind == TYPE_POINTER;
    CXSourceLocation place = clang.getCursorLocation(function);
    const SourceText *source = has_pointer ? unit_source_at(reader->unit, place) : NULL;
    if (!source)
        return;
    unsigned offset;
    unit_locate(reader->unit, place, &offset);
    const char *name = source->start + offset, *open = name, *end = name, *start = name;
    while (end < source->end && !is_one_of(*end, ";{"))
        end = *end == '/' && skip_space(end, source->end) > end ? skip_space(end, source->end)
                                                                : end + 1;
    while (open < end && is_name_char(*open))
        open++;
    open = skip_space(open, end);
    Strings params = {0};
    const char *after =
        open < end && *open == '(' ? split_arguments(reader->arena, open, end, &params) : NULL;
    // If the counts differ, a macro writes the declaration, or an #if is inside it.
    if (!after || params.count != signature->params.count + signature->is_variadic ||
        memchr(open, '#', (size_t)(after - open)))
        return;
    // An attribute may come first, on the lines since the last declaration, comment or directive.
    for (const char *at = name; at > source->start && !is_one_of(at[-1], ";{}/#\\"); at--)
        if (at[-1] == '\n' || at - 1 == source->start)
            start = at - 1;
    Scan scan = {reader, signature, .position = NO_POSITION};
    scan_text(&scan, start, name);
    scan_text(&scan, after, end);
    for (scan.position = 0; scan.position < (int)signature->params.count; scan.position++) {
        const char *text = params.items[scan.position];
        // The annotations inside a function pointer's parentheses are about its own parameters.
        if (target_at(&scan, scan.position) &&
            target_at(&scan, scan.position)->kind != TYPE_FUNCTION)
            scan_text(&scan, text, text + strlen(text));
    }
}
