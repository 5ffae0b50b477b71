// The state of reading a C++ interface.
//
// libclang shows no members of a template's instance, and no values of macros. So the reader asks
// for them with probes, and starts again once those are parsed. The headers are precompiled, which
// makes such a round cheap.
#pragma once

#include "base/path.h"
#include "parse/api/api.h"
#include "parse/cpp.h"

#define SUPPORT_FILE PATH_ROOT "<sdkbind>/support.h"
#define PROBE_PREFIX "sdkbind_probe_"
#define PROBE_BASE PROBE_PREFIX "base"
// Clang never prints this byte in the name of a type.
#define PROBE_NAME "\1"

// An instance's methods may each name a larger instance, without end.
enum { MOST_OPEN_INSTANCES = 500 };

struct ApiSession {
    ParseSession parse;
    const ApiRequest *request;
    Unit unit;
    const char *main_path;
    Map own_files; // by name; see files.c
    Strings own_file_list;
    Map hidden_tags;     // from a qualified name to "struct" or another keyword
    const char *support; // as it is parsed
    Strings clashing_macros;
    Strings probes;
    Map asked;         // the probes, by their text
    Strings instances; // of templates that the probes name, by number
};

// A member of a class. A using-declaration may have changed who can reach it.
typedef struct {
    CXCursor cursor;
    Protection protection;
} Member;

typedef LIST(Member) Members;

typedef struct ClassEntry ClassEntry;

typedef LIST(ClassEntry *) Lineage;

struct ClassEntry {
    ApiClass class; // first, so that a class leads back to its entry
    CXCursor cursor;
    CXType type;
    bool is_open; // its members are bound
    bool has_bases, has_virtual_base;
    LIST(ClassEntry *) bases, virtual_bases; // the public ones, and some of those
    Cursors declared;
    Lineage lineage;
    // Which of those are known.
    bool is_listed, has_read_bases, has_judged_plain, has_judged_polymorphic, has_declared;
};

// The declaration of a function that knows the most about it.
typedef struct {
    CXCursor cursor;
    bool is_only_friend;
    const char *instance; // how to name it, if it is an instance of a template
    bool is_deduced;      // its arguments tell it from the other instances
} FunctionEntry;

typedef struct {
    Arena *arena;
    ApiSession *session;
    const Filter *filter;
    Api *api;
    const Type *size_type;
    Map classes, enums, variables, namespaces, functions_by_cursor; // by canonical cursor
    Map probes_by_class, held_views, without_addresses;
    Map closures; // by their types' spellings
    LIST(ClassEntry *) class_queue;
    size_t classes_read, open_instances;
    LIST(FunctionEntry *) functions;
    Strings found_instances;
    bool follows_bases; // it has asked for the next of a chain such as `rank<N> : rank<N - 1>`
} ApiReader;

static inline const void *cursor_key(CXCursor cursor)
{
    return clang.getCanonicalCursor(cursor).data[0];
}

// session.c

// Parses the headers followed by the text. Returns false after reporting that clang would not.
bool session_parse(ApiSession *session, const char *text);
// Adds C++ for the next round to parse. Each PROBE_NAME in it becomes a name that no other probe
// has.
void session_ask(ApiSession *session, const char *probe);
// Counts from the text that follows the headers. It is 0 anywhere else.
unsigned session_line_of(ApiSession *session, CXSourceLocation location);

// files.c

// Tells the library's own headers from those that it only uses.
void files_classify(ApiSession *session);
bool files_own(ApiSession *session, CXCursor cursor);
// The text is terminated.
SourceText own_text(ApiSession *session, const char *name);

// clashing_macros.c

// The text of the first parse, which has an error for each word of the support code that is a
// macro.
const char *clashing_macros_probe(ApiSession *session);
// Reads that parse, and returns whether they may be the cause of its errors.
bool clashing_macros_find(ApiSession *session);
// The same text, after which the macros are as they were.
const char *clashing_macros_hidden_from(ApiSession *session, const char *text);

// scopes.c

