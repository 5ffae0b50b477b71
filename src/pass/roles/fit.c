// Decides what a role means for one parameter, or why it does not fit the parameter's type.
#include "pass/roles/idioms.h"

#include "base/text.h"
#include "pass/layout.h"
#include "pass/lower.h"
#include "pass/statuses.h"

enum { MOST_ELEMENTS = 1 << 24 };

// The role is tried on copies, so that one that does not fit leaves nothing behind.
typedef struct {
    const Plan *plan;
    const Signature *signature;
    const Role *role;
    int position;
    const Type *type;
    Idiom idiom;
    IdiomParam *param;
} Trial;

static const char *argument(const Trial *t, RoleWord word, size_t which)
{
    Strings arguments = t->role->arguments[word];
    return which < arguments.count ? arguments.items[which] : NULL;
}

// NULL for what is not a pointer, or is one that the language hides.
static const Type *pointee(const Plan *plan, const Type *type)
{
    type = type ? plan_look_through(plan, type) : NULL;
    return type && type->kind == TYPE_POINTER ? type->inner : NULL;
}

static bool is_byte(const Plan *plan, const Type *type)
{
    type = type ? plan_look_through(plan, type) : NULL;
    return type && type->kind == TYPE_INT && type->size == 1;
}

static bool is_count(const Plan *plan, const Type *type)
{
    type = type ? plan_look_through(plan, type) : NULL;
    return type && type->kind == TYPE_INT && type->size <= sizeof(uint64_t);
}

// Whether the bindings can make a value of the type, and copy it.
static bool is_storable(const Plan *plan, const Type *declared)
{
    const Type *type = plan_look_through(plan, declared);
    const Decl *record = type_record(type);
    if (!type->size || layout_is_bytes(plan, type))
        return false;
    if (type->kind == TYPE_NAMED && !decl_is_selected(type->named))
        return false;
    if (record)
        return !record->problem.kind && !binding_of(plan, record)->is_placeholder &&
               !(record->record.fields.count &&
                 type_is_empty_array(type_resolve(
                     record->record.fields.items[record->record.fields.count - 1]->type)));
    return type->kind == TYPE_POINTER || type->kind == TYPE_NAMED || type->kind == TYPE_BOOL ||
           ((type->kind == TYPE_INT || type->kind == TYPE_FLOAT) && type->size <= sizeof(double));
}

static bool is_handle(const Plan *plan, const Type *type)
{
    const Type *target = pointee(plan, type);
    const Decl *record = target ? type_record(target) : NULL;
    return record ? decl_is_incomplete(record) : type->resolved && type_is_void_pointer(type);
}

static bool read_number(const char *text, unsigned *number)
{
    Integer value;
    if (!is_digit(*text) || !lookup_number(text, &value) || value.high || !value.low ||
        value.low > MOST_ELEMENTS)
        return false;
    *number = (unsigned)value.low;
    return true;
}

// Takes a name, "previous", "next", or a position such as "@2".
static int find_param(const Trial *t, const char *name)
{
    int found = t->position + text_equal(name, "next") - text_equal(name, "previous");
    unsigned number;
    if (*name == '@' && read_number(name + 1, &number))
        found = (int)number - 1;
    FOR_EACH (param, t->signature->params)
        if (param.name && text_equal(param.name, name))
            found = (int)param_index;
    return found >= 0 && found < (int)t->signature->params.count && found != t->position ? found
                                                                                         : NO_PARAM;
}

static const Type *type_at(const Trial *t, int position)
{
    return position == NO_PARAM ? NULL : t->signature->params.items[position].type;
}

// The bound function with this name, in which `*` stands for the name of the one with the role.
static const Decl *find_function(const Trial *t, const char *name)
{
    const char *star = strchr(name, '*');
    Arena *arena = t->plan->arena;
    if (star)
        name = CONCAT(arena, arena_strndup(arena, name, (size_t)(star - name)),
                      t->idiom.function->name, star + 1);
    FOR_EACH (decl, t->plan->model->decls)
        if (decl->kind == DECL_FUNCTION && text_equal(decl->name, name) &&
            plan_declares(t->plan, decl))
            return decl->type->function->is_variadic ? NULL : decl;
    return NULL;
}

// Statuses

