// The declarations of the standard libraries that are selected only because a header includes
// them: no pattern asks for them, and nothing of the user's needs them.
#pragma once

#include "model/model.h"

typedef struct {
    Arena *arena;
    const Model *model;
    bool *is_wanted; // by index; worked out when it is first needed
} Incidentals;

bool is_incidental(Incidentals *incidentals, const Decl *decl);
