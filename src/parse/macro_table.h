// Every #define in the headers' text, found while clang is still parsing them.
//
// The scan cannot tell which branch of an #if is live, so a name may have several definitions, or
// one that never takes effect. After the parse, clang's own record settles which is real.
#pragma once

#include "base/diag.h"
#include "base/map.h"
#include "base/text.h"

typedef struct Probe Probe;

typedef struct MacroDefinition {
    const char *file;       // interned, so it is compared by address
    size_t offset;          // of the name in the file
    const char *parameters; // after the opening parenthesis; NULL for an object-like macro
    const char *body;       // on one line, without comments
    const char *comment;
    struct MacroDefinition *next;
} MacroDefinition;

// What the first tokens of an expansion say about its chances of being a value.
typedef enum { START_NO_VALUE, START_EMPTY, START_MAY_BE_VALUE } MacroStart;

// What an expansion may hold, counting every macro that it uses. See macro_screen.c.
typedef struct {
    unsigned traits;
    unsigned sure_traits; // those that it has whichever definitions are the real ones
    MacroStart start;
    unsigned depth; // of macros within macros
    float tokens;   // an upper bound on its length
    float copies;   // an upper bound on how often it repeats an argument
} MacroSummary;

// A second question for clang, where one evaluation cannot give the whole value.
typedef enum { DETAIL_NONE, DETAIL_FITS_DOUBLE, DETAIL_HIGH_BITS, DETAIL_ADDRESS } Detail;

typedef struct {
    const char *name;
    MacroDefinition *definitions;
    const MacroDefinition *settled; // the last one that clang saw
    Location loc;                   // of that one

    MacroSummary summary;
    unsigned summarized_in; // the generation that the summary is for
    bool is_being_summarized;

    unsigned first_turn, last_turn; // of its definitions, among all that clang has met
    bool is_arithmetic;             // see arithmetic.h

    Probe *probe; // in the latest parse
    Detail detail;
    bool breaks_probes, needs_ordinary_probe;
} Macro;

// Where gcc's `#pragma scalar_storage_order`, which clang ignores, asks for a byte order.
typedef struct {
    const char *file; // NULL for every file, once an #include lies within it
    size_t start, end;
    bool is_big_endian;
} ByteOrderScope;

typedef struct {
    Arena *arena;
    Map by_name, special_words;
    LIST(Macro *) all;
    LIST(Macro *) settled; // in the order that clang met them; empty until it has
    unsigned generation;   // rises when what is known changes, which outdates all summaries
    Map restored;          // names that #pragma pop_macro may give an earlier definition back to
    Map undefined;         // names that an #undef may remove
    bool has_missed_text;  // the scan missed a definition, or could not read a file
    LIST(ByteOrderScope) byte_orders;
    Map weak_names; // that a `#pragma weak` may apply to
    bool has_ms_struct_pragma, has_symver_attribute, has_weak_operator;
    const char *marker; // see ParseRequest; NULL if there is none to look for
    bool has_marker;
    unsigned turns;
    bool has_turns; // the first parse has counted them
    bool keeps_comments;
    Buf line;
} MacroTable;

// The text of a header. It need not be terminated.
typedef struct {
    const char *file;
    const char *start, *end;
} SourceText;

// Whether a documentation comment may start in the text.
bool has_doc_comment(Slice text);
// The documentation comment that ends on the line above `at`, and has its lines to itself.
Slice comment_above(SourceText source, const char *at);

void macros_scan(MacroTable *table, SourceText source);
// The part of the scan that looks for `_Pragma("weak name")`, in weak_pragmas.c.
void weak_pragmas_scan(MacroTable *table, SourceText source);

// Adds the definition whose name is at `offset`, for one that the scan missed.
void macros_add_at(MacroTable *table, SourceText source, size_t offset);

// Records that clang defined the macro at this place. Returns NULL if no such definition is known.
Macro *macros_settle(MacroTable *table, const char *name, Location loc, size_t offset);
