// Reads a model. Every declaration first gets an entry under its id. Each is then read when a type
// needs its size; fields, enumerators and values come last, because they may refer to anything.
#include "base/text.h"
#include "model/json/reader.h"

#include <limits.h>

enum { MOST_FILE_BYTES = 256 << 20 };

static _Noreturn void give_up(ModelReader *r)
{
    Diags *diags = r->file.diags;
    diag_hint(diags->all.items[diags->all.count - 1],
              "the model is damaged; restore it, or save it again from the headers");
    longjmp(r->on_fault, 1);
}

void saved_fault(ModelReader *r, const cJSON *node, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    const char *message = arena_vprintf(r->arena, format, args);
    va_end(args);
    diag_error(r->file.diags, json_locate(&r->file, node), "%s", message);
    give_up(r);
}

void saved_expect(ModelReader *r, const cJSON *node, JsonKind kind)
{
    Strings unused;
    if (!json_read(&r->file, node, kind, &unused))
        give_up(r);
}

const char *saved_string(ModelReader *r, const cJSON *node)
{
    saved_expect(r, node, JSON_STRING);
    return node->valuestring;
}

uint64_t saved_number(ModelReader *r, const cJSON *node, uint64_t most)
{
    double real = node->valuedouble;
    Integer number = {0};
    bool is_whole = cJSON_IsString(node) && integer_parse(node->valuestring, 64, false, &number);
    if (cJSON_IsNumber(node) && real >= 0 && real < (double)(UINT64_C(1) << EXACT_BITS)) {
        number.low = (uint64_t)real;
        is_whole = (double)number.low == real;
    }
    if (!is_whole || number.low > most)
        saved_fault(r, node, "%s must be a whole number from 0 to %llu",
                    node->string ? json_quote(r->arena, node->string) : "this",
                    (unsigned long long)most);
    return number.low;
}

SavedEntry *saved_entry(ModelReader *r, const cJSON *id)
{
    SavedEntry *entry = map_get(&r->entries, saved_string(r, id));
    if (!entry || entry->decl.is_macro)
        saved_fault(r, id, "the model does not declare %s", json_quote(r->arena, id->valuestring));
    return entry;
}

// Text

static bool is_allowed(PropertyKind kind, uint32_t c, const char *at)
{
    if (kind == PROPERTY_WORD)
        return c < 0x80 && (is_word_char((char)c) || is_one_of((char)c, "-./"));
    if (is_control_character(c) || c >= 0x80)
        return !is_control_character(c);
    if (kind == PROPERTY_NAME)
        return is_word_char((char)c) || c == '$';
    return kind != PROPERTY_SPELLING || !breaks_spelling(at);
}

static const char *read_line(ModelReader *r, const cJSON *node, PropertyKind kind)
{
    const char *text = saved_string(r, node);
    bool is_good = kind != PROPERTY_NAME || (*text && !is_digit(*text));
    for (const char *at = text, *end = text + strlen(text); is_good && at < end;) {
        uint32_t c = (unsigned char)*at;
        size_t length = c < 0x80 ? 1 : utf8_decode(at, end, &c);
        is_good = is_allowed(kind, c, at) && (c < 0x80 || length > 1);
        at += length;
    }
    if (is_good)
        return arena_strdup(r->arena, text);
    static const char *const expected[PROPERTY_OWN] = {[PROPERTY_NAME] = "a C identifier",
                                                       [PROPERTY_WORD] = "a plain word",
                                                       [PROPERTY_SPELLING] =
                                                           "the spelling of a type or a name"};
    saved_fault(r, node, "%s is not %s", json_quote(r->arena, text),
                expected[kind] ? expected[kind] : "one line of UTF-8 text");
}

static const char *read_comment(ModelReader *r, const cJSON *node)
{
    if (!cJSON_IsArray(node))
        return arena_strdup(r->arena, saved_string(r, node));
    size_t length = 1;
    for (const cJSON *line = node->child; line; line = line->next)
        length += strlen(saved_string(r, line)) + 1;
    Buf text = buf_new(r->arena);
    buf_reserve(&text, length);
    for (const cJSON *line = node->child; line; line = line->next)
        BUF_CAT(&text, line->valuestring, line->next ? "\n" : "");
    return buf_text(&text);
}

static int read_choice(ModelReader *r, const cJSON *node, const char *const *choices)
{
    int choice = text_index(saved_string(r, node), choices);
    if (choice < 0)
        saved_fault(r, node, "'%s' cannot be %s", node->string,
                    json_quote(r->arena, node->valuestring));
    return choice;
}

// Objects

