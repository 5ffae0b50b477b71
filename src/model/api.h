// A C++ interface, as a shim offers it to C. Each language writes a thin layer of classes over it.
//
// Everything that can be done with the interface is an ApiCall: one function of the shim, which is
// also an ordinary function of the C model. For
//
//     std::string Table::get(const std::string &key, int limit) const;
//
// the shim `db` has
//
//     void db_Table_get(const db_Table *self, const char *key, size_t key_size, int limit,
//                       db_value *result, db_value *error);
//
// A language loops over the call's slots to pass its arguments, and never needs to know C++'s
// rules. docs/shim.md describes the C interface for users.
#pragma once

#include "model/value.h"

typedef struct Api Api;
typedef struct ApiCall ApiCall;
typedef struct ApiClass ApiClass;
typedef struct ApiMember ApiMember;
typedef struct ApiScope ApiScope;
typedef struct ApiType ApiType;

typedef LIST(ApiCall *) ApiCalls;

// Types

// Each kind crosses the shim as a number, as a pointer, or as the shim's one struct,
//
//     typedef struct { void *data; size_t size; void *kept; } NAME_value;
//
// That is its wire form. C++ copies what it is given before the call returns. When it gives a
// value, the receiver copies what it needs, and then passes any `kept` to Api.release.
typedef enum {
    API_VOID,
    API_NUMBER,   // an integer, a bool or a float
    API_ENUM,     // its integer
    API_POINTER,  // any other pointer or reference that C could use, as `c_type` has it
    API_C_STRING, // `const char *`, which may be null
    API_OBJECT,   // its address; but see HOLD_SHARED
    // A value, whose `data` is an array of `size` items in their wire form.
    API_STRING,   // of bytes, which need not be UTF-8 and have no terminator
    API_SEQUENCE, // vector, span and the other containers; a map is a sequence of pairs
    API_OPTIONAL, // none or one
    // A value, whose `data` is two more values. The `data` of each points to one item.
    API_PAIR,
    // The last two are never items.
    API_FUNCTION, // the caller's closure, as a std::function. One that C++ returns is an object.
    // A pointer or reference to something that the callee may replace, such as `std::string *` or
    // `DB **`. It crosses as a pointer to the wire form of its item, which is overwritten unless
    // the call fails. An item that is an owned object goes in as null.
    API_CELL,
} ApiKind;

// Who has an object, once it has crossed.
typedef enum {
    HOLD_BORROWED, // whoever had it before
    // Passed or returned by value. C++ copies the caller's, or moves it if it cannot be copied.
    // What C++ gives is a new object, which the receiver destroys.
    HOLD_COPY,
    HOLD_MOVED, // an rvalue reference: the caller still has it, but C++ may have emptied it
    HOLD_OWNED, // the receiver: it is a unique_ptr, or a role says so
    // A shared_ptr. It is a value: `data` is the object, and `kept` is a share in it, even in an
    // item. The receiver releases a share that C++ gives. See ApiClass.share.
    HOLD_SHARED,
} Hold;

typedef struct {
    const char *name, *flat_name;
    Integer value;
    const char *comment;
} ApiEnumerator;

typedef struct {
    ApiScope *scope;
    const char *name, *flat_name; // "Kind", and "io_File_Kind" which is unique
    const char *comment;
    const Type *integer;
    LIST(ApiEnumerator) enumerators; // a value need not be among them
    bool is_scoped;                  // if not, its constants are also names in `scope`
} ApiEnum;

typedef struct ApiCallback ApiCallback;

struct ApiType {
    ApiKind kind;
    const Type *c_type; // its wire form in the C model, where every object's address is `void *`
    bool is_nullable;   // of an object, a cell or a function
    bool is_const;      // of an object
    // A span of numbers that is not const: C++ uses the caller's own memory, and may write to it.
    bool is_writable;
    bool is_size; // a number that is declared as size_t, and is not an item
    bool is_map;  // a sequence of pairs whose first items differ
    Hold hold;
    ApiClass *class;
    const ApiEnum *enumeration;
    const ApiType *item, *second; // `second` is a pair's
    const ApiCallback *callback;

