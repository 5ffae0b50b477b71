// Turns clang's answers to the probes into declarations.
#include "parse/reader.h"

#include "base/tokens.h"
#include "parse/bodies/bodies.h"
#include "parse/expressions.h"
#include "parse/macro_screen.h"
#include "parse/renames.h"
#include "parse/steps.h"

typedef struct {
    Reader *reader;
    Macro *macro;
    Decl decl;
    bool needs_another_parse;
} Reading;

typedef enum { OUTCOME_BOUND, OUTCOME_UNWANTED, OUTCOME_NO_VALUE } Outcome;

static Outcome no_value(Reading *reading, Problem reason)
{
    reading->decl.problem = reason;
    return OUTCOME_NO_VALUE;
}

static Outcome read_type_alias(Reading *reading, CXCursor probe)
{
    Reader *reader = reading->reader;
    CXType type = cursor_canonical_type(probe);
    CXCursor child = cursor_last_child(probe, NULL);
    if (clang.isCursorDefinition(child) && child.kind != CXCursor_ParmDecl)
        return no_value(reading, PROBLEM(DEFINES_TYPE));
    Entry *target = NULL;
    if (child.kind == CXCursor_TypeRef && clang.equalTypes(cursor_canonical_type(child), type)) {
        type = clang.getCursorType(child);
        target = index_find(reader, clang.getCursorReferenced(child));
    }
    if (target && target->decl.kind == DECL_TYPEDEF &&
        text_equal(target->decl.name, reading->decl.name))
        return OUTCOME_UNWANTED;
    reading->decl.kind = DECL_TYPEDEF;
    reading->decl.alias_of = target ? &target->decl : NULL;
    if (!reader_wants(reader, &reading->decl))
        return OUTCOME_UNWANTED;
    reading->decl.type = read_type(reader, type, clang.getNullCursor());
    reading->decl.alias.align = reading->decl.type->align;
    return OUTCOME_BOUND;
}

static Outcome read_enumerator_alias(Reading *reading, CXCursor enumerator, const char *name)
{
    Reader *reader = reading->reader;
    Decl *decl = &reading->decl;
    decl->kind = DECL_CONSTANT;
    decl->constant.enumerator = name;
    CXCursor owner = clang.getCursorSemanticParent(enumerator);
    // `#define X X` only tells the preprocessor that X exists, but it can ask for X's enum.
    if (!reader_wants(reader, decl) || text_equal(name, decl->name))
        return OUTCOME_UNWANTED;
    decl->type = read_type(reader, clang.getCursorType(owner), clang.getNullCursor());
    Value *value = ARENA_NEW(reader->arena, Value);
    value->integer = enumerator_value(enumerator, decl->type);
    decl->problem = type_enum(decl->type)->problem;
    decl->constant.value = decl->problem.kind ? NULL : value;
    decl->notes.deprecated = cursor_deprecation(reader->arena, enumerator);
    return OUTCOME_BOUND;
}

// The macro becomes a copy of the function or variable, under its own name.
static Outcome read_alias(Reading *reading, CXCursor referenced)
{
    Reader *reader = reading->reader;
    Decl *decl = &reading->decl;
    // A built-in function, or one that an earlier probe called, is declared only by the probes.
    if (unit_is_in_probe(reader->unit, clang.getCanonicalCursor(referenced)))
        return no_value(reading, PROBLEM(NOT_CONSTANT));
    if (referenced.kind == CXCursor_EnumConstantDecl)
        return read_enumerator_alias(reading, referenced, enumerator_name(reader, referenced));
    Entry *entry = index_find(reader, referenced);
    if (!entry)
        return no_value(reading, PROBLEM(NOT_CONSTANT));
    decl->kind = entry->decl.kind == DECL_FUNCTION ? DECL_FUNCTION : DECL_VARIABLE;
    decl->alias_of = &entry->decl;
    if (text_equal(entry->decl.name, decl->name) || !reader_wants(reader, decl))
        return OUTCOME_UNWANTED;

    Decl alias = *read_entry(reader, entry);
    alias.name = decl->name;
    alias.own_name = NULL;
    alias.scopes = (Scopes){0};
    alias.owner = NULL;
    alias.is_implied = false;
    if (alias.kind == DECL_FUNCTION)
        alias.function.method = (Method){.inline_symbol = alias.function.method.inline_symbol};
    alias.loc = decl->loc;
    alias.is_macro = true;
    alias.alias_of = &entry->decl;
    alias.notes.comment = alias.notes.comment ? alias.notes.comment : decl->notes.comment;
    *decl = alias;
    return OUTCOME_BOUND;
}