static const LoadedLibrary *library_of(const Plan *plan, const Decl *function, LoadedLibrary *spare)
{
    size_t position = function->function.linkage.library;
    if (position < plan->loading.libraries.count)
        return &plan->loading.libraries.items[position];
    if (position < plan->model->origin.libraries.count)
        *spare = lower_library(plan, plan->model->origin.libraries.items[position]);
    return spare;
}

static void start_status(const Plan *plan, Idiom *idiom, const Type *type)
{
    idiom->status = (IdiomStatus){.type = type};
    LIST_PUSH(plan->arena, &idiom->status.successes, (NamedInteger){.name = "0"});
}

void idiom_take_library_status(const Plan *plan, Idiom *idiom, const Type *type)
{
    const LoadedLibrary *library = library_of(plan, idiom->function, &(LoadedLibrary){0});
    if (!lower_is_status(library, type) || !is_storable(plan, type))
        return;
    start_status(plan, idiom, type);
    const Statuses *statuses = statuses_of(plan, library->name);
    if (statuses)
        idiom->status.successes = statuses->successes;
    idiom->status.library = library->name;
    idiom->status.message_function = library->message_function;
    idiom->status.stores_message = library->stores_message;
}

static const char *fit_message(Trial *t, const char *name)
{
    const Decl *function = find_function(t, name);
    const Signature *signature = function ? function->type->function : NULL;
    const Type *given = signature && signature->params.count == 1
                            ? plan_look_through(t->plan, signature->params.items[0].type)
                            : NULL;
    const Type *status = plan_look_through(t->plan, t->idiom.status.type);
    const Type *unit = given ? pointee(t->plan, signature->result) : NULL;
    if (!unit || !unit->is_const || !layout_is_char(t->plan, unit) ||
        !(type_enum(given) ? type_enum(given) == type_enum(status)
                           : is_count(t->plan, given) && is_count(t->plan, status)))
        return "no bound function of that name takes the status and returns its text";
    t->idiom.status.message_function = function;
    t->idiom.status.stores_message = false;
    return NULL;
}

static const char *fit_status(Trial *t, const Type *type)
{
    if (!type || !is_storable(t->plan, type) || !type_integer(type) ||
        type_resolve(type)->kind == TYPE_BOOL || plan_look_through(t->plan, type)->resolved)
        return "a status is an integer or an enum";
    start_status(t->plan, &t->idiom, type);
    idiom_take_library_status(t->plan, &t->idiom, type);
    NamedIntegers successes = {0};
    FOR_EACH (name, t->role->arguments[ROLE_STATUS]) {
        NamedInteger success = {.name = name};
        if (!lookup_integer(t->plan->arena, t->plan->model, name, &success.value))
            return CONCAT(t->plan->arena, "there is no constant '", name, "'");
        success.value =
            integer_truncate(success.value, (unsigned)type->size * 8, type_is_signed(type));
        bool is_new = true;
        FOR_EACH (other, successes)
            is_new &= !integer_equal(other.value, success.value);
        if (is_new)
            LIST_PUSH(t->plan->arena, &successes, success);
    }
    if (successes.count)
        t->idiom.status.successes = successes;
    return t->role->has[ROLE_MESSAGE] ? fit_message(t, argument(t, ROLE_MESSAGE, 0)) : NULL;
}

static const char *fit_status_param(Trial *t)
{
    const Type *element = t->param->element;
    if (element && element->is_const)
        return "it points to a constant";
    if (idiom_find(&t->idiom, USE_STATUS) != NO_PARAM)
        return "another parameter is the status";
    t->param->use = USE_STATUS;
    if (t->idiom.returns == RETURN_STATUS)
        t->idiom.returns = RETURN_VALUE;
    return fit_status(t, element);
}

// Text

static const char *fit_returned_text(Trial *t, const Type *type)
{
    if (!is_byte(t->plan, pointee(t->plan, type)))
        return "text is a pointer to characters";
    if (!t->role->has[ROLE_FREE])
        return NULL;
    const Decl *function = t->param->free = find_function(t, argument(t, ROLE_FREE, 0));
    const Signature *signature = function ? function->type->function : NULL;
    const Type *target = signature && signature->params.count == 1
                             ? pointee(t->plan, signature->params.items[0].type)
                             : NULL;
    return target && (is_byte(t->plan, target) || type_resolve(target)->kind == TYPE_VOID)
               ? NULL
               : "no bound function of that name takes the text alone, to free it";
}

// Arrays