    // Only the shim's writer and the names need these.
    const char *cpp;        // the type as it was declared
    const char *word;       // stands for it in the name of an overload
    const char *exact_word; // the same, where that does not tell two overloads apart
    Reference reference;
    bool is_pointer;  // it is declared as a pointer
    bool is_view;     // string_view or span, which do not own what they hold
    bool is_stream;   // a reference to an istream or an ostream
    bool is_ordering; // what `<=>` gives, as -1, 0 or 1, or 2 for unordered
    bool is_initializer_list;
    bool is_always_null; // nullptr_t
    bool is_smart;       // unique_ptr or shared_ptr
};

// Whether its wire form is the shim's struct.
static inline bool api_type_is_value(const ApiType *type)
{
    return type->kind == API_STRING || type->kind == API_SEQUENCE || type->kind == API_OPTIONAL ||
           type->kind == API_PAIR || (type->kind == API_OBJECT && type->hold == HOLD_SHARED);
}

// Signatures

typedef struct {
    const char *name; // unique in its call; it may be a keyword of some language
    const ApiType *type;
    // C++ may still use it after the call. A language that collects garbage keeps it alive, and
    // any memory that it made of it, for as long as the method's object, or else for good. If the
    // call has a `field` and no index, it replaces what that call kept before.
    bool is_retained;
    // If it is not 0, C++ only may have kept it, so a loop must not keep more and more. Once the
    // later arguments for this parameter have this many bytes, it is kept only while a word of the
    // method's object points into it. Otherwise equal text is kept once.
    uint32_t retained_bytes;
} ApiParam;

typedef LIST(ApiParam) ApiParams;

// One parameter of a C function. Those from WHOLE to SINK belong to `param`.
typedef enum {
    SLOT_OF_SELF,    // the object, as the call's own class; see ApiAncestor
    SLOT_OF_METHODS, // see ApiImplementation
    SLOT_OF_CONTEXT, // of a callback or an implementation, or of the closure in `param`
    SLOT_OF_WHOLE,   // its wire form, which is a number or a pointer
    SLOT_OF_DATA,    // a value is passed as `data` and `size`, or as `data` and `kept` if shared
    SLOT_OF_SIZE,
    SLOT_OF_SHARE,
    // A closure is these two and a context. A null function is an empty std::function. C++ calls
    // `void release(void *context)` once, on any thread, when it has no copy left; even if the
    // call fails.
    SLOT_OF_FUNCTION,
    SLOT_OF_RELEASE,
    // A callback passes a value to Api.put with this, while the value's memory is still there. It
    // follows the item of a cell, and is last, with no `param`, for the result.
    SLOT_OF_SINK,
    // Where to build a plain object that is returned by value. If it is null, the object is made
    // with `new`, like any other. The call returns its address either way.
    SLOT_OF_PLACE,
    // `void **`: receives null, or the C++ copies of the arguments, which the new object may point
    // into. Release them after the object is destroyed.
    SLOT_OF_KEPT,
    SLOT_OF_RESULT, // where to store it. A call has one for a value, and returns anything else.
    // `NAME_value *`, whose `data` the caller has set to null. If C++ throws, it receives the
    // message as a string, and nothing else has been stored. It is always the last.
    SLOT_OF_ERROR,
} ApiSlotKind;

typedef struct {
    ApiSlotKind kind;
    const char *name;
    const ApiParam *param; // or NULL
    const Type *c_type;
} ApiSlot;

typedef LIST(ApiSlot) ApiSlots;

// A function of the caller's that C++ calls, on any thread. It returns void, and its first slot is
// the context. Its arguments are lent for the call, so it releases nothing; but an owned object or
// a share becomes its own. It stores a number or a pointer through SLOT_OF_RESULT. Any other result
// goes to the sink: a value, a C string as a string, or the address of an object to copy as `data`.
// If it gives none, as when it has caught an exception or a panic, C++ gets a zero.
struct ApiCallback {
    const char *flat_name; // of its type
    ApiParams params;
    const ApiType *result;
    ApiSlots slots;
    const Type *c_type; // a pointer to it
};

// Calls

