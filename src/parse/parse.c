#include "parse/parse.h"

#include "base/os.h"
#include "base/text.h"
#include "parse/arithmetic.h"
#include "parse/bodies/bodies.h"
#include "parse/cpp.h"
#include "parse/includes.h"
#include "parse/steps.h"

// Each parse after the first answers what the one before could not. Two are already rare.
enum { MOST_PARSES = 8 };

// The arrays and the text for this many declarations are too large for the gaps that clang leaves.
enum { MANY_DECLS = 20000 };

// These choose libclang and the system's headers.
static const char environment[] = "LIBCLANG_PATH CPATH C_INCLUDE_PATH CPLUS_INCLUDE_PATH SDKROOT "
                                  "DEVELOPER_DIR ANDROID_NDK_HOME";

// Returns false if the macros or the templates need another parse.
static bool read_model(Unit *unit, Model *model, bool is_last_chance)
{
    Arena *arena = unit->session->arena;
    Reader reader = {.arena = arena, .request = unit->session->request, .unit = unit};
    *model =
        (Model){.target = unit->target, .is_cpp = unit->is_cpp, .describes_classes = unit->is_cpp};
    arithmetic_mark(&unit->session->macros);
    index_declarations(&reader);
    LIST_RESERVE(arena, &model->decls, unit->session->macros.settled.count + reader.entries.count);
    if (!macros_read(&reader, &model->decls) && !is_last_chance)
        return false;
    read_wanted(&reader);
    read_relatives(&reader);
    if (unit->is_cpp && !unit->session->instantiations && !is_last_chance &&
        (unit->session->instantiations = cpp_instantiations(&reader)))
        return false;
    macros_read_defaults(&reader);
    if (reader.request->translates_inline_functions)
        translate_inline_functions(&reader);
    arena_free(&reader.scratch);
    read_relatives(&reader);
    index_number_unnamed(&reader);
    mark_handle_casts(&reader);

    FOR_EACH (entry, reader.entries)
        if (entry->is_read)
            LIST_PUSH(arena, &model->decls, &entry->decl);
    FOR_EACH (decl, model->decls)
        decl->index = decl_index;
    includes_read(&reader, model);
    mark_hidden_functions(&reader, model);
    return true;
}

// Returns whether any macro has a new body, which only another parse can evaluate.
static bool rewrite_macros(ParseSession *session)
{
    const ParseRequest *request = session->request;
    Buf text = buf_new(session->arena);
    FOR_EACH (macro, session->macros.settled) {
        MacroDefinition *definition = (MacroDefinition *)macro->settled;
        const char *body =
            definition->parameters
                ? NULL
                : request->rewrite_macro(request->rewrite_context, macro->name, definition->body);
        if (!body)
            continue;
        definition->body = text_printable(session->arena, body);
        BUF_CAT(&text, "#ifdef ", macro->name, "\n#undef ", macro->name, "\n#define ", macro->name,
                " ", definition->body, "\n#endif\n");
    }
    session->macros.generation++;
    session->redefinitions = text.length ? buf_text(&text) : NULL;
    return session->redefinitions != NULL;
}

static Model *parse_until_complete(ParseSession *session)
{
    session->index = clang.createIndex(0, 0);
    session->action = clang.IndexAction_create(session->index);
    if (!arguments_settle(session))
        return NULL;
    Model *model = ARENA_NEW(session->arena, Model);
    for (int parses = 1;; parses++) {
        Unit unit;
        if (!unit_parse(&unit, session))
            return NULL;
        if (session->macros.has_symver_attribute && !session->annotates_symver) {
            session->annotates_symver = true;
            continue;
        }
        session->macros.has_turns = true;
        if (parses == 1 && session->request->rewrite_macro && rewrite_macros(session))
            continue;
        if (read_model(&unit, model, parses == MOST_PARSES)) {
            // Its memory is about what plans and outputs need. Earlier units may hold piped
            // headers.
            clang.disposeTranslationUnit(unit.handle);
            if (model->decls.count > MANY_DECLS)
                os_trim_heap();
            return model;
        }
    }
}

Strings parse_variables(Arena *arena)
{
    return strings_split(arena, environment, " ");
}

bool parse_start_session(ParseSession *session, Arena *arena, const ParseRequest *request,
                         Diags *diags)
{
    size_t errors_before = diags->error_count;
    FOR_EACH (header, request->headers)
        header_check(header, diags);
    Arena *macro_arena = ARENA_NEW(arena, Arena); // its own, because another thread fills the table
    *session = (ParseSession){
        .arena = arena,
        .diags = diags,
        .request = request,
        .libclang = diags->error_count == errors_before ? libclang_load(arena, diags) : NULL,
        .macros = {.arena = macro_arena,
                   .generation = 1,
                   .marker = request->marker,
                   .keeps_comments = request->wants_comments,
                   .line = buf_new(macro_arena)},
    };
    return session->libclang != NULL;
}

ParseResult parse_headers(Arena *arena, const ParseRequest *request, Diags *diags)
{
    ParseResult result = {.variables = parse_variables(arena)};
    size_t errors_before = diags->error_count;
    ParseSession session;
    if (!parse_start_session(&session, arena, request, diags))
        return result;
    os_explain_crashes(unit_crash_message(&session));
    Model *model = parse_until_complete(&session);
    os_explain_crashes(NULL);
    if (model)
        system_headers_check_guesses(&session, model);
    result.model = diags->error_count == errors_before ? model : NULL;
    result.files = session.files;
    return result;
}
