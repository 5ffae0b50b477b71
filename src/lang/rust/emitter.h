// What the parts of the Rust emitter share.
#pragma once

#include "lang/rust/modules.h"
#include "lang/rust/styles.h"
#include "pass/doc/docs.h"
#include "pass/names.h"
#include "pass/roles/idioms.h"

enum { LINE_WIDTH = 100, INDENT = 4 };

// Names from the standard library, which are imported unless the headers use them too.
#define STD_NAMES(X)                                                                               \
    X(C_CHAR, "ffi", "c_char")                                                                     \
    X(C_DOUBLE, "ffi", "c_double")                                                                 \
    X(C_FLOAT, "ffi", "c_float")                                                                   \
    X(C_INT, "ffi", "c_int")                                                                       \
    X(C_LONG, "ffi", "c_long")                                                                     \
    X(C_LONGLONG, "ffi", "c_longlong")                                                             \
    X(C_SCHAR, "ffi", "c_schar")                                                                   \
    X(C_SHORT, "ffi", "c_short")                                                                   \
    X(C_UCHAR, "ffi", "c_uchar")                                                                   \
    X(C_UINT, "ffi", "c_uint")                                                                     \
    X(C_ULONG, "ffi", "c_ulong")                                                                   \
    X(C_ULONGLONG, "ffi", "c_ulonglong")                                                           \
    X(C_USHORT, "ffi", "c_ushort")                                                                 \
    X(C_VOID, "ffi", "c_void")                                                                     \
    X(MANUALLY_DROP, "mem", "ManuallyDrop")                                                        \
    X(ALIGN_OF, "mem", "align_of")                                                                 \
    X(OFFSET_OF, "mem", "offset_of")                                                               \
    X(SIZE_OF, "mem", "size_of")                                                                   \
    X(TRANSMUTE, "mem", "transmute")                                                               \
    X(ZEROED, "mem", "zeroed")                                                                     \
    X(NULL, "ptr", "null")                                                                         \
    X(NULL_MUT, "ptr", "null_mut")                                                                 \
    X(DEFAULT, "default", "Default")                                                               \
    X(OPTION, "option", "Option")                                                                  \
    X(NONE, "option::Option", "None")

typedef enum {
#define X(id, module, name) STD_##id,
    STD_NAMES(X)
#undef X
        STD_COUNT
} StdName;

// Helpers that generated code carries when it uses them, from the files in support/.
typedef enum {
    SUPPORT_BITFIELDS,
    SUPPORT_COMPLEX,
    SUPPORT_FLEXIBLE_ARRAY,
    SUPPORT_FLOAT16,
    SUPPORT_LAYOUTS,
    SUPPORT_UNALIGNED,
    SUPPORT_UNION_FIELD,
    SUPPORT_UNSIZED,
    SUPPORT_COUNT,
} Support;

typedef enum {
    TRAIT_DEBUG = 1 << 0,
    TRAIT_DEFAULT = 1 << 1,
    TRAIT_COPY = 1 << 2,
    TRAIT_HASH = 1 << 3,
    TRAIT_PARTIAL_ORD = 1 << 4,
    TRAIT_ORD = 1 << 5,
    TRAIT_PARTIAL_EQ = 1 << 6,
    TRAIT_EQ = 1 << 7,
    TRAITS_ALL = (1 << 8) - 1,
} Trait;

// What a declared type implements.
typedef struct {
    bool is_known;
    unsigned derived, implemented; // the second includes the first
} Traits;

typedef struct {
    Arena *arena;
    const Plan *plan;
    const RustSettings *rust;
    const char *std;          // the root of the standard library's paths
    const char *support;      // the name of the helpers' module
    bool is_flat;             // the items are not in a module of their own
    bool is_in_macros;        // writing the module of a flat file's yielding macros
    const RustModule *module; // the namespace being written; NULL unless they are modules
    const PartVersion *part;  // that of the crate's module being written; NULL for any other file
    Buf *out;
    Recorder *recorder;   // NULL unless versions are being merged
    ModuleNames *modules; // those that have been written so far
    size_t indent;
    Doc doc;
    Traits *traits;                   // by Decl.index
    const char *std_names[STD_COUNT]; // as they are spelled; NULL until used
    const Map *class_names;           // while a shim's classes are written, which may hide those
    bool uses[SUPPORT_COUNT];
    uint64_t alignments; // the bits of each N for which __AlignedN is used
    bool names_users_items;
    // The function pointer being written, if --override-abi matches what declares it.
    const Signature *overridden;
    const char *overriding_abi;
} Emitter;