typedef enum {
    CALL_FUNCTION, // also a static method
    CALL_METHOD,
    CALL_CONSTRUCTOR,
    CALL_GET, // of a field or a variable
    CALL_SET,
    // The rest serve a class, and are in no scope's list.
    CALL_DESTROY,
    CALL_UPCAST,
    CALL_DOWNCAST,
    CALL_SHARE,
    CALL_IMPLEMENT,
    CALL_DESTROY_IMPLEMENTED,
    CALL_BASE_METHOD,
} CallKind;

typedef struct ApiField ApiField;

// Some bytes of a call's object. If the call takes an array's index, they are that element's.
typedef struct {
    uint64_t offset, size; // there are none if the size is 0
} ApiPlace;

typedef struct ApiOrigin ApiOrigin;

struct ApiCall {
    CallKind kind;
    ApiScope *scope;
    // Its overloads have the same name. That of an operator is a word, such as "op_add", and that
    // of a constructor is "new".
    const char *name;
    // Tells it from the others in its scope, by its parameters' types: "pick_long", "get_const".
    // A call that leaves out default arguments is an overload too.
    const char *unique_name;
    // Such as "+", "[]", "()" or "bool"; NULL if it is not an operator. "[]=" assigns to an
    // element. An operator outside a class is a method of its first operand that is an object.
    const char *operator_token;
    bool is_reflected;       // that object is the right operand
    const char *declaration; // as C++ has it, on one line, for documentation and messages
    const char *comment;     // as written, with its delimiters; or NULL
    const char *deprecated;  // as in Notes

    ApiParams params;
    const ApiType *result;
    const ApiField *field;
    bool has_self, is_const; // `is_const` says that the object is not changed
    bool may_throw;          // it has SLOT_OF_ERROR
    bool is_converting;      // a constructor that C++ applies without being asked
    bool is_copy;            // the copy constructor
    // Each object that it gives, as its result or in a cell, may point into its own object and its
    // arguments. A language that collects garbage keeps those alive for as long. Closing one of
    // them ends the use of the result only if that is borrowed, or is a view.
    bool lends;
    // Assigning to a field destroys the objects that its container or unique_ptr held. A call that
    // `lends_items` gives those of the field that starts here. Any other call ends the use of all
    // that were lent from within these bytes, and of whatever was borrowed from them.
    ApiPlace items_place;
    bool lends_items;
    // Only `const` or `&&` tells it from an overload, so choosing by arguments never finds it.
    bool is_shadowed;
    const ApiCall *const_twin; // the overload to call instead on a const object, or NULL

    ApiSlots slots;
    const char *symbol;
    const Decl *decl;
    ApiOrigin *origin; // see api_origin.h
};

static inline bool api_call_constructs(const ApiCall *call)
{
    return call->kind == CALL_CONSTRUCTOR || call->kind == CALL_IMPLEMENT;
}

static inline bool api_call_has_slot(const ApiCall *call, ApiSlotKind kind)
{
    FOR_EACH (slot, call->slots)
        if (slot.kind == kind)
            return true;
    return false;
}

// A field, a static member or a variable. Getting one that is an object borrows it.
struct ApiField {
    const char *name;
    const char *comment;
    ApiCall *get, *set; // `set` is NULL if it cannot be assigned
    uint64_t count;     // if it is an array, both take an index first, and check it; otherwise 0
    uint64_t offset;    // in its class
    uint64_t size;      // of it, or of one element
};

// Classes

// A public base at any depth. Every call takes an object as its own class, so anything else must
// be converted first. Both casts take only SLOT_OF_SELF, and keep null.
typedef struct {
    ApiClass *class;
    bool is_direct;
    bool is_fixed; // it is known to be at the same offset in every object
    ApiCall *upcast;
    ApiCall *downcast; // gives null for an object of another class; NULL if C++ cannot tell
    // Its members that the derived class offers too, because nothing hides them.
    ApiCalls inherited_calls;
    LIST(ApiField *) inherited_fields;
} ApiAncestor;

// A virtual method that the caller may implement.
typedef struct {
    const char *name, *unique_name, *operator_token; // as in ApiCall
    const char *declaration, *comment;
    bool is_const;
    ApiCallback callback;
    // The method as C++ implements it, without dispatch. It takes only an object that the same
    // implementation made. NULL if the caller must implement it.
    ApiCall *base;
    const ApiCall *method; // as it is declared; it is not among the calls
} ApiOverride;

