#include "bundle/transaction.h"

#include "base/os.h"
#include "base/path.h"
#include "base/text.h"
#include "bundle/places.h"

static void report_failure(Transaction *transaction, const char *path)
{
    Diag *diag = diag_error(transaction->diags, NOWHERE, "cannot write '%s': %s", path, os_error());
    diag_hint(diag, "check that its folder is writable, and has room for a second copy");
}

static const char *add_temporary(Transaction *transaction, const char *path)
{
    os_mark_temporary(transaction->diags->arena, path);
    LIST_PUSH(transaction->diags->arena, &transaction->temporaries, path);
    return path;
}

// A new folder goes again unless something ends up in it.
static bool make_folders(Transaction *transaction, const char *folder)
{
    if (os_file_kind(folder) != FILE_MISSING)
        return true;
    const char *parent = path_parent(transaction->diags->arena, folder);
    if (text_equal(parent, folder) || !make_folders(transaction, parent) ||
        !os_make_directory(folder))
        return false;
    if (!os_is_link(folder))
        add_temporary(transaction, folder);
    return true;
}

// The name matters because a Mach-O signature holds it.
const char *transaction_scratch(Transaction *transaction, const char *path)
{
    Arena *arena = transaction->diags->arena;
    const char *parent = path_parent(arena, path);
    const char *folder =
        make_folders(transaction, parent) ? os_temporary_folder(arena, parent) : NULL;
    if (!folder) {
        report_failure(transaction, path);
        return NULL;
    }
    LIST_PUSH(arena, &transaction->temporaries, folder);
    return add_temporary(transaction, path_join(arena, folder, path_name(path)));
}

static bool check_place(Diags *diags, const char *place)
{
    const char *folder = path_parent(diags->arena, place), *fault = NULL;
    FileKind kind = os_file_kind(place);
    if (!text_equal(folder, place_of_folder(diags->arena, folder)))
        fault = "its folder is behind a link";
    else if (!os_is_link(place) && (kind == FILE_DIRECTORY || kind == FILE_SPECIAL))
        fault = "something that is not a file is there";
    if (fault)
        diag_hint(diag_error(diags, NOWHERE, "cannot write '%s': %s", place, fault),
                  "move it out of the way");
    return !fault;
}

StagedFile *transaction_stage(Transaction *transaction, const char *source, const char *place)
{
    Arena *arena = transaction->diags->arena;
    const char *path =
        check_place(transaction->diags, place) ? transaction_scratch(transaction, place) : NULL;
    if (!path)
        return NULL;
    if (!os_copy_file(source, path)) {
        report_failure(transaction, place);
        return NULL;
    }
    StagedFile *file = ARENA_NEW(arena, StagedFile);
    *file =
        (StagedFile){.place = place, .path = path, .backup = CONCAT(arena, path, BACKUP_SUFFIX)};
    LIST_PUSH(arena, &transaction->files, file);
    return file;
}

static bool swap(StagedFile *file)
{
    if (os_is_link(file->place) || os_file_kind(file->place) != FILE_MISSING) {
        file->has_backup = os_rename(file->place, file->backup);
        if (!file->has_backup)
            return false;
    }
    file->is_in_place = os_rename(file->path, file->place);
    return file->is_in_place;
}

bool transaction_swap(Transaction *transaction)
{
    os_defer_interruptions(true);
    transaction->is_swapping = true;
    for (size_t i = transaction->files.count; i-- > 0;) {
        StagedFile *file = transaction->files.items[i];
        if (!file->is_dropped && !swap(file)) {
            report_failure(transaction, file->place);
            return false;
        }
    }
    return true;
}

static void undo(const StagedFile *file, Diags *diags)
{
    if (file->has_backup && !os_rename(file->backup, file->place))
        diag_error(diags, NOWHERE, "cannot move '%s' back to '%s': %s", file->backup, file->place,
                   os_error());
    else if (!file->has_backup && file->is_in_place)
        os_remove_temporary(file->place);
}

void transaction_end(Transaction *transaction, bool keeps)
{
    FOR_EACH (file, transaction->files) {
        if (!keeps)
            undo(file, transaction->diags);
        else if (file->has_backup)
            os_remove_temporary(file->backup);
    }
    for (size_t i = transaction->temporaries.count; i-- > 0;)
        os_remove_temporary(transaction->temporaries.items[i]);
    if (transaction->is_swapping)
        os_defer_interruptions(false);
}