// Reads everything that is selected, and what that needs.
void read_api(ApiReader *reader);
// The namespace or class that the cursor is a member of.
ApiScope *scope_around(ApiReader *reader, CXCursor cursor);
ApiScope *scope_add(ApiReader *reader, ApiScope *parent, const char *name);
// Such as "db::Table::", as C++ needs it before a member's name.
const char *qualifier_of(ApiReader *reader, CXCursor cursor);
const char *comment_of(ApiReader *reader, CXCursor cursor);
bool is_in_std(CXCursor cursor);
// Whether it is one of the few classes of the C++ library that are bound like any other.
bool is_std_class(CXCursor cursor);
// Takes a declaration in a namespace or a class, other than a function or a field.
void read_declaration(ApiReader *reader, CXCursor cursor);

// selection.c

bool is_selected(ApiReader *reader, CXCursor cursor);
bool is_blocked(ApiReader *reader, CXCursor cursor);
// Whether a class that is needed gets its members too.
bool may_open(ApiReader *reader, CXCursor cursor);

// classes.c

ClassEntry *class_of(ApiReader *reader, CXType type);
// Reads the classes that have been met so far, and those that they lead to.
void read_classes(ApiReader *reader);
bool has_virtual_methods(ApiReader *reader, ClassEntry *entry);

// bases.c

void read_bases(ApiReader *reader, ClassEntry *entry);
// The class, and then each of its public bases, direct or not, once.
Lineage lineage_of(ApiReader *reader, ClassEntry *entry);
// Adds the lines of an instance's probe that name its bases. Returns whether it had to print them.
bool add_base_probes(ApiReader *reader, ClassEntry *entry, Strings *lines);
// How many objects of the wanted class an object has within it, or is.
size_t count_subobjects(ApiReader *reader, ClassEntry *derived, const ClassEntry *wanted);

// implicit.c

void add_implicit_constructors(ApiReader *reader, ClassEntry *entry);
// Call it once every function has been read.
void add_comparisons(ApiReader *reader, ClassEntry *entry);
void add_call_operator(ApiReader *reader, ClassEntry *entry);

// shapes.c

bool holds_address(ApiReader *reader, CXType type);
bool has_plain_shape(ApiReader *reader, ClassEntry *entry);
bool class_is_plain(ApiReader *reader, ClassEntry *entry);

// views.c

HeldViews views_held_by(ApiReader *reader, CXType type);
// Of a class with its bases.
HeldViews views_of_class(ApiReader *reader, ClassEntry *entry);

// asked.c

// Asks for those that the user names, and those that the headers declare.
void ask_for_instances(ApiSession *session);
// A function outside a class. If it is an explicit specialisation, it is named with its arguments.
FunctionEntry declared_function(ApiReader *reader, CXCursor function);
// Takes a declaration that follows the headers.
void read_answer(ApiReader *reader, CXCursor probe);
// Reports each instance that the user asked for in vain.
void instances_report(ApiReader *reader);

// instances.c

// The last function that an expression in the probe names, or a null cursor.
CXCursor function_named_in(CXCursor probe);
// Finds the answers to earlier rounds' probes.
void instances_start(ApiReader *reader);
// The children of the class, or those of the template that it is made from.
Cursors declared_members(ApiReader *reader, ClassEntry *entry);
// Its bases, and its members with their real types.
Members members_of(ApiReader *reader, ClassEntry *entry);
// Whether it may have a default constructor that is implicit, or that an instance does not show.
bool may_have_unlisted_constructor(ApiReader *reader, ClassEntry *entry);
// Refuses each public method of an instance's template that is not among its members.
void note_unlisted_members(ApiReader *reader, ClassEntry *entry, Members members);
// What the class's probe declares, if an earlier round has asked for one.
Cursors probe_children(ApiReader *reader, ClassEntry *entry);

// constants.c

const ApiEnum *enum_of(ApiReader *reader, CXCursor cursor);
void read_enum_declaration(ApiReader *reader, CXCursor cursor);
// Returns false if the variable is not a constant whose value is known.
bool read_constant(ApiReader *reader, CXCursor variable, ApiScope *scope, const char *name);
// Call it once the own files have been scanned.
void ask_for_macros(ApiSession *session);
// Returns false if the probe is not for a macro.
bool read_macro_answer(ApiReader *reader, CXCursor variable);

// types.c

typedef enum {
    USE_ARGUMENT,
    USE_RESULT,
    USE_STORED, // a field or a variable, when it is read
    USE_CALLBACK_ARGUMENT,
    USE_CALLBACK_RESULT,
} TypeUse;

// Returns NULL, and sets the problem, if the type cannot cross the shim. `written` is the same type
// with its typedefs.
ApiType *read_api_type(ApiReader *reader, CXType passed, CXType written, TypeUse use,
                       Problem *problem);