// A subclass whose virtual methods call the caller's functions.
//
// SLOT_OF_METHODS points to an array of function pointers, which is copied. The first is
// `void release(void *context)`, which is called once, when the object is destroyed by anyone, or
// fails to be made. One for each override follows. A null one leaves the method as C++ has it.
typedef struct {
    const char *flat_name; // of the array's type
    ApiCalls constructors; // each returns the object as the class that it implements
    ApiCall *destroy;
    LIST(ApiOverride *) overrides;
} ApiImplementation;

// What a view shows. A C string counts as one.
enum { VIEW_OF_TEXT = 1, VIEW_OF_NUMBERS = 2, VIEW_OF_ITEMS = 4 };

// The kinds of view that an object has room for.
typedef struct {
    unsigned in_place, elsewhere, in_containers; // `elsewhere` is behind a smart pointer
    bool is_hidden; // it points to an incomplete class, which may hold anything
} HeldViews;

static inline unsigned held_views_all(HeldViews views)
{
    return views.in_place | views.elsewhere | views.in_containers;
}

struct ApiClass {
    ApiScope *scope;               // its own, with its name and its members
    const char *cpp;               // such as "geo::box<long>"
    uint64_t size, align;          // 0 if it is incomplete
    LIST(ApiAncestor *) ancestors; // the nearest first
    // It is only public numbers, enums and other plain classes, or arrays of them, and may be
    // copied as bytes. Its scope has every field, so a language may declare it as a struct.
    bool is_plain;
    // It holds an address and has no destructor of its own, as an iterator does. So a copy of it
    // points into whatever the original did.
    bool is_view;
    bool is_polymorphic;
    HeldViews views;
    bool is_hidden;    // it is not public, so C++ outside its class cannot name it
    ApiOrigin *origin; // of the assertions of its size
    ApiCall *destroy;  // deletes an object; NULL if nobody else may
    // Takes an object that the caller owns, and returns the first share in it. After that it is
    // destroyed by releasing the shares. NULL unless something takes a shared_ptr to it or a base.
    ApiCall *share;
    ApiImplementation *implementation; // or NULL
};

// Scopes

typedef struct {
    const char *name, *flat_name;
    const char *comment;
    const ApiType *type; // a number, an enum, or a C string
    Value value;
} ApiConstant;

// Another name for a class, an enum or a namespace.
typedef struct {
    const char *name, *flat_name;
    const ApiScope *scope; // one of these two is NULL
    const ApiEnum *enumeration;
} ApiAlias;

// A namespace or a class. The members of an inline namespace are those of its parent.
struct ApiScope {
    const char *name;      // an identifier, such as "box_long" for an instance; "" for the root
    const char *flat_name; // with those of its parents, and unique
    const char *comment;
    ApiScope *parent;
    ApiClass *class; // NULL for a namespace
    LIST(ApiScope *) children;
    LIST(ApiEnum *) enums;
    LIST(ApiConstant *) constants;
    LIST(ApiAlias *) aliases;
    LIST(ApiField *) fields;
    ApiCalls calls;            // functions, methods and constructors
    LIST(ApiMember *) members; // what the headers declare in it, bound or not
    Strings hidden_names;      // of its other methods, which still hide those of its bases
};

struct Api {
    const char *name; // of the shim's library. Each name in the C model starts with it.
    ApiScope *root;
    LIST(ApiClass *) classes;     // each after its bases, and a plain one after its fields'
    LIST(ApiCallback *) closures; // the type of each std::function that is passed, once
    ApiCalls calls;               // all of them, of every kind
    LIST(ApiMember *) members;    // of every scope
    const Decl *value;            // the struct
    const Decl *release;          // void (void *kept), which takes null too
    const Decl *put;              // void (void *sink, const void *data, size_t size)
    // void (void). The callback of an optional method may call it last, having taken and stored
    // nothing. C++ then runs its own method. It serves a language that cannot tell which to leave.
    const Decl *decline;
    // void (void). The caller is exiting, and C++'s globals may outlive it. After this no context
    // is released, and this thread makes no callback: C++ gets a zero.
    const Decl *detach;
};