// Takes "4", "count" or "count-1".
static const char *fit_count(Trial *t, const char *text)
{
    if (read_number(text, &t->param->fixed))
        return NULL;
    const char *minus = strchr(text, '-');
    if (minus && (t->param->use != USE_ARRAY || !read_number(minus + 1, &t->param->fewer)))
        return "only the length of an array that is passed in can be less than its count";
    t->param->count = find_param(t, arena_strndup(t->plan->arena, text, strcspn(text, "-")));
    if (t->param->count == NO_PARAM)
        return CONCAT(t->plan->arena, "there is no other parameter '", text, "'");
    return NULL;
}

// Has the bindings supply a parameter, which is an integer or for USE_LENGTH points to one.
static const char *claim(Trial *t, int position, Use use)
{
    const Type *type = type_at(t, position);
    const Type *number = use == USE_LENGTH ? pointee(t->plan, type) : type;
    if (!is_count(t->plan, number) || (use == USE_LENGTH && number->is_const))
        return use == USE_LENGTH ? "its length is not a pointer to an integer"
                                 : "its count is not an integer";
    int other = idiom_find(&t->idiom, use);
    if (use == USE_LENGTH && other != NO_PARAM && other != position)
        return "another array has a length of its own";
    for (size_t i = 0; i < t->signature->params.count; i++) {
        const IdiomParam *param = &t->idiom.params[i];
        if (param != t->param && param->count == position && t->idiom.params[position].use != use)
            return "another parameter has a different use for its count";
    }
    t->idiom.params[position] =
        (IdiomParam){use, .element = use == USE_LENGTH ? number : NULL, .count = NO_PARAM};
    return NULL;
}

static const char *take_sizing(Trial *t, Sizing sizing)
{
    for (size_t i = 0; i < t->signature->params.count; i++) {
        const IdiomParam *param = &t->idiom.params[i];
        if (param != t->param && idiom_takes_room(&t->idiom, param) &&
            (t->idiom.sizing != sizing || sizing == SIZING_FUNCTION))
            return "another array of the function is sized in another way";
    }
    t->idiom.sizing = sizing;
    return NULL;
}

static const char *fit_query(Trial *t)
{
    const char *second = argument(t, ROLE_QUERY, 1), *first = argument(t, ROLE_QUERY, 0);
    t->param->count = find_param(t, second ? second : first);
    const char *fault = take_sizing(t, SIZING_ASKED);
    fault = fault ? fault : claim(t, t->param->count, USE_LENGTH);
    fault = fault || !second ? fault : claim(t, find_param(t, first), USE_ROOM);
    if (fault || !t->role->has[ROLE_RETRY])
        return fault;
    Integer *status = ARENA_NEW(t->plan->arena, Integer);
    t->idiom.too_short = status;
    return lookup_integer(t->plan->arena, t->plan->model, argument(t, ROLE_RETRY, 0), status)
               ? NULL
               : "there is no such constant to retry on";
}

static bool is_same_type(const Plan *plan, const Type *a, const Type *b)
{
    a = plan_look_through(plan, a);
    b = plan_look_through(plan, b);
    if (a->kind != b->kind || a->size != b->size)
        return false;
    if (a->kind == TYPE_POINTER)
        return a->inner->is_const == b->inner->is_const && is_same_type(plan, a->inner, b->inner);
    if (a->kind == TYPE_INT)
        return a->integer.rank == b->integer.rank && a->integer.is_signed == b->integer.is_signed;
    return a->kind != TYPE_NAMED || a->named == b->named;
}

static const char *fit_size_function(Trial *t)
{
    const Decl *function = t->idiom.size_function = find_function(t, argument(t, ROLE_SIZED_BY, 0));
    const Signature *own = t->signature, *other = function ? function->type->function : NULL;
    bool fits = other && other->params.count == own->params.count &&
                is_same_type(t->plan, own->result, other->result);
    size_t at = 0;
    FOR_EACH (param, own->params)
        if (fits && (int)param_index != t->position)
            fits = t->idiom.params[param_index].use == USE_VALUE &&
                   is_same_type(t->plan, param.type, other->params.items[at++].type);
    if (!fits || !is_count(t->plan, pointee(t->plan, other->params.items[at].type)))
        return "no bound function of that name takes the other parameters and then a pointer to "
               "the size";
    return take_sizing(t, SIZING_FUNCTION);
}

