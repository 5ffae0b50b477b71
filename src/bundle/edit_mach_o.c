// Edits Mach-O with Apple's install_name_tool and codesign, or with LLVM's tool, which signs too.
#include "base/os.h"
#include "base/path.h"
#include "base/text.h"
#include "bundle/steps.h"
#include "bundle/tool.h"

// The sizes of load commands, before their names.
enum { RPATH_COMMAND = 12, DYLIB_COMMAND = 24, SIGNATURE_COMMAND = 16 };

// Distributions put a version after the name.
static const char *find_llvm_tool(Arena *arena, const char *name)
{
    const char *path = path_find_program(arena, name);
    Strings folders = path_list_from(arena, "PATH");
    for (size_t i = 0; !path && i < folders.count; i++) {
        Strings versions = path_expand(arena, folders.items[i], CONCAT(arena, name, "-*"));
        path = versions.count ? versions.items[0] : NULL;
    }
    return path;
}

static const char *find_codesign(Arena *arena)
{
    return path_find_program(arena, "codesign");
}

// Apple's tool may leave a signature invalid, so it is of no use without codesign.
static const char *find_tool(Arena *arena, const char *apple_name, const char *llvm_name)
{
    const char *path = find_codesign(arena) ? path_find_program(arena, apple_name) : NULL;
    return path ? path : find_llvm_tool(arena, llvm_name);
}

static const char *find_editor(Arena *arena)
{
    return find_tool(arena, "install_name_tool", "llvm-install-name-tool");
}

static const char *find_lipo(Arena *arena)
{
    return find_tool(arena, "lipo", "llvm-lipo");
}

// The tools edit all the images of a fat file alike.
static bool images_are_alike(const Binary *binary)
{
    FOR_EACH (image, binary->images)
        if (!strings_equal(image->rpaths, binary->images.items[0]->rpaths))
            return false;
    return true;
}

static bool lacks_signature(const Image *image)
{
    return image->mach_o.needs_signature && !image->mach_o.is_signed;
}

static int64_t command_size(size_t header_size, const char *name)
{
    return (int64_t)((header_size + strlen(name) + 1 + 7) / 8 * 8);
}

static int64_t growth_of_commands(const Edits *edits, const Image *image)
{
    int64_t growth = lacks_signature(image) ? SIGNATURE_COMMAND : 0;
    FOR_EACH (rpath, edits->rpaths)
        growth += command_size(RPATH_COMMAND, rpath);
    FOR_EACH (rpath, image->rpaths)
        growth -= command_size(RPATH_COMMAND, rpath);
    FOR_EACH (need, image->needs)
        growth += command_size(DYLIB_COMMAND, edits_new_need(edits, need)) -
                  command_size(DYLIB_COMMAND, need);
    if (edits->own_name && image->own_name)
        growth += command_size(DYLIB_COMMAND, edits->own_name) -
                  command_size(DYLIB_COMMAND, image->own_name);
    return growth;
}

static bool refuse(const Editing *editing, const char *reason, const char *hint)
{
    diag_hint(diag_error(editing->diags, NOWHERE, "cannot edit '%s': %s", editing->member->source,
                         reason),
              "%s", hint);
    return false;
}

bool mach_o_check(const Editing *editing)
{
    Arena *arena = editing->arena;
    const Binary *binary = editing->member->binary;
    FOR_EACH (image, binary->images) {
        // LLVM's tool would write over the code, and exit with 0.
        int64_t growth = growth_of_commands(editing->member->edits, image);
        if (growth > (int64_t)image->mach_o.free_room)
            return refuse(editing,
                          arena_printf(arena, "its header has %u free bytes, and needs %u",
                                       (unsigned)image->mach_o.free_room, (unsigned)growth),
                          "link it again with -Wl,-headerpad_max_install_names");
        if (lacks_signature(image) && !find_codesign(arena))
            return refuse(editing,
                          "arm64 needs a signature, it has none, and codesign is not on PATH",
                          "link it again with -Wl,-adhoc_codesign");
    }
    const char *hint = "install Xcode's command line tools, or LLVM";
    if (!find_editor(arena))
        return refuse(
            editing,
            "neither install_name_tool with codesign nor llvm-install-name-tool is on PATH", hint);
    if (!images_are_alike(binary) && !find_lipo(arena))
        return refuse(editing, "its processors have different rpaths, and lipo is not on PATH",
                      hint);
    return true;
}