// file.c

// Writes one whole file. `recorder` may be NULL.
void rust_write_file(const Plan *plan, Buf *out, Recorder *recorder, ModuleNames *modules);
// Writes one of a crate's modules. They come before bindings.rs, which has the helpers that they
// use.
void rust_write_part(const PartVersion *part, Buf *out, Recorder *recorder, ModuleNames *modules);
// Whether the module that is being written declares it.
bool rust_declares_here(const Emitter *e, const Decl *decl);

// modules.c

// Whether the file is one of a crate that has a module for each library.
bool rust_is_split(const Emitter *e);
// Whether it belongs in this file. Everything does, unless the bindings are split.
bool rust_holds(const Emitter *e, const Decl *decl);
bool rust_holds_library(const Emitter *e, const char *library);
void rust_declare_modules(Emitter *e);
// Re-exports the modules' idiomatic functions, in place of their C functions.
void rust_gather_idioms(Emitter *e);

// writer.c

// Starts a line at the current indentation, with each string in turn.
#define START(e, ...) (buf_repeat((e)->out, ' ', (e)->indent), BUF_CAT((e)->out, __VA_ARGS__))
#define LINE(e, ...) START(e, __VA_ARGS__, "\n")
#define OPEN(e, ...) (START(e, __VA_ARGS__, " {\n"), (e)->indent += INDENT)
// The same three, for the line that declares an item.
#define ITEM_START(e, ...) (rust_allow_lints(e), START(e, __VA_ARGS__))
#define ITEM_LINE(e, ...) (ITEM_START(e, __VA_ARGS__, "\n"), rust_end_item(e))
#define ITEM_OPEN(e, ...) (rust_allow_lints(e), OPEN(e, __VA_ARGS__))
#define BLOCK_OPEN(e, ...) (ITEM_OPEN(e, __VA_ARGS__), rust_start_block(e))
// A flat file has no module to allow lints for, so it allows them on each item at its top level.
void rust_allow_lints(Emitter *e);
void rust_comment(Emitter *e, const char *line);
void rust_close(Emitter *e);
// Closes a bracket inside an item.
void rust_close_with(Emitter *e, const char *closing);
// A blank line, unless one is there already or a block has just opened.
void rust_separate(Emitter *e);
// Whether the line being written, with `more` characters after it, is within the width.
bool rust_fits(const Emitter *e, size_t more);
void rust_string_literal(Buf *out, const char *text);
// Adds a word, and then `after` as it is, to an open string literal that may take several lines.
void rust_continue_string(Emitter *e, const char *word, const char *after);
// Documentation and #[deprecated].
void rust_notes(Emitter *e, const char *comment, const char *deprecated);
void rust_decl_notes(Emitter *e, const Decl *decl);

// docs.c

void rust_doc(Emitter *e, const Doc *doc);

// types.c

void rust_type(Emitter *e, const Type *type);
const char *rust_type_text(Emitter *e, const Type *type);
// Ends a line that has been started with the type and `ending`, over several lines if it must.
void rust_finish_with_type(Emitter *e, const Type *type, const char *ending);
// The parameters and result, ended by `ending`, over several lines if they must be.
void rust_finish_with_signature(Emitter *e, const Signature *signature, const char *ending);
// The same, with `&self` before the parameters.
void rust_finish_with_method(Emitter *e, const Signature *signature, const char *ending);
void rust_finish_with_receiver(Emitter *e, const char *receiver, const Signature *signature,
                               const char *ending);
// Its name, as the module that is being written reaches it.
const char *rust_path(const Emitter *e, const Decl *decl);
// A function's ABI, after --override-abi. A variable's is "C".
const char *rust_abi_of(const Emitter *e, const Decl *decl);
// Applies --override-abi to the type of the typedef or field that is written next.
void rust_override_abi(Emitter *e, const char *name, const Type *type);
const char *rust_primitive_integer(uint64_t size, bool is_signed);
// Whether the type is spelled as Option<fn>.
bool rust_is_function_pointer(const Emitter *e, const Type *type);

