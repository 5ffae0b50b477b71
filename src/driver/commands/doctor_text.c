#include "driver/commands/doctor.h"

#include "base/text.h"

static const cJSON *member(const cJSON *object, const char *key)
{
    return cJSON_GetObjectItemCaseSensitive(object, key);
}

static const char *text_of(const cJSON *object, const char *key)
{
    return cJSON_GetStringValue(member(object, key));
}

// Writes the member between two texts, or nothing at all if it is null.
static void write_part(Buf *out, const char *before, const cJSON *object, const char *key,
                       const char *after)
{
    if (text_of(object, key))
        BUF_CAT(out, before, text_printable(out->arena, text_of(object, key)), after);
}

static void write_messages(Buf *out, const char *label, const cJSON *messages)
{
    for (const cJSON *message = messages->child; message; message = message->next) {
        Strings lines = strings_split(out->arena, message->valuestring, "\n");
        FOR_EACH (line, lines)
            BUF_CAT(out, "  ", line_index ? "  " : label, text_printable(out->arena, line), "\n");
    }
}

static void write_tool(Buf *out, const char *title, const cJSON *tool)
{
    BUF_CAT(out, title, ":", text_of(tool, "path") ? "" : " not found");
    write_part(out, " ", tool, "path", "");
    write_part(out, " (", tool, "version", ")");
    buf_putc(out, '\n');
    write_messages(out, "", member(tool, "errors"));
}

static void write_torch(Buf *out, const cJSON *torch)
{
    if (cJSON_IsNull(torch)) {
        buf_puts(out, "PyTorch: not found\n");
        return;
    }
    buf_puts(out, "PyTorch:");
    write_part(out, " ", torch, "version", "");
    write_part(out, " in ", torch, "site", "");
    const cJSON *built_for = member(torch, "built_for");
    for (const cJSON *sdk = built_for->child; sdk; sdk = sdk->next)
        write_part(out, CONCAT(out->arena, ", built for ", sdk->string, " "), built_for,
                   sdk->string, "");
    buf_putc(out, '\n');
}

static void write_candidate(Buf *out, const cJSON *candidate)
{
    buf_puts(out, cJSON_IsTrue(member(candidate, "chosen")) ? "  * " : "    ");
    write_part(out, "", candidate, "source", "");
    write_part(out, ", ", candidate, "root", "");
    write_part(out, " [", candidate, "layout", "]");
    write_part(out, " ", candidate, "version", "");
    write_part(out, ": ", candidate, "verdict", "\n");
}

static void write_library(Buf *out, const cJSON *library)
{
    buf_printf(out, "    %-10s", text_of(library, "name"));
    write_part(out, " ", library, "version", "");
    write_part(out, " ", library, text_of(library, "file") ? "file" : "header", "");
    write_part(out, " (", library, "problem", ")");
    buf_putc(out, '\n');
}

static void write_driver(Buf *out, const cJSON *driver)
{
    Strings parts = {0};
    if (text_of(driver, "library"))
        LIST_PUSH(out->arena, &parts, text_of(driver, "library"));
    for (const cJSON *device = member(driver, "devices")->child; device; device = device->next)
        LIST_PUSH(out->arena, &parts, device->valuestring);
    BUF_CAT(out, "  driver: ", parts.count ? strings_join(out->arena, parts, ", ") : "not found",
            "\n");
}

static void write_sdk(Buf *out, const cJSON *sdk)
{
    write_part(out, "\n", sdk, "title", text_of(sdk, "root") ? ":" : ": not found");
    write_part(out, " ", sdk, "version", "");
    write_part(out, " in ", sdk, "root", "");
    buf_puts(out, "\n  candidates, in order:\n");
    for (const cJSON *item = member(sdk, "candidates")->child; item; item = item->next)
        write_candidate(out, item);
    const cJSON *library = member(sdk, "libraries")->child;
    buf_puts(out, library ? "  libraries:\n" : "");
    for (; library; library = library->next)
        write_library(out, library);
    if (cJSON_IsObject(member(sdk, "driver")))
        write_driver(out, member(sdk, "driver"));
    write_part(out, "  to get it: ", sdk, "install", "\n");
    write_messages(out, "warning: ", member(sdk, "warnings"));
}

void doctor_write_text(Buf *out, const cJSON *report)
{
    write_part(out, "sdkbind ", report, "sdkbind", "");
    write_part(out, ", for ", report, "target", "\n");
    write_tool(out, "libclang", member(report, "libclang"));
    write_tool(out, "C compiler", member(report, "compiler"));
    write_torch(out, member(report, "torch"));
    for (const cJSON *sdk = member(report, "sdks")->child; sdk; sdk = sdk->next)
        write_sdk(out, sdk);
    const cJSON *trial = member(report, "trial");
    if (!cJSON_IsObject(trial))
        return;
    buf_putc(out, '\n');
    for (const cJSON *name = member(trial, "worked")->child; name; name = name->next)
        BUF_CAT(out, "Trial run of ", name->valuestring, ": passed\n");
    BUF_CAT(out, "Trial compile and link: ",
            cJSON_IsTrue(member(trial, "passed")) ? "passed\n" : "failed\n");
}