static void read_list(ModelReader *r, const cJSON *array, const Property *property, AnyList *into)
{
    saved_expect(r, array, JSON_ARRAY);
    size_t count = (size_t)cJSON_GetArraySize(array), i = 0;
    char *items = arena_alloc(r->arena, count * property->item_size);
    void **pointers = ARENA_ARRAY(r->arena, void *, count);
    for (const cJSON *node = array->child; node; node = node->next, i++) {
        pointers[i] = items + i * property->item_size;
        saved_read_object(r, node, property->members, pointers[i]);
    }
    *into = (AnyList){property->kind == PROPERTY_LIST ? items : (char *)pointers, count, count};
}

static void read_member(const JsonFile *file, const cJSON *node, const Property *property,
                        void *member)
{
    ModelReader *r = (ModelReader *)file;
    LateMember late = {node, property, member, r->decl};
    switch ((PropertyKind)property->kind) {
    case PROPERTY_FLAG:
        saved_expect(r, node, JSON_BOOL);
        *(bool *)member = cJSON_IsTrue(node);
        break;
    case PROPERTY_RULE:
        saved_expect(r, node, JSON_BOOL);
        *(const Pattern **)member = cJSON_IsTrue(node) ? r->rule : NULL;
        break;
    case PROPERTY_COUNT:
        *(unsigned *)member = (unsigned)saved_number(r, node, UINT_MAX);
        break;
    case PROPERTY_SIZE:
        *(uint64_t *)member = saved_number(r, node, UINT64_MAX);
        break;
    case PROPERTY_CHOICE:
        *(int *)member = read_choice(r, node, property->choices);
        break;
    case PROPERTY_TEXT:
        *(const char **)member = arena_strdup(r->arena, saved_string(r, node));
        break;
    case PROPERTY_LINE:
    case PROPERTY_NAME:
    case PROPERTY_WORD:
    case PROPERTY_PATH:
    case PROPERTY_MESSAGE:
    case PROPERTY_SPELLING:
        *(const char **)member = read_line(r, node, (PropertyKind)property->kind);
        break;
    case PROPERTY_COMMENT:
        *(const char **)member = read_comment(r, node);
        break;
    case PROPERTY_LINES:
        saved_expect(r, node, JSON_ARRAY);
        for (const cJSON *line = node->child; line; line = line->next)
            LIST_PUSH(r->arena, (Strings *)member, read_line(r, line, PROPERTY_LINE));
        break;
    case PROPERTY_TYPE:
        *(const Type **)member = saved_type(r, node);
        break;
    case PROPERTY_DECL:
        *(const Decl **)member = &saved_entry(r, node)->decl;
        break;
    case PROPERTY_INTEGER:
        *(Integer *)member = saved_integer(r, node, r->decl->type, 0);
        break;
    case PROPERTY_VALUE:
        LIST_PUSH(&r->scratch, &r->late_values, late);
        break;
    case PROPERTY_BODY:
        LIST_PUSH(&r->scratch, &r->late_bodies, late);
        break;
    case PROPERTY_OBJECT:
        saved_read_object(r, node, property->members, member);
        break;
    case PROPERTY_LIST:
        read_list(r, node, property, member);
        break;
    case PROPERTY_POINTERS:
        LIST_PUSH(&r->scratch, &r->late_lists, late);
        break;
    case PROPERTY_OWN:
        break;
    }
}

void saved_read_object(ModelReader *r, const cJSON *object, const Property *properties, void *into)
{
    if (!json_read_object(&r->file, object, properties, into))
        give_up(r);
}

// Declarations

void saved_read_decl(ModelReader *r, SavedEntry *entry)
{
    Decl *decl = &entry->decl, *asker = r->decl;
    if (entry->state == ENTRY_BEING_READ)
        saved_fault(r, entry->node, "this %s is defined by itself", decl_kind_name(decl));
    if (entry->state == ENTRY_READ)
        return;
    entry->state = ENTRY_BEING_READ;
    r->decl = decl;
    saved_read_object(r, entry->node, entry->properties, decl);
    r->decl = asker;
    entry->state = ENTRY_READ;
    if (decl->kind == DECL_ENUM && decl->type &&
        (!type_integer(decl->type) || type_enum(decl->type)))
        saved_fault(r, entry->node, "the type of an enum must be an integer");
    if (decl->selection.state == SELECTION_BLOCKED || decl_is_selected(decl))
        decl->selection.rule = r->rule;
}

static const cJSON *member_of(ModelReader *r, const cJSON *object, const char *key)
{
    const cJSON *member = cJSON_GetObjectItemCaseSensitive(object, key);
    if (!member)
        saved_fault(r, object, "'%s' is missing", key);
    return member;
}

