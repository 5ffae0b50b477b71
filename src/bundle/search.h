// Finds the file that meets one need. Stubs and other processors' libraries are passed over.
#pragma once

#include "bundle/plan.h"

typedef struct {
    const BundlePlan *plan;
    const Member *member; // the one that needs it
    const char *need;
    bool is_part;         // that the member opens, and not one of its needs
    bool keeps_file_name; // since it is opened by that, whatever its soname is
    // What was found.
    const char *path;
    const Binary *binary;
    const char *rpath;            // the one that led to it, if any did
    const char *damaged, *damage; // a file that cannot be read, and why; this ends the search
    // These are for the message that is given if nothing was found.
    Strings looked_in, passed_over;
} LibrarySearch;

// Each returns whether it found the library.
bool search_file(LibrarySearch *search, const char *path);
// Where the member itself says to look: a path in the need, its rpaths, and those that it inherits.
bool search_own_paths(LibrarySearch *search);
// The folders of --search and of the SDK.
bool search_given(LibrarySearch *search);
// Beside the member, and among the copies of an earlier run.
bool search_nearby(LibrarySearch *search);
// Where the loader looks on this machine.
bool search_system(LibrarySearch *search);
// The same, without the folders that variables name.
bool search_system_folders(LibrarySearch *search);
// The rpaths of the member's loaders that it does not inherit.
bool search_loaders(LibrarySearch *search);

// Whether what was found is in the folder for the member's libraries.
bool search_is_in_home(const LibrarySearch *found);
// Reports the damaged file that ended the search. Returns false if none did.
bool search_report_damage(const LibrarySearch *search);

// The folders that the rpaths of the member and of its loaders name, whether or not it inherits
// them.
Strings member_rpath_folders(Arena *arena, const Member *member);
// The folders in which the loader of this machine looks.
Strings loader_folders(const BundlePlan *plan, BinaryFormat format);
// The folder that the member was found in, and the one that it is really in.
Strings member_origins(Arena *arena, const Member *member);
Strings system_library_folders(Arena *arena);