static const char *fit_room(Trial *t)
{
    unsigned room;
    if (!read_number(argument(t, ROLE_ROOM, 0), &room) || t->param->count == NO_PARAM)
        return "room takes a number from 1 to 16777216, beside the parameter for the size";
    const Type *type = type_at(t, t->param->count), *target = pointee(t->plan, type);
    t->idiom.room = room > t->idiom.room ? room : t->idiom.room;
    uint64_t size = (target ? target : type)->size;
    if (size && size < sizeof room && t->idiom.room >> (8 * size - 1))
        return "the room does not fit the type of the size";
    const char *fault = take_sizing(t, SIZING_FIXED);
    return fault ? fault : claim(t, t->param->count, target ? USE_LENGTH : USE_ROOM);
}

static const char *fit_plain_count(const Trial *t)
{
    int count = t->param->count;
    if (count == NO_PARAM)
        return NULL;
    if (!is_count(t->plan, type_at(t, count)))
        return "its count is not an integer; for a pointer to one, use query or room";
    return t->idiom.params[count].use == USE_VALUE ? NULL : "its count has another use";
}

static const char *fit_out_array(Trial *t, const char *count)
{
    const bool *has = t->role->has;
    t->param->use = USE_OUT_ARRAY;
    t->param->is_text = has[ROLE_STRING];
    if (t->param->is_text && !is_byte(t->plan, t->param->element))
        return "text is a pointer to characters";
    if (has[ROLE_QUERY])
        return fit_query(t);
    if (has[ROLE_SIZED_BY])
        return fit_size_function(t);
    const char *fault = count ? fit_count(t, count) : "it needs a size, as in string(size)";
    if (fault)
        return fault;
    return has[ROLE_ROOM] ? fit_room(t) : fit_plain_count(t);
}

static const char *fit_array(Trial *t, const char *count)
{
    IdiomParam *param = t->param;
    param->use = param->element ? USE_ARRAY : USE_BYTES;
    param->is_text = t->role->has[ROLE_STRING];
    param->is_written =
        !pointee(t->plan, t->type)->is_const && !t->role->has[ROLE_IN] && !param->is_text;
    if (param->is_text && !is_byte(t->plan, pointee(t->plan, param->element)))
        return "an array of strings is a pointer to pointers to characters";
    const char *fault = fit_count(t, count);
    if (!fault && !param->element && param->fixed)
        return "the size of a `void *` must be a parameter";
    return fault ? fault : fit_plain_count(t);
}

// Everything else

static const char *fit_single(Trial *t, bool is_out)
{
    const bool *has = t->role->has;
    IdiomParam *param = t->param;
    if (!param->element)
        return "it points to void, so it needs a size";
    if (has[ROLE_HANDLE] && !is_handle(t->plan, param->element))
        return "it does not point to a handle";
    if (is_out && (has[ROLE_STRING] || has[ROLE_FREE])) {
        param->use = USE_OUT_STRING;
        return is_byte(t->plan, param->element) ? "it needs a size, as in string(size)"
                                                : fit_returned_text(t, param->element);
    }
    if (has[ROLE_STRING]) {
        param->use = USE_STRING;
        return layout_is_char(t->plan, param->element) && param->element->is_const
                   ? NULL
                   : "text that is passed in is a `const char *`";
    }
    if (layout_is_char(t->plan, param->element))
        return "a pointer to char is text or an array, which needs a size";
    Use given = has[ROLE_INOUT] ? USE_INOUT : USE_REFERENCE;
    param->use = is_out ? USE_OUT : given;
    param->is_written = !param->element->is_const && !has[ROLE_IN];
    return NULL;
}

static const char *fit_data(Trial *t, const Type *target)
{
    const bool *has = t->role->has;
    const Type *written = type_resolve(t->signature->params.items[t->position].written_type);
    const char *count = argument(t, has[ROLE_ARRAY] ? ROLE_ARRAY : ROLE_STRING, 0);
    bool is_sized = has[ROLE_QUERY] || has[ROLE_SIZED_BY] || has[ROLE_ROOM];
    bool is_out = has[ROLE_OUT] || has[ROLE_HANDLE] || has[ROLE_FREE] || is_sized ||
                  (argument(t, ROLE_STRING, 0) && !has[ROLE_IN]);
    if (has[ROLE_RETRY] && !has[ROLE_QUERY])
        return "retry goes with query";
    if ((is_out || has[ROLE_INOUT]) && target->is_const)
        return "it points to a constant";
    if (t->param->element && !is_storable(t->plan, target))
        return "what it points to cannot be made here";
    // C takes `int pair[2]` for a pointer, but the header has said how many there are.
    if (!count && !is_sized && written->kind == TYPE_ARRAY && !(has[ROLE_STRING] && !is_out)) {
        if (!written->array.count)
            return "it is an array, so it needs a length";
        count = number_text(t->plan->arena, written->array.count);
    }
    if (is_out && (count || is_sized))
        return fit_out_array(t, count);
    return count ? fit_array(t, count) : fit_single(t, is_out);
}

