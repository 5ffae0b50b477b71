// Decides which of an SDK's libraries each symbol and each header belongs to.
#include "driver/steps.h"
#include "model/saved.h"

static void add_pattern(const Run *run, Patterns *patterns, const char *option, const char *text)
{
    patterns_add(patterns, (Pattern){.text = text, .option = option}, run->diags);
}

// What the profile binds of a library, whatever the user chose. One with no allowlist for its
// symbols has what its header declares, unless that is the first library's too.
static Filter filter_of(const Run *run, const FoundLibrary *library)
{
    static const char *const names[] = {"allowlist-function", "allowlist-var",  "allowlist-item",
                                        "allowlist-file",     "allowlist-type", NULL};
    const FoundLibrary *first = &run->sdk->found.items[0];
    Filter filter = {0};
    FilterList *allow = &filter.allow;
    Patterns types = {0};
    Patterns *lists[] = {&allow->functions, &allow->vars, &allow->items, &allow->files, &types};
    FOR_EACH (option, library->spec->options) {
        int list = text_index(option.name, names);
        if (list >= 0)
            add_pattern(run, lists[list], option.name, option.value);
    }
    if (filter_list_is_empty(allow) && library->header &&
        (library == first || !text_equal(library->spec->header, first->spec->header))) {
        add_pattern(run, &allow->files, "allowlist-file",
                    regex_for_path(run->arena, library->header));
        FOR_EACH (header, library->more_headers)
            add_pattern(run, &allow->files, "allowlist-file", regex_for_path(run->arena, header));
    }
    allow->types = types;
    return filter;
}

typedef struct {
    const char *path;
    bool has_symbols;
    unsigned *votes; // for each library, how many of the header's declarations it claims
} Header;

typedef struct {
    Arena *arena;
    LIST(Filter) filters; // one for each library
    LIST(Header *) headers;
    Map by_path;
} Ballot;

static Header *header_of(Ballot *ballot, const Decl *decl)
{
    const char *path = decl->loc.file ? decl->loc.file : "";
    Header *header = map_get(&ballot->by_path, path);
    if (!header) {
        header = ARENA_NEW(ballot->arena, Header);
        *header =
            (Header){path, .votes = ARENA_ARRAY(ballot->arena, unsigned, ballot->filters.count)};
        map_put(ballot->arena, &ballot->by_path, path, header);
        LIST_PUSH(ballot->arena, &ballot->headers, header);
    }
    return header;
}

// The last library whose allowlists match the declaration gets its vote. With none, this returns
// the first library.
static unsigned vote(Ballot *ballot, const Decl *decl)
{
    for (unsigned i = (unsigned)ballot->filters.count; i-- > 0;) {
        if (filter_allowing(ballot->arena, &ballot->filters.items[i], decl)) {
            header_of(ballot, decl)->votes[i]++;
            return i;
        }
    }
    return 0;
}

// Allowlists overlap, as `NET.*` and `NETX_.*` do, so a header goes whole to the library that most
// of its symbols are in. In a header with no symbols, every declaration votes.
void assign_to_libraries(const Run *run, Model *model)
{
    Origin *origin = &model->origin;
    if (origin->libraries.count == 1 && !origin->libraries.items[0].version.series)
        return;
    Ballot ballot = {.arena = run->arena};
    for (size_t i = 0; i < run->sdk->found.count; i++)
        LIST_PUSH(run->arena, &ballot.filters, filter_of(run, &run->sdk->found.items[i]));
    FOR_EACH (decl, model->decls) {
        if (decl_linkage(decl))
            decl_linkage(decl)->library = vote(&ballot, decl);
        if (decl_symbol(decl))
            header_of(&ballot, decl)->has_symbols = true;
    }
    FOR_EACH (decl, model->decls)
        if (!decl_linkage(decl) && !header_of(&ballot, decl)->has_symbols)
            vote(&ballot, decl);
    FOR_EACH (header, ballot.headers) {
        size_t winner = 0;
        for (size_t i = 1; i < ballot.filters.count; i++)
            winner = header->votes[i] > header->votes[winner] ? i : winner;
        if (header->votes[winner] && *header->path)
            strings_add_once(run->arena, &origin->libraries.items[winner].headers,
                             text_printable(run->arena, model_portable_path(header->path)));
    }
}