static bool run_editor(const Editing *editing, Strings changes)
{
    Strings command = {0};
    ADD_WORDS(editing->arena, &command, find_editor(editing->arena));
    strings_extend(editing->arena, &command, changes);
    ADD_WORDS(editing->arena, &command, editing->path);
    return !changes.count || tool_run(editing, command);
}

// Rpaths can only be added at the end, so all go from the first that is out of place. Of two that
// are equal, Apple's tool deletes one and LLVM's both, hence the loop. Gives how many are left.
static bool delete_rpaths(const Editing *editing, size_t *left)
{
    Strings wanted = editing->member->edits->rpaths;
    for (size_t most = SIZE_MAX;;) {
        const Binary *binary = tool_read_back(editing);
        if (!binary)
            return false;
        Strings rpaths = binary->images.items[0]->rpaths, changes = {0};
        *left = 0;
        while (*left < rpaths.count && *left < wanted.count &&
               text_equal(rpaths.items[*left], wanted.items[*left]))
            ++*left;
        if (*left == rpaths.count || rpaths.count >= most)
            return true;
        most = rpaths.count;
        for (size_t i = *left; i < rpaths.count; i++)
            if (!strings_contain(changes, rpaths.items[i]))
                ADD_WORDS(editing->arena, &changes, "-delete_rpath", rpaths.items[i]);
        if (!run_editor(editing, changes))
            return false;
    }
}

static bool edit_images_alike(const Editing *editing)
{
    const Edits *edits = editing->member->edits;
    size_t left;
    if (!delete_rpaths(editing, &left))
        return false;
    Strings changes = {0};
    if (edits->own_name)
        ADD_WORDS(editing->arena, &changes, "-id", edits->own_name);
    FOR_EACH (need, edits->old_needs)
        ADD_WORDS(editing->arena, &changes, "-change", need, edits->new_needs.items[need_index]);
    for (size_t i = left; i < edits->rpaths.count; i++)
        ADD_WORDS(editing->arena, &changes, "-add_rpath", edits->rpaths.items[i]);
    return run_editor(editing, changes);
}

static bool edit_images_apart(const Editing *editing)
{
    Arena *arena = editing->arena;
    const char *lipo = find_lipo(arena);
    Strings list = {0}, join = {0};
    Buf names = buf_new(arena);
    ADD_WORDS(arena, &list, lipo, editing->path, "-archs");
    if (!tool_ask(editing, list, &names))
        return false;
    Strings processors = strings_split(arena, buf_text(&names), " \r\n");
    ADD_WORDS(arena, &join, lipo, "-create", "-output", editing->path);
    FOR_EACH (processor, processors) {
        Editing thin = *editing;
        thin.path = transaction_scratch(editing->transaction, editing->path);
        Strings split = {0};
        ADD_WORDS(arena, &split, lipo, editing->path, "-thin", processor, "-output", thin.path);
        if (!thin.path || !tool_run(editing, split) || !edit_images_alike(&thin))
            return false;
        ADD_WORDS(arena, &join, thin.path);
    }
    return tool_run(editing, join);
}

static bool sign(const Editing *editing)
{
    bool wants_signature = false;
    FOR_EACH (image, editing->member->binary->images)
        wants_signature |= image->mach_o.needs_signature || image->mach_o.is_signed;
    const char *codesign = find_codesign(editing->arena);
    if (!wants_signature || !codesign)
        return true;
    Strings command = {0};
    ADD_WORDS(editing->arena, &command, codesign, "--force", "--sign", "-",
              "--preserve-metadata=entitlements", editing->path);
    return tool_run(editing, command);
}

bool mach_o_edit(const Editing *editing)
{
    bool is_edited = images_are_alike(editing->member->binary) ? edit_images_alike(editing)
                                                               : edit_images_apart(editing);
    return is_edited && sign(editing);
}
