// The parts of `sdkbind doctor`.
#pragma once

#include "base/json.h"
#include "driver/run.h"

// Lays the report out for a person.
void doctor_write_text(Buf *out, const cJSON *report);

// Builds a program against the SDK, and lists the libraries that also did real work. Reports a
// failure with its fix.
bool doctor_trial(Run *run, Strings *worked);