static Outcome read_renaming(Reading *reading, CXCursor answer)
{
    const char *name = rename_new_name(reading->reader->arena, answer);
    bool is_unchanged = text_equal(name, reading->decl.name);
    if (is_unchanged && map_get(&reading->reader->unit->session->macros.undefined, name))
        return OUTCOME_UNWANTED;
    Rename rename = rename_look_up(reading->reader, name);
    if (rename.target)
        return read_alias(reading, *rename.target);
    if (is_unchanged && !rename.is_undeclared) // a type that keeps its name
        return OUTCOME_UNWANTED;
    reading->needs_another_parse = reading->macro->needs_ordinary_probe = !rename.is_undeclared;
    return no_value(reading, PROBLEM_WITH(REJECTED_BY_CLANG,
                                          CONCAT(reading->reader->arena,
                                                 "use of undeclared identifier '", name, "'")));
}

static bool evaluate_detail(Reading *reading, Detail detail, Value *into)
{
    const Probe *probe = reading->macro->probe;
    if (probe->detail != detail) {
        reading->macro->detail = detail;
        reading->needs_another_parse = true;
        return false;
    }
    return probe->has_detail && evaluate_number(probe_expression(probe->detail_cursor), into);
}

// Reads a value that one evaluation cannot give, such as a 128-bit integer, with a second probe.
static const Value *read_detailed_value(Reading *reading, CXCursor expression, const Type *type)
{
    Value *value = ARENA_NEW(reading->reader->arena, Value);
    Value detail;
    if (type->kind == TYPE_POINTER)
        return evaluate_detail(reading, DETAIL_ADDRESS, value) ? value : NULL;
    if (!evaluate_detail(reading, type->kind == TYPE_FLOAT ? DETAIL_FITS_DOUBLE : DETAIL_HIGH_BITS,
                         &detail))
        return NULL;
    // Checked first, because libclang takes ten milliseconds to evaluate LDBL_MIN.
    if (type->kind == TYPE_FLOAT && !detail.integer.low) {
        reading->decl.problem = PROBLEM(TOO_PRECISE);
        return value;
    }
    if (!evaluate_number(expression, value))
        return NULL;
    if (type->kind != TYPE_FLOAT)
        value->integer.high = detail.integer.low;
    return value;
}

static Outcome read_constant(Reading *reading, CXCursor expression, CXCursor probe)
{
    Reader *reader = reading->reader;
    Decl *decl = &reading->decl;
    decl->kind = DECL_CONSTANT;
    if (!reader_wants(reader, decl))
        return OUTCOME_UNWANTED;
    unsigned traits = reading->macro->summary.traits;
    if (traits & TRAIT_COMMA && expression_is_list(reader->arena, expression, probe))
        return no_value(reading, PROBLEM(LIST));
    ExpressionFacts facts = expression_facts(reader, expression, traits & TRAIT_NAME);
    if (facts.calls_a_function)
        return no_value(reading, PROBLEM(NOT_CONSTANT));

    decl->type = read_type(reader, clang.getCursorType(expression), clang.getNullCursor());
    const Type *type = type_resolve(decl->type);
    bool is_number = type->kind == TYPE_FLOAT || type_integer(type);
    if (is_number && facts.names_disputed_record)
        return no_value(reading, PROBLEM(MEASURES_DISPUTED));
    // A batch holds no such shift.
    bool is_batched = clang.isExpression(reading->macro->probe->argument.kind);
    if (!is_batched && expression_has_undefined_shift(reader, expression, probe))
        return no_value(reading, PROBLEM(UNDEFINED_SHIFT));
    const Value *value = NULL;
    if (!is_number || !facts.names_a_variable)
        value = read_value(reader, expression, type, probe);
    if (!value && !facts.names_a_variable && !facts.has_string &&
        (type->kind == TYPE_POINTER || (is_number && type->size > sizeof(uint64_t))))
        value = read_detailed_value(reading, expression, type);
    if (!value)
        return no_value(reading,
                        facts.names_a_variable ? PROBLEM(NOT_CONSTANT) : PROBLEM(UNREADABLE_VALUE));
    decl->constant.value = decl->problem.kind ? NULL : value;
    decl->constant.form = is_number && type->kind != TYPE_BOOL ? facts.form : FORM_TYPED;
    return OUTCOME_BOUND;
}

