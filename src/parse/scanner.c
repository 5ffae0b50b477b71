#include "parse/scanner.h"

static void scan_batch(void *data)
{
    Scanner *scanner = data;
    Buf *text = &scanner->text;
    text->arena = scanner->table->arena;
    FOR_EACH (path, scanner->batch) {
        text->length = 0;
        os_read_file(path, SIZE_MAX, text);
        char *start = buf_text(text);
        if (text_starts_with(start, BYTE_ORDER_MARK))
            memset(start, ' ', strlen(BYTE_ORDER_MARK));
        macros_scan(scanner->table, (SourceText){path, start, start + text->length});
    }
    scanner->is_busy = false;
}

static void take_batch(Scanner *scanner)
{
    if (scanner->thread)
        os_join_thread(scanner->thread);
    scanner->thread = NULL;
    scanner->batch = scanner->waiting;
    scanner->waiting = (Strings){0};
    scanner->waiting_bytes = 0;
}

void scanner_add(Scanner *scanner, const char *path)
{
    // Starting a thread costs as much as scanning a few kilobytes.
    enum { BATCH_BYTES = 64 << 10 };
    LIST_PUSH(scanner->arena, &scanner->waiting, path);
    scanner->waiting_bytes += os_file_size(path);
    if (scanner->is_busy || scanner->waiting_bytes < BATCH_BYTES)
        return;
    take_batch(scanner);
    scanner->is_busy = true;
    scanner->thread = os_start_thread(scanner->arena, scan_batch, scanner);
    if (!scanner->thread)
        scan_batch(scanner);
}

void scanner_finish(Scanner *scanner)
{
    take_batch(scanner);
    scan_batch(scanner);
}
