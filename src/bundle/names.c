#include "bundle/names.h"

#include "base/os.h"
#include "base/path.h"
#include "base/text.h"
#include "bundle/members.h"
#include "bundle/steps.h"

enum { MARK_DIGITS = 12, MARK_SIZE = 1 + MARK_DIGITS };

static size_t stem_length(const char *name)
{
    const char *extension = strstr(name, ".so");
    return extension ? (size_t)(extension - name) : strlen(name);
}

static const char *with_mark(Arena *arena, const char *name, const char *mark)
{
    size_t stem = stem_length(name);
    return CONCAT(arena, arena_strndup(arena, name, stem), "-", mark, name + stem);
}

const char *name_without_mark(Arena *arena, const char *name)
{
    size_t stem = stem_length(name);
    if (stem <= MARK_SIZE || name[stem - MARK_SIZE] != '-' ||
        strspn(name + stem - MARK_DIGITS, "0123456789abcdef") != MARK_DIGITS)
        return name;
    return CONCAT(arena, arena_strndup(arena, name, stem - MARK_SIZE), name + stem);
}

const char *name_of_earlier_copy(Arena *arena, const char *folder, const char *name)
{
    Strings paths = path_expand(arena, folder, with_mark(arena, name, "*"));
    FOR_EACH (path, paths)
        if (text_equal(name_without_mark(arena, path_name(path)), name))
            return path_name(path);
    return NULL;
}

// Every package must share one of each of these, or it gets two pools of threads, or exceptions
// that the other cannot catch.
static bool is_language_runtime(const char *name)
{
    return name_is_listed("libgomp libomp libomp5 libiomp5 libomptarget libstdc++ libgcc_s libc++ "
                          "libc++abi libunwind libasan libtsan libubsan liblsan libclang_rt",
                          name);
}

typedef struct {
    BundlePlan *plan;
    Map kept;        // the members that something asks for by a name that cannot be changed
    Map owned;       // those that a shared object leads to
    Strings spelled; // the names of libraries that the members have as text
} Namer;

static bool is_elf(const Member *member)
{
    return member->binary && member->binary->format == FORMAT_ELF;
}

static void mark_owned(Namer *namer, const Member *member)
{
    FOR_EACH (link, member->links) {
        if (link.target && !map_get_address(&namer->owned, link.target)) {
            map_put_address(namer->plan->arena, &namer->owned, link.target, link.target);
            mark_owned(namer, link.target);
        }
    }
}

// A vendor's file is not edited, and patchelf does not rename what a filter stands for.
static void mark_kept(Namer *namer, const Member *member)
{
    Strings filtees = member->binary->images.items[0]->elf.filtees;
    FOR_EACH (link, member->links)
        if (link.target &&
            (link.is_opened || member->is_vendors || strings_contain(filtees, link.need)))
            map_put_address(namer->plan->arena, &namer->kept, link.target, link.target);
}

// Code that has a library's name as text may well give it to dlopen.
static void read_spelled_names(Namer *namer)
{
    Arena *arena = namer->plan->arena;
    FOR_EACH (member, namer->plan->members) {
        if (!is_elf(member) || member->is_vendors)
            continue;
        Strings names = elf_library_names_in_data(arena, member->source, member->binary);
        FOR_EACH (name, names)
            if (!text_equal(name, member->name))
                LIST_PUSH(arena, &namer->spelled, name);
    }
}

// A file that is already there under the plain name may be loaded by binaries of an earlier run.
static bool may_rename(const Namer *namer, const Member *member)
{
    const BundlePlan *plan = namer->plan;
    return member->kind == MEMBER_LIBRARY && is_elf(member) && member_moves(member) &&
           !member->is_vendors && !map_get_address(&namer->kept, member) &&
           !is_language_runtime(member->name) &&
           !is_named_by_only(plan, member->name, FORMAT_ELF) &&
           text_equal(name_without_mark(plan->arena, member->name), member->name) &&
           os_file_kind(member->place) == FILE_MISSING;
}

// It stands for all the code of the package, so that two packages never share a copy, nor through
// it a library below that one.
static const char *package_mark(const BundlePlan *plan)
{
    enum { STEP = 128 << 10 };
    const uint64_t prime = 0x100000001b3;
    char bytes[STEP];
    uint64_t hash = 0;
    FOR_EACH (member, plan->members) {
        hash = (hash ^ hash_bytes(member->name, strlen(member->name))) * prime;
        uint64_t size = is_elf(member) && !member->is_vendors ? os_file_size(member->source) : 0;
        for (uint64_t at = 0; at < size; at += STEP) {
            size_t count = size - at < STEP ? (size_t)(size - at) : STEP;
            if (os_read_at(member->source, at, bytes, count))
                hash = (hash ^ hash_bytes(bytes, count)) * prime;
        }
    }
    return arena_printf(plan->arena, "%012llx", (unsigned long long)(hash >> 16));
}

static void rename_copies(BundlePlan *plan)
{
    Arena *arena = plan->arena;
    Namer namer = {.plan = plan};
    FOR_EACH (member, plan->members) {
        if (is_elf(member))
            mark_kept(&namer, member);
        if (is_elf(member) && member->kind == MEMBER_INPUT && !member->binary->is_program)
            mark_owned(&namer, member);
    }
    const char *mark = NULL;
    FOR_EACH (member, plan->members) {
        if (!may_rename(&namer, member))
            continue;
        const char *name = name_of_earlier_copy(arena, member->home, member->name);
        if (!name && !map_get_address(&namer.owned, member))
            continue;
        if (!mark) {
            mark = package_mark(plan);
            read_spelled_names(&namer);
        }
        if (strings_contain(namer.spelled, member->name)) {
            diag_note(plan->diags, NOWHERE, "'%s' keeps its name, which a binary may open it by",
                      member->name);
            continue;
        }
        member->name = name ? name : with_mark(arena, member->name, mark);
        member->place = path_join(arena, member->home, member->name);
    }
}

void names_decide(BundlePlan *plan)
{
    if (!plan->request->options->keeps_names)
        rename_copies(plan);
    FOR_EACH (member, plan->members)
        FOR_EACH (link, member->links)
            if (link.target && link.target->kind == MEMBER_LIBRARY)
                member->links.items[link_index].name = link.target->name;
}
