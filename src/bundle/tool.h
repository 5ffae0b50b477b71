// What the editors of the formats share.
#pragma once

#include "bundle/steps.h"

// A member of the bundle, and the file in which it is being edited.
typedef struct {
    Arena *arena;
    Diags *diags;
    const Member *member;
    const char *path;
    Transaction *transaction;
} Editing;

#define ADD_WORDS(arena, command, ...)                                                             \
    add_words(arena, command, (const char *const[]){__VA_ARGS__, NULL})
void add_words(Arena *arena, Strings *command, const char *const *words);

// These report their failures.
bool tool_run(const Editing *editing, Strings command);
bool tool_ask(const Editing *editing, Strings command, Buf *output);
const Binary *tool_read_back(const Editing *editing);
Diag *tool_report_damage(const Editing *editing, const char *damage);

bool elf_check(const Editing *editing);
bool elf_edit(const Editing *editing);
bool mach_o_check(const Editing *editing);
bool mach_o_edit(const Editing *editing);
