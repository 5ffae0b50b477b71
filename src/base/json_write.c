#include "base/json_write.h"

void json_write_slice(JsonWriter *writer, Slice text)
{
    Buf *out = writer->out;
    buf_putc(out, '"');
    for (const char *at = text.start, *end = at + text.length; at < end;) {
        const char *plain = at;
        while (at < end && *at >= ' ' && *at <= '~' && *at != '"' && *at != '\\')
            at++;
        buf_write(out, plain, (size_t)(at - plain));
        if (at == end)
            break;
        uint32_t c;
        size_t length = utf8_decode(at, end, &c);
        bool is_stray_byte = c >= 0x80 && length == 1;
        if (c == '"' || c == '\\')
            buf_write(out, (char[]){'\\', (char)c}, 2);
        else if (c == '\t' || c == '\n')
            buf_puts(out, c == '\t' ? "\\t" : "\\n");
        else if (is_stray_byte && writer->keeps_stray_bytes)
            buf_putc(out, *at);
        else if (is_control_character(c))
            buf_printf(out, "\\u%04x", (unsigned)c);
        else
            utf8_encode(out, c);
        at += length;
    }
    buf_putc(out, '"');
}

void json_write_string(JsonWriter *writer, const char *text)
{
    json_write_slice(writer, (Slice){text, strlen(text)});
}

void json_open(JsonWriter *writer, char bracket)
{
    buf_putc(writer->out, bracket);
    writer->indent += 2;
    writer->is_empty = true;
}

void json_next_line(JsonWriter *writer)
{
    buf_puts(writer->out, writer->is_empty ? "\n" : ",\n");
    buf_repeat(writer->out, ' ', writer->indent);
    writer->is_empty = false;
}

void json_close(JsonWriter *writer, char bracket)
{
    writer->indent -= 2;
    if (!writer->is_empty) {
        buf_putc(writer->out, '\n');
        buf_repeat(writer->out, ' ', writer->indent);
    }
    buf_putc(writer->out, bracket);
    writer->is_empty = false;
}

static void write_node(JsonWriter *writer, const cJSON *node)
{
    bool is_object = cJSON_IsObject(node);
    if (cJSON_IsString(node)) {
        json_write_string(writer, node->valuestring);
    } else if (is_object || cJSON_IsArray(node)) {
        json_open(writer, is_object ? '{' : '[');
        for (const cJSON *item = node->child; item; item = item->next) {
            json_next_line(writer);
            if (is_object) {
                json_write_string(writer, item->string);
                buf_puts(writer->out, ": ");
            }
            write_node(writer, item);
        }
        json_close(writer, is_object ? '}' : ']');
    } else {
        buf_puts(writer->out, cJSON_Print(node));
    }
}

void json_write(Buf *out, const cJSON *root)
{
    write_node(&(JsonWriter){.out = out, .keeps_stray_bytes = true}, root);
    buf_putc(out, '\n');
}

void json_add_text(cJSON *object, const char *key, const char *text)
{
    cJSON_AddItemToObject(object, key, text ? cJSON_CreateString(text) : cJSON_CreateNull());
}

void json_add_texts(cJSON *object, const char *key, Strings texts)
{
    cJSON *array = cJSON_AddArrayToObject(object, key);
    FOR_EACH (text, texts)
        cJSON_AddItemToArray(array, cJSON_CreateString(text));
}

cJSON *json_append_object(cJSON *array)
{
    cJSON *object = cJSON_CreateObject();
    cJSON_AddItemToArray(array, object);
    return object;
}
