// Tells the user what was selected but is not fully bound.
#pragma once

#include "model/model.h"
#include "pass/plan.h"

typedef struct {
    Diags *diags;
    Map said;       // so that what several languages share is said once
    Map incidental; // by name: the standard library's declarations, which are only counted
    Diag *incidental_note;
    Map untranslated;
    Strings first_untranslated;
    Diag *untranslated_note;
} Report;

// The problem's text, for the plan's language.
const char *report_text(const Plan *plan, Problem problem);

void report_plan(Report *report, const Plan *plan);

// One line for all the macros that are not values, or one for each.
void report_macros(Diags *diags, const Model *model);

// What is bound only in part: a function pointer that cannot be called, or a scalar that is only
// stored. Returns a sentence for each.
Strings report_limits(const Plan *plan, const Decl *decl);

// incidental.c: the declarations of the standard libraries that are selected only because a header
// includes them: no pattern asks for them, and nothing of the user's needs them.
typedef struct {
    Arena *arena;
    const Model *model;
    bool *is_wanted; // by index; worked out when it is first needed
} Incidentals;

bool is_incidental(Incidentals *incidentals, const Decl *decl);