static const char *fit_param(Trial *t)
{
    const bool *has = t->role->has;
    IdiomParam *param = t->param;
    const Type *target = pointee(t->plan, t->type);
    if (has[ROLE_RAW])
        return NULL;
    if (!target)
        return "it is not a pointer";
    if (t->idiom.size_function)
        return "the function's other parameters go to the one that gives the size";
    param->element = type_resolve(target)->kind == TYPE_VOID ? NULL : target;
    param->is_optional = has[ROLE_OPTIONAL];
    if (has[ROLE_NULL]) {
        param->use = USE_NULL;
        return NULL;
    }
    if (has[ROLE_DURING_CALL] || has[ROLE_ONCE]) {
        param->use = USE_CALLBACK;
        param->lifetime = has[ROLE_ONCE] ? LIFETIME_ONCE : LIFETIME_CALL;
        return type_signature(t->type) ? NULL : "it is not a pointer to a function";
    }
    if (has[ROLE_KERNEL_ARGUMENTS]) {
        param->use = USE_KERNEL_ARGUMENTS;
        return type_is_void_pointer(target) ? NULL : "a kernel's arguments are a `void **`";
    }
    return has[ROLE_STATUS] || has[ROLE_MESSAGE] ? fit_status_param(t) : fit_data(t, target);
}

static const char *fit_result(Trial *t)
{
    const bool *has = t->role->has;
    if (has[ROLE_STATUS] || has[ROLE_MESSAGE]) {
        t->idiom.returns = RETURN_STATUS;
        return fit_status(t, t->type);
    }
    t->idiom.status = (IdiomStatus){0};
    if (has[ROLE_RAW]) {
        t->idiom.returns = type_resolve(t->type)->kind == TYPE_VOID ? RETURN_NOTHING : RETURN_VALUE;
        return NULL;
    }
    t->idiom.returns = RETURN_STRING;
    return (has[ROLE_STRING] || has[ROLE_FREE]) && !has[ROLE_ARRAY] && !argument(t, ROLE_STRING, 0)
               ? fit_returned_text(t, t->type)
               : "a result can be a status, a string or raw";
}

// A query calls C more than once, and reads only the last call's results. An earlier call's text
// would leak, and a callback that ran in it would be gone.
static const char *fit_repeated_call(const Idiom *idiom)
{
    bool needs_one_call = idiom->result.free;
    FOR_EACH_PART (part, idiom)
        needs_one_call |= part->free || part->lifetime == LIFETIME_ONCE;
    return needs_one_call && idiom->sizing == SIZING_ASKED
               ? "query calls the function twice, so it cannot go with free or once"
               : NULL;
}

const char *idiom_take_role(const Plan *plan, Idiom *idiom, int position, const Role *role)
{
    const Signature *signature = idiom->function->type->function;
    size_t count = signature->params.count;
    if (role->has[ROLE_OWNED] || role->has[ROLE_RETAINED])
        return "that role is for C++, with --shim";
    if (signature->is_variadic)
        return "the function is variadic";
    Trial t = {plan, signature, role, position, .idiom = *idiom};
    t.idiom.params = ARENA_ARRAY(plan->arena, IdiomParam, count + 1);
    memcpy(t.idiom.params, idiom->params, count * sizeof *idiom->params);
    t.param = position == NO_PARAM ? &t.idiom.result : &t.idiom.params[position];
    t.type = position == NO_PARAM ? signature->result : type_at(&t, position);
    *t.param = (IdiomParam){.count = NO_PARAM, .role = role};
    const char *fault = position == NO_PARAM ? fit_result(&t) : fit_param(&t);
    fault = fault ? fault : fit_repeated_call(&t.idiom);
    if (!fault)
        *idiom = t.idiom;
    return fault;
}