static Outcome read_probe(Reading *reading, const Probe *probe)
{
    if (probe->error)
        return no_value(reading, PROBLEM_WITH(REJECTED_BY_CLANG, probe->error));
    if (probe->asks_for_name)
        return read_renaming(reading, probe->argument);
    if (clang.isExpression(probe->argument.kind))
        return read_constant(reading, probe->argument, probe->value_cursor);
    CXCursor expression = probe_expression(probe->value_cursor);
    if (clang.Cursor_isNull(expression))
        return read_type_alias(reading, probe->value_cursor);
    CXCursor core = strip_implicit(expression);
    if (core.kind == CXCursor_DeclRefExpr)
        return read_alias(reading, clang.getCursorReferenced(core));
    return read_constant(reading, expression, probe->value_cursor);
}

static Outcome read_shared_probe(Reading *reading, Probe *shared)
{
    Decl *decl = &reading->decl;
    if (!shared->value) {
        Outcome outcome = read_probe(reading, shared);
        if (outcome == OUTCOME_BOUND) {
            shared->type = decl->type;
            shared->value = decl->constant.value;
            shared->form = decl->constant.form;
        }
        return outcome;
    }
    decl->kind = DECL_CONSTANT;
    decl->type = shared->type;
    decl->constant = (Constant){.value = shared->value, .form = shared->form};
    return reader_wants(reading->reader, decl) ? OUTCOME_BOUND : OUTCOME_UNWANTED;
}

static bool has_come_back(const Probe *probe)
{
    return probe && (probe->has_value || probe->error);
}

static Outcome read_macro(Reading *reading)
{
    ParseSession *session = reading->reader->unit->session;
    const Probe *probe = reading->macro->probe;
    if ((probe && probe->is_undefined) || probe_is_pointless(session, reading->macro))
        return OUTCOME_UNWANTED;
    // A directive that the scan missed may have replaced the body that was probed.
    bool is_shared = probe && !probe->macro;
    if (is_shared && !session->macros.has_missed_text && has_come_back(probe) &&
        !probe->broke_the_parse)
        return read_shared_probe(reading, reading->macro->probe);
    reading->macro->breaks_probes |= probe && probe->broke_the_parse;
    Problem objection = probe_objection(session, reading->macro);
    if (objection.kind)
        return no_value(reading, objection);
    if (has_come_back(probe) && !is_shared)
        return read_probe(reading, probe);
    reading->needs_another_parse = probe_is_deserved(session, reading->macro);
    return no_value(reading, PROBLEM(NOT_PROBED));
}

static MacroText text_of(Arena *arena, const MacroDefinition *definition)
{
    MacroText macro = {.is_function_like = definition->parameters != NULL};
    const char *text = definition->body;
    if (macro.is_function_like) {
        const char *list = definition->parameters;
        Strings params = strings_split(arena, arena_strndup(arena, list, strcspn(list, ")")), ",");
        FOR_EACH (param, params) {
            Strings words = strings_split(arena, param, " \t");
            if (words.count)
                LIST_PUSH(arena, &macro.params, strings_join(arena, words, ""));
        }
    }
    text += strspn(text, " \t");
    size_t length = strlen(text);
    while (length && is_blank(text[length - 1]))
        length--;
    macro.text = arena_strndup(arena, text, length);
    return macro;
}

