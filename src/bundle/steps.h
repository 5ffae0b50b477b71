// The steps that make a bundle, from its inputs to its manifest.
#pragma once

#include "bundle/search.h"
#include "bundle/transaction.h"

// inputs.c: adds the binaries that the user named to a plan, and checks the folders that will be
// written to. Returns false after reporting why.
bool inputs_add(BundlePlan *plan);

// Whether the folder holds an SDK's or the system's libraries.
bool is_protected_folder(const BundlePlan *plan, const char *folder);

// outside.c: which libraries never go into a bundle.
// The last part of a need, without a mark that makes it unique, and in lower case where the loader
// ignores case.
const char *need_key(Arena *arena, const char *need, BinaryFormat format);

// Each word of the list is a file's name up to any dot, or a prefix if it ends with *.
bool name_is_listed(const char *list, const char *name);
bool is_named_by_only(const BundlePlan *plan, const char *need, BinaryFormat format);
bool is_part_of_windows(Arena *arena, const char *path);

// Judges by name alone. Gives OUTSIDE_NONE for a library that belongs in the bundle.
Outside outside_reason(const BundlePlan *plan, const char *need, BinaryFormat format);

// Whether it is a build-time rpath that, with --only, no untouched library relies on.
bool rpath_may_go(const BundlePlan *plan, const Binary *binary, const char *rpath);

// runtimes.c: libstdc++ and libgcc.
bool is_compiler_runtime(const char *need, BinaryFormat format);
// If the system's will not do, the search is left at the one that will.
bool runtime_must_be_bundled(LibrarySearch *search);

// vendor.c: decides which files stay unedited, and what the inputs carry for them.
void vendor_files_decide(BundlePlan *plan);

// leftovers.c: both clear away what a killed run left, and put back a file that it had moved.
void leftovers_clear_for_inputs(const BundleRequest *request, Diags *diags);
void leftovers_clear_for_members(const BundlePlan *plan);

// parts.c: adds the libraries and data that a member opens while it runs.
void parts_add(BundlePlan *plan, Member *member);

// wheel.c: a wheel is unpacked beside the other packages of an environment, so it can load their
// libraries. Where `folder` will lie once the wheel is installed, as a path below the wheel's root.
// NULL if it is neither in the wheel nor in an installed package.
const char *wheel_place_of(const BundlePlan *plan, const char *folder);

// Whether the two places are in one top-level package.
bool wheel_is_same_package(const BundlePlan *plan, const char *a, const char *b);

// For a member that has been bundled before: its rpaths into other packages, which lead nowhere
// until the wheel is installed.
Strings wheel_sibling_rpaths(const BundlePlan *plan, const Member *member);

// edits.c: decides how a member's rpaths and needs change, so that the loader follows its links.
// Returns NULL if nothing has to change.
const Edits *edits_decide(const BundlePlan *plan, const Member *member);

// Whether the binary is as the edits want it.
bool edits_are_done(const Edits *edits, const Binary *binary);

// What a need is called after the edits.
const char *edits_new_need(const Edits *edits, const char *need);

// editor.c: carries out a member's edits on a copy, with the platform's own tools, and reads the
// result back. Each of these reports its failure.

// Whether the tools are there and the edits fit. Writes nothing.
bool editor_check(const Member *member, Diags *diags);
bool editor_apply(const Member *member, const char *copy, Transaction *transaction);

// progress.c: the lines that a person reads while a bundle is made.
void progress_member(const BundlePlan *plan, const Member *member);
// What stays outside, and the total.
void progress_end(const BundlePlan *plan);

// manifest.c: describes a finished bundle as JSON. docs/bundling.md lists the keys.
bool manifest_is_printed(const BundleOptions *options);

// Does nothing unless --manifest was given. Reports its failure.
bool manifest_write(const BundlePlan *plan);
