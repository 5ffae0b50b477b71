// All that can be learnt of an SDK and of PyTorch on this machine, as the JSON that `doctor` shows.
#pragma once

#include "base/json.h"
#include "sdk/sdk.h"

// Adds to the object each candidate, each library and the driver. What is missing is no error here.
void survey_sdk(Arena *arena, cJSON *object, Sdk *sdk, const Target *target);

// Null if there is no PyTorch. It gives the version that PyTorch has of each of the SDKs.
cJSON *survey_torch(Arena *arena, Sdks sdks);

// Adds the messages as an array of strings, each with its hints.
void survey_add_messages(cJSON *object, const char *key, const Diags *diags);
