// Adds files to a plan, and sees that each place gets one.
#pragma once

#include "bundle/search.h"

// Returns the member that has its place, which may be an earlier one. Reports two different files
// of one name.
const Member *members_add(BundlePlan *plan, Member member);
const Member *members_find(const BundlePlan *plan, const char *folder, const char *name,
                           BinaryFormat format);

// Adds what the search found as a copy, under its soname. Returns NULL after reporting why not.
const Member *members_add_library(BundlePlan *plan, const LibrarySearch *found);

void members_add_external(BundlePlan *plan, const char *need, Outside reason);

// Whether the two files hold one library, though one may have been edited or stripped.
bool is_same_library(const Member *member, const char *path, const Binary *binary);
void report_two_libraries(const BundlePlan *plan, const Member *first, const char *path,
                          const Member *loader);

// Whether its place must get a file of its own from elsewhere.
bool member_moves(const Member *member);
