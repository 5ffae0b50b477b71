// Gives everything a name that is valid and unique in the language.
//
// Clashes have one rule: the name that C code sees without a keyword keeps its spelling. So a macro
// beats what it hides, a clashing tag becomes struct_x, and a name that we made up gives way to a
// real one. Any other loser gains underscores.
#pragma once

#include "pass/plan.h"

// Comes before any other function here.
void names_read_keywords(Plan *plan);
void choose_names(Plan *plan);

// The name with characters that the language does not allow replaced, and a keyword marked.
const char *names_escape(const Plan *plan, const char *name);

// The same, with a capital in front where the language needs one to make it public.
const char *names_public(const Plan *plan, const char *name);

// Takes the name in `scope`, with as many underscores after it as make it free.
const char *names_claim(const Plan *plan, Map *scope, const char *name, const void *owner);

// A name for each parameter. `are_locals` keeps them apart from the language's global values too.
const char **names_of_params(const Plan *plan, const Signature *signature, bool are_locals);

// A name for a local variable that hides no global value.
const char *names_local(const Plan *plan, const char *name);

// A name for something that the bindings add, such as "has_library", that nothing in them has.
const char *names_global(const Plan *plan, const char *name);
// The name that a declaration asks for, before it is made valid and unique.
const char *names_preferred(const Plan *plan, const Decl *decl);

// The bound function, constant, enumerator or type that documentation means by a C name, as the
// language names it. NULL if there is none, or if the name is ambiguous.
const char *names_lookup(const Plan *plan, const char *c_name, size_t length);
