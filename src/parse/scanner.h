// Scans headers for macros on a second thread, while clang goes on parsing them.
#pragma once

#include "base/os.h"
#include "parse/macro_table.h"

#include <stdatomic.h>

// Nothing else may touch the table, or its arena, between scanner_add() and scanner_finish().
typedef struct {
    Arena *arena;
    MacroTable *table;
    Strings waiting;
    uint64_t waiting_bytes;
    Strings batch; // the thread's
    Buf text;      // likewise
    OsThread *thread;
    atomic_bool is_busy;
} Scanner;

void scanner_add(Scanner *scanner, const char *path);
// Returns when every header has been scanned.
void scanner_finish(Scanner *scanner);
