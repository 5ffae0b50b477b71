// The steps that the commands are made of. pipeline.c says in which order they run.
#pragma once

#include "base/text.h"
#include "driver/run.h"
#include "lang/project.h"
#include "parse/parse.h"
#include "sdk/link_plan.h"

// pipeline.c
// Fills in Run.sources, with what is selected marked.
bool pipeline_load(Run *run, Purpose purpose);
// Loads the sources, and then makes a plan for each destination that is in a language.
bool pipeline_plan(Run *run, Purpose purpose);
// The language among the destinations that wants to edit the model, or NULL. With no model, it is
// the one that must see all that the headers declare.
const Language *pipeline_editor(const Run *run, Request *request, const Model *model);
// Whether any destination takes translated macros and inline functions. A saved model does.
bool pipeline_wants_translations(const Run *run);
// Whether several models or targets go into one output.
bool pipeline_merges(const Run *run);

// run.c
// Settles the target, and loads the profile if there is one.
bool run_open_sdk(Run *run);
// Loads the profile, then finds an installation that matches it.
bool run_find_sdk(Run *run);
// Adds files to those that the run has read.
void run_note_files(Run *run, Strings files);

// packages.c
// Fills in Run.packages, and gives clang their flags.
bool packages_query(Run *run);
// The SDK's profile. If it names a package, this is a copy whose first default root is the
// package's, laid out as its flags say.
const Profile *packages_guided_profile(const Run *run);
// Finds Run.sdk. If its profile names a package, that is the installation to take.
bool packages_locate_sdk(Run *run);

// destinations.c
// There is always at least one afterwards.
bool choose_destinations(Run *run);

// compiler_flags.c
// Replaces each @file among clang's arguments with its words, and parts words that run together.
bool expand_compiler_flags(Run *run);
// The value of the argument at `position` if it is this flag, as in "-Ivalue" or "-I value", or
// NULL.
const char *compiler_flag_value(Strings arguments, size_t position, const char *flag);
// What the profile and the user define for the parse, each as NAME or NAME=VALUE. A later -D or -U
// takes the place of an earlier one.
Strings compiler_defines(const Run *run);

// targets.c
// The values of --target, each once.
Strings targets_named(const Run *run);
// Adds a source for each target.
bool load_headers_for_targets(Run *run);

// ilp32.c
ParseResult parse_for_ilp32(Run *run, ParseRequest request);

// shim.c
bool shim_check_usage(const Run *run);
// Also sets Run.shim_preamble and Run.shim_body.
ParseResult shim_parse(Run *run, ParseRequest parse);
// The shim, with these defines and includes.
const char *shim_text_after(const Run *run, const char *preamble);
// What follows -std= when it is compiled.
const char *shim_standard(const Run *run);
// For gcc or clang, in the folder where sdkbind runs.
Strings shim_compiler_flags(const Run *run);

// headers.c
bool load_headers(Run *run);
// The lines of C that declare what the parse saw. With `is_portable` they are for someone who has
// neither this machine's folders nor the user's flags.
Strings source_preamble_lines(const Run *run, const Source *source, bool is_portable);
// The same, as text for this machine's compiler. `source` may be NULL if nothing was parsed.
const char *source_preamble(const Run *run, const Source *source);

// profile.c: the first three need Run.sdk.
// Sets the options that the profile gives and the user has not.
bool profile_apply_options(Run *run);
void profile_add_to_parse(const Run *run, ParseRequest *parse);
// Records the SDK in a model that has just been parsed.
void profile_describe_model(const Run *run, Model *model);
const char *regex_for_path(Arena *arena, const char *path);

// own_headers.c
// Adds the user's own headers to the project's include/, and returns how many there are.
size_t copy_own_headers(const Run *run, Project *project);
// The name that an included header has there: "../api/foo.h" is "api/foo.h".
const char *own_header_name(const char *included);

// native_sources.c
// Fills in Project.native, and reports what the language's packages cannot compile.
bool gather_native_sources(const Run *run, const Language *language, Project *project);

// ownership.c
// Sets each Linkage.library, and each library's list of headers.
void assign_to_libraries(const Run *run, Model *model);

// default_rules.c
// Sets the fields that the profile gives defaults by pattern.
void apply_default_rules(const Run *run, Model *model);

// saved.c
bool load_saved_models(Run *run);
void save_model(const Run *run, const Source *source, Buf *out);

// saved_options.c
// Lists the options that shaped the bindings in `origin`, and warns of any that a model cannot
// hold.
void saved_options_record(const Request *request, Origin *origin, Diags *diags);
// The model's options, with the user's on top. NULL if the model has one that none should have.
Request *saved_options_restore(const Request *users, const Source *source, Diags *diags);

// versions.c
// If there are several models, sorts them from the oldest, and makes them alike where they can be.
bool align_versions(Run *run);

// libraries.c
// Adds what --library and --pkg-config name to each model's libraries, or lets it replace one.
bool apply_libraries(Run *run);

// shared_types.c
// Marks the types that --types-from takes from other modules.
bool mark_shared_types(Run *run);

// linking.c
// The libraries of Run.packages that neither --library nor the profile stands in for.
Strings linking_package_libraries(const Run *run, const Source *source);
// What the run links: the SDK's libraries, and those that --library names. NULL after an error.
const LinkPlan *linking_plan(const Run *run);
// Adds link directives to the outputs.
bool linking_write(Run *run, const char *format);

// warnings.c
// Says what each language leaves out, and what the options were meant to do but did not.
void report_plans(const Run *run);

// emission.c
// Adds each destination's files to Run.outputs.
void emit_destinations(Run *run);
// Gives each language its last word on the files that it wrote.
bool finish_languages(Run *run);

// depfile.c
// Adds the rules that tell a build system what the outputs were made from.
bool add_depfile(Run *run);