ApiType *object_type(ApiReader *reader, ClassEntry *entry, Hold hold);

// results.c

Problem read_result(ApiReader *reader, CXCursor cursor, ApiCall *call);
// Takes a call that leaves out default arguments.
void copy_result_of_defaults(ApiReader *reader, CXCursor cursor, ApiCall *call);
// Reads the signature of a function that the caller provides. The declaration may be null.
Problem read_callback(ApiReader *reader, CXType function, CXCursor declaration, ApiCallback *into);

// c_types.c

// NULL unless it is a number or an enum that every language can pass.
const Type *c_number_of(ApiReader *reader, CXType type);
// The type of a pointer to this one. NULL if C could not use it.
const Type *c_pointer_to(ApiReader *reader, CXType pointee);
const Type *untyped_pointer(const ApiReader *reader);

// spelling.c

// Whether it is the character of a template argument such as '>', and so no punctuation.
bool is_quoted_character(const char *start, const char *at);
// With its typedefs, for messages and names.
const char *written_spelling(Arena *arena, CXType type);
// As C++ can write it anywhere.
const char *type_spelling(Arena *arena, CXType type);
// Whether C++ can name a class or an enum.
bool type_has_name(Arena *arena, CXType type);
// The end of "a<b>::c<d<e>>" that its last `>` closes.
const char *template_arguments(const char *spelling);

// hidden_tags.c

void find_hidden_tags(ApiSession *session);
// As type_spelling(), but right even where a function has the type's name.
const char *shim_spelling(ApiReader *reader, CXType type);

// words.c

// Sets the words that stand for the type in an overload's name.
void choose_words(Arena *arena, CXType written, ApiType *type);
// "box_long_ptr" for the name "box" and the spelling "geo::box<long *>".
const char *instance_word(Arena *arena, const char *name, const char *spelling);
// An identifier for a class or an enum.
const char *tag_word(Arena *arena, CXCursor cursor);
// Sets the call's name and its operator. Returns false for an operator that has no name.
bool name_function(Arena *arena, CXCursor cursor, size_t operand_count, ApiCall *call);

// functions.c

ApiCall *call_new(ApiReader *reader, CallKind kind, ApiScope *scope, const char *name);
ApiMember *member_new(ApiReader *reader, CXCursor cursor, ApiScope *scope, const char *name);
// Such as "db::Table::get(const std::string &) const".
const char *declaration_of(ApiReader *reader, CXCursor cursor);
bool is_deleted(CXCursor function);
// These two take a null cursor for a function that is only a type.
CXType written_parameter(CXCursor function, int position, CXType passed);
const char *parameter_name(ApiReader *reader, CXCursor function, ApiParams earlier);
// Reads as many as can cross, and returns why the next one cannot.
Problem read_parameters(ApiReader *reader, CXCursor function, CXType type, ApiCall *call);
// Remembers a function outside a class, to be read when all its declarations have been seen.
void note_function(ApiReader *reader, FunctionEntry function);
// A template is bound only in the instances that are asked for.
void note_template(ApiReader *reader, CXCursor cursor, ApiScope *scope);
// Everything but its signature. `owner` is NULL outside a class.
ApiCall *start_call(ApiReader *reader, FunctionEntry function, ClassEntry *owner);
// Gives a call for each number of arguments, the most first. `whole` comes from start_call(), and
// gets the problem if some are left out.
ApiCalls read_calls(ApiReader *reader, FunctionEntry function, ClassEntry *owner, ApiCall *whole);
// Does both, and adds the calls to their scope.
void read_listed_calls(ApiReader *reader, FunctionEntry function, ClassEntry *owner);

// fields.c

// Looks through arrays of any rank. The count is 0 for any other type.
CXType element_of(CXType type, uint64_t *count);
void read_fields(ApiReader *reader, ClassEntry *entry);
void read_api_variable(ApiReader *reader, CXCursor cursor, ApiScope *scope);

// overrides.c

void read_implementation(ApiReader *reader, ClassEntry *entry);

// exports.c

typedef struct {
    ApiSession *session;
    Map missing; // from a function's cursor to what it lacks, or to ""
} ExportCheck;

// Describes something that the code needs and no library exports. NULL if there is nothing.
const char *find_unexported(ExportCheck *check, CXCursor code);
