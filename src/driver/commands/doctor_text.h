// Writes doctor's report for people. It reads the JSON form, so the two cannot disagree.
#pragma once

#include "base/json.h"

void doctor_write_text(Buf *out, const cJSON *report);
