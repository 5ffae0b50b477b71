// A model is either refused with a reason, or can be written in every language.
//
// Changing bytes nearly always breaks the JSON, so most mutations change its tree instead.
#include "bindings.h"

#include <cJSON.h>

size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t room);
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t room, unsigned seed);

typedef struct {
    cJSON *parent, *node;
} Member;

typedef LIST(Member) Members;

static void list_members(Arena *arena, cJSON *parent, Members *members)
{
    for (cJSON *node = parent->child; node; node = node->next) {
        LIST_PUSH(arena, members, ((Member){parent, node}));
        list_members(arena, node, members);
    }
}

static unsigned next_random(unsigned *seed)
{
    *seed = *seed * 1664525 + 1013904223;
    return *seed >> 8;
}

// The first from a random place on that has the key of `node`, and so may fit where that stands.
static const cJSON *find_alike(Members members, const cJSON *node, unsigned *seed)
{
    for (size_t i = next_random(seed);; i++) {
        const cJSON *other = members.items[i % members.count].node;
        if (other->string && node->string ? text_equal(other->string, node->string)
                                          : other->string == node->string)
            return other;
    }
}

static void mutate_member(Members members, unsigned *seed)
{
    static const double numbers[] = {0, 1, 2, 3, 8, 63, 64, 65, 4096, 0x1p31, 0x1p32, 0x1p52, -1};
    Member member = members.items[next_random(seed) % members.count];
    const cJSON *other = members.items[next_random(seed) % members.count].node;
    unsigned choice = next_random(seed) % 4;
    if (choice == 0) {
        cJSON_Delete(cJSON_DetachItemViaPointer(member.parent, member.node));
    } else if (choice == 1 && cJSON_IsNumber(member.node)) {
        cJSON_SetNumberHelper(member.node, numbers[next_random(seed) % COUNT(numbers)]);
    } else if (choice == 1 && !member.node->string == !other->string) {
        cJSON_AddItemToArray(member.parent, cJSON_Duplicate(other, true));
    } else {
        cJSON *alike = cJSON_Duplicate(find_alike(members, member.node, seed), true);
        cJSON_ReplaceItemViaPointer(member.parent, member.node, alike);
    }
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t room, unsigned seed)
{
    Arena arena = {0};
    Members members = {0};
    cJSON_InitHooks(NULL); // the last model gave it an arena
    cJSON *root = next_random(&seed) % 8 ? cJSON_ParseWithLength((char *)bytes, size) : NULL;
    if (root)
        list_members(&arena, root, &members);
    if (members.count)
        mutate_member(members, &seed);
    char *text = members.count ? cJSON_PrintUnformatted(root) : NULL;
    if (text && strlen(text) < room)
        memcpy(bytes, text, (size = strlen(text)) + 1);
    else
        size = LLVMFuzzerMutate(bytes, size, room);
    cJSON_free(text);
    cJSON_Delete(root);
    arena_free(&arena);
    return size;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    Arena arena = {0};
    Diags diags = {.arena = &arena};
    const char *path = fuzz_file(&arena, bytes, size, ".json");
    Model *model = model_load(path, &diags);
    os_remove_temporary(path);
    if (!model == !diags.error_count)
        abort();
    if (model) {
        Settings settings = {.is_idiomatic = size & 1, .is_compiled = size & 2};
        select_declarations(&arena, model, &settings.filter);
        model_save(outputs_add(&(Outputs){.arena = &arena}, NULL), model);
        fuzz_emit_all(model, &settings, &diags);
    }
    arena_free(&arena);
    return 0;
}
