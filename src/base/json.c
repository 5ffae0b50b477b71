#include "base/json.h"

#include "base/os.h"
#include "base/text.h"

// cJSON's allocation hooks take no context.
static Arena *parsing_arena;

static void *allocate(size_t size)
{
    return arena_alloc(parsing_arena, size);
}

static void leave_to_arena(void *memory)
{
    (void)memory;
}

static Location locate_text(const JsonFile *file, const char *place)
{
    Location loc = {file->path, 1, 1};
    for (const char *at = file->text; at < place; at++) {
        loc.line += *at == '\n';
        loc.column = *at == '\n' ? 1 : loc.column + 1;
    }
    return loc;
}

static const char *syntax_hint(const char *text)
{
    if ((unsigned char)*text >= 0xfe)
        return "save the file as UTF-8, not UTF-16";
    if (!text[strspn(text, " \t\r\n")])
        return "the file is empty";
    return "look for a missing or extra comma, quote or bracket here, or a comment";
}

static bool parse_into(Arena *arena, JsonFile *file, const char *path, const char *text,
                       Diags *diags)
{
    parsing_arena = arena;
    cJSON_InitHooks(&(cJSON_Hooks){allocate, leave_to_arena});
    const char *end = text;
    *file = (JsonFile){diags, path, text, .root = cJSON_ParseWithOpts(text, &end, true)};
    parsing_arena = diags->arena; // trees that are built later take the same hooks
    if (!file->root)
        diag_hint(diag_error(diags, locate_text(file, end), "this is not valid JSON"), "%s",
                  syntax_hint(text));
    return file->root != NULL;
}

bool json_parse(JsonFile *file, const char *path, const char *text, Diags *diags)
{
    return parse_into(diags->arena, file, path, text, diags);
}

bool json_load(Arena *arena, JsonFile *file, const char *path, size_t most_bytes, Diags *diags)
{
    Buf text = buf_new(arena);
    if (!os_read_file(path, most_bytes + 1, &text))
        diag_error(diags, NOWHERE, "cannot read '%s': %s", path, os_error());
    else if (text.length > most_bytes)
        diag_error(diags, NOWHERE, "'%s' is larger than the limit of %zu MiB", path,
                   most_bytes >> 20);
    else
        return parse_into(arena, file, path, buf_text(&text), diags);
    return false;
}

// Counts the nodes that come before `wanted` in the text. Returns whether it was found.
static bool count_before(const cJSON *node, const cJSON *wanted, size_t *count)
{
    for (; node && node != wanted; node = node->next) {
        ++*count;
        if (count_before(node->child, wanted, count))
            return true;
    }
    return node != NULL;
}

// cJSON keeps no positions, but each node after the root follows a comma or an opening bracket.
Location json_locate(const JsonFile *file, const cJSON *node)
{
    size_t before = 0;
    count_before(file->root, node, &before);
    const char *at = file->text;
    for (bool is_in_string = false; before && *at; at++) {
        if (is_in_string && *at == '\\')
            at++;
        else if (*at == '"')
            is_in_string = !is_in_string;
        else if (!is_in_string && is_one_of(*at, ",[{"))
            before -= !is_one_of(at[1 + strspn(at + 1, " \t\r\n")], "]}");
    }
    return locate_text(file, at + strspn(at, " \t\r\n"));
}

static bool read_strings(Arena *arena, const cJSON *node, Strings *into)
{
    *into = (Strings){0};
    if (cJSON_IsString(node))
        LIST_PUSH(arena, into, node->valuestring);
    for (const cJSON *item = node->child; item; item = item->next) {
        if (!cJSON_IsString(item))
            return false;
        LIST_PUSH(arena, into, item->valuestring);
    }
    return cJSON_IsString(node) || cJSON_IsArray(node);
}

static bool store(Arena *arena, const cJSON *node, JsonKind kind, void *into)
{
    switch (kind) {
    case JSON_STRING:
        *(const char **)into = node->valuestring;
        return cJSON_IsString(node);
    case JSON_STRINGS:
        return read_strings(arena, node, into);
    case JSON_BOOL:
        *(bool *)into = cJSON_IsTrue(node);
        return cJSON_IsBool(node);
    case JSON_COUNT:
        *(unsigned *)into = (unsigned)node->valueint;
        return cJSON_IsNumber(node) && node->valueint >= 0 && node->valueint == node->valuedouble;
    case JSON_OBJECT:
    case JSON_ARRAY:
        break;
    }
    bool is_right = kind == JSON_OBJECT ? cJSON_IsObject(node) : cJSON_IsArray(node);
    *(const cJSON **)into = is_right ? node : NULL;
    return is_right;
}

bool json_read(const JsonFile *file, const cJSON *node, JsonKind kind, void *into)
{
    static const char *const expected[] = {"a string",      "a string or an array of strings",
                                           "true or false", "a whole number",
                                           "an object",     "an array"};
    if (store(file->diags->arena, node, kind, into))
        return true;
    if (node->string)
        diag_error(file->diags, json_locate(file, node), "'%s' must be %s", node->string,
                   expected[kind]);
    else
        diag_error(file->diags, json_locate(file, node), "this must be %s", expected[kind]);
    return false;
}

const char *json_quote(Arena *arena, const char *text)
{
    enum { MOST_BYTES = 80 };
    const char *ellipsis = strlen(text) > MOST_BYTES ? "..." : "";
    return text_printable(arena, arena_printf(arena, "'%.*s%s'", MOST_BYTES, text, ellipsis));
}

static void report_unknown_key(const JsonFile *file, const cJSON *node, const JsonField *fields)
{
    Arena *arena = file->diags->arena;
    Strings keys = {0};
    for (; fields->key; fields++)
        LIST_PUSH(arena, &keys, fields->key);
    Diag *diag = diag_error(file->diags, json_locate(file, node), "unknown key %s",
                            json_quote(arena, node->string));
    const char *nearest = text_nearest(arena, node->string, keys);
    if (nearest)
        diag_hint(diag, "did you mean '%s'?", nearest);
    else
        diag_hint(diag, "the keys here are: %s", strings_join(arena, keys, ", "));
    diag_hint(diag, "if a newer sdkbind knows this key, upgrade");
}

static const JsonField *find_field(const JsonField *fields, const char *key)
{
    for (; fields->key; fields++)
        if (*fields->key == *key && text_equal(fields->key, key))
            return fields;
    return NULL;
}

bool json_read_object(const JsonFile *file, const cJSON *object, const JsonField *fields,
                      void *into)
{
    if (!json_read(file, object, JSON_OBJECT, (void *)&object))
        return false;
    Diags *diags = file->diags;
    size_t errors_before = diags->error_count;
    uint64_t seen = 0;
    for (const cJSON *node = object->child; node; node = node->next) {
        const JsonField *field = find_field(fields, node->string);
        uint64_t bit = field ? UINT64_C(1) << (field - fields) : 0;
        if (!field)
            report_unknown_key(file, node, fields);
        else if (seen & bit)
            diag_error(diags, json_locate(file, node), "'%s' is given twice", field->key);
        else if (file->read_member)
            file->read_member(file, node, field, (char *)into + field->offset);
        else
            json_read(file, node, (JsonKind)field->kind, (char *)into + field->offset);
        if (file->read_member && diags->error_count > errors_before)
            return false;
        seen |= bit;
    }
    for (const JsonField *field = fields; field->key; field++, seen >>= 1)
        if (field->is_required && !(seen & 1))
            diag_error(diags, json_locate(file, object), "'%s' is missing", field->key);
    return diags->error_count == errors_before;
}