static Outcome read_as_function(Reading *reading, const Decl *bare)
{
    Decl function = *bare;
    switch (
        read_macro_function(reading->reader, reading->macro, &function, &reading->decl.problem)) {
    case MACRO_IS_FUNCTION:
        break;
    case MACRO_IS_REFUSED:
    case MACRO_IS_UNTRIED:
        return OUTCOME_NO_VALUE;
    case MACRO_IS_NOTHING:
        return OUTCOME_UNWANTED;
    }
    function.function.macro = text_of(reading->reader->arena, reading->macro->settled);
    reading->decl = function;
    return OUTCOME_BOUND;
}

// Keeps a macro that is not a value, with its text and the reason.
static Outcome keep_as_text(Reading *reading, const Decl *bare)
{
    Decl sketch = *bare;
    sketch.macro.is_function_like = reading->macro->settled->parameters != NULL;
    if (!reader_wants(reading->reader, &sketch))
        return OUTCOME_UNWANTED;
    Decl *decl = &reading->decl;
    Problem problem = decl->problem;
    *decl = *bare;
    decl->macro = text_of(reading->reader->arena, reading->macro->settled);
    bool is_empty = !decl->macro.is_function_like && token_peek(decl->macro.text).kind == TOKEN_END;
    decl->problem = is_empty ? PROBLEM(EMPTY_MACRO) : problem;
    return OUTCOME_BOUND;
}

bool macros_read(Reader *reader, Decls *into)
{
    ParseSession *session = reader->unit->session;
    bool is_complete = !probes_mark_culprit(reader->unit->probes);
    const Probe *batch = reader->unit->batch;
    if (batch && batch->has_value)
        probes_share_out(batch, reader->unit->literals);
    session->has_bad_literal |= batch && batch->error;
    FOR_EACH (macro, session->macros.settled) {
        const Decl bare = {.kind = DECL_MACRO,
                           .name = macro->name,
                           .loc = macro->loc,
                           .notes = {.comment = macro->settled->comment},
                           .is_macro = true};
        Reading reading = {.reader = reader, .macro = macro, .decl = bare};
        Outcome outcome = read_macro(&reading);
        is_complete &= !reading.needs_another_parse;
        if (outcome == OUTCOME_NO_VALUE)
            outcome = read_as_function(&reading, &bare);
        if (outcome == OUTCOME_NO_VALUE)
            outcome = keep_as_text(&reading, &bare);
        if (outcome == OUTCOME_BOUND) {
            Decl *decl = ARENA_NEW(reader->arena, Decl);
            *decl = reading.decl;
            if (decl->kind == DECL_CONSTANT)
                decl->constant.is_arithmetic = macro->is_arithmetic;
            LIST_PUSH(reader->arena, into, decl);
        }
    }
    return is_complete;
}

// The record that C spells `name`, if it has been read.
static Decl *find_record(Reader *reader, const char *name)
{
    const char *space = strchr(name, ' ');
    FOR_EACH (entry, reader->entries) {
        Decl *decl = &entry->decl;
        if (!entry->is_read || !decl->name || !text_equal(decl->name, space ? space + 1 : name))
            continue;
        if (decl->kind == (space ? DECL_RECORD : DECL_TYPEDEF))
            return space ? decl : (Decl *)type_record(decl->type);
    }
    return NULL;
}

void macros_read_defaults(Reader *reader)
{
    FOR_EACH (probe, reader->unit->default_probes) {
        TypedInitializer typed = reader->request->record_defaults.items[probe_index];
        CXCursor expression =
            probe->has_value ? probe_expression(probe->value_cursor) : clang.getNullCursor();
        Entry *entry =
            index_find(reader, clang.getTypeDeclaration(cursor_canonical_type(expression)));
        Decl *record = entry ? &entry->decl : find_record(reader, typed.type);
        if (!record || record->kind != DECL_RECORD || (entry && !entry->is_read))
            continue;
        if (entry) {
            const Type *type = read_type(reader, clang.getCursorType(expression), expression);
            record->record.default_value =
                read_value(reader, expression, type, probe->value_cursor);
        }
        if (!record->record.default_value)
            diag_error(reader->unit->session->diags, record->loc,
                       "the profile's default for '%s' does not fit it: %s", typed.type,
                       probe->error ? probe->error : "it is not constant");
    }
}