static void add_entry(ModelReader *r, const cJSON *node)
{
    saved_expect(r, node, JSON_OBJECT);
    const char *kind = saved_string(r, member_of(r, node, "kind"));
    const DeclForm *form = decl_forms;
    while (!text_equal(form->name, kind))
        if (++form == decl_forms + DECL_FORM_COUNT)
            saved_fault(r, node, "%s is no kind of declaration", json_quote(r->arena, kind));

    SavedEntry *entry = ARENA_NEW(r->arena, SavedEntry);
    entry->node = node;
    entry->properties = saved_properties_in_format(r, form->properties);
    Decl *decl = &entry->decl;
    decl->kind = form->kind;
    decl->index = r->model->decls.count;
    decl->record.is_union = form->is_union;
    decl->selection.state = SELECTION_SELECTED;
    decl->is_macro =
        form->kind == DECL_MACRO || cJSON_IsTrue(cJSON_GetObjectItemCaseSensitive(node, "macro"));
    const cJSON *given_id = cJSON_GetObjectItemCaseSensitive(node, "id");
    if (!given_id)
        decl->name = read_line(r, member_of(r, node, "name"), PROPERTY_NAME);
    const char *id = given_id ? saved_string(r, given_id) : plain_id_of(&r->scratch, decl);
    if (map_get(&r->entries, id) || map_get(&r->scalars, id))
        saved_fault(r, node, "%s is declared twice", json_quote(r->arena, id));
    map_put(&r->scratch, &r->entries, id, entry);
    LIST_PUSH(r->arena, &r->model->decls, decl);
}

// The model

static void settle_target(ModelReader *r, const cJSON *node)
{
    Target *target = &r->model->target, given = *target;
    if (given.pointer_size != 2 && given.pointer_size != 4 && given.pointer_size != 8)
        saved_fault(r, node, "no target has pointers of %u bytes", given.pointer_size);
    *target = target_from_triple(r->arena, given.triple);
    target->pointer_size = given.pointer_size;
    target->is_big_endian = given.is_big_endian;
}

static void read_model(ModelReader *r)
{
    const cJSON *root = r->file.root;
    r->format = member_of(r, root, "format")->valueint;
    saved_read_object(r, root, model_properties, r->model);
    settle_target(r, member_of(r, root, "target"));
    saved_read_scalars(r, member_of(r, root, "scalars"));
    const cJSON *declarations = member_of(r, root, "declarations");
    saved_expect(r, declarations, JSON_ARRAY);
    map_reserve(&r->scratch, &r->entries, (size_t)cJSON_GetArraySize(declarations));
    for (const cJSON *node = declarations->child; node; node = node->next)
        add_entry(r, node);
    FOR_EACH (decl, r->model->decls)
        saved_read_decl(r, (SavedEntry *)decl);
    FOR_EACH (late, r->late_lists) {
        r->decl = late.decl;
        read_list(r, late.node, late.property, late.member);
    }
    saved_migrate(r);
    saved_check(r);
    FOR_EACH (decl, r->model->decls)
        if (!decl->notes.comment)
            decl->notes.comment = inherited_comment_of(decl);
    FOR_EACH (late, r->late_bodies)
        *(const Body **)late.member = saved_body(r, late.node, late.decl);
    FOR_EACH (late, r->late_values)
        *(const Value **)late.member =
            saved_value(r, late.node, value_type_of(r->arena, late.decl));
}

static bool has_known_format(const JsonFile *file)
{
    const cJSON *root = cJSON_IsObject(file->root) ? file->root : NULL;
    const cJSON *format = cJSON_GetObjectItemCaseSensitive(root, "format");
    if (cJSON_IsNumber(format) && format->valueint > MODEL_FORMAT)
        diag_hint(diag_error(file->diags, json_locate(file, format),
                             "this model has format %d, and this sdkbind reads up to format %d",
                             format->valueint, MODEL_FORMAT),
                  "upgrade sdkbind, or save the model again with this one");
    else if (!cJSON_IsNumber(format) || format->valuedouble < 1 ||
             !cJSON_HasObjectItem(root, "declarations"))
        diag_hint(diag_error(file->diags, NOWHERE, "'%s' is not an sdkbind model", file->path),
                  "a model has a \"format\" and \"declarations\"; -o FILE.json saves one");
    else
        return true;
    return false;
}

static bool read_file(ModelReader *r, const char *path, Diags *diags)
{
    if (!json_load(&r->scratch, &r->file, path, MOST_FILE_BYTES, diags) ||
        !has_known_format(&r->file))
        return false;
    r->file.read_member = read_member;
    if (setjmp(r->on_fault))
        return false;
    read_model(r);
    return true;
}

Model *model_load(const char *path, Diags *diags)
{
    Arena *arena = diags->arena;
    Pattern *rule = ARENA_NEW(arena, Pattern);
    *rule = (Pattern){.text = path, .option = "from", .is_users = true};
    ModelReader reader = {.arena = arena, .model = ARENA_NEW(arena, Model), .rule = rule};
    bool is_read = read_file(&reader, path, diags);
    arena_free(&reader.scratch);
    return is_read ? reader.model : NULL;
}
