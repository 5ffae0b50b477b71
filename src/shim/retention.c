// Decides which arguments C++ may keep after a call. C++'s types seldom say, so these rules lean
// towards keeping things alive, except where that would make an ordinary loop grow without end.
#include "shim/shim.h"

#include "base/text.h"

#include <ctype.h>

// Values of ApiParam.retained_bytes.
enum { LATEST_BYTES = 1 << 10, MANY_BYTES = 1 << 20 };

// Whether the name starts with the word, as `setLogger` and `Set_sink` do with "set".
static bool starts_with_word(const char *name, const char *word)
{
    return tolower((unsigned char)name[0]) == word[0] && text_starts_with(name + 1, word + 1) &&
           !islower((unsigned char)name[strlen(word)]);
}

static bool is_named_for_keeping(const ApiCall *call)
{
    static const char *const verbs[] = {"add",     "append",   "attach", "bind",
                                        "connect", "emplace",  "insert", "install",
                                        "push",    "register", "set",    "subscribe"};
    for (size_t i = 0; i < COUNT(verbs); i++)
        if (starts_with_word(call->name, verbs[i]))
            return true;
    return false;
}

// Objects

// Whether a field that is given it goes on pointing at what is the caller's.
static bool leaves_address(const ApiType *type)
{
    if (type->kind == API_OBJECT)
        return type->hold == HOLD_BORROWED || (type->hold == HOLD_COPY && type->class->is_view);
    return type->kind == API_POINTER || type->kind == API_C_STRING;
}

static bool keeps_object(const ApiCall *call, const ApiType *type)
{
    if (call->kind == CALL_SET)
        return api_type_any(type, leaves_address);
    if (type->kind != API_OBJECT || type->hold != HOLD_BORROWED || type->class->is_plain ||
        call->is_const || call->kind == CALL_BASE_METHOD)
        return false;
    bool is_interface = type->class->implementation != NULL;
    // `void watch(Listener *)` has no other use for its argument than to keep it.
    if (is_interface && !type->is_const && call->result->kind == API_VOID)
        return true;
    // What is passed as a `const T &` is usually copied.
    bool may_be_kept =
        type->is_pointer ? is_interface || call->has_self : is_interface && !type->is_const;
    return may_be_kept && is_named_for_keeping(call);
}

// Views

unsigned shim_views_in(const ApiType *type)
{
    if (!type)
        return 0;
    unsigned kinds = shim_views_in(type->item) | shim_views_in(type->second);
    if (type->kind == API_C_STRING || (type->kind == API_STRING && type->is_view))
        return kinds | VIEW_OF_TEXT;
    if (type->kind != API_SEQUENCE || !type->is_view || type->is_initializer_list)
        return kinds;
    bool is_of_numbers = type->item->kind == API_NUMBER || type->item->kind == API_ENUM;
    return kinds | (is_of_numbers ? VIEW_OF_NUMBERS : VIEW_OF_ITEMS);
}

// A library's own kind of string_view, which a language may make from text for the call.
static bool is_piece_of_text(const ApiType *type)
{
    return type->kind == API_OBJECT && type->class->is_view &&
           type->class->views.in_place & VIEW_OF_TEXT &&
           (type->hold == HOLD_COPY || (type->is_const && !type->is_nullable));
}

static void settle_view(const ApiCall *call, ApiParam *param)
{
    const ApiClass *class = call->has_self ? call->scope->class : NULL;
    HeldViews held = class ? class->views : (HeldViews){0};
    bool is_piece = is_piece_of_text(param->type);
    unsigned kinds = is_piece ? VIEW_OF_TEXT : shim_views_in(param->type);
    bool is_named = is_named_for_keeping(call);
    // A function may have a variable to keep it in, and a subclass a field.
    bool is_unseen = held.is_hidden || (is_named && (!class || class->is_polymorphic));
    unsigned room = held_views_all(held);
    if (is_unseen && !is_piece)
        room |= VIEW_OF_TEXT | VIEW_OF_NUMBERS;
    param->is_retained = kinds & room;
    // A container may hold every one of them.
    if (!param->is_retained || kinds & held.in_containers)
        return;
    bool is_setter = call->params.count == 1 && starts_with_word(call->name, "set");
    bool is_in_place = !is_unseen && !(kinds & held.elsewhere);
    param->retained_bytes = is_setter || is_in_place ? LATEST_BYTES : MANY_BYTES;
}

// The shim makes the items of such a span, and destroys them when the call returns.
static bool keeps_items(const ApiCall *call, const ApiParam *param, bool has_role)
{
    unsigned held = call->has_self ? held_views_all(call->scope->class->views) : 0;
    return param->is_retained && shim_views_in(param->type) & VIEW_OF_ITEMS &&
           (has_role || held & VIEW_OF_ITEMS);
}

void shim_settle_retention(ApiCall *call)
{
    // What a new object points to is a matter of lending.
    bool is_new = api_call_constructs(call);
    for (size_t i = 0; i < call->params.count; i++) {
        ApiParam *param = &call->params.items[i];
        bool has_role = param->is_retained;
        param->is_retained |= keeps_object(call, param->type);
        if (!param->is_retained && !is_new && !call->is_const && !call->field)
            settle_view(call, param);
        if (!is_new && keeps_items(call, param, has_role))
            call->origin->problem = PROBLEM_WITH(SHIM_KEEPS_CELL, param->name);
    }
}
