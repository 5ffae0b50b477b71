// What bindgen's users expect beyond the bindings themselves: its options, callbacks and rustfmt.
#pragma once

#include "lang/rust/styles.h"

extern const OptionGroup *const rust_option_groups[]; // options.c
extern const OptionGroup bindgen_other_options;       // other_options.c

// These are hooks of the Language.
bool bindgen_start(const LanguageSetup *setup);                                    // usage.c
MacroRewriter *bindgen_macro_rewriter(const LanguageSetup *setup);                 // edits.c
bool bindgen_wants_to_edit(const LanguageSetup *setup, const Model *model);        // edits.c
void bindgen_edit_model(const LanguageSetup *setup, Model *model, Filter *filter); // edits.c
bool bindgen_finish(const LanguageSetup *setup, const Outputs *written,
                    Dependencies *read); // finish.c

// compatible.c
void bindgen_narrow_model(Arena *arena, const RustSettings *rust, Model *model, Filter *filter);

// classes.c
void bindgen_lower_classes(Arena *arena, const RustSettings *rust, Model *model);
const Type *bindgen_pointer_to(Arena *arena, const Model *model, Type pointee);

// functions.c
void bindgen_name_operators(Arena *arena, Model *model);
void bindgen_lower_functions(Arena *arena, const RustSettings *rust, Model *model);
// The C signature that calls a function whose own is still as C++ wrote it.
const Signature *bindgen_method_signature(Arena *arena, const Model *model, const Decl *function,
                                          bool has_typed_this);
// Renames it within its scopes.
void bindgen_set_last_word(Arena *arena, Decl *decl, const char *word);

// replacements.c
void bindgen_replace_types(Arena *arena, Model *model, Filter *filter);

// discoveries.c
void bindgen_announce_items(const Plan *plan);

// own_items.c
// Finds the names that a crate defines beside its bindings, from the raw lines and --yield-to. A
// crate that was written for bindgen may define by hand any macro that bindgen drops.
bool bindgen_read_own_items(RustSettings *rust, Diags *diags);