// functions.c

// A copy whose parameters have names that a function's body can bind.
Signature rust_signature_to_define(const Emitter *e, const Signature *signature);
// "(a, b)", for a signature from rust_signature_to_define.
const char *rust_arguments(const Emitter *e, const Signature *signature);
// The type of a pointer to the function, with a `_` for each parameter and for the result.
const char *rust_inferred_pointer(const Emitter *e, const Decl *function);
// What opens a block of declarations, before its ABI.
const char *rust_extern_keywords(const Emitter *e);
// Writes #[must_use], if the function needs it.
void rust_must_use_attribute(Emitter *e, const Decl *function);
void rust_link_name_attribute(Emitter *e, const Callee *callee);

// templates.c

// "<T, U>", with `bound` after each name, or "" for a type that is not generic.
const char *rust_parameters(const Emitter *e, const Decl *decl, const char *bound);
// "impl<T> Trait for list<T>". `trait` may be NULL.
const char *rust_impl_heading(const Emitter *e, const Decl *decl, const char *trait);
void rust_phantom_fields(Emitter *e, const Decl *decl);
void rust_write_instance(Emitter *e, const Decl *instance);
// Spells a parameter, or an instance that is generic. Returns false for any other type.
bool rust_write_generic(Emitter *e, const Decl *decl);
void rust_instance_alias(Emitter *e, const Decl *decl);

// methods.c

void rust_virtual_function(Emitter *e, const Decl *decl);
void rust_methods(Emitter *e, const Decl *class);

// traits.c

unsigned rust_traits_of(Emitter *e, const Type *type);
const Traits *rust_decl_traits(Emitter *e, const Decl *decl);
unsigned rust_slot_traits(Emitter *e, const Decl *decl, const Slot *slot);
Strings rust_derived_names(Emitter *e, const Decl *decl);

// attributes.c

// #[must_use], the derives, and the user's own attributes.
void rust_type_attributes(Emitter *e, const Decl *decl, ItemKind kind);
Strings rust_field_attributes(Emitter *e, const Decl *decl, const Field *field, const char *name);
void rust_attribute_lines(Emitter *e, Strings attributes);
Visibility rust_field_visibility(Emitter *e, const Decl *decl, const Field *field);
// The keyword has a space after it, unless it is empty.
const char *rust_visibility_keyword(const Emitter *e, Visibility visibility);

// impls.c

void rust_trait_impls(Emitter *e, const Decl *decl);
// The flexible array that becomes a type parameter under --flexarray-dst, or NULL.
const Slot *rust_unsized_tail(const Emitter *e, const Decl *decl);
void rust_unsized_impls(Emitter *e, const Decl *decl, const Slot *tail);

// enums.c

const char *rust_enum_repr(const Decl *decl);

// aliases.c

// Whether an opaque typedef is an alias of an integer, which a call passes as it does a scalar.
bool rust_is_opaque_integer(const Emitter *e, const Decl *decl);

// bitfields.c

bool rust_has_accessors(const Field *field);
// The visibility of the storage that holds a run of bit-fields.
Visibility rust_bits_visibility(Emitter *e, const Decl *decl, const Slot *slot);

// values.c

// NULL is all zeros, with its first variant for a Rust enum that has no zero.
void rust_value(Emitter *e, const Value *value, const Type *type);
const char *rust_value_text(Emitter *e, const Value *value, const Type *type);
void rust_float(Emitter *e, double real, bool is_single);
// Writes the bytes in quotes. The caller writes the `b` or `c` before them.
void rust_bytes(Emitter *e, const uint32_t *bytes, size_t count);
// A string as an array of numbers. The first is written with `suffix`.
void rust_units(Emitter *e, const Value *value, bool is_signed, const char *suffix);

// limits.c
// A function or variable that the value points to, and whose address is known only at run time. A
// constant that has one is written as a function.
const Decl *rust_loaded_target(const Plan *plan, const Value *value);
const char *rust_refuses_node(const Plan *plan, const Node *node);

// One function for each kind of item.

