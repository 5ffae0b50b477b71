#include "base/json_write.h"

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

void json_write(Buf *out, const cJSON *root)
{
    BUF_CAT(out, cJSON_Print(root), "\n");
}
