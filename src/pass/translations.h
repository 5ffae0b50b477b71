// Decides which inline functions and macros a language gets as code of its own.
#pragma once

#include "pass/report.h"

// The body that stands for the function, which may be that of the one it renames. NULL if none.
const Body *translation_body(const Decl *function);

// The function that an inline one only passes its arguments to, so that the same symbol serves for
// both. NULL if it does more, or if the plan keeps to the symbols that the headers declare.
const Decl *translation_forwards_to(const Plan *plan, const Decl *function);

// Why a function with no symbol cannot be translated. If it can, this marks its binding, on the
// assumption that all that its body names is bound.
Problem translation_problem(Plan *plan, const Decl *function);
// Withdraws the translations that name something which is not bound after all.
void translations_settle(Plan *plan);

// By Decl.index, whether it is a symbol of the C library that a translation uses, or an inline
// function that forwards to one. The callees must have been lowered.
const bool *translations_c_library_symbols(const Plan *plan);

// kept_macros.c

// Sets Binding.is_kept, once it is known what else is bound.
void keep_macros(Plan *plan);
// NULL unless it is a macro that the model has the text of.
const MacroText *macro_text_of(const Decl *decl);

// What a printer calls the parameters and locals of a translation, by position. No name hides
// another, or anything that the bindings declare.
typedef struct {
    const char **params, **locals;
} BodyNames;

BodyNames translation_names(const Plan *plan, const Callee *callee);

// Counts the declaration in the report's one line about what was not translated, and returns
// whether it did. It does not if a pattern asked for it, or if it is left out for another reason.
bool translation_summarize(Report *report, const Plan *plan, const Decl *decl);
// Whether the macro takes arguments, and was tried as a function.
bool translation_was_tried(const Decl *macro);