void rust_constant(Emitter *e, const Decl *decl);           // constants.c
void rust_record(Emitter *e, const Decl *decl);             // records.c
void rust_bitfield_accessors(Emitter *e, const Decl *decl); // bitfields.c
void rust_field_accessors(Emitter *e, const Decl *decl);    // accessors.c
void rust_enum(Emitter *e, const Decl *decl);               // enums.c
void rust_typedef(Emitter *e, const Decl *decl);            // aliases.c
void rust_layout_assertions(Emitter *e);                    // assertions.c

// statements.c; see bodies.h
void rust_translations(Emitter *e);

// externs.c
// The functions and variables that are linked.
void rust_externs(Emitter *e);

// tables.c
// Also the functions for statuses.
void rust_function_tables(Emitter *e);

// idioms.c
void rust_idioms(Emitter *e);

// classes/modules.c
// The classes over a C++ shim.
void rust_classes(Emitter *e);
// The path of the shim's NAME_release, from the top of the file.
const char *rust_release_path(const Plan *plan);
void rust_check_class_options(const Plan *plan);

// statuses.c
// Whether the enum is a library's status, whose Debug is written by the next function.
bool rust_debugs_by_name(Emitter *e, const Decl *decl);
void rust_debug_by_name(Emitter *e, const Decl *decl);
// The rest are for the module of idiomatic functions. These two give expressions.
const char *rust_number_of(const Emitter *e, const Type *type, const char *value);
const char *rust_is_among(const Emitter *e, const Type *type, const char *value,
                          NamedIntegers numbers);
// The name of the function that gives such a status's name and message.
const char *rust_describer(const Emitter *e, const IdiomStatus *status);
void rust_status_items(Emitter *e);

// weak.c
// Whether it is defined by rust_weak_items(), instead of being declared in a block.
bool rust_is_reached_weakly(const Emitter *e, const Callee *callee);
void rust_weak_items(Emitter *e);

// items.c
// Call this after the last line of an item that rust_close() does not end.
void rust_end_item(Emitter *e);
// Call this after opening a block whose contents are items too.
void rust_start_block(Emitter *e);
// These two take the position where the comment, or the closing bracket, was written.
void rust_mark_comment(Emitter *e, size_t start);
void rust_record_closing(Emitter *e, size_t start);
// Marks the last item at the top of the file; see RustItem.needs_one_version.
void rust_mark_whole_module(Emitter *e);
// Appends text that was written into another buffer, together with its items.
void rust_append_items(Emitter *e, Buf *text, RustItems items);

// merge.c
void rust_merge(VersionPlans versions, const char *path, Outputs *outputs);
void rust_announce_features(VersionPlans versions, bool is_stdout_free, Outputs *outputs);

// support.c

const char *rust_std(Emitter *e, StdName id);
// Writes the items of a file in support/.
void rust_write_support_code(Emitter *e, const char *text);
// Adds the helper __AlignedN to the file, and returns its path.
const char *rust_use_aligned(Emitter *e, uint64_t align);
void rust_imports(Emitter *e);
// Brings the helpers that have been used so far into a namespace's module.
void rust_import_support(Emitter *e);
// Those that the bindings' users can see.
Strings rust_helper_names(const Emitter *e);
void rust_support(Emitter *e);

// loader.c

// With --link-features, each item also has a form that the linker resolves.
bool rust_may_be_linked(const Emitter *e, size_t library);
// The cfg condition under which it is.
const char *rust_linked_condition(const Emitter *e, size_t library);
// The libraries' tables, the functions that ask about them, and the code behind both.
void rust_loader(Emitter *e);
// That code, as the file that a crate's bindings and its build script both include.
void rust_write_loader_file(Buf *out);

// dynamic.c: functions and variables that are looked up at run time instead of linked.
// --dynamic: items with the signatures of the linked form, and the loader behind them.
void rust_lazy_items(Emitter *e);
// Whether C code can call the item that is written for it, in place of the library's symbol.
bool rust_can_forward(const Plan *plan, const Callee *callee);

// --dynamic-loading: bindgen's struct of pointers, on the libloading crate.
void rust_library_struct(Emitter *e);
// The address of a function or a variable, as an expression in a method of that struct.
const char *rust_struct_pointer(const Emitter *e, const Decl *decl);
