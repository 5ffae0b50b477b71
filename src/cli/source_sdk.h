// What an SDK's profile contributes to a parse. All of these need run->sdk.
#pragma once

#include "cli/run.h"
#include "parse/parse.h"

// Sets the options that the profile gives and the user has not. Reports a faulty one.
bool source_apply_profile(Run *run);

void source_add_sdk_to_request(const Run *run, ParseRequest *request);

// Records the SDK in the model that has just been parsed.
void source_describe_sdk(Run *run);
